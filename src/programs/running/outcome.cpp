#include "programs/running/outcome.h"

#include <charconv>

#include "base/text/ascii.h"

namespace puyo {
namespace {

// At each end. A traceback needs more room than an answer.
constexpr std::size_t kOutputKept = 1000;
constexpr std::size_t kErrorsKept = 4000;

// These runtimes refuse to grow their heap before we would stop them.
bool ran_out_of_heap(const Run& run) {
  return !run.succeeded() && (contains(run.errors, "OutOfMemoryError: Java heap") ||
                              contains(run.errors, "heap out of memory"));
}

}  // namespace

// Words are compared as bytes, so 03 and +3 are not 3.
std::optional<std::int64_t> read_answer(std::string_view output, AnswerPlace place) {
  constexpr std::string_view kWhiteSpace = " \t\r\n\f\v";
  std::string_view word = trimmed(output);
  if (place == AnswerPlace::last_word) word.remove_prefix(word.find_last_of(kWhiteSpace) + 1);
  if (place == AnswerPlace::first_word) word = word.substr(0, word.find_first_of(kWhiteSpace));
  if (place == AnswerPlace::last_number) {
    word = word.substr(0, word.find_last_of("0123456789") + 1);
    const std::size_t start = word.find_last_not_of("-0123456789") + 1;
    const bool is_fraction = start > 1 && word[start - 1] == '.' && is_digit(word[start - 2]);
    if (!is_fraction) word.remove_prefix(start);
  }
  std::int64_t answer = 0;
  std::from_chars(word.data(), word.data() + word.size(), answer);
  return word == std::to_string(answer) ? std::optional(answer) : std::nullopt;
}

Outcome outcome_of(const Run& run, const Limits& limits, const Reading& reading) {
  using Kind = Outcome::Kind;
  Outcome outcome;
  outcome.output = without_middle(run.output, kOutputKept);
  outcome.errors = without_middle(run.errors, kErrorsKept);
  outcome.seconds = run.seconds;
  // Time first: the judge would have stopped a run that we let go on.
  if (run.end == Run::End::time || run.seconds > limits.seconds) {
    outcome.kind = Kind::time_limit;
  } else if (run.end == Run::End::output || run.end == Run::End::files) {
    outcome.kind = Kind::output_limit;
    if (run.end == Run::End::files) outcome.cause = cause_of(run);
  } else if (run.peak_kibibytes > limits.megabytes * 1024 || ran_out_of_heap(run)) {
    outcome.kind = Kind::memory_limit;
  } else if (run.end != Run::End::exited ||
             (run.code != 0 && (!reading.any_exit_code || trimmed(run.output).empty()))) {
    outcome.kind = Kind::crash;
    outcome.cause = cause_of(run);
  } else if (const auto answer = read_answer(run.output, reading.answer)) {
    outcome.answer = *answer;
  } else {
    outcome.kind = Kind::other_output;
  }
  return outcome;
}

}  // namespace puyo
