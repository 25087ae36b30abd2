// The exercise's input, and the reference solution's parser.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "grading/util/strings.h"

namespace reference {

using std::int64_t, std::optional, std::size_t, std::string, std::vector;
namespace ranges = std::ranges;

constexpr int kBinCount = 10;
constexpr int64_t kBinValueScale = 1'000'000'000;  // represents a bin value of 1

using Image = vector<vector<int>>;

struct Prototype {
  int class_id = 0;
  std::array<int64_t, kBinCount> bin_values{};  // multiplied by kBinValueScale
};

struct Problem {
  Image image;
  int grid_size = 0;
  int block_size = 0;
  vector<string> class_names;
  bool is_manhattan = false;
  int k = 0;
  vector<Prototype> prototypes;
  vector<int> true_labels;          // one for each block, row by row
  bool has_rounded_values = false;  // the input has a bin value with more than nine decimals

  [[nodiscard]] int get_image_size() const { return static_cast<int>(image.size()); }
  [[nodiscard]] int get_block_count() const { return grid_size * grid_size; }
  [[nodiscard]] int get_class_count() const { return static_cast<int>(class_names.size()); }
  [[nodiscard]] int get_prototype_count() const { return static_cast<int>(prototypes.size()); }

  // Whether every bin value is from 0 to 1 inclusive.
  [[nodiscard]] bool has_normalised_values() const;
};

struct ParseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Accepts every input that lbp-knn does, except a PGM image. Throws ParseError if a token is
// missing or invalid. It ignores any text after the true labels.
Problem parse_problem(const string& text);

// Returns nullopt where parse_problem() throws ParseError.
optional<Problem> try_parse_problem(const string& text);

}  // namespace reference
