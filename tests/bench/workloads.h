// The benchmark's inputs.
#pragma once

#include "support/texture_mosaic.h"

namespace grading {

struct Workload {
  string name;
  GridSpec grid;
  ClassifierSpec classifier;
  void (*adjust_spec)(reference::InputSpec&) = nullptr;  // changes the generated texture mosaic
  const char* pixel_format = nullptr;  // a printf format that replaces the usual layout
};

vector<Workload> list_workloads();

reference::InputSpec make_workload_spec(const Workload& workload);

// Returns the input of `workload`, with its pixels in `workload.pixel_format`.
string format_workload(const Workload& workload);

}  // namespace grading
