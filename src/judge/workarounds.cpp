#include "judge/workarounds.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "core/ascii.h"
#include "embedded/files.h"
#include "judge/runner.h"
#include "judge/source_text.h"
#include "search/failure.h"
#include "solvers/bfs.h"

namespace puyo {
namespace {

struct Symptom {
  const Language& language;
  const std::string& compiler_output;
  std::optional<Outcome> outcome;  // nothing if it did not compile

  bool is_compile_error(std::initializer_list<std::string_view> phrases) const {
    return !outcome && language.name == "cpp" && mentions(phrases);
  }
  bool is_other_output() const { return outcome && outcome->kind == Outcome::Kind::other_output; }
  bool mentions(std::initializer_list<std::string_view> phrases) const {
    return std::any_of(phrases.begin(), phrases.end(),
                       [&](auto phrase) { return contains(compiler_output, phrase); });
  }
};

struct Workaround {
  const char* id;
  const char* cause;
  const char* action;
  bool (*apply)(Attempt&, const Symptom&);  // false if it cannot be the cause
  // Whether an outcome that is different, though still wrong, shows that it was the cause.
  bool any_change_counts = false;
};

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
    const bool is_file =
        name.ends_with(".txt") || name.ends_with(".in") || name.ends_with(".out") || is_opened;
    if (!is_file || original.compare(literal->start, 5, "/dev/") == 0) continue;
    const bool is_output =
        name.starts_with("out") || contains(name, "output") || name.ends_with(".out");
    attempt.source.replace(literal->start, literal->size, is_output ? "/dev/stdout" : "/dev/stdin");
  }
  return attempt.source != original;
}

bool do_without_windows(Attempt& attempt, const Symptom& symptom) {
  if (symptom.outcome || symptom.language.family != Language::Family::native) return false;
  const std::string original = attempt.source;
  for (const std::string header : {"conio.h", "windows.h", "stdafx.h", "pch.h", "tchar.h"}) {
    for (const std::string& spelling : {'<' + header + '>', '"' + header + '"'})
      boost::ireplace_all(attempt.source, spelling, "<stdlib.h>");
  }
  if (symptom.mentions({"must return"})) {
    boost::replace_all(attempt.source, "void main(", "int main(");
    boost::replace_all(attempt.source, "void main (", "int main (");
    add_flags(attempt, {"-fpermissive"});  // for its `return;`
  }
  if (attempt.source == original &&
      !symptom.mentions({"scanf_s", "gets_s", "open_s", "getch", "__int64"}))
    return false;
  attempt.source.insert(0,
                        std::string(embedded_file("src/harness/windows_habits.c")) + "#line 1\n");
  return true;
}

constexpr auto kWorkarounds = std::to_array<Workaround>({
    {"windows-only", "uses what only Windows compilers have, such as scanf_s or conio.h",
     "gave it the standard functions in their place", do_without_windows},
    {"needs-cpp14",
     "compiles as C++14 but not as C++17, often for a global named visit, data or size",
     "compiled it as C++14",
     [](Attempt& attempt, const Symptom& symptom) {
       return symptom.is_compile_error({"ambiguous", "C++17", "redeclared"}) &&
              add_flags(attempt, {"-std=gnu++14"});
     }},
    {"missing-include", "uses a standard header that it does not include",
     "included the usual headers",
     [](Attempt& attempt, const Symptom& symptom) {
       return symptom.is_compile_error(
                  {"#include", "not declared", "does not name", "incomplete type"}) &&
              add_usual_headers(attempt);
     }},
    {"needs-cpp20", "compiles as C++20 but not as C++17", "compiled it as C++20",
     [](Attempt& attempt, const Symptom& symptom) {
       return symptom.is_compile_error(
                  {"C++20", "c++20", "no member named", "has not been declared"}) &&
              add_flags(attempt, {"-std=gnu++20"});
     }},
    {"reads-local-file",
     "opens a file such as input.txt instead of using standard input and output",
     "gave it the standard streams in place of its files", use_standard_streams, true},
    {"missing-return",
     "has a function that should return a value and does not, which breaks at -O2",
     "compiled it without optimisation",
     [](Attempt& attempt, const Symptom& symptom) {
       return symptom.outcome && symptom.mentions({"-Wreturn-type"}) && add_flags(attempt, {"-O0"});
     }},
    {"exit-code", "prints an answer but ends with an exit code other than 0",
     "ignored its exit code",
     [](Attempt& attempt, const Symptom& symptom) {
       attempt.reading.any_exit_code = true;
       return symptom.outcome && symptom.outcome->cause.starts_with("exit code");
     }},
    {"debug-output", "prints other output before the answer",
     "took the last word of its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       attempt.reading.answer = AnswerPlace::last_word;
       return symptom.is_other_output();
     }},
    {"trailing-output", "prints other output after the answer",
     "took the first word of its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       const auto before = std::exchange(attempt.reading.answer, AnswerPlace::first_word);
       return symptom.is_other_output() && before == AnswerPlace::alone;
     }},
    {"wordy-output", "prints words around the answer",
     "took the last number in its output as the answer",
     [](Attempt& attempt, const Symptom& symptom) {
       const auto before = std::exchange(attempt.reading.answer, AnswerPlace::last_number);
       return symptom.is_other_output() && before == AnswerPlace::alone;
     }},
});

