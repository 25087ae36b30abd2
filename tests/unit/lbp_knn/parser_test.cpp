// Section 4 of main.cpp: images, classes, prototypes and labels, valid and invalid.
// cases/refusals.cases has the exact text of the parse errors.
#include "support/input_fixtures.h"

namespace {

// The layout of cases/example.in. Line numbers start at 1.
constexpr size_t kExampleRowCount = 48;
constexpr size_t kExamplePrototypeCount = 12;
constexpr size_t kFirstRowLine = 3;
constexpr size_t kPrototypeCountLine = 54;

// Returns the parse error of the example after `edit` has changed its line `line_number`.
template <class Function>
string get_error_after_edit(size_t line_number, Function edit) {
  vector<string> lines = split_lines(read_example_input());
  edit(lines.at(line_number - 1));
  return get_parse_error(join_line(lines, '\n'));
}

void remove_last_token(string& line) { line.erase(line.rfind(' ')); }
void append_zero(string& line) { line += " 0"; }
void extend_to_59_bins(string& line) { line += repeat_text(" 0", 49); }
string format_prefix(size_t line) { return "lbp-knn: line " + to_string(line) + ": "; }

InputSpec make_80_pixel_mosaic() {
  return make_texture_mosaic({.grid_size = 4, .block_size = 20},
                             {.prototype_count = 12, .metric = "euclidean", .k = 3});
}

// Returns an input with kMaxClasses classes, one block of each, and one prototype.
InputSpec make_max_class_spec(string (*format_name)(size_t id), const string& prototype_class) {
  InputSpec spec;
  spec.grid_size = 64;
  spec.image = make_flat_image(spec.grid_size);
  for (size_t id = 0; id < kMaxClasses; ++id) spec.class_names.push_back(format_name(id));
  spec.prototypes = {prototype_class + repeat_text(" 0", kBinCount)};
  spec.true_labels = spec.class_names;
  return spec;
}

void require_labels_in_order(const Problem& problem) {
  REQUIRE(problem.true_labels.size() == kMaxClasses);
  for (ClassId id = 0; id < kMaxClasses; ++id) REQUIRE(problem.true_labels[id] == id);
}

}  // namespace

TEST_CASE("read_image: reads pixels in every notation and layout", "[parser]") {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const bool has_long_rows = trial == 0;  // longer than the reader's lookahead
    const int image_size = has_long_rows ? 1'500 : random.generate_integer(1, 90);
    const int unusual_period = has_long_rows ? 5'000 : random.choose_item({1, 50, 100'000});
    const int pixels_per_line = trial % 2 == 0 ? image_size : image_size + 3;  // 3: not in rows
    const int max_intensity = random.choose_item({9, 99, 255, 255});
    string text = to_string(image_size) + ' ' + to_string(image_size) + '\n';
    vector<uint8_t> expected;
    for (int count = 1; count <= image_size * image_size; ++count) {
      expected.push_back(random.generate_integer(0, max_intensity));
      const bool is_unusual = random.generate_integer(1, unusual_period) == 1;
      const char* format =
          random.choose_item({"%03.0f", "%06.0f", "+%.0f", "%.1f", "%.18e", "\t%4.0f"});
      text +=
          is_unusual ? format_number(format, 1.0 * expected.back()) : to_string(expected.back());
      text += count % pixels_per_line == 0 ? '\n' : ' ';
    }
    CAPTURE(trial);
    text += "1 " + to_string(image_size) + " 1 a manhattan 1 1 a 0 0 0 0 0 0 0 0 0 0 a";
    REQUIRE(parse_input(text).mosaic.pixels == expected);
    REQUIRE(parse_input(text, /*fast_path=*/nullptr).mosaic.pixels == expected);
  }
}

TEST_CASE("read_image: reports a missing or extra pixel or row on any line", "[parser]") {
  for (size_t line = kFirstRowLine; line < kFirstRowLine + kExampleRowCount; ++line) {
    const string prefix = format_prefix(line) + "pixel row " + to_string(line - kFirstRowLine + 1) +
                          " of 48 must have 48 values, found ";
    CHECK_CONTAINS(get_error_after_edit(line, remove_last_token), prefix + "47");
    CHECK_CONTAINS(get_error_after_edit(line, append_zero), prefix + "49");
    CHECK_CONTAINS(get_error_after_edit(line, [](string& row) { row.clear(); }),
                   "48 values, found 2\n");
    CHECK_CONTAINS(get_error_after_edit(line, [](string& row) { row += '\n' + row; }),
                   "the L rows");
  }
}

