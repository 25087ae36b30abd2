#include "grading/util/directories.h"

#include <unistd.h>

#include <cstdlib>

#include "grading/util/system_error.h"

namespace grading {
namespace {

void make_tree_removable(const fs::path& directory) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(directory, ignored))) return;
  fs::permissions(directory, fs::perms::owner_all, ignored);
  for (const fs::path& entry : try_list_directory(directory)) make_tree_removable(entry);
}

}  // namespace

Paths list_directory(const fs::path& directory) {
  Paths entries(fs::directory_iterator(directory), {});
  ranges::sort(entries);
  return entries;
}

Paths try_list_directory(const fs::path& directory) try {
  return list_directory(directory);
} catch (const fs::filesystem_error&) {
  return {};
}

fs::path resolve_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

bool is_any_same_file(const fs::path& path, const Paths& other_paths) {
  std::error_code ignored;
  return ranges::any_of(
      other_paths, [&](const fs::path& other) { return fs::equivalent(path, other, ignored); });
}

void copy_directory(const fs::path& source, const fs::path& destination) {
  using enum fs::copy_options;
  fs::copy(source, destination, recursive | skip_existing | skip_symlinks);
}

void remove_directory(const fs::path& directory) {
  make_tree_removable(directory);
  std::error_code ignored;
  fs::remove_all(directory, ignored);
}

TemporaryDirectory::TemporaryDirectory(const fs::path& parent) {
  string path = fs::canonical(parent) / "lbp-knn-XXXXXX";
  check_system_call(mkdtemp(path.data()) != nullptr, "create a directory in " + parent.string());
  path_ = path;
}

}  // namespace grading