std::size_t count_errors(std::string_view output) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = output.find(" error: ", at)) != output.npos; ++at) ++count;
  return count;
}

Outcome try_board(Workshop& workshop, const Program& program, const Board& board) {
  // It only has to be told from a hang, which must not cost a whole time limit each time.
  return Runner(workshop, program, Temperature::fresh)
      .ask_within(board, program.limits.seconds / 2);
}

bool are_alike(const Outcome& a, const Outcome& b) {
  return a.kind == b.kind && a.output == b.output;
}

bool mends(Workshop& workshop, const Workaround& workaround, const Program& old,
           const Program& changed, const Board& board, const Outcome& before) {
  const auto outcome_on = [&](const Board& which) {
    Outcome outcome = try_board(workshop, changed, which);
    // Other output may be the next thing in the way.
    const bool is_hidden =
        before.kind == Outcome::Kind::crash && outcome.kind == Outcome::Kind::other_output;
    for (const auto place : {AnswerPlace::first_word, AnswerPlace::last_number}) {
      if (is_hidden && read_answer(outcome.output, place) == bfs::chains(which)) {
        outcome.kind = Outcome::Kind::answer;
        outcome.answer = bfs::chains(which);
      }
    }
    return outcome;
  };
  const Outcome after = outcome_on(board);
  if (!judge_outcome(board, after)) return true;
  if (are_alike(after, before) || !are_alike(try_board(workshop, old, board), before)) return false;
  if (workaround.any_change_counts) return true;
  // The logic may be wrong as well, but a solution to another problem does not pass the sample.
  const bool answers =
      after.kind == Outcome::Kind::answer || after.kind == Outcome::Kind::other_output;
  return answers && !judge_outcome(sample_board(), outcome_on(sample_board()));
}

// A missing header stops the compiler before it sees the other errors.
bool compiles_further(const Prepared& after, const Prepared& before) {
  const auto obstacles = [](const Prepared& prepared) {
    return std::pair(contains(prepared.compiler_output, "fatal error: "),
                     count_errors(prepared.compiler_output));
  };
  return after.program || obstacles(after) < obstacles(before);
}

}  // namespace

std::optional<Remedy> find_remedy(Workshop& workshop, const Attempt& attempt,
                                  const Prepared& prepared, const Board& failing_board,
                                  const Words& used) {
  const std::optional<Program>& program = prepared.program;
  if (program && program->is_variant) return std::nullopt;
  const Symptom symptom{
      workshop.toolchain(attempt.language).language, prepared.compiler_output,
      program ? std::optional(try_board(workshop, *program, failing_board)) : std::nullopt};
  if (symptom.outcome && !judge_outcome(failing_board, *symptom.outcome)) return std::nullopt;
  for (const Workaround& workaround : kWorkarounds) {
    Attempt changed = attempt;
    if (std::count(used.begin(), used.end(), workaround.id) > 0 ||
        !workaround.apply(changed, symptom))
      continue;
    const Prepared again = prepare(workshop, changed);
    const bool helps = program && symptom.outcome
                           ? again.program && mends(workshop, workaround, *program, *again.program,
                                                    failing_board, *symptom.outcome)
                           : compiles_further(again, prepared);
    if (helps) return Remedy{{workaround.id, workaround.cause}, workaround.action, changed, again};
  }
  return std::nullopt;
}

}  // namespace puyo
