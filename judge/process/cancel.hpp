// One switch that stops all running programs: thrown by Ctrl-C, by SIGTERM, or by code that no longer wants the work.
#pragma once

#include <chrono>

namespace judge {

// Thrown by whatever was waiting when the switch was set.
struct Cancelled {};

// Call once, first. Makes SIGINT, SIGTERM and SIGHUP set the switch.
void handle_signals();

void cancel();
bool is_cancelled();
void throw_if_cancelled();

// Readable while the switch is set.
int cancel_fd();

// The signal that set the switch, or 0.
int cancelling_signal();

// Clears the switch so that work can go on, and returns true, unless a signal other than `forgiven` set it.
bool resume(int forgiven = 0);

// Throws Cancelled as soon as the switch is set.
void sleep_for(std::chrono::milliseconds time);

}  // namespace judge
