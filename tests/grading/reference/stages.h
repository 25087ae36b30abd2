// The stages of the exercise, by brute force and in exact arithmetic. They share no code with
// main.cpp.
#pragma once

#include "grading/reference/problem.h"

namespace reference {

// ---- LBP codes ----------------------------------------------------------------------------------

struct Point {
  int row;
  int column;
};

// The offsets of the adjacent pixels, clockwise. A `direction` is an index into this array.
constexpr int kDirectionCount = 8;
constexpr std::array<Point, kDirectionCount> kAdjacentOffsets = {
    {{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}};

constexpr int kNonUniformBin = 9;

using LbpPattern = std::array<bool, kDirectionCount>;

// Returns the upper left pixel of `block`.
Point get_block_origin(const Problem& problem, int block);

bool is_interior_pixel(const Problem& problem, Point pixel);

// Returns a double, so that a mutant can interpolate.
double get_adjacent_intensity(const Problem& problem, Point pixel, int direction);

int compute_popcount(const LbpPattern& pattern);
int count_transitions(const LbpPattern& pattern);
int compute_bin(const LbpPattern& pattern);

// ---- Histograms ---------------------------------------------------------------------------------

using BinCounts = std::array<int64_t, kBinCount>;

// Holds each bin value as the exact fraction `counts[bin] / total`.
struct Histogram {
  BinCounts counts;
  int64_t total;

  bool operator==(const Histogram&) const = default;

  // Returns `total`, or 1 for a block with no interior pixel.
  [[nodiscard]] int64_t get_divisor() const;
  [[nodiscard]] double get_bin_value(int bin) const;
};

Histogram normalise_counts(const Problem& problem, const BinCounts& counts);

// ---- Nearest prototypes -------------------------------------------------------------------------

__extension__ using Distance = __int128;  // in any unit that preserves the order

// Returns the distance times kBinValueScale and the divisor of `histogram`, squared if euclidean.
Distance compute_distance(const Problem& problem, const Histogram& histogram,
                          const Prototype& prototype);

struct Neighbour {
  Distance distance;
  int prototype;  // an index into Problem::prototypes
  int class_id;
};

using Neighbours = vector<Neighbour>;

bool is_nearer(const Neighbour& left, const Neighbour& right);

// Returns the k nearest of `candidates`, ascending. Ties keep their order in `candidates`.
Neighbours find_nearest(const Problem& problem, const Neighbours& candidates);

// ---- The vote -----------------------------------------------------------------------------------

// Returns the number of `neighbours` in each class.
vector<int> count_votes(const Problem& problem, const Neighbours& neighbours);

// Returns the index of the first maximum of `values`.
template <class Number>
int find_max_index(const vector<Number>& values) {
  return static_cast<int>(ranges::max_element(values) - values.begin());
}

int predict_class(const Problem& problem, const Neighbours& neighbours);

// ---- The evaluation -----------------------------------------------------------------------------

using Predictions = vector<int>;  // the predicted class of each block
using Matrix = vector<vector<int>>;

Matrix compute_matrix(const Problem& problem, const Predictions& predictions);

// Returns the class ids of the matrix's rows and columns, in output order.
vector<int> list_matrix_classes(const Problem& problem, const Predictions& predictions);

double compute_accuracy(const Problem& problem, const Predictions& predictions);
string format_accuracy(double accuracy);

}  // namespace reference
