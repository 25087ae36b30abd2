#include "grading/toolchains/toolchain.h"

#include <ranges>
#include <stdexcept>

#include "grading/execution/executor.h"
#include "grading/util/escape.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

constexpr const char* kSystemSearchPath = "/usr/local/bin:/usr/bin:/bin";

string require_program(const string& program, const string& package) {
  if (const optional<string> path = find_program(program)) return *path;
  throw std::runtime_error(program + " is missing; install " + package);
}

// Keeps only the variables that a toolchain needs to start, such as PYENV_VERSION for a shim.
Environment make_query_environment() {
  static const Regex kKeptName("^(PATH|HOME|LC_ALL|TERM|LD_LIBRARY_PATH)$|_(VERSION|ROOT|DIR)$");
  Environment environment = make_inherited_environment();
  std::erase_if(environment,
                [](const auto& variable) { return !kKeptName.has_match(variable.first); });
  return environment;
}

// Runs `command`, and returns the group of `pattern` from each matching line of its output. Throws,
// with the output's last line, unless there are `min_count`.
vector<string> query_paths(const Command& command, size_t min_count,
                           const string& pattern = "^(/.*)") {
  const ExecutionOptions options = {.limits = {.timeout_seconds = 60},
                                    .environment = make_query_environment()};
  const ProcessResult result = execute_on_terminal(command, /*input=*/"", options).process;
  const Regex regex(pattern);
  vector<string> paths;
  for (const string& line : split_lines(result.output))
    if (const vector<string> groups = regex.find_match(line);
        !groups.empty() && result.exit_code == 0)
      paths.push_back(groups[1]);
  if (paths.size() < min_count)
    throw std::runtime_error(
        command[0] + " does not run; repair it, or change PATH: " + get_last_line(result.output));
  return paths;
}

// Makes the directories that an installation has under `prefix` readable. Not all of `prefix`,
// which may be the instructor's home or project.
void add_installation(Toolchain& toolchain, const fs::path& prefix) {
  static const Regex kInstalledName(
      "^(bin|conf|etc|include|lib|lib64|libexec|share|pyvenv\\.cfg|.*-linux-.*)$");
  for (const fs::path& entry : try_list_directory(prefix))
    if (kInstalledName.has_match(entry.filename())) toolchain.installation_paths.push_back(entry);
}

// Puts `program` on the submissions' PATH, and makes its installation readable.
void add_program(Toolchain& toolchain, const fs::path& program) {
  string& search_path = toolchain.environment["PATH"];
  search_path = program.parent_path().string() + ':' + search_path;
  toolchain.installation_paths.push_back(program);
  for (const fs::path& path : {program, fs::canonical(program)})
    if (path.parent_path().filename() == "bin")
      add_installation(toolchain, path.parent_path().parent_path());
  // A Homebrew package needs the other packages of its prefix.
  const string canonical_path = fs::canonical(program);
  if (const size_t offset = canonical_path.find("/Cellar/"); offset != string::npos)
    for (const char* name : {"/Cellar", "/opt", "/bin", "/etc", "/include", "/lib", "/share"})
      toolchain.installation_paths.emplace_back(canonical_path.substr(0, offset) + name);
}

// Sets the submissions' `variable` to `directories`, and makes those readable.
void add_search_path(Toolchain& toolchain, const char* variable,
                     const vector<string>& directories) {
  if (!directories.empty()) toolchain.environment[variable] = join_strings(":", directories);
  toolchain.search_directories.append_range(directories);
}

Toolchain make_toolchain(const Command& command) {
  Toolchain toolchain = {.command = command, .environment = make_minimal_environment()};
  toolchain.environment["PATH"] = kSystemSearchPath;
  vector<string> library_directories =
      split_string(get_variable("LD_LIBRARY_PATH").value_or(""), ':');
  std::erase(library_directories, "");
  for (string& directory : library_directories) directory = fs::absolute(directory);
  add_search_path(toolchain, "LD_LIBRARY_PATH", library_directories);
  add_program(toolchain, command[0]);
  return toolchain;
}

