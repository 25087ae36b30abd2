#include "support/fixtures.h"

#include <unistd.h>

#include <cstdlib>

namespace grading::test {

string get_source_path(const string& name) { return SOURCE_DIR "/" + name; }
string get_build_path(const string& name) { return BUILD_DIR "/" + name; }

string read_example_input() { return read_file(get_source_path("cases/example.in")); }

vector<TestCase> read_project_cases(const string& name) {
  return read_case_file(get_source_path("cases/" + name + ".cases")).cases;
}

reference::InputSpec make_flat_spec(const vector<string>& classes, int k,
                                    const vector<string>& prototypes) {
  reference::InputSpec spec;
  spec.image = reference::make_flat_image(/*image_size=*/3, /*intensity=*/80);
  spec.class_names = classes;
  spec.k = k;
  spec.prototypes = prototypes;
  spec.true_labels = {classes[0]};
  return spec;
}

string repeat_text(const string& text, size_t count) {
  string result;
  for (size_t index = 0; index < count; ++index) result += text;
  return result;
}

string get_first_line(const string& text) { return text.substr(0, text.find('\n')); }

size_t get_max_line_length(const string& text) {
  size_t max_length = 0;
  for (const string& line : split_lines(text)) max_length = std::max(max_length, line.size());
  return max_length;
}

ScopedFile::ScopedFile(const string& contents)
    : path(get_build_path("test-" + to_string(getpid()) + ".cases")) {
  write_file(path, contents);
}

ScopedFile::~ScopedFile() { std::remove(path.c_str()); }

string get_search_path() {
  const char* search_path = std::getenv("PATH");
  return search_path != nullptr ? search_path : "";
}

void require_proc_file_system() {
  if (access("/proc/self/statm", R_OK) != 0) SKIP_TEST("only Linux describes processes in /proc");
}

void require_installed(const string& program) {
  if (!is_installed(program)) SKIP_TEST(program + " is not installed");
}

}  // namespace grading::test
