// Commands, and the lookup of their programs on PATH.
#pragma once

#include "grading/util/strings.h"

namespace grading {

using Command = vector<string>;  // the program, then its arguments

// Returns the absolute path of the file that execvp() would run for `program`.
optional<string> find_program(const string& program);

bool is_installed(const string& program);

// Quotes `argument` for a POSIX shell, if it needs quoting.
string quote_for_shell(const string& argument);

}  // namespace grading
