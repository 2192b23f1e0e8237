// All of this folder in one header, which the build precompiles. Only input/ does without it, as it touches no files.
#pragma once

#include "core/support/context.hpp"
#include "core/support/environment.hpp"
