#include "grading/reference/problem.h"

#include <cmath>

#include "grading/reference/edition.h"
#include "grading/util/escape.h"

namespace reference {
namespace {

using grading::to_lowercase;

constexpr int kMaxMagnitude = 1'000'000'000;  // of any number in the input

// Each read takes the name of its `field`, for the message of a ParseError.
class TokenReader {
 public:
  explicit TokenReader(string text) : text_(std::move(text)) {
    // The byte-order mark and the no-break space are whitespace.
    for (const std::string_view space : {"\xEF\xBB\xBF", "\xC2\xA0"})
      for (size_t offset = text_.find(space); offset != string::npos;
           offset = text_.find(space, offset))
        text_.replace(offset, space.size(), space.size(), ' ');
  }

  const string& read_token(const char* field) {
    const auto is_space = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
    token_.clear();
    while (offset_ < text_.size() && is_space(text_[offset_])) ++offset_;
    while (offset_ < text_.size() && !is_space(text_[offset_])) token_ += text_[offset_++];
    if (token_.empty()) throw_parse_error(field);
    return token_;
  }

  // Accepts a decimal comma.
  template <class Real>
  Real read_number(const char* field) {
    string token = read_token(field);
    ranges::replace(token, ',', '.');
    const optional<Real> value = grading::parse_number<Real>(token);
    if (!value || std::isnan(*value) || std::abs(*value) > kMaxMagnitude) throw_parse_error(field);
    return *value;
  }

  int read_integer(const char* field, int min_value, int max_value) {
    const auto value = read_number<double>(field);
    if (value != std::floor(value) || value < min_value || value > max_value)
      throw_parse_error(field);
    return static_cast<int>(value);
  }

  // Prefers an exact match in `classes` to a match in another ASCII letter case.
  int read_class_id(const char* field, const vector<string>& classes) {
    const string& name = read_token(field);
    auto match = ranges::find(classes, name);
    if (match == classes.end()) match = ranges::find(classes, to_lowercase(name), to_lowercase);
    if (match == classes.end()) throw_parse_error(field);
    return static_cast<int>(match - classes.begin());
  }

  // Rejects the last token read.
  [[noreturn]] void throw_parse_error(const char* field) const {
    throw ParseError(
        string("expected ") + field + ", found " +
        (token_.empty() ? "the end of the input" : grading::quote_for_display(token_)));
  }

 private:
  string text_;
  size_t offset_ = 0;
  string token_;
};

// The containers grow with the tokens read, so an invalid count allocates no memory.
void read_mosaic(TokenReader& reader, Problem& problem) {
  const int image_size = reader.read_integer("L", 1, kMaxMagnitude);
  reader.read_integer("C equal to L", image_size, image_size);
  for (int row = 0; row < image_size; ++row) {
    vector<int>& pixels = problem.image.emplace_back();
    while (std::ssize(pixels) < image_size)
      pixels.push_back(reader.read_integer("a pixel", 0, kMaxMagnitude));
  }
  problem.grid_size = reader.read_integer("G", 1, image_size);
  problem.block_size = reader.read_integer("S", 1, image_size / problem.grid_size);
}

void read_metric(TokenReader& reader, Problem& problem) {
  const string name = to_lowercase(reader.read_token("a metric"));
  problem.is_manhattan = name == "manhattan";
  if (!problem.is_manhattan && !ranges::contains(kEditions, name, &Edition::euclidean_name))
    reader.throw_parse_error("a metric");
}

void read_prototype(TokenReader& reader, Problem& problem) {
  constexpr long double kMaxConversionError = 1e-7L;  // of a scaled value that needs no rounding
  Prototype& prototype = problem.prototypes.emplace_back();
  prototype.class_id = reader.read_class_id("a prototype's class", problem.class_names);
  for (int64_t& value : prototype.bin_values) {
    const long double scaled = reader.read_number<long double>("a bin value") * kBinValueScale;
    value = std::llround(scaled);
    problem.has_rounded_values |= std::abs(scaled - std::round(scaled)) > kMaxConversionError;
  }
}

}  // namespace

bool Problem::has_normalised_values() const {
  for (const Prototype& prototype : prototypes)
    for (const int64_t value : prototype.bin_values)
      if (value < 0 || value > kBinValueScale) return false;
  return true;
}

Problem parse_problem(const string& text) {
  TokenReader reader(text);
  Problem problem;
  read_mosaic(reader, problem);
  const int class_count = reader.read_integer("Ncl", 1, kMaxMagnitude);
  while (problem.get_class_count() < class_count)
    problem.class_names.push_back(reader.read_token("a class name"));
  read_metric(reader, problem);
  problem.k = reader.read_integer("k", 1, kMaxMagnitude);
  const int prototype_count = reader.read_integer("N", 1, kMaxMagnitude);
  while (problem.get_prototype_count() < prototype_count) read_prototype(reader, problem);
  while (std::ssize(problem.true_labels) < problem.get_block_count())
    problem.true_labels.push_back(reader.read_class_id("a true label", problem.class_names));
  return problem;
}

optional<Problem> try_parse_problem(const string& text) try {
  return parse_problem(text);
} catch (const ParseError&) {
  return std::nullopt;
}

}  // namespace reference
