// Turns failed system calls into exceptions.
#pragma once

#include <string>

namespace grading {

// Throws std::system_error with errno and the message "cannot `action`".
[[noreturn]] void throw_system_error(const std::string& action);

// Calls throw_system_error() unless `succeeded`.
void check_system_call(bool succeeded, const std::string& action);

}  // namespace grading
