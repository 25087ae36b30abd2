#include "grading/execution/command.h"

#include <unistd.h>

#include <cctype>

#include "grading/execution/environment.h"
#include "grading/util/directories.h"

namespace grading {

optional<string> find_program(const string& program) {
  vector<string> directories = split_string(get_variable("PATH").value_or("/usr/bin"), ':');
  if (program.contains('/')) directories = {""};
  for (const string& directory : directories) {
    const fs::path path = fs::path(directory) / program;
    if (access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path)) return fs::absolute(path);
  }
  return std::nullopt;
}

bool is_installed(const string& program) { return find_program(program).has_value(); }

string quote_for_shell(const string& argument) {
  const auto is_literal = [](char byte) {
    return std::isalnum(byte & 0xFF) != 0 || (byte & 0x80) != 0 ||
           std::string_view("+,-./:@_").contains(byte);
  };
  if (!argument.empty() && ranges::all_of(argument, is_literal)) return argument;
  return '\'' + replace_all(argument, "'", R"('\'')") + '\'';
}

}  // namespace grading
