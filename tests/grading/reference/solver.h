// The reference solution, as a pipeline of replaceable stages.
#pragma once

#include <functional>

#include "grading/reference/stages.h"

namespace reference {

template <class Signature>
using Stage = std::function<Signature>;

// A mutant replaces stages. Its stages may keep state between blocks, so each problem needs its
// own Pipeline.
struct Pipeline {
  Pipeline();  // with the correct stages

  Stage<void(Problem&)> preprocess_problem;  // by default, changes nothing
  Stage<decltype(reference::get_block_origin)> get_block_origin;
  Stage<decltype(reference::is_interior_pixel)> is_interior_pixel;
  Stage<decltype(reference::get_adjacent_intensity)> get_adjacent_intensity;
  Stage<bool(double adjacent, double centre)> compute_bit;
  Stage<decltype(reference::compute_bin)> compute_bin;
  Stage<decltype(reference::normalise_counts)> normalise_counts;
  Stage<decltype(reference::compute_distance)> compute_distance;
  Stage<decltype(reference::find_nearest)> find_nearest;
  Stage<decltype(reference::predict_class)> vote;
  Stage<decltype(reference::compute_matrix)> compute_matrix;
  Stage<decltype(reference::list_matrix_classes)> list_matrix_classes;
  Stage<decltype(reference::compute_accuracy)> compute_accuracy;
  Stage<decltype(reference::format_accuracy)> format_accuracy;
};

BinCounts count_block_bins(const Problem& problem, int block, const Pipeline& pipeline = {});
Histogram compute_histogram(const Problem& problem, int block, const Pipeline& pipeline = {});

// Returns every prototype, in input order, with its distance to `histogram` under `metric`.
Neighbours compute_candidates(const Problem& problem, const Histogram& histogram,
                              const Stage<decltype(compute_distance)>& metric);

// A block's predicted class, with the intermediate results.
struct Classification {
  Histogram histogram;
  Neighbours candidates;
  int predicted_class;
};

Classification classify_block(const Problem& problem, int block, const Pipeline& pipeline = {});
Predictions predict_classes(const Problem& problem, const Pipeline& pipeline = {});

// Return the text of the confusion matrix, and of the accuracy's value, for `predictions`.
string format_matrix_section(const Problem& problem, const Predictions& predictions,
                             const Pipeline& pipeline = {});
string format_accuracy_section(const Problem& problem, const Predictions& predictions,
                               const Pipeline& pipeline = {});

// Returns the complete output for `predictions`, with the English accuracy label.
string format_output(const Problem& problem, const Predictions& predictions,
                     const Pipeline& pipeline = {});

// Return the output for the pipeline's own predictions.
string solve_problem(Problem problem, const Pipeline& pipeline = {});
string solve_problem(const string& input);

}  // namespace reference
