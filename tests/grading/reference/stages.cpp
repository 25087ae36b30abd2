#include "grading/reference/stages.h"

#include <numeric>

namespace reference {

Point get_block_origin(const Problem& problem, int block) {
  return {block / problem.grid_size * problem.block_size,
          block % problem.grid_size * problem.block_size};
}

bool is_interior_pixel(const Problem& problem, Point pixel) {
  const int last = problem.get_image_size() - 1;
  return pixel.row > 0 && pixel.row < last && pixel.column > 0 && pixel.column < last;
}

double get_adjacent_intensity(const Problem& problem, Point pixel, int direction) {
  const Point offset = kAdjacentOffsets[direction];
  return problem.image[pixel.row + offset.row][pixel.column + offset.column];
}

int compute_popcount(const LbpPattern& pattern) {
  return std::accumulate(pattern.begin(), pattern.end(), 0);
}

int count_transitions(const LbpPattern& pattern) {
  int count = 0;
  for (int direction = 0; direction < kDirectionCount; ++direction)
    count += pattern[direction] != pattern[(direction + 1) % kDirectionCount];
  return count;
}

int compute_bin(const LbpPattern& pattern) {
  return count_transitions(pattern) <= 2 ? compute_popcount(pattern) : kNonUniformBin;
}

int64_t Histogram::get_divisor() const { return std::max<int64_t>(total, 1); }

double Histogram::get_bin_value(int bin) const {
  return static_cast<double>(counts[bin]) / static_cast<double>(get_divisor());
}

Histogram normalise_counts(const Problem& /*problem*/, const BinCounts& counts) {
  return {counts, std::accumulate(counts.begin(), counts.end(), int64_t{0})};
}

Distance compute_distance(const Problem& problem, const Histogram& histogram,
                          const Prototype& prototype) {
  Distance sum = 0;
  for (int bin = 0; bin < kBinCount; ++bin) {
    const Distance difference = Distance{histogram.counts[bin]} * kBinValueScale -
                                Distance{prototype.bin_values[bin]} * histogram.get_divisor();
    sum += problem.is_manhattan ? std::max(difference, -difference) : difference * difference;
  }
  return sum;
}

bool is_nearer(const Neighbour& left, const Neighbour& right) {
  return left.distance < right.distance;
}

Neighbours find_nearest(const Problem& problem, const Neighbours& candidates) {
  Neighbours nearest;
  for (const Neighbour& candidate : candidates) {
    const auto position = ranges::upper_bound(nearest, candidate, is_nearer);
    if (position - nearest.begin() < problem.k) nearest.insert(position, candidate);
    if (std::ssize(nearest) > problem.k) nearest.pop_back();
  }
  return nearest;
}

vector<int> count_votes(const Problem& problem, const Neighbours& neighbours) {
  vector<int> votes(problem.class_names.size());
  for (const Neighbour& neighbour : neighbours) ++votes[neighbour.class_id];
  return votes;
}

int predict_class(const Problem& problem, const Neighbours& neighbours) {
  return find_max_index(count_votes(problem, neighbours));
}

Matrix compute_matrix(const Problem& problem, const Predictions& predictions) {
  Matrix matrix(problem.class_names.size(), vector<int>(problem.class_names.size()));
  for (int block = 0; block < problem.get_block_count(); ++block)
    ++matrix[problem.true_labels[block]][predictions[block]];
  return matrix;
}

vector<int> list_matrix_classes(const Problem& problem, const Predictions& /*predictions*/) {
  vector<int> class_ids(problem.class_names.size());
  ranges::iota(class_ids, 0);
  return class_ids;
}

double compute_accuracy(const Problem& problem, const Predictions& predictions) {
  double correct_count = 0;
  for (int block = 0; block < problem.get_block_count(); ++block)
    correct_count += predictions[block] == problem.true_labels[block];
  return correct_count / problem.get_block_count();
}

string format_accuracy(double accuracy) { return grading::format_number("%.4f", accuracy); }

}  // namespace reference
