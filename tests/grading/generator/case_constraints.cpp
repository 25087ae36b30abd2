#include "grading/generator/case_constraints.h"

#include <map>
#include <stdexcept>

#include "grading/mutation/distance_formula.h"
#include "grading/test_cases/checker.h"

namespace grading {
namespace {

using mutation::Fault, mutation::Faults, mutation::MinorRule, mutation::Mutant;

// Whether the case of `definition` may kill the faults that break `rule`.
bool may_kill_rule(const CaseDefinition& definition, MinorRule rule, const Faults& faults) {
  if (definition.incidental_kills == IncidentalKills::kAllButDistanceTies &&
      rule != MinorRule::kDistanceTie)
    return true;
  for (const Fault& fault : faults)
    for (const Mutant& mutant : fault.mutants)
      if (fault.minor_rule == rule && fault.is_kill_required(mutant, definition.name)) return true;
  return false;
}

int count_predicted_classes(const reference::Problem& problem) {
  vector<int> class_ids;
  for (const int class_id : predict_classes(problem)) append_unique(class_ids, class_id);
  return static_cast<int>(class_ids.size());
}

// Describes the first two `mutants` of different faults that give the same output for `problem`.
optional<string> find_equal_outputs(const reference::Problem& problem,
                                    const vector<Mutant>& mutants) {
  vector<string> outputs;
  for (const Mutant& mutant : mutants) {
    outputs.push_back(mutation::solve_mutated(problem, {mutant.mutator}));
    const Mutant& first = mutants[ranges::find(outputs, outputs.back()) - outputs.begin()];
    if (first.fault_id != mutant.fault_id)
      return "mutants '" + first.fault_id + "' and '" + mutant.fault_id + "' gave the same output";
  }
  return std::nullopt;
}

}  // namespace

CaseConstraints make_constraints(const CaseDefinition& definition, const Faults& faults) {
  CaseConstraints constraints;
  for (const Fault& fault : faults) {
    const bool must_survive =
        fault.minor_rule && !may_kill_rule(definition, *fault.minor_rule, faults);
    for (const Mutant& mutant : fault.mutants) {
      if (must_survive) constraints.surviving_mutants.push_back(mutant);
      if (!fault.is_kill_required(mutant, definition.name)) continue;
      constraints.killed_mutants.push_back(mutant);
      if (fault.minor_rule) constraints.distinguished_mutants.push_back(mutant);
    }
  }
  for (const mutation::DistanceFormula& variant : mutation::make_rounding_variants({}))
    constraints.surviving_mutants.emplace_back(
        "rounding-variant",
        mutation::replace_stage(&reference::Pipeline::compute_distance, variant));
  return constraints;
}

optional<string> find_violation(const reference::Problem& problem,
                                const CaseConstraints& constraints) {
  constexpr int kMinPredictedClasses = 3;
  if (count_predicted_classes(problem) < kMinPredictedClasses)
    return "fewer than " + to_string(kMinPredictedClasses) + " classes were predicted";
  const string expected = solve_problem(problem);
  const auto is_killed = [&](const Mutant& mutant) {
    const string actual = mutation::solve_mutated(problem, {mutant.mutator});
    return actual != expected && check_output(expected, actual).has_value();
  };
  for (const Mutant& mutant : constraints.killed_mutants)
    if (!is_killed(mutant)) return "mutant '" + mutant.fault_id + "' survived";
  if (optional<string> violation = find_equal_outputs(problem, constraints.distinguished_mutants))
    return violation;
  for (const Mutant& mutant : constraints.surviving_mutants)
    if (is_killed(mutant)) return "mutant '" + mutant.fault_id + "' was killed";
  return std::nullopt;
}

string generate_valid_input(const CaseDefinition& definition, const Faults& faults, Random& random,
                            int max_attempts) {
  const CaseConstraints constraints = make_constraints(definition, faults);
  std::map<string, int> violation_counts;
  for (int attempt = 0; attempt < max_attempts; ++attempt) {
    string input = definition.generate_input(random);
    const optional<string> violation = find_violation(reference::parse_problem(input), constraints);
    if (!violation) return input;
    ++violation_counts[*violation];
  }
  const auto most_frequent =
      ranges::max_element(violation_counts, {}, [](const auto& entry) { return entry.second; });
  throw std::runtime_error("cannot generate case '" + definition.name + "' in " +
                           to_string(max_attempts) + " attempts; " + most_frequent->first +
                           " most often");
}

}  // namespace grading
