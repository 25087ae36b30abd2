// Paths, files, inputs and preconditions that the tests share.
#pragma once

#include "grading/reference/input_spec.h"
#include "grading/test_cases/case_file.h"
#include "support/assertions.h"
#include "support/run_command.h"

namespace grading::test {

// `name` is relative to the project's root, or to the build directory.
string get_source_path(const string& name);
string get_build_path(const string& name);

string read_example_input();

// Returns the cases of cases/`name`.cases.
vector<TestCase> read_project_cases(const string& name);

// Returns an input with one block, whose histogram is 0 0 0 0 0 0 0 0 1 0.
reference::InputSpec make_flat_spec(const vector<string>& classes, int k,
                                    const vector<string>& prototypes);

string repeat_text(const string& text, size_t count);
string get_first_line(const string& text);
size_t get_max_line_length(const string& text);

// A file in the build directory, removed by the destructor. A process can have one at a time.
struct ScopedFile {
  explicit ScopedFile(const string& contents);
  ~ScopedFile();

  string path;
};

// Returns the value of PATH.
string get_search_path();

// Skips the test unless /proc describes processes, as on Linux.
void require_proc_file_system();

// Skips the test unless `program` is on PATH.
void require_installed(const string& program);

}  // namespace grading::test
