// libFuzzer target: every input succeeds or gives one parse error, with or without the fast paths.
#include "support/program_harness.h"

namespace {

// Returns the pixels that are read from `input` with `fast_path`, or the parse error.
string read_pixels_or_error(const string& input, PixelFastPath fast_path) try {
  const vector<uint8_t> pixels = parse_input(input, fast_path).mosaic.pixels;
  return {pixels.begin(), pixels.end()};
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const string input(bytes, bytes + size);
  const ProgramResult judged = run_in_memory(input);
  const ProgramResult explained = run_in_memory(input, {"--explain"});
  for (const ProgramResult& result : {judged, explained, run_in_memory(input, {"--histograms"})})
    if (!is_success(result) && !is_parse_error(result)) std::abort();
  // --explain classifies on the general path.
  if (explained.errors != judged.errors || !explained.output.ends_with(judged.output)) std::abort();
  if (read_pixels_or_error(input, parse_pixels_fast) != read_pixels_or_error(input, nullptr))
    std::abort();
  return 0;
}
