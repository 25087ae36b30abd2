#include "grading/generator/case_constraints.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("generate_valid_input: names the mutant that no attempt kills", "[case_constraints]") {
  const CaseDefinition definition = {"regular",
                                     make_regular_generator(/*grid_size=*/3, /*block_size=*/6)};
  mutation::Faults faults;
  mutation::add_fault(faults, "equivalent", "changes nothing")
      .add_mutant([](reference::Pipeline& /*pipeline*/) {})
      .require_kill("regular");
  Random random(1);
  CHECK_THROWS_WITH(
      generate_valid_input(definition, faults, random, /*max_attempts=*/20),
      "cannot generate case 'regular' in 20 attempts; mutant 'equivalent' survived most often");
}

}  // namespace grading::test
