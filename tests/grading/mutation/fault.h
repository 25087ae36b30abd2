// A catalogued student error, and the mutants that implement it.
#pragma once

#include "grading/mutation/mutator.h"

namespace reference::mutation {

// A rule whose violation is a minor fault: it should fail only the cases about that rule.
enum class MinorRule { kEqualPixels, kBorder, kDistanceTie, kVoteTie, kDecimals };

struct Mutant {
  string fault_id;
  Mutator mutator;
  vector<string> killing_cases = {};  // make-cases regenerates these until they kill the mutant
};

struct Fault {
  string id;        // stable
  string feedback;  // for the student
  vector<Mutant> mutants = {};
  optional<MinorRule> minor_rule = {};
  bool is_killed_by_every_case = false;

  // Adds a mutant, which the case named `killing_case` must kill if that is not null.
  Fault& add_mutant(const Mutator& mutator, const char* killing_case = nullptr);

  // Requires the case `case_name` to kill every mutant added so far. This can change the cases
  // that a seed generates.
  Fault& require_kill(const char* case_name);

  Fault& require_kill_in_every_case();
  Fault& set_minor_rule(MinorRule rule);

  [[nodiscard]] bool is_kill_required(const Mutant& mutant, const string& case_name) const;
};

using Faults = vector<Fault>;

// Appends a fault with no mutants to `faults`, and returns it.
Fault& add_fault(Faults& faults, const char* id, const char* feedback);

}  // namespace reference::mutation
