#include "grading/grader/cause.h"

namespace grading {

string format_causes(const vector<Cause>& causes) {
  vector<string> texts;
  texts.reserve(causes.size());
  for (const Cause& cause : causes)
    texts.push_back(cause.detail.empty() ? cause.summary : cause.summary + ": " + cause.detail);
  return join_strings(". Also: ", texts);
}

}  // namespace grading
