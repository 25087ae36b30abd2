// Describes the errors in an output section that no hypothesis explains. Each cause states where
// the outputs are wrong, which is observed, and names no fault.
#pragma once

#include "grading/diagnosis/observation.h"

namespace grading {

// Returns nullopt if the errors in `section` have no known pattern, or `observations` are too few.
optional<Cause> find_error_pattern(OutputSection section, const Observations& observations);

}  // namespace grading
