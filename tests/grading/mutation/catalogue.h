// The catalogue of faults.
#pragma once

#include "grading/mutation/fault.h"

namespace reference::mutation {

// The faults in each section of the output. Their mutants compose in this order.
const Faults& get_prediction_faults();
const Faults& get_matrix_faults();
const Faults& get_accuracy_faults();

const Faults& get_all_faults();

// Throws if no fault has `id`.
const Fault& get_fault(const string& id);

}  // namespace reference::mutation
