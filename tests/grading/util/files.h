// Reading and writing of files and pipes.
#pragma once

#include <memory>

#include "grading/util/strings.h"

namespace grading {

// Every File that these functions return is closed on exec.
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

struct Pipe {
  File read_end;
  File write_end;
};

// Takes ownership of `fd`, the result of a system call. If it is -1, throws "cannot `action`".
File adopt_descriptor(int fd, const char* mode, const string& action);

int get_descriptor(const File& file);

Pipe make_pipe();

// Returns an unnamed file that holds `contents`, positioned at offset 0.
File make_temporary_file(const string& contents = "");

constexpr size_t kMaxFileMebibytes = 128;

// Reads `file` from its current position. Throws, naming `name`, beyond kMaxFileMebibytes.
string read_to_end(const File& file, const string& name = "a pipe");

// Reads a temporary file from offset 0.
string read_contents(const File& file);

string read_file(const string& path);
void write_file(const string& path, const string& contents);

// Unlike fs::copy_file(), this creates the directory, and does not copy read-only permissions.
void copy_contents(const string& source, const string& destination);

// As write_file(), but a failure or a signal leaves the previous file unchanged.
void replace_file(const string& path, const string& contents);

// Throws if replace_file() could not write `path`. Changes nothing.
void require_replaceable(const string& path);

}  // namespace grading
