#include "grading/mutation/fault.h"

namespace reference::mutation {

Fault& Fault::add_mutant(const Mutator& mutator, const char* killing_case) {
  Mutant& mutant = mutants.emplace_back(id, mutator);
  if (killing_case != nullptr) mutant.killing_cases.emplace_back(killing_case);
  return *this;
}

Fault& Fault::require_kill(const char* case_name) {
  for (Mutant& mutant : mutants) mutant.killing_cases.emplace_back(case_name);
  return *this;
}

Fault& Fault::require_kill_in_every_case() {
  is_killed_by_every_case = true;
  return *this;
}

Fault& Fault::set_minor_rule(MinorRule rule) {
  minor_rule = rule;
  return *this;
}

bool Fault::is_kill_required(const Mutant& mutant, const string& case_name) const {
  return is_killed_by_every_case || ranges::contains(mutant.killing_cases, case_name);
}

Fault& add_fault(Faults& faults, const char* id, const char* feedback) {
  return faults.emplace_back(id, feedback);
}

}  // namespace reference::mutation
