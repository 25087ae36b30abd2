// Includes main.cpp, and runs it on streams in memory. The fuzzer uses it too, so it needs no
// Catch2.
#pragma once

#define LBP_KNN_NO_MAIN
#include "main.cpp"  // NOLINT(bugprone-suspicious-include)

namespace {

struct ProgramResult {
  int exit_status;
  string output;
  string errors;
};

using Arguments = vector<const char*>;

// A stream in memory: for reading `text`, or for writing if constructed without one.
struct MemoryStream {
  explicit MemoryStream(string& text) : file(fmemopen(text.data(), text.size(), "r")) {}
  MemoryStream() : file(open_memstream(&bytes, &size)) {}

  ~MemoryStream() {
    std::fclose(file);
    std::free(bytes);
  }

  [[nodiscard]] string get_written_text() const {
    return std::fflush(file) == 0 ? string(bytes, size) : "";
  }

  mutable char* bytes = nullptr;  // fflush() updates `bytes` and `size`
  mutable size_t size = 0;
  std::FILE* file;
};

inline ProgramResult run_in_memory(string input, const Arguments& arguments = {}) {
  const MemoryStream out;
  const MemoryStream errors;
  const int exit_status = run_program(static_cast<int>(arguments.size()), arguments.data(),
                                      MemoryStream(input).file, out.file, errors.file);
  return {exit_status, out.get_written_text(), errors.get_written_text()};
}

// Throws std::runtime_error for a parse error. A null `fast_path` leaves all to the general path.
inline Problem parse_input(string input, PixelFastPath fast_path = parse_pixels_fast) {
  const MemoryStream in(input);
  TokenReader reader(in.file);
  return read_problem(reader, fast_path);
}

inline bool is_success(const ProgramResult& result) {
  return result.exit_status == 0 && result.errors.empty() && result.output.ends_with('\n');
}

// Checks for exit status 1, no output, and one printable line that starts with a line number.
inline bool is_parse_error(const ProgramResult& result) {
  const string& message = result.errors;
  const auto is_unsafe = [](unsigned char byte) { return std::iscntrl(byte) != 0; };
  return result.exit_status == 1 && result.output.empty() &&
         message.starts_with("lbp-knn: line ") && message.ends_with('\n') &&
         std::ranges::count_if(message, is_unsafe) == 1;
}

}  // namespace
