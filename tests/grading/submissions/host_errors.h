// Recognises failures that may come from the grading machine, for want of a record of Moodle's.
#pragma once

#include "grading/submissions/empty_grade.h"

namespace grading {

// Returns the missing import or the compiler's crash in `output`, of a failed compile or a crash.
optional<EmptyGrade> find_host_error(const string& output);

}  // namespace grading
