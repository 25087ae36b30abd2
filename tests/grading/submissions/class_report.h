// The names of the students' report files, and the summary of a class's causes.
#pragma once

#include <map>

#include "grading/submissions/submission.h"

namespace grading {

// Returns a file name for each student: distinct, short, and with nothing that needs quoting.
std::map<string, string> make_report_names(const vector<Submission>& submissions);

// Lists the causes that several students share. `cause_summaries` has each cause of each student.
string format_most_frequent_causes(const vector<string>& cause_summaries);

}  // namespace grading