// The command is the value of the environment variable `variable`, or else `default_command`.
Toolchain locate_compiler(const char* variable, const Command& default_command,
                          const string& package) {
  Command command = split_arguments(get_variable(variable).value_or(""));
  if (command.empty()) command = default_command;
  command[0] = require_program(command[0], package);
  Toolchain toolchain = make_toolchain(command);
  if (const optional<string> compiler = find_program(command.size() > 1 ? command[1] : ""))
    add_program(toolchain, *compiler);              // as in "ccache g++"
  command.emplace_back("-print-libgcc-file-name");  // the command may be a wrapper script
  for (const string& prefix : query_paths(command, /*min_count=*/0, "^(/.*)/lib(64)?/gcc/"))
    add_installation(toolchain, prefix);
  return toolchain;
}

Toolchain locate_java() {
  const Command query = {require_program("javac", "a Java JDK"), "-J-XshowSettings:properties",
                         "-version"};
  return make_toolchain(
      {query_paths(query, /*min_count=*/1, "java\\.home = (/.*)")[0] + "/bin/javac"});
}

Toolchain locate_node() {
  const Command query = {require_program("node", "Node.js"), "-p", "process.execPath"};
  Toolchain toolchain = make_toolchain({query_paths(query, /*min_count=*/1)[0]});
  set_node_path(toolchain.environment);
  toolchain.search_directories.emplace_back(toolchain.environment["NODE_PATH"]);
  return toolchain;
}

Toolchain locate_python() {
  const vector<string> paths =
      query_paths({require_program("python3", "Python 3"), "-c",
                   "import site, sys; "
                   "print(sys.executable, site.getuserbase(), *sys.path, sep='\\n')"},
                  /*min_count=*/2);
  Toolchain toolchain = make_toolchain({paths[0]});
  toolchain.environment["PYTHONUSERBASE"] = paths[1];  // by default it follows HOME
  toolchain.search_directories.append_range(paths | std::views::drop(2));
  // In an empty HOME, matplotlib would scan every font in every case, which can exceed the timeout.
  const string font_script =
      "import sys; del sys.path[0]; "  // the current directory, which may hold a student's files
      "import matplotlib.font_manager; print(matplotlib.get_cachedir())";
  for (const string& directory : query_paths({paths[0], "-c", font_script}, /*min_count=*/0))
    for (const fs::path& file : try_list_directory(directory))
      if (file.extension() == ".json")
        toolchain.home_files[".cache/matplotlib" / file.filename()] = file;
  return toolchain;
}

Toolchain locate_r() {
  const string rscript = require_program("Rscript", "R");
  const vector<string> libraries =
      query_paths({rscript, "--vanilla", "-e", "writeLines(.libPaths())"}, /*min_count=*/1);
  Toolchain toolchain = make_toolchain({rscript, "--vanilla"});
  add_search_path(toolchain, "R_LIBS", libraries);  // the user's follows HOME
  return toolchain;
}

}  // namespace

Toolchain locate_toolchain(Language language) {
  switch (language) {
    case Language::kC:
      return locate_compiler("CC", {"gcc", "-std=gnu17"}, "a C compiler");
    case Language::kCxx:
      // From version 15, g++ checks every index unless it optimises. Most servers have no checks.
      return locate_compiler("CXX", {"g++", "-std=gnu++17", "-D_GLIBCXX_NO_ASSERTIONS"},
                             "a C++ compiler");
    case Language::kJava:
      return locate_java();
    case Language::kJavaScript:
      return locate_node();
    case Language::kPython:
      return locate_python();
    case Language::kR:
      return locate_r();
  }
  std::unreachable();
}

void set_node_path(Environment& environment) {
  if (!is_installed("npm")) return;
  for (const string& path :
       query_paths({"npm", "root", "--global", "--no-update-notifier"}, /*min_count=*/0))
    environment["NODE_PATH"] = path;
}

}  // namespace grading
