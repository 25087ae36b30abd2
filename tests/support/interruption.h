// Sends signals to a grading program, and observes the processes that it started.
#pragma once

#include "support/fixtures.h"

namespace grading::test {

// Returns a duration for `sleep` that no other test uses, so that its processes can be counted.
string get_sleep_marker();

// Counts the processes `sleep` with get_sleep_marker() as their argument. Skips without /proc.
size_t count_marked_processes();

// Polls `condition` for up to 20 s, and returns its last value.
bool wait_until(const std::function<bool()>& condition);

// Starts `command` as the leader of a process group, with default signal actions.
Process start_in_background(const Command& command, const File& output);

// Sends `signal` to `command` once it has `process_count` marked processes, and checks that they
// all end. Returns the command's output.
string interrupt_command(const Command& command, int signal, size_t process_count);

}  // namespace grading::test
