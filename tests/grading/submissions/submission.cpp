#include "grading/submissions/submission.h"

#include <ranges>
#include <stdexcept>

#include "grading/toolchains/languages.h"
#include "grading/util/escape.h"
#include "grading/util/files.h"
#include "grading/util/regex.h"

namespace grading {
namespace {

// Appends the files beneath `directory` to `files`, each with `prefix`. Devices and pipes are left
// out.
void list_files(const fs::path& directory, const fs::path& prefix, vector<string>& files) {
  for (const fs::path& entry : list_directory(directory)) {
    if (is_ignored_path(entry)) continue;
    const fs::path name = prefix / entry.filename();
    if (fs::is_symlink(entry))  // it could point to the case file
      throw std::runtime_error(name.string() + " is a symbolic link; replace it with a copy");
    if (fs::is_regular_file(entry)) files.push_back(name);
    if (fs::is_directory(entry)) list_files(entry, name, files);
  }
}

// Moodle names a user's directory "LASTNAME FIRSTNAME ID USERNAME", and a group's "NAME Group ID".
optional<string> parse_user_id(const string& directory_name) {
  static const Regex kUserDirectory("^.+ ([0-9]+) [^ ]+$");
  const vector<string> groups = kUserDirectory.find_match(directory_name);
  return groups.empty() ? std::nullopt : optional(groups[1]);
}

// Throws if one of a student's `entries` is not Moodle's, since it may be meant to be graded.
void require_only_dated_directories(const Paths& entries, const fs::path& latest_directory) {
  for (const fs::path& entry : entries)
    if (!is_dated_directory(entry) && entry.extension() != kEvaluationSuffix &&
        !is_ignored_path(entry))
      throw std::runtime_error(entry.filename().string() +
                               " lies beside the dated directories; move it into " +
                               latest_directory.filename().string() + " or delete it");
}

void read_student_directory(const fs::path& path, Submission& submission) {
  submission.user_id = parse_user_id(submission.student);
  submission.directory = path;  // late work may have no dated directory
  const Paths entries = list_directory(path);
  if (const Paths dated(std::from_range, entries | std::views::filter(is_dated_directory));
      !dated.empty()) {
    submission.directory = dated.back();
    submission.record = read_moodle_record(dated);
    require_only_dated_directories(entries, submission.directory);
  }
  list_files(submission.directory, /*prefix=*/"", submission.files);
}

}  // namespace

bool is_ignored_path(const fs::path& path) {
  const string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX" || name == "__pycache__" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

bool is_dated_directory(const fs::path& path) {
  static const Regex kTime("^[0-9]{4}(-[0-9]{2}){5}");
  std::error_code ignored;
  return kTime.has_match(path.filename()) && path.extension() != kEvaluationSuffix &&
         fs::is_directory(path, ignored);
}

Submission read_submission(const fs::path& path) {
  Submission submission = {
      .student = path.filename(), .directory = path.parent_path(), .files = {}};
  try {
    submission.is_single_file = !fs::is_directory(path);
    if (submission.is_single_file) {
      submission.files = {submission.student};
    } else {
      read_student_directory(path, submission);
    }
    submission.candidates = find_candidates(submission.directory, submission.files);
  } catch (const std::runtime_error& error) {
    submission.error = {EmptyGradeReason::kInvalidFiles, truncate_for_display(error.what())};
  }
  return submission;
}

void copy_submission(const Submission& submission, const Paths& libraries,
                     const fs::path& destination) {
  for (const string& file : submission.files)
    copy_contents(submission.directory / file, destination / file);
  for (const fs::path& library : libraries)
    copy_contents(library, destination / library.filename());
}

}  // namespace grading
