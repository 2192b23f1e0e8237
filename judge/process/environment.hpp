// The environment that every program starts from, compilers too. No other variable of the user's reaches it.
#pragma once

#include "support/text.hpp"

namespace judge {

// NAME=value. It has a fixed locale, and those of the user's variables that say where something is installed.
const Words& base_environment();

}  // namespace judge