TEST_CASE("read_image: reports an invalid pixel at any column of a long row", "[parser]") {
  const string first_lines = "1500 1500\n" + repeat_text("200 ", 1'500) + '\n';
  for (const string token : {"256", "300", "999", "1000", "0256", "01000", "10000", "100255", "-1",
                             "1.5", "x", "1:", "/", "1e-999", "7.00000000000000000001"})
    for (const size_t column : {1, 2, 16, 17, 64, 65, 1'024, 1'025, 1'500}) {
      const string row =
          repeat_text("200 ", column - 1) + token + repeat_text(" 200", 1'500 - column);
      CHECK_CONTAINS(get_parse_error(first_lines + row + '\n'),
                     "line 3: pixel (row 2, column " + to_string(column) +
                         ") must be an integer from 0 to 255, found '" + token + "'");
    }
}

TEST_CASE("read_image: rejects other file formats, and names the accepted ones", "[parser]") {
  string utf16;
  for (const char byte : read_example_input()) utf16 += {byte, '\0'};
  for (const string& input : vector<string>{
           "\xFF\xFE" + utf16, utf16, '\0' + utf16, "PK\x03\x04\x14", "{\\rtf1\\ansi 3 3",
           "P6\n1 1\n255\n", "\x89PNG\r\n", "\xFF\xD8\xFF\xE0", "II*" + string(2'000, '\0'), "BM6"})
    CHECK_CONTAINS(get_parse_error(input),
                   "save text as plain UTF-8, and convert an image to 8-bit PGM");
}

TEST_CASE("read_pgm: reads P2 and P5 with any header layout", "[parser]") {
  const InputSpec spec = make_80_pixel_mosaic();
  const string pixels = replace_all(spec.format_pixels(), " ", GENERATE(as<string>{}, " ", "\n"));
  const string expected = reference::solve_problem(spec.format_input());
  string bytes;
  for (const vector<int>& row : spec.image) bytes.append(row.begin(), row.end());
  for (const string header : {"\n80 80\n255\n", " 80 80 255 ", "\n# Created by GIMP\n80 80\n255\n",
                              "#a\n80#b\n80 #c 1\n#d\n255#e\n", "\r# old Mac\r80\t80\r255\r"}) {
    CAPTURE(header);
    CHECK(get_output(("P2" + header).append(pixels) + spec.format_after_pixels()) == expected);
    CHECK(get_output(("P5" + header).append(bytes) + spec.format_after_pixels()) == expected);
  }
}

TEST_CASE("read_pgm: takes any first or last byte of a P5 raster as a pixel", "[parser]") {
  for (int intensity = 0; intensity < 256; ++intensity) {
    const string pixel(1, static_cast<char>(intensity));
    const string input = replace_all("P5 3 3 255\n?" + repeat_text("\x7F", 7) + "?1 3", "?", pixel);
    CHECK(get_output(input, {"--histograms"}) ==
          (intensity < 127 ? "0 0 0 0 0 0 0 0 0 1\n" : "0 0 0 0 0 0 0 0 1 0\n"));
  }
}

TEST_CASE("read_pgm: rejects a pixel above the maximum", "[parser]") {
  const string message = "pixel (row 2, column 1) must be an integer from 0 to 15, found '16'";
  CHECK_CONTAINS(get_parse_error("P2 3 3 15\n15 15 15 16 0 0 0 0 0\n"), message);
  CHECK_CONTAINS(get_parse_error("P5 3 3 15\n\x0F\x0F\x0F\x10\x01\x01\x01\x01\x01"), message);
}

TEST_CASE("read_pgm: rejects a 16-bit image, and says to convert it", "[parser]") {
  for (const char* header : {"P5 1 1 65535\n", "P2 1 1 256\n"})
    CHECK_CONTAINS(get_parse_error(header), "convert to 8-bit PGM");
}

TEST_CASE("read_pgm: skips comments anywhere in a P2 raster", "[parser]") {
  const InputSpec spec = make_80_pixel_mosaic();
  for (const string& line_end :
       vector<string>{"\n# row 7\n", "#1 2\n", " # a\r", " #" + repeat_text("9 ", 20'000) + '\n'})
    CHECK(get_output("P2 80 80 255\n" + replace_all(spec.format_pixels(), "\n", line_end) +
                     spec.format_after_pixels()) == reference::solve_problem(spec.format_input()));
}

TEST_CASE("read_pgm: rejects a P5 saved as text, but not a pixel of 10 after a CR", "[parser]") {
  for (const string header : {"P5\r\n3 3\r\n255\r\n", "P5\r\n# GIMP\r\n3 3\r\n255#\r\n"})
    CHECK_CONTAINS(get_parse_error(header + "zzzzzzzzz 1 3"), "Windows line ends");
  CHECK(get_output("P5\r3 3\r255\r\nzzzzzzzz 1 3", {"--histograms"}) == "0 0 0 0 0 0 0 1 0 0\n");
}

TEST_CASE("read_pgm: counts each LF of a P5 raster in later line numbers", "[parser]") {
  CHECK_CONTAINS(get_parse_error("P5 300 300 255\n" + repeat_text("ab\n", 30'000) + "x\n"),
                 format_prefix(30'002) + "G (");
}

TEST_CASE("read_class: distinguishes 4096 classes, in any letter case", "[parser]") {
  const auto format_name = [](size_t id) { return "Name" + to_string(id); };
  const Problem problem = parse_input(make_max_class_spec(format_name, "NAME4095").format_input());
  require_labels_in_order(problem);
  CHECK(problem.prototype_classes == vector<ClassId>{4'095});
}

TEST_CASE("read_class: needs an exact match among names that differ only in case", "[parser]") {
  const auto format_name = [](size_t uppercase_mask) {  // one bit for each letter
    string name = "abcdefghijklm";
    for (size_t index = 0; index < name.size(); ++index)
      if ((uppercase_mask >> index & 1) != 0)
        name[index] = static_cast<char>(std::toupper(name[index]));
    return name;
  };
  InputSpec spec = make_max_class_spec(format_name, format_name(0));
  require_labels_in_order(parse_input(spec.format_input()));

  for (const size_t undeclared_mask : {kMaxClasses, 2 * kMaxClasses - 1}) {
    spec.true_labels.back() = format_name(undeclared_mask);
    CHECK_CONTAINS(get_parse_error(spec.format_input()),
                   "unknown class '" + spec.true_labels.back() + "'");
  }
}

TEST_CASE("read_class: matches a letter case that sorts before or after the name", "[parser]") {
  InputSpec spec =
      make_flat_spec({"aa", "mM", "zz"}, /*k=*/1, {"aa" + repeat_text(" 0", kBinCount)});
  for (const char* label : {"MM", "Mm", "mM", "mm"}) {
    spec.true_labels = {label};
    CHECK(parse_input(spec.format_input()).true_labels == vector<ClassId>{1});
  }
}

TEST_CASE("read_prototypes: hints at N and the 10 bin values when a count is wrong", "[parser]") {
  const string hint = " prototypes, each a class and 10 bin values";
  for (size_t number = 1; number <= kExamplePrototypeCount; ++number) {
    const size_t line = kPrototypeCountLine + number;
    CHECK_CONTAINS(get_error_after_edit(line, remove_last_token),
                   "bin value h9 of prototype " + to_string(number));
    for (const auto edit : {remove_last_token, append_zero, extend_to_59_bins})
      CHECK_CONTAINS(get_error_after_edit(line, edit), "N = 12" + hint);
    CHECK_CONTAINS(get_error_after_edit(line, extend_to_59_bins), format_prefix(line));
  }
  for (const string count : {"1", "2", "11", "13", "14", "1000000"})
    CHECK_CONTAINS(get_error_after_edit(kPrototypeCountLine, [&](string& line) { line = count; }),
                   count + hint);
}

TEST_CASE("read_prototypes: reports an invalid value in any bin", "[parser]") {
  for (const string token : {"1000000001", "1.2.3", "1x", "99999999999999999999", "."})
    for (size_t bin = 0; bin < kBinCount; ++bin) {
      const string line =
          "a" + repeat_text(" 0.1", bin) + ' ' + token + repeat_text(" 0.1", kBinCount - 1 - bin);
      CHECK_CONTAINS(get_parse_error(make_flat_spec({"a"}, /*k=*/1, {line}).format_input()),
                     "line 10: bin value h" + to_string(bin) + " of prototype 1 must be");
    }
}

TEST_CASE("read_problem: reports truncation at any byte as the end of the input", "[parser]") {
  const string input = make_texture_mosaic({.grid_size = 2, .block_size = 3},
                                           {.prototype_count = 3, .metric = "manhattan", .k = 1})
                           .format_input();
  for (size_t size = 0; size + 1 < input.size(); ++size)
    CHECK_CONTAINS(get_parse_error(input.substr(0, size)), "the end of the input");
}

TEST_CASE("read_problem: gives the line number of an error in a large input", "[parser]") {
  const string separator = GENERATE(as<string>{}, " ", "\n", "\r\n\n");
  const string input =
      replace_all(make_texture_mosaic({.grid_size = 90, .block_size = 3},
                                      {.prototype_count = 1'000, .metric = "manhattan", .k = 1})
                      .format_input(),
                  " ", separator);
  for (size_t offset = 100; offset < input.size(); offset += input.size() / 20) {
    const string start =
        input.substr(0, input.find_first_of(" \r\n", input.find_first_not_of(" \r\n", offset)));
    const string prefix = format_prefix(1 + ranges::count(start, '\n'));
    CAPTURE(offset);
    CHECK_CONTAINS(get_parse_error(start + '?' + input.substr(start.size())), prefix);
    CHECK_CONTAINS(get_parse_error(start + "\n\n"), prefix + "expected ");
  }
}
