// Catch2, and the assertion macros that the tests share.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#define CHECK_CONTAINS(text, part) CHECK_THAT(text, Catch::Matchers::ContainsSubstring(part))
#else
#include <catch2/catch.hpp>
#define CHECK_CONTAINS(text, part) CHECK_THAT(text, Catch::Matchers::Contains(part))
#endif

#include "grading/test_cases/checker.h"

#define CHECK_MATCHES(text, pattern) CHECK_THAT(text, Catch::Matchers::Matches(pattern))

// For long texts: a failure shows only the first line that differs.
#define CHECK_SAME_TEXT(actual, expected) \
  CHECK(grading::compare_lines(expected, actual).value_or("identical") == "identical")

// Catch2 2.13 cannot skip a test. This fails it with a message that ctest reports as skipped.
#define SKIP_TEST(reason) FAIL("SKIPPED: " << (reason))
