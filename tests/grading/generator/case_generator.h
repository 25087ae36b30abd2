// Generates a case file for the exercise.
#pragma once

#include "grading/reference/edition.h"
#include "grading/util/random.h"

namespace grading {

constexpr std::uint32_t kPublicSeed = 707;  // of cases/exercise.cases

struct CaseFileOptions {
  reference::Edition edition = reference::kEnglishEdition;
  bool is_hidden = false;  // Moodle then shows a fixed message in place of a failed case
};

// Returns the text of a case file with one case for each definition. The edition does not
// affect the use of `random`.
string generate_case_file(Random& random, const CaseFileOptions& options);

}  // namespace grading
