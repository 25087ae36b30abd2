// Finds a class's submissions, in Moodle's download or in a directory of single files.
#pragma once

#include "grading/submissions/submission.h"

namespace grading {

struct ClassDirectory {
  vector<Submission> submissions;  // in order of the students' names
  vector<string> skipped_names;    // of entries that are no student's
  Paths libraries;                 // the instructor's, for every submission
};

// `own_paths` are the grader's inputs and outputs, which are never submissions. Throws if
// `directory` has no submission.
ClassDirectory find_submissions(const fs::path& directory, const Paths& own_paths);

}  // namespace grading
