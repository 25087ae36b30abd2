// The kinds of input that a case definition can use. They arrange prototypes in three ways:
//
//   cluster      groups of prototypes near a regular texture; see input_builder.h
//   exact match  one prototype equal to a block's histogram and four of other classes around it, so
//                that any miscounted pixel changes the prediction
//   near tie     prototypes at almost the same distance from a block, so that any other distance
//                formula reorders them
#pragma once

#include "grading/generator/input_builder.h"

namespace grading {

using InputGenerator = std::function<string(Random& random)>;

// ---- Bin counts ---------------------------------------------------------------------------------

// An exact match for each inner block. The border blocks tolerate a minor fault.
InputGenerator make_inner_match_generator(Texture inner_texture, int block_size);

// An exact match for every block.
InputGenerator make_full_match_generator(int block_size);

// Exact matches whose five distances are equal when rounded to four decimals.
InputGenerator make_precise_match_generator();

// ---- Distances and neighbours -------------------------------------------------------------------

// A near tie of three prototypes for each inner block.
InputGenerator make_near_tie_generator(const string& metric);

// An exact match and a near tie for alternate inner blocks.
InputGenerator make_match_and_near_tie_generator(const string& metric);

// Clusters of `groups`.
InputGenerator make_cluster_generator(int k, const vector<PrototypeGroup>& groups);

// Clusters of `groups`, and for the central block a near tie of k + 1 prototypes in two classes,
// so that `metric` decides the vote.
InputGenerator make_cluster_and_near_tie_generator(const string& metric, int k,
                                                   const vector<PrototypeGroup>& groups);

// Three different prototypes that tie exactly, in doubles too, for each inner block.
InputGenerator make_exact_tie_generator();

// Clusters of one identical prototype for each class. With enough classes, std::sort leaves its
// stable insertion sort.
InputGenerator make_wide_tie_generator(int class_count);

// ---- The evaluation, and the whole exercise -----------------------------------------------------

// Regular textures with one prototype each.
InputGenerator make_regular_generator(int grid_size, int block_size);

// The same, with `class_count` long class names.
InputGenerator make_long_name_generator(int class_count);

// The same, with one of `correct_counts` as the number of correct predictions.
InputGenerator make_accuracy_generator(int grid_size, const vector<int>& correct_counts);

// Prototypes near the histograms of random blocks, in no arrangement.
InputGenerator make_realistic_generator(int block_size, const string& metric, int k);

}  // namespace grading
