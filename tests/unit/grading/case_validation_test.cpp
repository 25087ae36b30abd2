#include "grading/validation/case_validation.h"

#include "support/fixtures.h"

namespace grading::test {
namespace {

// The block's histogram is 0 0 0 0 0 0 0 0 1 0, so wool is nearer.
constexpr const char* kValidatedInput =
    "3\n3\n8 8 8\n8 8 8\n8 8 8\n1 3\n2 silk wool\nmanhattan 1\n2\n"
    "silk 0 0 0 0 0 0 0 0 0.5 0.5\nwool 0 0 0 0 0 0 0 0 0.999939 6.10352e-05\nwool\n";
constexpr const char* kValidatedOutput = "wool\n0 0\n0 1\nAccuracy: 1.0000\n";

string format_case(const string& input, const string& output) {
  return "case=name\ninput=" + input + "output=" + output + '\n';
}

// Returns the error, less the path, from reading and validating the case file `text`, or "valid".
string validate_text(const string& text) {
  const ScopedFile file(text);
  try {
    validate_cases(read_case_file(file.path).cases);
    return "valid";
  } catch (const std::runtime_error& error) {
    const string message = error.what();
    REQUIRE(message.starts_with(file.path + ": "));
    return message.substr(file.path.size() + 2);
  }
}

string validate_output(const string& output) {
  return validate_text(format_case(kValidatedInput, output));
}

}  // namespace

TEST_CASE("validate_cases: accepts the project's case files, also with another exercise's",
          "[case_validation]") {
  vector<TestCase> cases =
      read_case_file(get_source_path("tests/solutions/readers/sum.cases")).cases;
  for (const char* name : {"exercise", "decisions", "spellings", "refusals", "aids"})
    cases.append_range(read_project_cases(name));
  CHECK_NOTHROW(validate_cases(cases));
}

TEST_CASE("validate_cases: accepts every legal form of a correct output", "[case_validation]") {
  const string output = kValidatedOutput;
  CHECK(validate_output(output) == "valid");
  CHECK(validate_output("WOOL 0 0 0 1 acuracia 1.0000") == "valid");
  CHECK(validate_output(replace_all(output, "Accuracy", "Acurácia")) == "valid");
  CHECK(validate_output('"' + output + '"') == "valid");
  CHECK(validate_output("*\"" + output + '"') == "valid");
  CHECK(validate_output("/wool.*Acuracia: 1/") == "valid");
  CHECK(validate_output("silk\n0 0\n1 0\nAccuracy: 0.0000\noutput=" + output) == "valid");
  CHECK(validate_output(output + "output=wool\n0 0\n0 1\nAccuracy: 1.0") == "valid");
}

TEST_CASE("validate_cases: rejects a wrong or incomplete output with the first mismatch",
          "[case_validation]") {
  const string prefix = "case 1: output= differs from the reference solution: ";
  CHECK(validate_output("silk\n0 0\n1 0\nAccuracy: 0.0000") ==
        prefix + "line 1: expected 'wool', found 'silk'");
  CHECK(validate_output("wool\n0 0\n0 1\nAcuracia: 0.5000") ==
        prefix + "line 4: expected 'Acuracia: 1.0000', found 'Acuracia: 0.5000'");
  for (const char* output : {"0 0\n0 1\nAccuracy: 1.0000", "0 0 0 1 1.0000", "/silk/",
                             "Result\nwool\n0 0\n0 1\nAccuracy: 1.0000"})
    CHECK_CONTAINS(validate_output(output), prefix);
  CHECK(validate_output(kValidatedOutput + string("output=wool\n0 0\n0 1\nAcur")) ==
        "case 1: output= is truncated: line 4: expected 'Acuracia: 1.0000', found 'Acur'");
  CHECK(validate_text(string("case=a\nexpected exit code=0\ninput=") + kValidatedInput) ==
        "case 1: output= is missing");
}

TEST_CASE("validate_cases: rejects a file that is cut at any byte of its last case",
          "[case_validation]") {
  const string last_case = format_case(kValidatedInput, trim_whitespace(kValidatedOutput));
  for (size_t size = 1; size + 1 < last_case.size(); ++size) {
    CAPTURE(size);
    CHECK(validate_text(last_case + last_case.substr(0, size)) != "valid");
  }
  CHECK(validate_text(last_case + trim_whitespace(last_case)) == "valid");
}

TEST_CASE("validate_cases: rejects cases that require different labels", "[case_validation]") {
  const string portuguese_output = replace_all(kValidatedOutput, "Accuracy", "Acuracia");
  const string english = format_case(kValidatedInput, kValidatedOutput);
  const string portuguese = format_case(kValidatedInput, portuguese_output);
  const string either = english + "output=" + portuguese_output;
  CHECK(validate_text(either + portuguese + either + portuguese) == "valid");
  CHECK(validate_text(portuguese + either + english) ==
        "case 3: output= has the label Accuracy, but earlier cases have Acuracia");
}

TEST_CASE("validate_cases: rejects an invalid input only beside a valid one", "[case_validation]") {
  const string invalid_case =
      format_case(replace_all(kValidatedInput, "\nwool\n", "\n"), kValidatedOutput);
  CHECK(validate_text(invalid_case) == "valid");
  CHECK(validate_text(format_case(kValidatedInput, kValidatedOutput) + invalid_case) ==
        "case 2: input= is invalid: expected a true label, found the end of the input");
}

TEST_CASE("validate_cases: accepts a prediction that depends on the tenth decimal",
          "[case_validation]") {
  // Rounded to nine decimals the prototypes tie, and silk would win.
  const string input = replace_all(kValidatedInput, "0.5 0.5", "0.999939 6.10353e-05");
  CHECK(validate_text(format_case(input, kValidatedOutput)) == "valid");
  const string exact_tie = replace_all(kValidatedInput, "0.999939 6.10352e-05", "0.5 0.5");
  CHECK_CONTAINS(validate_text(format_case(exact_tie, kValidatedOutput)), "expected 'silk'");
}

}  // namespace grading::test
