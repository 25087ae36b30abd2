#include "grading/submissions/builder.h"

#include "grading/util/escape.h"

namespace grading {
namespace {

using BuildResult = std::expected<Command, CompileError>;

// Many warnings are no fault, so a compiler may print far more than a program.
constexpr ResourceLimits kCompileLimits = {.timeout_seconds = 30, .max_output_kibibytes = 16 << 10};

constexpr const char* kClassDirectory = ".classes";  // hidden, so no submission has one

// The prefix keeps a name such as -c.py from being parsed as an option.
string make_file_argument(const string& file) { return "./" + file; }

// Returns the files that the compiler gets. As on Moodle, a .cc file is not among them.
Command list_source_arguments(const BuildRequest& request) {
  Command arguments;
  for (const string& file : request.submission.files)
    if (find_language(file) == request.language && !file.ends_with(".cc"))
      arguments.push_back(make_file_argument(file));
  return arguments;
}

// The linker names the cause before it says "error".
string find_first_error(const string& compiler_output) {
  const vector<string> lines = split_lines(trim_whitespace(compiler_output));
  for (const string& line : lines)
    for (const char* marker : {"error:", "undefined reference", "multiple definition"})
      if (line.contains(marker)) return line.substr(line.starts_with("./") ? 2 : 0);
  return lines.empty() ? "" : lines[0];
}

optional<CompileError> run_compiler(const BuildRequest& request, const Command& arguments) {
  ExecutionOptions options = request.execution;
  options.limits = kCompileLimits;
  options.new_files = NewFiles::kKept;
  const ExecutionResult result =
      execute_on_terminal(concat_vectors({request.tool, arguments}), /*input=*/"", options);
  const ProcessResult& process = result.process;
  if (!result.exceeded_limit && process.exit_code == 0 && process.signal == 0) return std::nullopt;
  const string detail =
      result.exceeded_limit
          ? "the compiler was " + format_exceeded_limit(*result.exceeded_limit, kCompileLimits)
          : truncate_for_display(find_first_error(process.output));
  return CompileError(Cause("does not compile", detail), process.output);
}

BuildResult build_native_program(const BuildRequest& request) {
  const string executable = "./vpl_execution";
  const Command sources = list_source_arguments(request);
  if (sources.empty())
    return std::unexpected(
        CompileError(Cause("Moodle compiles no .cc file; it must be named .cpp")));
  if (const auto error =
          run_compiler(request, concat_vectors({sources, {"-o", executable, "-lm", "-lutil"}})))
    return std::unexpected(*error);
  return Command{executable};
}

// Returns the class files that declare a method `main`, relative to `class_directory`.
Paths find_main_classes(const fs::path& class_directory) {
  constexpr std::string_view kMainConstant("\x01\x00\x04main", 7);  // tag, length, name
  Paths classes;
  for (const fs::path& file : fs::recursive_directory_iterator(class_directory))
    if (file.extension() == ".class" && read_file(file).contains(kMainConstant))
      classes.push_back(file.lexically_relative(class_directory));
  ranges::sort(classes);
  return classes;
}

// Returns the file name that javac requires for a public class, if that is the error.
optional<string> find_required_file_name(const CompileError& error) {
  const string marker = "should be declared in a file named ";
  const string message = find_first_error(error.compiler_output);
  const size_t offset = message.find(marker);
  if (offset == string::npos) return std::nullopt;
  return fs::path(message.substr(offset + marker.size())).filename();
}

BuildResult build_java_program(const BuildRequest& request) {
  // Short runs take a quarter less time without the second compiler tier.
  const Command vm_options = {"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1"};
  // An annotation processor would be the submission's code, run while new files are kept.
  Command javac_options = {"-proc:none", "-d", kClassDirectory};
  for (const string& option : vm_options) javac_options.push_back("-J" + option);
  const fs::path& directory = request.working_directory;
  fs::create_directory(directory / kClassDirectory);

  const bool allows_any_class_name = request.submission.is_single_file;
  fs::path main_file = request.main_file;
  optional<CompileError> error =
      run_compiler(request, concat_vectors({javac_options, list_source_arguments(request)}));
  if (const auto name = error.and_then(find_required_file_name); name && allows_any_class_name) {
    fs::rename(directory / main_file, directory / *name);
    main_file = *name;
    error = run_compiler(request, concat_vectors({javac_options, {make_file_argument(*name)}}));
  }
  if (error) return std::unexpected(*error);

  const Paths classes = find_main_classes(directory / kClassDirectory);
  auto main_class = ranges::find(classes, main_file.stem(), &fs::path::stem);
  if (main_class == classes.end() && allows_any_class_name) main_class = classes.begin();
  if (main_class == classes.end())
    return std::unexpected(
        CompileError(Cause("no class that is named like its file has a main method")));
  const string class_name = replace_all(fs::path(*main_class).replace_extension(), "/", ".");
  const string java = fs::path(request.tool[0]).replace_filename("java");
  return concat_vectors(
      {{java}, vm_options, {"-enableassertions", "-cp", kClassDirectory, class_name}});
}

}  // namespace

BuildResult build_program(const BuildRequest& request) {
  if (request.language == Language::kC || request.language == Language::kCxx)
    return build_native_program(request);
  if (request.language == Language::kJava) return build_java_program(request);
  return concat_vectors({request.tool, {make_file_argument(request.main_file)}});
}

}  // namespace grading
