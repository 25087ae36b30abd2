#include "grading/reference/problem.h"

#include "support/fixtures.h"

namespace grading::test {

TEST_CASE("parse_problem: rounds bin values to nine decimals, and records that", "[problem]") {
  const auto check_value = [](const string& token, std::int64_t expected, bool is_rounded) {
    CAPTURE(token);
    const reference::Problem problem = reference::parse_problem(
        make_flat_spec({"a"}, /*k=*/1, {"a " + token + repeat_text(" 0", 9)}).format_input());
    CHECK(problem.prototypes[0].bin_values[0] == expected);
    CHECK(problem.has_rounded_values == is_rounded);
  };
  check_value("0.123456789", 123'456'789, false);
  check_value("-0.25", -250'000'000, false);
  check_value("+,5", 500'000'000, false);
  check_value("1e9", 1'000'000'000'000'000'000, false);
  check_value("6.10352e-05", 61'035, true);
  check_value("0.66666666666666663", 666'666'667, true);
}

TEST_CASE("parse_problem: names the field of a missing or invalid token", "[problem]") {
  const auto check_error = [](const string& input, const string& message) {
    CHECK_THROWS_WITH(reference::parse_problem(input), message);
    CHECK_FALSE(reference::try_parse_problem(input).has_value());
  };
  check_error("", "expected L, found the end of the input");
  check_error("1 2", "expected C equal to L, found '2'");
  check_error("999999999 999999999 0", "expected a pixel, found the end of the input");
  check_error("1 1 0.5", "expected a pixel, found '0.5'");
  check_error("1 1 0 1 1 1 a cosine", "expected a metric, found 'cosine'");
  check_error("1 1 0 1 1 1 a manhattan 1 1 b", "expected a prototype's class, found 'b'");
  check_error("1 1 0 1 1 1 a manhattan 1 1 a nan", "expected a bin value, found 'nan'");
}

}  // namespace grading::test
