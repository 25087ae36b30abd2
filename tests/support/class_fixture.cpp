#include "support/class_fixture.h"

namespace grading::test {
namespace {

constexpr const char* kSubmissionTime = "/2026-11-10-09-30-00";

bool is_sandbox_supported() {
  static const bool is_supported =
      is_installed("bwrap") &&
      run_command(split_arguments("bwrap --unshare-all --unshare-user --disable-userns --ro-bind / "
                                  "/ --proc /proc true"))
              .exit_code == 0;
  return is_supported;
}

}  // namespace

string make_dated_path(const string& student, const string& file) {
  return student + kSubmissionTime + '/' + file;
}

string make_evaluation_path(const string& student, const string& file) {
  return student + kSubmissionTime + ".ceg/" + file;
}

ClassFixture::ClassFixture(const FileContents& files, const string& cases) {
  for (const char* directory : {"class", "tmp"}) fs::create_directory(get_path(directory));
  add_file("term.cases", cases);
  for (const auto& [path, contents] : files) add_file("class/" + path, contents);
}

string ClassFixture::get_path(const string& path) const { return root_.get_path() / path; }

void ClassFixture::add_file(const string& path, const string& contents) const {
  fs::create_directories(fs::path(get_path(path)).parent_path());
  write_file(get_path(path), contents);
}

void ClassFixture::add_script(const string& path, const string& shell_code) const {
  add_file(path, "#!/bin/sh\n" + shell_code + '\n');
  fs::permissions(get_path(path), fs::perms::owner_all);
}

Command ClassFixture::make_command(const GradeClassOptions& options) const {
  return concat_vectors<string>(
      {{"sh", "-c", R"(cd "$0" && exec env "$@")", get_path(""), "TMPDIR=" + get_path("tmp")},
       options.variables,
       {get_build_path("grade-class")},
       options.operands,
       is_sandbox_supported() ? Command() : Command{"--no-sandbox"},
       options.arguments});
}

vector<string> ClassFixture::grade_class(const GradeClassOptions& options) {
  const ProcessResult result = run_command(concat_vectors<string>(
      {{"sh", "-c", R"("$@" 2>"$0")", get_path("errors")}, make_command(options)}));
  standard_error = read_file(get_path("errors"));
  INFO(result.output + standard_error);
  CHECK(result.exit_code == options.expected_exit_code);
  CHECK(fs::is_empty(get_path("tmp")));
  vector<string> lines = split_lines(result.output);
  if (lines.empty()) return lines;
  CHECK(lines[0] == "student,file,passed,cases,grade,note,moodle_grade");
  for (string& line : lines)
    if (line.ends_with(',')) line.pop_back();
  return {lines.begin() + 1, lines.end()};
}

void require_sandbox() {
  if (!is_sandbox_supported()) SKIP_TEST("bubblewrap is missing, or may not create namespaces");
}

}  // namespace grading::test
