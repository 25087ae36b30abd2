// Generates images and realistic inputs of any size, for the tests and the benchmark.
#pragma once

#include "grading/reference/input_spec.h"
#include "grading/util/random.h"

namespace grading {

struct GridSpec {
  int grid_size;
  int block_size;
};

struct ClassifierSpec {
  int prototype_count;
  string metric;
  int k;
  const char* bin_value_format = "%.6f";  // for printf
};

// Returns noise with `level_count` intensities. Few levels make equal adjacent pixels common.
reference::Image make_random_image(int image_size, int level_count, Random& random);

// Returns an input of four classes, in which every block and prototype is a new texture sample.
reference::InputSpec make_texture_mosaic(const GridSpec& grid, const ClassifierSpec& classifier,
                                         std::uint32_t seed = 1);

}  // namespace grading
