#include "judge/lenient/workarounds.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <utility>

#include "base/embedded/files.h"
#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "engine/reading/answer_mention.h"
#include "programs/languages/source_text.h"
#include "programs/running/outcome.h"

namespace puyo {
namespace {

using Phrases = std::initializer_list<std::string_view>;

bool mentions(const Symptom& symptom, Phrases phrases) {
  return std::any_of(phrases.begin(), phrases.end(),
                     [&](auto phrase) { return contains(symptom.compiler_output, phrase); });
}

bool names(const Symptom& symptom, Phrases identifiers) {
  Words words;
  boost::split(words, symptom.compiler_output,
               [](char c) { return !is_letter(c) && !is_digit(c) && c != '_'; });
  return std::find_first_of(words.begin(), words.end(), identifiers.begin(), identifiers.end()) !=
         words.end();
}

bool is_compile_error(const Symptom& symptom, Phrases phrases) {
  return !symptom.outcome && symptom.language.name == "cpp" && mentions(symptom, phrases);
}

bool lacks_something_newer(const Symptom& symptom) {
  return is_compile_error(
      symptom, {"C++2", "c++2", "no member named", "not a member of", "not been declared",
                "not declared", "does not name", "no match"});
}

bool is_other_output(const Symptom& symptom) {
  return symptom.outcome && symptom.outcome->kind == Outcome::Kind::other_output;
}

bool add_flags(Attempt& attempt, const Words& flags) {
  attempt.flags.insert(attempt.flags.end(), flags.begin(), flags.end());
  return true;
}

// Not <bits/stdc++.h>, whose names clash with many a global.
bool add_usual_headers(Attempt& attempt) {
  for (const char* header : {"cstring", "cstdio", "cstdlib", "climits", "string", "vector", "queue",
                             "stack", "tuple", "algorithm"}) {
    add_flags(attempt, {"-include", header});
  }
  return true;
}

// By how the file is opened, and only failing that by its name.
bool is_written_to(std::string_view before, std::string_view after, const std::string& name) {
  before = before.substr(before.find_last_of(";\n") + 1);
  after = without_leading(after, "\"', ");
  after = after.starts_with("mode=") ? after.substr(6) : after;
  if (after.size() > 1 && contains("rwa", after[0]) && contains("\"'bt+", after[1]))
    return after[0] != 'r';
  for (const char* writer : {"ofstream", "Writer(", "OutputStream(", "PrintStream(", "writeFile"}) {
    if (contains(before, writer)) return true;
  }
  for (const char* reader : {"ifstream", "Reader(", "InputStream(", "Scanner(", "readFile"}) {
    if (contains(before, reader)) return false;
  }
  return name.starts_with("out") || contains(name, "output") || name.ends_with(".out");
}

bool use_standard_streams(Attempt& attempt, const Symptom& symptom) {
  if (!symptom.outcome || symptom.language.name == kExecutable) return false;
  const ScannedSource scanned = scan_source(attempt.source, symptom.language);
  const std::string original = attempt.source;
  for (auto literal = scanned.literals.rbegin(); literal != scanned.literals.rend(); ++literal) {
    const std::string name =
        lower_case(Path(original.substr(literal->start, literal->size)).filename().native());
    const std::string_view before =
        without_trailing(std::string_view(scanned.code).substr(0, literal->start), " r");
    const bool is_opened = before.ends_with("open(") || before.ends_with("FileInputStream(") ||
                           before.ends_with("FileReader(");
    const bool is_file = name.ends_with(".txt") || name.ends_with(".in") ||
                         name.ends_with(".out") || name == "stdin" || is_opened;
    if (!is_file || original.compare(literal->start, 5, "/dev/") == 0) continue;
    const bool is_output = is_written_to(
        before, std::string_view(original).substr(literal->start + literal->size), name);
    attempt.source.replace(literal->start, literal->size, is_output ? "/dev/stdout" : "/dev/stdin");
  }
  return attempt.source != original;
}

bool do_without_windows(Attempt& attempt, const Symptom& symptom) {
  if (symptom.outcome || symptom.language.family->compiler != Compiler::gcc) return false;
  const std::string original = attempt.source;
  for (const std::string header : {"conio.h", "windows.h", "stdafx.h", "pch.h", "tchar.h"}) {
    for (const std::string& spelling : {'<' + header + '>', '"' + header + '"'})
      boost::ireplace_all(attempt.source, spelling, "<stdlib.h>");
  }
  if (mentions(symptom, {"must return"})) {
    boost::replace_all(attempt.source, "void main(", "int main(");
    boost::replace_all(attempt.source, "void main (", "int main (");
    add_flags(attempt, {"-fpermissive"});  // for its `return;`
  }
  if (attempt.source == original &&
      !names(symptom, {"scanf_s", "gets_s", "fopen_s", "freopen_s", "getch", "_getch", "__int64"}))
    return false;
  attempt.source.insert(
      0, std::string(embedded_file("src/judge/lenient/visual_studio.c")) + "#line 1\n");
  return true;
}

bool use_plain_spaces(Attempt& attempt, const Symptom& symptom) {
  const std::string original = attempt.source;
  for (const char* space : {"\u00A0", "\u2002", "\u2003", "\u2005", "\u2009", "\u202F", "\u3000"})
    boost::replace_all(attempt.source, space, " ");
  for (const char* invisible : {"\u200B", "\uFEFF"})
    boost::replace_all(attempt.source, invisible, "");
  return !symptom.outcome && attempt.source != original;
}

bool uncomment(Attempt& attempt, const Symptom& symptom) {
  if (symptom.language.name == kExecutable || trimmed(attempt.source).empty() ||
      !trimmed(scan_source(attempt.source, symptom.language).code).empty())
    return false;
  const std::string mark(symptom.language.family->line_comment);
  if (trimmed(attempt.source).starts_with("/*")) {
    boost::replace_first(attempt.source, "/*", "");
    boost::replace_last(attempt.source, "*/", "");
    return true;
  }
  Words lines = split(attempt.source, '\n');
  for (std::string& line : lines) {
    if (trimmed(line).starts_with(mark))
      boost::replace_first(line, trimmed(line).starts_with(mark + ' ') ? mark + ' ' : mark, "");
  }
  attempt.source = joined(lines, "\n");
  return true;
}

bool use_its_real_language(Attempt& attempt, const Symptom& symptom) {
  for (const auto& [language, sign] :
       {std::pair{"cpp", "#include"}, {"java", "static void main"}, {"python", " in range("}}) {
    if (!symptom.outcome && contains(attempt.source, sign))
      return std::exchange(attempt.language, language) != std::string_view(language) &&
             (symptom.language.family->compiler != Compiler::gcc || sign[0] != '#');
  }
  return false;
}

// Then the first word may just as well be the debug output.
bool gives_a_later_answer(const std::string& output) {
  const auto first = read_answer(output, AnswerPlace::first_word);
  const auto last = read_answer(output, AnswerPlace::last_word);
  const Words lines = split(output, '\n');
  return (last && last != first) ||
         std::any_of(lines.begin(), lines.end(), [&](const std::string& line) {
           const auto stated = labelled_answer(line);
           return stated && stated != first;
         });
}

constexpr auto kWorkarounds = std::to_array<Workaround>({
    {"odd-spaces", "has no-break or other odd spaces, as code pasted from a web page does",
     "made them plain spaces", use_plain_spaces},
    {"commented-out", "is all commented out", "took the comment marks away", uncomment},
    {"other-language", "is in another language than its name says", "graded it in that language",
     use_its_real_language},
    {"windows-only", "uses what only Windows compilers have, such as scanf_s or conio.h",
     "gave it the standard functions in their place", do_without_windows},
    {"needs-cpp14",
     "compiles as C++14 but not as C++17, often for a global named visit, data or size",
     "compiled it as C++14",
     [](Attempt& attempt, const Symptom& symptom) {
       return is_compile_error(symptom, {"ambiguous", "C++17", "redeclared"}) &&
              add_flags(attempt, {"-std=gnu++14"});
     }},
    {"missing-include", "uses a standard header that it does not include",
     "included the usual headers",
     [](Attempt& attempt, const Symptom& symptom) {
       return is_compile_error(symptom,
                               {"#include", "not declared", "does not name", "incomplete type"}) &&
              add_usual_headers(attempt);
     }},
    {"needs-cpp20", "compiles as C++20 but not as C++17", "compiled it as C++20",
     [](Attempt& attempt, const Symptom& symptom) {
       return lacks_something_newer(symptom) && add_flags(attempt, {"-std=gnu++20"});
     }},
    {"needs-cpp23", "compiles as C++23 but not as C++17", "compiled it as C++23",
     [](Attempt& attempt, const Symptom& symptom) {
       return lacks_something_newer(symptom) && add_flags(attempt, {"-std=gnu++2b"});
     }},
    {"reads-local-file",
     "opens a file such as input.txt instead of using standard input and output",
     "gave it the standard streams in place of its files", use_standard_streams, true},
    {"missing-return",
     "has a function that should return a value and may not, and works only without -O2",
     "compiled it without optimisation",
     [](Attempt& attempt, const Symptom& symptom) {
       return symptom.outcome && mentions(symptom, {"-Wreturn-type"}) &&
              add_flags(attempt, {"-O0"});
     }},
    {"exit-code", "prints an answer but ends with an exit code other than 0",
     "ignored its exit code",
     [](Attempt& attempt, const Symptom& symptom) {
       attempt.reading.any_exit_code = true;
       return symptom.outcome && symptom.outcome->cause.kind == Cause::Kind::exit_code;
     }},
    {"debug-output", "prints other output before the answer",
     "took the last word of its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       attempt.reading.answer = AnswerPlace::last_word;
       return is_other_output(symptom);
     }},
    {"trailing-output", "prints other output after the answer",
     "took the first word of its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       const auto before = std::exchange(attempt.reading.answer, AnswerPlace::first_word);
       return is_other_output(symptom) && before == AnswerPlace::alone &&
              !gives_a_later_answer(symptom.outcome.value_or(Outcome{}).output);
     }},
    {"wordy-output", "prints words around the answer",
     "took the last number in its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       const auto before = std::exchange(attempt.reading.answer, AnswerPlace::last_number);
       return is_other_output(symptom) && before == AnswerPlace::alone;
     }},
});

}  // namespace

std::span<const Workaround> all_workarounds() { return kWorkarounds; }

}  // namespace puyo
