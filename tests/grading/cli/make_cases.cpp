// make-cases: prints a case file for the exercise.

#include "grading/cli/command_line.h"
#include "grading/generator/case_generator.h"
#include "grading/util/escape.h"

namespace grading {
namespace {

constexpr const char* kUsage =
    R"(Usage: make-cases [--secret | --seed N] [--language en|pt] > FILE.cases
Prints the public set, unless --secret or --seed is given.
  --secret       generate a hidden set that cannot be generated again, so keep the file
  --seed N       generate the hidden set of seed N, from 0 to 4294967295
  --language en  use the words Accuracy and euclidean (the default)
  --language pt  use Acuracia and euclidiana, in otherwise identical cases
)";

std::uint32_t parse_seed(const string& text) {
  const optional<std::uint32_t> seed = parse_number<std::uint32_t>(text);
  if (!seed)
    throw UsageError("--seed must be an integer from 0 to 4294967295, found " +
                     quote_for_display(text));
  return *seed;
}

reference::Edition parse_language(const string& text) {
  for (const reference::Edition& edition : reference::kEditions)
    if (text == edition.language_code) return edition;
  throw UsageError("--language must be en or pt, found " + quote_for_display(text));
}

int make_cases(const Invocation& invocation) {
  CaseFileOptions options;
  optional<Random> hidden_random;  // set by --secret or --seed
  const auto set_hidden_random = [&](const Random& random) {
    if (hidden_random) throw UsageError("only one --secret or --seed is allowed");
    hidden_random = random;
  };
  const vector<string> positional_arguments =
      parse_options(invocation.arguments,
                    {{"--secret", kNoValue,
                      [&](const string&) { set_hidden_random(Random::make_from_entropy()); }},
                     {"--seed", kTakesValue,
                      [&](const string& value) { set_hidden_random(Random(parse_seed(value))); }},
                     {"--language", kTakesValue,
                      [&](const string& value) { options.edition = parse_language(value); }}});
  if (!positional_arguments.empty() || !invocation.command.empty())
    throw UsageError("expected only options");
  Random random = hidden_random.value_or(Random(kPublicSeed));
  options.is_hidden = hidden_random.has_value();
  print_output(generate_case_file(random, options), "the cases");
  return 0;
}

}  // namespace
}  // namespace grading

int main(int argc, char** argv) {
  return grading::run_tool({.name = "make-cases",
                            .usage = grading::kUsage,
                            .run = grading::make_cases,
                            .failure_status = 1},
                           argc, argv);
}
