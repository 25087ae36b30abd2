// The course's languages, and the candidate programs among a submission's files.
#pragma once

#include "grading/util/directories.h"

namespace grading {

enum class Language { kC, kCxx, kJava, kJavaScript, kPython, kR };

// The course's library. It may lie beside a program, and is never one.
constexpr const char* kPythonLibrary = "morph.py";

string get_language_name(Language language);

// Returns the language that the suffix of `file` selects, if this grader supports it.
optional<Language> find_language(const fs::path& file);

// Whether Moodle would build or run `file` in a way that this grader cannot.
bool is_unsupported_source(const fs::path& file);

bool is_makefile(const fs::path& file);

// Returns those `files` that may be the main file, largest first. They are relative to `directory`.
// All C files form one candidate, as do all C++ files.
vector<string> find_candidates(const fs::path& directory, const vector<string>& files);

}  // namespace grading
