// Listing and comparing of paths, and temporary directories.
#pragma once

#include <filesystem>

#include "grading/util/strings.h"

namespace grading {

namespace fs = std::filesystem;

using Paths = vector<fs::path>;

// Returns the entries of `directory`, sorted by name.
Paths list_directory(const fs::path& directory);

// As list_directory(), but returns no entries if `directory` cannot be listed.
Paths try_list_directory(const fs::path& directory);

// Returns the absolute `path`, with the symbolic links resolved as far as it exists.
fs::path resolve_path(const fs::path& path);

// Whether `path` and one of `other_paths` lead to the same file.
bool is_any_same_file(const fs::path& path, const Paths& other_paths);

// Copies what `destination` lacks of the contents of `source`, except symbolic links.
void copy_directory(const fs::path& source, const fs::path& destination);

// Removes `directory` with its contents, whatever their permissions. Ignores errors.
void remove_directory(const fs::path& directory);

// A new directory in `parent`, removed by the destructor.
class TemporaryDirectory {
 public:
  explicit TemporaryDirectory(const fs::path& parent = fs::temp_directory_path());
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory() { remove_directory(path_); }

  [[nodiscard]] const fs::path& get_path() const { return path_; }  // canonical

 private:
  fs::path path_;
};

}  // namespace grading
