#include "grading/diagnosis/hypothesis_search.h"

#include <tuple>

#include "grading/mutation/catalogue.h"

namespace grading {
namespace {

using mutation::Mutant;
using Mutants = vector<const Mutant*>;

Mutants list_mutants(const mutation::Faults& faults) {
  Mutants mutants;
  for (const mutation::Fault& fault : faults)
    for (const Mutant& mutant : fault.mutants) mutants.push_back(&mutant);
  return mutants;
}

// Returns every subsequence of `count` of `mutants` that starts at `first_index` or later.
vector<Mutants> list_combinations(const Mutants& mutants, size_t count, size_t first_index = 0) {
  if (count == 0) return {Mutants()};
  vector<Mutants> combinations;
  for (size_t index = first_index; index < mutants.size(); ++index)
    for (const Mutants& rest : list_combinations(mutants, count - 1, index + 1))
      combinations.push_back(concat_vectors({Mutants{mutants[index]}, rest}));
  return combinations;
}

// Explains one section of the outputs, within one budget.
class SectionSearch {
 public:
  SectionSearch(const Observations& observations, OutputSection section, size_t budget)
      : section_(section), evaluator_(budget) {
    for (const Observation& observation : observations) observations_.push_back(&observation);
  }

  // Extends each of `explanations` to the section, with at most `max_count` of `mutants`.
  vector<Explanation> extend_explanations(vector<Explanation> explanations, const Mutants& mutants,
                                          size_t max_count) try {
    vector<Explanation> extended;
    for (const Explanation& base : explanations) {
      const vector<Hypothesis> hypotheses = find_extensions(base.hypothesis, mutants, max_count);
      if (hypotheses.empty()) extended.emplace_back(base).unexplained_sections.push_back(section_);
      for (const Hypothesis& hypothesis : hypotheses) {
        Explanation& explanation = extended.emplace_back(base);
        explanation.hypothesis = hypothesis;
        explanation.inconclusive_count += count_inconclusive(hypothesis);
      }
    }
    return extended;
  } catch (const BudgetExceeded&) {  // an untested hypothesis might match as well as those found
    for (Explanation& base : explanations) base.unexplained_sections.push_back(section_);
    return explanations;
  }

 private:
  // Returns the matching hypotheses that add the fewest of `mutants` to `base`.
  vector<Hypothesis> find_extensions(const Hypothesis& base, const Mutants& mutants,
                                     size_t max_count) {
    vector<Hypothesis> matches;
    for (size_t count = 0; count <= max_count && matches.empty(); ++count)
      for (const Mutants& added : list_combinations(mutants, count)) {
        const Hypothesis hypothesis = concat_vectors({base, added});
        const auto is_needed = [&](const Mutant* mutant) {
          return is_supported(mutant, hypothesis);
        };
        if (!is_contradicted(hypothesis) && ranges::all_of(added, is_needed))
          matches.push_back(hypothesis);
      }
    return matches;
  }

  MatchResult match_observation(const Hypothesis& hypothesis, const Observation* observation) {
    return evaluator_.match_section(section_, hypothesis, *observation);
  }

  // Moves the counterexample to the front, as it is likely to contradict the next hypothesis too.
  bool is_contradicted(const Hypothesis& hypothesis) {
    const auto counterexample = ranges::find_if(observations_, [&](const Observation* observation) {
      return match_observation(hypothesis, observation) == MatchResult::kContradicted;
    });
    if (counterexample == observations_.end()) return false;
    std::rotate(observations_.begin(), counterexample, counterexample + 1);
    return true;
  }

  // Whether enough observations match `hypothesis` exactly only because it includes `mutant`. A
  // mutant that makes most distances tie is seldom contradicted, so that alone is no support.
  bool is_supported(const Mutant* mutant, const Hypothesis& hypothesis) {
    using enum MatchResult;
    constexpr int kMaxInconclusivePerExact = 4;
    if (mutant == &get_any_tie_order_mutant()) return true;  // no smaller hypothesis matched
    Hypothesis others = hypothesis;
    std::erase(others, mutant);
    int exact_count = 0;
    int inconclusive_count = 0;
    for (const Observation* observation : observations_) {
      const MatchResult with_mutant = match_observation(hypothesis, observation);
      const MatchResult without_mutant = match_observation(others, observation);
      exact_count += with_mutant == kExact && without_mutant != kExact;
      inconclusive_count += with_mutant == kInconclusive && without_mutant == kContradicted;
    }
    return exact_count > 0 && inconclusive_count <= kMaxInconclusivePerExact * exact_count;
  }

  int count_inconclusive(const Hypothesis& hypothesis) {
    int count = 0;
    for (const Observation* observation : observations_)
      count += match_observation(hypothesis, observation) == MatchResult::kInconclusive;
    return count;
  }

  vector<const Observation*> observations_;
  OutputSection section_;
  HypothesisEvaluator evaluator_;
};

// A lower rank is better.
std::tuple<size_t, size_t, int> get_rank(const Explanation& explanation) {
  return {explanation.unexplained_sections.size(), explanation.hypothesis.size(),
          explanation.inconclusive_count};
}

}  // namespace

vector<string> Explanation::get_fault_ids() const {
  vector<string> ids;
  for (const Mutant* mutant : hypothesis) append_unique(ids, mutant->fault_id);
  return ids;
}

vector<Explanation> find_best_explanations(const Observations& observations,
                                           size_t section_budget) {
  // Larger hypotheses would match by chance, and exceed the budget.
  constexpr size_t kMaxPredictionMutants = 2;
  constexpr size_t kMaxEvaluationMutants = 3;

  vector<Explanation> explanations(1);
  const auto explain_section = [&](OutputSection section, const Mutants& mutants,
                                   size_t max_count) {
    explanations = SectionSearch(observations, section, section_budget)
                       .extend_explanations(explanations, mutants, max_count);
  };
  Mutants prediction_mutants = list_mutants(mutation::get_prediction_faults());
  prediction_mutants.push_back(&get_any_tie_order_mutant());
  // Many unrelated pairs of mutants give every block of a case the same class.
  const bool is_constant = ranges::all_of(observations, &Observation::has_constant_predictions);
  explain_section(OutputSection::kPredictions, prediction_mutants,
                  is_constant ? 1 : kMaxPredictionMutants);
  explain_section(OutputSection::kMatrix, list_mutants(mutation::get_matrix_faults()),
                  kMaxEvaluationMutants);
  explain_section(OutputSection::kAccuracy, list_mutants(mutation::get_accuracy_faults()),
                  kMaxEvaluationMutants);

  const auto best_rank = get_rank(*ranges::min_element(explanations, {}, get_rank));
  std::erase_if(explanations,
                [&](const Explanation& explanation) { return get_rank(explanation) != best_rank; });
  return explanations;
}

}  // namespace grading
