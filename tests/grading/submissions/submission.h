// One student's files, and what Moodle recorded about them.
#pragma once

#include "grading/submissions/empty_grade.h"
#include "grading/submissions/moodle_record.h"

namespace grading {

struct Submission {
  string student;                  // the name of the student's directory or file
  fs::path directory;              // that holds `files`
  vector<string> files;            // relative to `directory`, in order of name
  vector<string> candidates = {};  // those of `files` that may be the main file
  bool is_single_file = false;     // then the file is named for the student, not by the student
  optional<string> user_id = {};   // Moodle's
  MoodleRecord record = {};
  optional<EmptyGrade> error = {};  // then it has no candidates
};

// Whether an editor or an operating system created `path`.
bool is_ignored_path(const fs::path& path);

// Whether `path` is a directory that Moodle named for a submission's time.
bool is_dated_directory(const fs::path& path);

// `path` is a student's directory, of which the latest dated directory counts, or a single file.
Submission read_submission(const fs::path& path);

// Copies the files of `submission` into `destination`, and then `libraries` over them.
void copy_submission(const Submission& submission, const Paths& libraries,
                     const fs::path& destination);

}  // namespace grading
