#include "grading/util/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "grading/util/directories.h"
#include "grading/util/system_error.h"

namespace grading {
namespace {

File adopt_stream(std::FILE* stream, const string& action) {
  if (stream == nullptr) throw_system_error(action);
  fcntl(fileno(stream), F_SETFD, FD_CLOEXEC);
  return {stream, std::fclose};
}

void write_contents(const File& file, const string& contents, const string& name) {
  check_system_call(
      std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
          std::fflush(file.get()) == 0,
      "write " + name);
}

void seek_to_start(const File& file) {
  check_system_call(std::fseek(file.get(), 0, SEEK_SET) == 0, "rewind a temporary file");
}

}  // namespace

File adopt_descriptor(int fd, const char* mode, const string& action) {
  return adopt_stream(fd == -1 ? nullptr : fdopen(fd, mode), action);
}

int get_descriptor(const File& file) { return fileno(file.get()); }

Pipe make_pipe() {
  const string action = "create a pipe";
  std::array<int, 2> fds{};
  check_system_call(pipe(fds.data()) == 0, action);
  return {.read_end = adopt_descriptor(fds[0], "r", action),
          .write_end = adopt_descriptor(fds[1], "w", action)};
}  // NOLINT(clang-analyzer-unix.Stream): it does not see that each File closes its stream

File make_temporary_file(const string& contents) {
  string path = fs::temp_directory_path() / "lbp-knn-XXXXXX";  // std::tmpfile() ignores TMPDIR
  File file = adopt_descriptor(mkstemp(path.data()), "r+", "create a temporary file");
  fs::remove(path);
  write_contents(file, contents, "a temporary file");
  seek_to_start(file);
  return file;
}

string read_to_end(const File& file, const string& name) {
  string contents;
  std::array<char, 1 << 16> buffer;
  while (std::feof(file.get()) == 0) {
    const size_t size = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) throw_system_error("read " + name);
    if (contents.size() + size > kMaxFileMebibytes << 20)
      throw std::runtime_error(name + " exceeds the size limit of " + to_string(kMaxFileMebibytes) +
                               " MiB");
    contents.append(buffer.data(), size);
  }
  return contents;
}

string read_contents(const File& file) {
  seek_to_start(file);
  return read_to_end(file, "a temporary file");
}

string read_file(const string& path) {
  return read_to_end(adopt_stream(std::fopen(path.c_str(), "rb"), "open " + path), path);
}

void write_file(const string& path, const string& contents) {
  write_contents(adopt_stream(std::fopen(path.c_str(), "wb"), "write " + path), contents, path);
}

void copy_contents(const string& source, const string& destination) {
  fs::create_directories(fs::path(destination).parent_path());
  write_file(destination, read_file(source));
}

void replace_file(const string& path, const string& contents) {
  if (fs::is_other(path)) {  // a device or a pipe
    write_file(path, contents);
    return;
  }
  const fs::path target = resolve_path(path);
  const TemporaryDirectory directory(target.parent_path());
  const fs::path new_file = directory.get_path() / target.filename();
  write_file(new_file, contents);
  if (fs::exists(target)) fs::permissions(new_file, fs::status(target).permissions());
  fs::rename(new_file, target);
}

void require_replaceable(const string& path) {
  if (fs::is_directory(path)) throw std::runtime_error("cannot write " + path + ": Is a directory");
  check_system_call(
      (!fs::exists(path) || access(path.c_str(), W_OK) == 0) &&
          (fs::is_other(path) || access(resolve_path(path).parent_path().c_str(), W_OK) == 0),
      "write " + path);
}

}  // namespace grading
