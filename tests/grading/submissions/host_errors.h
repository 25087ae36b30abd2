// Recognises failures that come from the grading machine, and not from the student's program.
#pragma once

#include "grading/grader/cause.h"

namespace grading {

// `output` is that of a failed compile or of a crash. The cause says what the instructor must do.
optional<Cause> find_host_error(const string& output);

Cause make_full_disk_cause();

}  // namespace grading
