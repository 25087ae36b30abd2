#include "grading/execution/resource_limits.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("compute_default_timeout: divides 240 s among the cases, but gives at least 8 s",
          "[resource_limits]") {
  CHECK(compute_default_timeout(1) == 240);
  CHECK(compute_default_timeout(7) == 34);
  CHECK(compute_default_timeout(30) == 8);
  CHECK(compute_default_timeout(500) == 8);
}

}  // namespace grading::test
