// What the tests of main.cpp share. Functions that call into its unnamed namespace must be inline.
#pragma once

#include "support/fixtures.h"
#include "support/program_harness.h"
#include "support/texture_mosaic.h"

namespace {

namespace ranges = std::ranges;
using std::to_string;
using namespace grading::test;
using grading::format_number, grading::join_line, grading::replace_all, grading::split_lines;
using grading::is_installed, grading::ProcessResult, grading::run_command;
using grading::kByteOrderMark;
using grading::make_random_image, grading::make_texture_mosaic, grading::Random;
using reference::InputSpec, reference::make_flat_image, reference::make_mosaic_problem;

// Returns the path of main.cpp built with no flags, as Moodle builds it. It has no fast paths.
inline string get_flagless_program() { return get_build_path("lbp-knn-flagless"); }

// Returns standard error followed by standard output, so that a failed comparison shows the error.
inline string get_output(const string& input, const Arguments& arguments = {}) {
  const ProgramResult result = run_in_memory(input, arguments);
  return result.errors + result.output;
}

// Requires that `input` is rejected with a parse error, and returns the message.
inline string get_parse_error(const string& input) {
  const ProgramResult result = run_in_memory(input);
  INFO(result.errors + result.output);
  REQUIRE(is_parse_error(result));
  return result.errors;
}

inline Mosaic make_mosaic(const reference::Image& image, size_t grid_size) {
  Mosaic mosaic{image.size(), grid_size, image.size() / grid_size, {}};
  for (const vector<int>& row : image)
    mosaic.pixels.insert(mosaic.pixels.end(), row.begin(), row.end());
  return mosaic;
}

}  // namespace
