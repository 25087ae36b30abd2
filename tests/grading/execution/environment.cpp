#include "grading/execution/environment.h"

#include <unistd.h>

#include <cstdlib>

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace grading {
namespace {

Environment read_environment() {
  Environment environment;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const string variable = *entry;
    const size_t equals_offset = variable.find('=');
    environment.emplace(variable.substr(0, equals_offset), variable.substr(equals_offset + 1));
  }
  return environment;
}

}  // namespace

optional<string> get_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? optional<string>(value) : std::nullopt;
}

Environment make_minimal_environment() { return {{"LC_ALL", "C.UTF-8"}, {"TERM", "dumb"}}; }

Environment make_inherited_environment() {
  Environment environment = make_minimal_environment();
  environment.merge(read_environment());
  for (const char* name :
       {"LANGUAGE", "FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PYTHONUNBUFFERED"})
    environment.erase(name);
  return environment;
}

void replace_environment(const Environment& environment) {
  for (const auto& [name, value] : read_environment()) unsetenv(name.c_str());
  for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
}

}  // namespace grading
