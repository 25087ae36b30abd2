// The conditions that a generated input must satisfy, so that the grades are fair.
#pragma once

#include "grading/generator/case_definitions.h"
#include "grading/mutation/catalogue.h"

namespace grading {

struct CaseConstraints {
  vector<mutation::Mutant> killed_mutants;
  vector<mutation::Mutant> surviving_mutants;

  // A subset of killed_mutants, in which different faults must give different outputs. A minor
  // fault fails few cases, so the diagnosis depends on those to identify it.
  vector<mutation::Mutant> distinguished_mutants;
};

// Derives the constraints of `definition` from `faults`. A correct program must also survive under
// every rounding variant.
CaseConstraints make_constraints(const CaseDefinition& definition, const mutation::Faults& faults);

// Describes the first of `constraints` that `problem` violates, or returns nullopt.
optional<string> find_violation(const reference::Problem& problem,
                                const CaseConstraints& constraints);

// Returns the first input from `definition` that satisfies its constraints under `faults`. After
// `max_attempts` inputs, throws with the most frequent violation.
string generate_valid_input(const CaseDefinition& definition, const mutation::Faults& faults,
                            Random& random, int max_attempts = 10'000);

}  // namespace grading
