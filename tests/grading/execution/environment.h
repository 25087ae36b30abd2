// The environment variables of a graded program.
#pragma once

#include <map>

#include "grading/util/strings.h"

namespace grading {

using Environment = std::map<string, string>;  // values by name

// Returns this process's variable `name`, if it is set.
optional<string> get_variable(const char* name);

// Returns Moodle's locale and terminal type, and no other variable.
Environment make_minimal_environment();

// Adds this process's variables to make_minimal_environment(), except those that change the
// language, colours or buffering of the output.
Environment make_inherited_environment();

// Makes `environment` the entire environment of this process.
void replace_environment(const Environment& environment);

}  // namespace grading
