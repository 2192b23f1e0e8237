#pragma once

namespace judge {

// Why a program was ended before it ended by itself.
enum class Stop { none, cpu, wall, memory, output, asked };

}  // namespace judge
