// An input whose fields can be changed before it is formatted.
#pragma once

#include "grading/reference/solver.h"

namespace reference {

struct InputSpec {
  Image image;
  int grid_size = 1;
  vector<string> class_names;
  string metric = "euclidean";
  int k = 1;
  vector<string> prototypes;  // one line each
  vector<string> true_labels;

  [[nodiscard]] string format_header() const;        // L and C
  [[nodiscard]] string format_pixels() const;        // one line for each row
  [[nodiscard]] string format_after_pixels() const;  // from G to the true labels
  [[nodiscard]] string format_input() const;         // all three
};

Image make_flat_image(int image_size, int intensity = 0);

// Returns a problem with only the fields that a block's histogram depends on.
Problem make_mosaic_problem(const Image& image, int grid_size);

}  // namespace reference
