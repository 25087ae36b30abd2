// Generates a case file for the exercise.
#pragma once

#include "grading/reference/edition.h"
#include "grading/test_cases/case_file.h"
#include "grading/util/random.h"

namespace grading {

constexpr std::uint32_t kPublicSeed = 707;  // of cases/exercise.cases

struct CaseFileOptions {
  reference::Edition edition = reference::kEnglishEdition;
  bool is_hidden = false;  // Moodle then shows a fixed message in place of a failed case
};

// Returns one English case for each definition.
vector<TestCase> generate_cases(Random& random);

// Returns the text of a case file with those cases.
string generate_case_file(Random& random, const CaseFileOptions& options);

}  // namespace grading
