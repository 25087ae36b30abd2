// What Moodle stored about a student's submissions.
#pragma once

#include "grading/util/directories.h"

namespace grading {

constexpr const char* kEvaluationSuffix = ".ceg";  // of the directory that holds a record

struct MoodleRecord {
  // Moodle's evaluation of the latest submission. Not every evaluator prints the counts.
  optional<double> evaluated_grade = {};
  size_t case_count = 0;
  size_t passed_count = 0;

  optional<double> held_grade = {};  // the latest that Moodle stored
  bool is_manual = false;            // whether a teacher gave `held_grade`
};

// `dated_directories` are one student's, oldest first, and at least one.
MoodleRecord read_moodle_record(const Paths& dated_directories);

// Returns the activity's maximum grade, if `records` show that it is not `assumed_max_grade`.
// Without counts it is only a lower bound.
optional<double> find_other_max_grade(const vector<MoodleRecord>& records,
                                      double assumed_max_grade);

}  // namespace grading
