// Section 3 of main.cpp: white space, numbers, buffering and the text of error messages.
#include "support/input_fixtures.h"

namespace {

constexpr const char* kNoBreakSpace = "\xC2\xA0";

string format_accented_input() {
  InputSpec spec = make_flat_spec({"grão", "maçã", "布", "à"}, /*k=*/1,
                                  {"à 1 0 0 0 0 0 0 0 0 0", "maçã 0 0 0 0 0 0 0 0 0.5 0.5"});
  spec.true_labels = {"à"};  // ends in the same byte as a no-break space
  return spec.format_input();
}

// Returns how many bytes `read` consumes from the stream, if more lines follow `input`.
size_t count_consumed_bytes(const string& input,
                            const std::function<void(TokenReader&, PixelFastPath)>& read) {
  string text = input + repeat_text("more\n", 1'000);
  const MemoryStream in(text);
  TokenReader reader(in.file);
  read(reader, parse_pixels_fast);
  return std::ftell(in.file);
}

}  // namespace

TEST_CASE("TokenReader: treats all kinds of white space alike", "[tokenizer]") {
  const string clean = GENERATE(as<string>{}, read_example_input(), format_accented_input());
  const string expected = reference::solve_problem(clean);
  for (const string& separator :
       vector<string>{"\t", "   ", " \t ", "\n", "\r\n", kNoBreakSpace, kByteOrderMark})
    CHECK(get_output(replace_all(clean, " ", separator)) == expected);
  for (const string& line_end :
       vector<string>{"\r\n", "\r", "\r\r\n", " \n", "\n\n", "\n \t\n  ", " ", "\n\xC2\xA0\n"})
    CHECK(get_output(replace_all(clean, "\n", line_end)) == expected);
  CHECK(get_output(kByteOrderMark + clean) == expected);
  CHECK(get_output("\n\n" + clean + "\n\n") == expected);
  CHECK(get_output(clean.substr(0, clean.size() - 1)) == expected);
  CHECK(get_output(replace_all(clean, "\n", string(70'000, ' ') + '\n')) == expected);
}

TEST_CASE("TokenReader: refills its buffer at any byte of a long line", "[tokenizer]") {
  const string clean = make_texture_mosaic({.grid_size = 6, .block_size = 30},
                                           {.prototype_count = 900, .metric = "manhattan", .k = 3})
                           .format_input();
  const string separator = GENERATE(as<string>{}, " ", kNoBreakSpace, kByteOrderMark);
  const string line = replace_all(replace_all(clean, "\n", " "), " ", separator);
  const string expected = reference::solve_problem(clean);
  for (size_t offset = 0; offset < 12; ++offset)
    CHECK(get_output(string(offset, ' ') + line) == expected);
}

TEST_CASE("TokenReader: reads nothing past the last line of a large input", "[tokenizer]") {
  // Every token has one byte, so any excess in expect_bytes() would consume a later line.
  const string image = GENERATE(as<string>{}, "300 300\n" + repeat_text("7\n", 90'000),
                                "P5 300 300 255\n" + string(90'000, 'x'));
  const int grid_size = GENERATE(1, 300);
  const int prototype_count = GENERATE(1, 9'000);
  const string mosaic = image + to_string(grid_size) + ' ' + to_string(300 / grid_size) + '\n';
  const string input = mosaic + "1 a manhattan 1 " + to_string(prototype_count) +
                       repeat_text("\na 0 0 0 0 0 0 0 0 0 0", prototype_count) +
                       repeat_text(" a", size_t{1} * grid_size * grid_size) + '\n';
  CHECK(count_consumed_bytes(mosaic, read_mosaic) == mosaic.size());
  CHECK(count_consumed_bytes(input, read_problem) == input.size());
}

TEST_CASE("read_token: accepts 1024 bytes and no more", "[tokenizer]") {
  const auto format_input = [](const string& class_name) {
    return make_flat_spec({class_name}, /*k=*/1, {class_name + repeat_text(" 0", kBinCount)})
        .format_input();
  };
  CHECK(get_first_line(get_output(format_input(string(1'024, 'a')))) == string(1'024, 'a'));
  CHECK_CONTAINS(get_parse_error(format_input(string(1'025, 'a'))),
                 "must be at most 1024 bytes long");
  for (size_t index = 0; index < 600; index += 37) {
    const auto format_image = [&](size_t zero_count) {
      return "P2 90 90 9\n" + repeat_text("1 ", index) + string(zero_count, '0') +
             repeat_text(" 1", 90 * 90 - 1 - index) + " 1 90";
    };
    CHECK(is_success(run_in_memory(format_image(1'024), {"--histograms"})));
    CHECK_CONTAINS(get_parse_error(format_image(1'025)), "must be at most 1024 bytes long");
  }
}

TEST_CASE("parse_number: matches strtod on decimals, and gives NaN for the rest", "[tokenizer]") {
  for (const char* token :
       {"0", "007", "+7", "7.", ".5", "5e-1", "5E+2", "-0.0", "0.1", "0.123456", "1e-400",
        "99999999999999999999", "18446744073709551616", "1234567890.0123456789",
        "0.1000000000000000055511151231257827", "0.0000000000000000001"})
    CHECK(parse_number(token) == std::strtod(token, nullptr));
  CHECK(parse_number("0,5") == 0.5);
  CHECK(parse_number("2,5e-1") == 0.25);
  for (const char* token :
       {"nan", "inf", "-inf", "0x10", "1e", "e1", ".", "-", "1.2.3", "1,000.5", "5,", "1f", "--1"})
    CHECK(std::isnan(parse_number(token)));
}

TEST_CASE("parse_number: is within one ULP of strtod on long decimals", "[tokenizer]") {
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    string token = to_string(random.choose_item({0, 0, 1, 987})) + '.';
    for (int digit_count = random.generate_integer(1, 21); digit_count > 0; --digit_count)
      token += to_string(random.generate_integer(0, 9));
    const double expected = std::strtod(token.c_str(), nullptr);
    CAPTURE(token);
    REQUIRE(std::nextafter(parse_number(token), expected) == expected);
  }
}

TEST_CASE("escape_text: truncates a token and escapes its control bytes", "[tokenizer]") {
  CHECK_CONTAINS(get_parse_error("\x1B[2J%s%n"), "found '\\x1B[2J%s%n'");
  CHECK_CONTAINS(get_parse_error("3 \xE2\x88\x92"), "found '\\xE2\\x88\\x92'");
  CHECK_CONTAINS(get_parse_error(string(500, 'x')), "found '" + string(48, 'x') + "...'");
  CHECK_CONTAINS(get_parse_error("1 1 0 1 1 1 a\x01z"), "found 'a\\x01z'");
  CHECK(escape_text('a' + repeat_text("布", 30)) == 'a' + repeat_text("布", 16) + "...");
}
