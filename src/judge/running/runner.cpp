#include "judge/running/runner.h"

#include <algorithm>
#include <charconv>

#include "base/text/ascii.h"
#include "judge/running/variant.h"

namespace puyo {
namespace {

std::string start_and_end(std::string_view text, std::size_t each) {
  if (text.size() <= 2 * each) return std::string(text);
  return std::string(text.substr(0, each))
      .append("\n[...]\n")
      .append(text.substr(text.size() - each));
}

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
    word.remove_prefix(word.find_last_not_of("-0123456789") + 1);
  }
  std::int64_t answer = 0;
  std::from_chars(word.data(), word.data() + word.size(), answer);
  return word == std::to_string(answer) ? std::optional(answer) : std::nullopt;
}

Outcome outcome_of(const Run& run, const Limits& limits, const Reading& reading) {
  using Kind = Outcome::Kind;
  Outcome outcome;
  outcome.output = start_and_end(run.output, 1000);
  outcome.errors = start_and_end(run.errors, 4000);
  outcome.seconds = run.seconds;
  // Time first: the judge would have stopped a run that we let go on.
  if (run.end == Run::End::time || run.seconds > limits.seconds) {
    outcome.kind = Kind::time_limit;
  } else if (run.end == Run::End::output) {
    outcome.kind = Kind::output_limit;
  } else if (run.peak_kibibytes > limits.megabytes * 1024 || ran_out_of_heap(run)) {
    outcome.kind = Kind::memory_limit;
  } else if (run.end != Run::End::exited || (run.code != 0 && !reading.any_exit_code)) {
    outcome.kind = Kind::crash;
    outcome.cause = describe_end(run);
  } else if (const auto answer = read_answer(run.output, reading.answer)) {
    outcome.answer = *answer;
  } else {
    outcome.kind = Kind::other_output;
  }
  return outcome;
}

Runner::Runner(Builder& builder, const Program& program, Temperature temperature)
    : builder_(builder),
      program_(program),
      is_warm_(temperature == Temperature::warm && program.warm),
      child_(in_folder(is_warm_ ? program.warm.value_or(program.fresh) : program.fresh,
                       folder_.path())) {}

Outcome Runner::ask(const Board& board) {
  constexpr double kBorderline = 1.5;
  const double limit = program_.limits.seconds;
  if (is_warm_) return ask_within(board, limit);
  {
    const auto company = builder_.run_in_company();
    Outcome outcome = run(board, kBorderline * limit);
    const bool borderline = outcome.seconds > limit && outcome.seconds < kBorderline * limit;
    if (outcome.kind != Outcome::Kind::time_limit || !borderline) return outcome;
  }
  const auto alone = builder_.run_alone();
  return run(board, limit);
}

Outcome Runner::ask_within(const Board& board, double seconds) {
  const auto company = builder_.run_in_company();
  return run(board, seconds);
}

Outcome Runner::run(const Board& board, double patience) {
  Limits limits = program_.limits;
  limits.seconds = patience;
  limits.seconds_asleep = std::min(patience, program_.limits.seconds);
  Run run = child_.run(board_text(board), limits);
  // The JVM reports wall time. The slowest warm pass is repeated fresh, where the time is exact.
  if (is_warm_) run.seconds = std::min(run.seconds, program_.limits.seconds);
  folder_.clear();
  return outcome_of(run, program_.limits, program_.reading);
}

Candidate open_candidate(Builder& builder, const Program& program, Temperature temperature) {
  if (program.is_variant) return variant_candidate(program);
  const auto runner = std::make_shared<Runner>(builder, program, temperature);
  return one_at_a_time([runner](const Board& board) { return runner->ask(board); });
}

}  // namespace puyo
