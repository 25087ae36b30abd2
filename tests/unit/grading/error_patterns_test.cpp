#include "grading/diagnosis/error_patterns.h"

#include "grading/mutation/distance_formula.h"
#include "support/diagnosis_fixtures.h"

namespace grading::test {

TEST_CASE("find_error_pattern: names the category of blocks that has all the errors",
          "[error_patterns]") {
  const auto predict_farthest = [](const reference::Problem&,
                                   const reference::Neighbours& nearest) {
    return nearest.back().class_id;
  };
  CHECK_CONTAINS(get_only_cause(simulate_mutators(
                     {mutation::replace_stage(&reference::Pipeline::vote, predict_farthest)})),
                 "wrong only where k is above 1");

  const auto cube_differences = [](reference::Pipeline& pipeline) {
    mutation::use_floating_point(pipeline).compute_manhattan_term = [](double difference) {
      return difference * difference * difference;
    };
  };
  CHECK_CONTAINS(get_only_cause(simulate_mutators({cube_differences})),
                 "wrong only where the metric is manhattan");
}

TEST_CASE("find_error_pattern: reports state that carries over from the first block",
          "[error_patterns]") {
  const auto keep_maxima = [maxima = reference::BinCounts{}](reference::BinCounts& counts,
                                                             const reference::Problem&) mutable {
    for (int bin = 0; bin < reference::kBinCount; ++bin)
      maxima[bin] = std::max(maxima[bin], counts[bin]);
    counts = maxima;
  };
  CHECK_CONTAINS(get_only_cause(simulate_mutators({mutation::mutate_input(
                     &reference::Pipeline::normalise_counts, keep_maxima)})),
                 "wrong only where the block is not the first");
}

TEST_CASE("find_error_pattern: reports one class for every block, and no pair of faults",
          "[error_patterns]") {
  const auto use_first_origin = [](const reference::Problem&, int /*block*/) {
    return reference::Point{0, 0};
  };
  CHECK(get_only_cause(simulate_mutators({mutation::replace_stage(
                           &reference::Pipeline::get_block_origin, use_first_origin)}))
            .starts_with("every block of a case gets the same class"));
}

TEST_CASE("find_error_pattern: points to the bin counts when most predictions are wrong",
          "[error_patterns]") {
  const auto rotate_bins = [](reference::BinCounts& counts, const reference::Problem&) {
    ranges::rotate(counts, counts.begin() + 3);
  };
  CHECK(get_only_cause(simulate_mutators(
            {mutation::mutate_input(&reference::Pipeline::normalise_counts, rotate_bins)})) ==
        "most predictions are wrong, and some in every case; compare the bin counts first, then "
        "the distances, the k neighbours and the votes");
}

TEST_CASE("find_error_pattern: reports an inconsistent matrix, unless most cases crashed",
          "[error_patterns]") {
  const auto increment_first_entry = [](reference::Matrix& matrix, auto&&...) { ++matrix[0][0]; };
  TestResults results = simulate_mutators(
      {mutation::mutate_output(&reference::Pipeline::compute_matrix, increment_first_entry)});
  CHECK(get_only_cause(results).starts_with("the matrix does not follow from the predictions"));

  for (size_t index = 1; index < results.size(); ++index)
    results[index].verdict = Verdict::kRuntimeError;
  CHECK(list_causes(results).empty());
}

TEST_CASE("find_error_pattern: reports an inconsistent accuracy", "[error_patterns]") {
  const auto use_error_rate = [](double& accuracy, auto&&...) { accuracy = 1 - accuracy; };
  const TestResults results = simulate_mutators(
      {mutation::mutate_output(&reference::Pipeline::compute_accuracy, use_error_rate)});
  CHECK(get_only_cause(results).starts_with("the accuracy does not follow from the predictions"));
}

}  // namespace grading::test
