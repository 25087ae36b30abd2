// What the files named *_faults.cpp define for the catalogue and for each other.
#pragma once

#include "grading/mutation/fault.h"

namespace reference::mutation {

void add_lbp_faults(Faults& faults);
void add_histogram_faults(Faults& faults);
void add_distance_faults(Faults& faults);
void add_neighbour_faults(Faults& faults);
void add_vote_faults(Faults& faults);
void add_matrix_faults(Faults& faults);
void add_accuracy_faults(Faults& faults);

vector<int> sort_classes_by_name(const Problem& problem, vector<int> class_ids);

// Returns a mutator that sorts the matrix's rows and columns by class name.
Mutator sort_matrix_by_name();

}  // namespace reference::mutation
