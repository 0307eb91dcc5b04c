#include "judge/lenient/sample.h"

#include <algorithm>
#include <set>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "engine/reading/answer_mention.h"
#include "engine/solvers/bfs.h"
#include "programs/running/outcome.h"
#include "search/generate/recolouring.h"

namespace puyo {
namespace {

// They are easy, since the logic behind a workaround may be wrong as well.
std::vector<Board> fixed_boards() {
  std::vector<Board> boards{sample_board()};
  // clang-format off
  for (const char* rows : {
           "......", "RGBYP.", "RRRG..", "G....." "YGBP..",                   // nothing pops
           "RRRR..", "GGGGG.", "BB...." "BBYGP.", "YYY..." "YYYP..",          // one step
           ".GGG.." "GRRRR.", "Y....." "BBBB.." "BYYYY.", "P....." "PP...." "GG...." "GGP...",  // two
       }) {
    // clang-format on
    boards.push_back(board_from_letters(rows).value_or(Board{}));
  }
  return boards;
}

// The boards on which it says `excess` more than is right; none if one constant would do so.
int count_off_by(int excess, const Sample& sample, const Reading& reading) {
  std::multiset<std::int64_t> said;
  for (const SampleRun& run : sample) {
    const Outcome outcome = reread(run.outcome, reading);
    if (outcome.kind == Outcome::Kind::answer && outcome.answer == bfs::chains(run.board) + excess)
      said.insert(outcome.answer);
  }
  return said.empty() || *said.begin() == *said.rbegin() ? 0 : static_cast<int>(said.size());
}

// A right answer earns two. A count that is one out earns one, for it is still plainly the answer.
int credit_of(const Sample& sample, const Reading& reading) {
  constexpr int kBeyondChance = 8;  // some number in other output may be right on three boards
  const int credit =
      std::max({2 * count_off_by(0, sample, reading), count_off_by(1, sample, reading),
                count_off_by(-1, sample, reading)});
  return credit < kBeyondChance ? 0 : credit;
}

// Then the first word may just as well be the debug output.
bool gives_a_later_answer(const Sample& sample, const Reading& first_word) {
  const int later = credit_of(sample, {AnswerPlace::last_number, first_word.any_exit_code});
  if (later > 0 && later < credit_of(sample, first_word)) return true;
  return std::ranges::any_of(sample, [](const SampleRun& run) {
    const auto first = read_answer(run.outcome.output, AnswerPlace::first_word);
    return std::ranges::any_of(split(run.outcome.output, '\n'), [&](const std::string& line) {
      const auto bare = read_answer(line, AnswerPlace::alone);
      const auto stated = bare ? bare : labelled_answer(line);
      return stated && stated != first;
    });
  });
}

}  // namespace

Sample run_sample(const Candidate& program, const Board& failed, const ColourSet& colours) {
  constexpr int kMostHangs = 2;  // each is slow, and the first may be the logic's fault
  std::vector<Board> boards = in_colours(fixed_boards(), colours);
  std::erase(boards, failed);
  boards.insert(boards.begin(), failed);
  Sample sample;
  int hangs = 0;
  for (const Board& board : boards) {
    sample.push_back({board, program({&board, 1})[0]});
    if (sample.back().outcome.exceeds_a_limit() && ++hangs == kMostHangs) break;
  }
  return sample;
}

SampleScore score_sample(const Sample& sample, const Reading& reading) {
  SampleScore score{credit_of(sample, reading)};
  std::set<std::string_view> outputs;
  for (const SampleRun& run : sample) {
    if (reread(run.outcome, reading).kind > Outcome::Kind::other_output) continue;
    ++score.ended_well;
    outputs.insert(run.outcome.output);
  }
  score.reads_board = outputs.size() > 1;
  return score;
}

Outcome reread(Outcome outcome, const Reading& reading) {
  using Kind = Outcome::Kind;
  const bool is_forgiven = reading.any_exit_code && outcome.kind == Kind::crash &&
                           outcome.cause.kind == Cause::Kind::exit_code &&
                           !trimmed(outcome.output).empty();
  if (outcome.kind != Kind::other_output && !is_forgiven) return outcome;
  const auto answer = read_answer(outcome.output, reading.answer);
  outcome.kind = answer ? Kind::answer : Kind::other_output;
  outcome.answer = answer.value_or(0);
  return outcome;
}

Reading best_reading(const Sample& sample, const Reading& now) {
  Reading best = now;
  for (const AnswerPlace place : {AnswerPlace::alone, AnswerPlace::last_word,
                                  AnswerPlace::first_word, AnswerPlace::last_number}) {
    if (now.answer != AnswerPlace::alone && place != now.answer) continue;
    for (const bool any_exit_code : {now.any_exit_code, true}) {
      const Reading reading{place, any_exit_code};
      if (credit_of(sample, reading) > credit_of(sample, best)) best = reading;
    }
  }
  const bool is_ambiguous =
      best.answer == AnswerPlace::first_word && gives_a_later_answer(sample, best);
  return is_ambiguous ? now : best;
}

}  // namespace puyo
