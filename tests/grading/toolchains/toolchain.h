// Locates the compiler or interpreter of each language.
#pragma once

#include "grading/execution/command.h"
#include "grading/execution/environment.h"
#include "grading/toolchains/languages.h"

namespace grading {

struct Toolchain {
  Command command;          // the compiler or interpreter, by its absolute path
  Environment environment;  // all that a submission gets, except HOME and TMPDIR
  Paths installation_paths = {};
  Paths search_directories = {};                 // for modules and shared libraries
  std::map<fs::path, fs::path> home_files = {};  // the source of each, by its path in HOME
};

// Finds the toolchain that PATH, CC or CXX selects, and resolves shims such as pyenv's. Throws,
// saying what to install, if it is missing.
Toolchain locate_toolchain(Language language);

// Sets NODE_PATH in `environment` to npm's directory of global modules, as Moodle does.
void set_node_path(Environment& environment);

}  // namespace grading
