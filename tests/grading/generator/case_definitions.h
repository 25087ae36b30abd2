// The table of generated cases.
#pragma once

#include "grading/generator/input_generators.h"

namespace grading {

// Which minor faults a case may kill, besides those that break a rule for which a mutant names the
// case in require_kill().
enum class IncidentalKills { kNone, kAllButDistanceTies };

struct CaseDefinition {
  string name;
  InputGenerator generate_input;
  IncidentalKills incidental_kills = IncidentalKills::kNone;
};

// Returns the definitions in the order of the case file.
vector<CaseDefinition> make_case_definitions();

}  // namespace grading
