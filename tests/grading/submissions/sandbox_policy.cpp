#include "grading/submissions/sandbox_policy.h"

#include <unistd.h>

#include <stdexcept>

#include "grading/execution/executor.h"

namespace grading {
namespace {

Paths list_solution_paths(const string& search_path) {
  Paths paths;
  for (const string& directory : split_string(search_path, ':'))
    paths.push_back(fs::path(directory) / "lbp-knn");
  return paths;
}

bool is_within(const fs::path& path, const fs::path& directory) try {
  return ranges::starts_with(fs::canonical(path), fs::canonical(directory));
} catch (const fs::filesystem_error&) {
  return false;
}

}  // namespace

void require_sandbox_support() {
  const TemporaryDirectory directory;
  try {
    const Sandbox sandbox({});
    execute_on_terminal({"/bin/sh", "-c", ":"}, /*input=*/"",
                        {.directory = directory.get_path(), .sandbox = &sandbox});
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        string("cannot start the sandbox: ") + error.what() +
        ". Install bubblewrap 0.8 or later (apt install bubblewrap), and allow it to create "
        "namespaces: 'Set up' in cases/README.md has the steps for Ubuntu 24.04 and containers. "
        "Or run the submissions with your own rights, with --no-sandbox");
  }
}

Paths list_private_paths() {
  const fs::path own_directory = fs::canonical("/proc/self/exe").parent_path();
  const fs::path home = get_variable("HOME").value_or("/root");
  Paths paths = list_solution_paths(get_variable("PATH").value_or(""));
  paths.append_range(Paths{own_directory / "lbp-knn", fs::current_path(), fs::temp_directory_path(),
                           home, home / ".local/share"});
  std::error_code error;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           "/etc", fs::directory_options::skip_permission_denied, error))
    if ((entry.symlink_status(error).permissions() & fs::perms::others_read) == fs::perms::none &&
        access(entry.path().c_str(), R_OK) == 0 &&
        !fs::is_empty(entry, error))  // each mask takes time
      paths.push_back(entry);
  return paths;
}

SandboxPolicy make_sandbox_policy(const Toolchain& toolchain, const Paths& private_paths) {
  SandboxPolicy policy = {
      .readable_paths = toolchain.installation_paths,
      .private_paths =
          concat_vectors({private_paths, list_solution_paths(toolchain.environment.at("PATH"))})};
  // A search directory that holds the download or the cases is the instructor's course directory.
  for (const fs::path& directory : toolchain.search_directories)
    if (ranges::none_of(private_paths, std::bind_back(is_within, directory)))
      policy.readable_paths.push_back(directory);
  return policy;
}

}  // namespace grading
