// Tests whether a set of mutants reproduces a program's output on one case.
#pragma once

#include "grading/diagnosis/observation.h"
#include "grading/mutation/fault.h"

namespace grading {

using Hypothesis = vector<const mutation::Mutant*>;  // applied in this order

// Returns a mutant that changes no stage. A hypothesis that includes it is not contradicted by a
// prediction that some order of the tied prototypes gives.
const mutation::Mutant& get_any_tie_order_mutant();

enum class MatchResult {
  kExact,
  kInconclusive,  // the outputs differ only where the hypothesis does not determine them
  kContradicted,
};

// An exception and not a MatchResult, so that an untested hypothesis cannot pass for contradicted.
struct BudgetExceeded : std::exception {};

// The cost is counted and not timed, so that every machine finds the same cause. Its unit is
// roughly a nanosecond. All pairs of mutants on a generated set cost about half of this budget.
constexpr size_t kSectionBudget = 2'000'000'000;

class HypothesisEvaluator {
 public:
  explicit HypothesisEvaluator(size_t budget = kSectionBudget) : budget_(budget) {}

  // Compares `section` of the actual output in `observation` with that of `hypothesis`. Throws
  // BudgetExceeded once the total cost of the calls exceeds the budget.
  MatchResult match_section(OutputSection section, const Hypothesis& hypothesis,
                            const Observation& observation);

 private:
  enum class ReplayMode { kDoubles, kFloats, kTiesFavourActualClass };

  void charge_cost(size_t cost);
  MatchResult match_predictions(const Hypothesis& hypothesis, const Observation& observation);
  MatchResult replay_blocks(const Hypothesis& hypothesis, const Observation& observation,
                            ReplayMode mode);

  size_t budget_;
};

}  // namespace grading
