#include "grading/diagnosis/error_patterns.h"

#include <cmath>

#include "grading/mutation/distance_formula.h"

namespace grading {
namespace {

using reference::Classification, reference::Problem;

// A pattern is reported only if chance would produce it less often than this.
constexpr double kSignificanceLevel = 0.01;

// ---- Errors in one category of blocks -----------------------------------------------------------

// The blocks that depend on a rule which the other blocks do not need.
struct BlockCategory {
  const char* feedback;
  bool (*contains_block)(const Problem& problem, const Classification& expected, int block);
};

int count_max_votes(const Problem& problem, const Classification& expected) {
  return count_votes(problem, find_nearest(problem, expected.candidates))[expected.predicted_class];
}

bool has_vote_tie(const Problem& problem, const Classification& expected, int /*block*/) {
  const vector<int> votes = count_votes(problem, find_nearest(problem, expected.candidates));
  return ranges::count(votes, votes[expected.predicted_class]) > 1;
}

bool has_no_majority(const Problem& problem, const Classification& expected, int /*block*/) {
  return 2 * count_max_votes(problem, expected) <= problem.k;
}

// Whether any two of the k + 1 nearest prototypes tie.
bool has_distance_tie(const Problem& problem, const Classification& expected, int /*block*/) {
  Problem with_larger_k;
  with_larger_k.k = problem.k + 1;
  const reference::Neighbours nearest = find_nearest(with_larger_k, expected.candidates);
  return ranges::adjacent_find(nearest, {}, &reference::Neighbour::distance) != nearest.end();
}

bool touches_border(const Problem& problem, const Classification& expected, int /*block*/) {
  return expected.histogram.total < std::int64_t{problem.block_size} * problem.block_size;
}

// Whether one or two miscounted pixels could change which prototypes vote.
bool has_small_margin(const Problem& problem, const Classification& expected, int /*block*/) {
  constexpr double kMaxSmallMargin = 0.1;
  const double margin = mutation::compute_neighbour_margin(problem, expected.histogram);
  return margin > 0 && margin < kMaxSmallMargin;
}

// The most specific come first.
constexpr std::array<BlockCategory, 9> kBlockCategories = {{
    {"votes tie; the class declared first wins", has_vote_tie},
    {"no class has a majority; the most votes are enough", has_no_majority},
    {"distances tie; exactly k prototypes vote, and at equal distance the one read first is nearer",
     has_distance_tie},
    {"k is above 1; check how the k nearest are selected, and how their votes are counted",
     [](const Problem& problem, const Classification&, int) { return problem.k > 1; }},
    {"the metric is manhattan; check its formula",
     [](const Problem& problem, const Classification&, int) { return problem.is_manhattan; }},
    {"the metric is euclidean; check its formula",
     [](const Problem& problem, const Classification&, int) { return !problem.is_manhattan; }},
    {"a block touches the global border; check that exactly its interior pixels are counted",
     touches_border},
    {"prototypes are almost equally near, so the histograms or the distances have a small error",
     has_small_margin},
    {"the block is not the first; check that no state (bin counts, distances, votes) carries over "
     "between blocks, and where each block starts",
     [](const Problem&, const Classification&, int block) { return block > 0; }},
}};

bool is_mispredicted(const Observation& observation, int block) {
  return observation.actual.predictions[block] != observation.expected_predictions[block];
}

// Whether every mispredicted block is in `category`, and that is statistically significant.
bool are_errors_confined(const BlockCategory& category, const Observations& observations) {
  vector<double> category_fractions;  // of the blocks, by observation
  vector<int> error_counts;           // by observation
  for (const Observation& observation : observations) {
    const Problem& problem = observation.problem;
    double member_count = 0;
    int error_count = 0;
    for (int block = 0; block < problem.get_block_count(); ++block) {
      const bool is_member =
          category.contains_block(problem, observation.expected_classifications[block], block);
      if (is_mispredicted(observation, block) && !is_member) return false;
      member_count += is_member;
      error_count += is_mispredicted(observation, block);
    }
    category_fractions.push_back(member_count / problem.get_block_count());
    error_counts.push_back(error_count);
  }
  // The probability of this if each observation's errors fell on random blocks of a random case.
  double probability = 1;
  for (const int error_count : error_counts) {
    double sum = 0;
    for (const double fraction : category_fractions) sum += std::pow(fraction, error_count);
    probability *= sum / static_cast<double>(observations.size());
  }
  return probability < kSignificanceLevel;
}

// ---- Errors in all blocks -----------------------------------------------------------------------

bool are_predictions_permuted(const Observations& observations) {
  size_t wrong_count = 0;
  for (const Observation& observation : observations) {
    if (!ranges::is_permutation(observation.actual.predictions, observation.expected_predictions))
      return false;
    wrong_count += !observation.has_correct_predictions();
  }
  return wrong_count >= kMinObservations;
}

// Whether every observation has a wrong prediction, and over half of all predictions are wrong.
bool are_most_predictions_wrong(const Observations& observations) {
  int wrong_less_correct = 0;
  for (const Observation& observation : observations) {
    if (observation.has_correct_predictions()) return false;
    for (int block = 0; block < observation.problem.get_block_count(); ++block)
      wrong_less_correct += is_mispredicted(observation, block) ? 1 : -1;
  }
  return wrong_less_correct > 0;
}

optional<Cause> find_prediction_pattern(Observations observations) {
  std::erase_if(observations, [](const Observation& observation) {
    return observation.actual.predictions.empty();
  });
  if (observations.size() < kMinObservations) return std::nullopt;
  if (ranges::all_of(observations, &Observation::has_constant_predictions))
    return Cause(
        "every block of a case gets the same class; check that each has its own histogram, "
        "distances and votes, and how the prototypes are read");
  if (are_predictions_permuted(observations))
    return Cause(
        "the predictions are correct, but not in the order of the blocks, which is row by row");
  for (const BlockCategory& category : kBlockCategories)
    if (are_errors_confined(category, observations))
      return Cause(string("the predictions are wrong only where ") + category.feedback);
  if (are_most_predictions_wrong(observations))
    return Cause(
        "most predictions are wrong, and some in every case; compare the bin counts first, then "
        "the distances, the k neighbours and the votes");
  return std::nullopt;
}

}  // namespace

optional<Cause> find_error_pattern(OutputSection section, const Observations& observations) {
  if (section == OutputSection::kPredictions) return find_prediction_pattern(observations);
  if (observations.size() < kMinObservations) return std::nullopt;
  // A section is reported only for a case in which the sections that it depends on are correct.
  for (const Observation& observation : observations) {
    if (observation.is_accepted || !observation.has_correct_predictions()) continue;
    if (section == OutputSection::kMatrix && !observation.has_consistent_matrix())
      return Cause(
          "the matrix does not follow from the predictions; each block adds 1 in the row of its "
          "true label and the column of its predicted class");
    if (section == OutputSection::kAccuracy && observation.has_consistent_matrix() &&
        !observation.has_consistent_accuracy())
      return Cause(
          "the accuracy does not follow from the predictions; it is the number of correct "
          "predictions divided by G x G, to four decimals");
  }
  return std::nullopt;
}

}  // namespace grading
