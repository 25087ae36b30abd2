// Searches for the smallest sets of mutants that reproduce a program's outputs, section by section.
#pragma once

#include "grading/diagnosis/hypothesis_evaluator.h"

namespace grading {

struct Explanation {
  Hypothesis hypothesis;
  vector<OutputSection> unexplained_sections;  // that no hypothesis was found to match
  int inconclusive_count = 0;                  // of the matches in the other sections

  // Returns the distinct fault ids of `hypothesis`, in order.
  [[nodiscard]] vector<string> get_fault_ids() const;
};

// Returns the explanations of `observations` with the fewest unexplained sections, then mutants,
// then inconclusive matches. There is at least one.
vector<Explanation> find_best_explanations(const Observations& observations,
                                           size_t section_budget = kSectionBudget);

}  // namespace grading
