#include "variants/proving/prover/obligations.h"

#include <algorithm>

namespace puyo::prover {
namespace {

constexpr int kEffortOfWholes = 2;    // enough for a counter of 72 cells
constexpr int kHeadStartOfLeads = 3;  // in effort: they are small, and likely to give a board

bool needs_a_board(const Obligation& one) {
  return one.doubt.kind == DoubtKind::wrong || one.doubt.kind == DoubtKind::undefined;
}

Finding without(const Obligation& one, Doubt doubt) {
  return {one.answer - 1, one.is_suspect, std::move(doubt)};
}

Finding unfinished(const Obligation& one) {
  if (!needs_a_board(one)) return without(one, one.doubt);
  const char* start = one.doubt.kind == DoubtKind::undefined ? "whether it " : "";
  return without(one, {DoubtKind::unfinished, one.doubt.place, start + one.doubt.what});
}

void simplify(std::vector<Obligation>& open, const Tools& tools) {
  std::vector<Bit> bits;
  for (const Obligation& one : open) bits.insert(bits.end(), {one.goal, one.easier});
  bits = tools.sweeper.simplified(bits);
  const Bit is_one_game = tools.boards.can_be_one_game(tools.sweeper.board());
  for (std::size_t index = 0; index < open.size(); ++index) {
    Obligation& one = open[index];
    one.goal = tools.circuit.both(bits[2 * index], one.shown ? kTrue : is_one_game);
    one.easier = bits[2 * index + 1];
  }
}

// What is too hard as a whole is taken part by part.
void split(std::vector<Obligation>& open, const Tools& tools) {
  std::vector<Obligation> parts;
  for (const Obligation& one : open) {
    for (const Bit part : one.parts) parts.push_back({part, one.doubt, one.answer});
  }
  simplify(parts, tools);
  std::erase_if(open, [](const Obligation& one) { return !one.parts.empty(); });
  open.insert(open.end(), parts.begin(), parts.end());
}

std::vector<Question> questions_for(const std::vector<Obligation>& open, int board, int effort) {
  std::vector<Question> questions;
  questions.reserve(open.size());
  for (const Obligation& one : open) {
    questions.push_back({.goal = one.goal,
                         .last_free_board = one.shown ? 0 : board,
                         .effort = one.shown ? effort + kHeadStartOfLeads : effort,
                         .least = Detail::free_rest,
                         .most = needs_a_board(one) ? Detail::real_game : Detail::free_boards,
                         .easier = one.easier,
                         .shown = one.shown.value_or(one.goal)});
  }
  return questions;
}

}  // namespace

void Finding::keep_weaker(const Finding& other) {
  const bool is_either_suspect = is_suspect || other.is_suspect;
  if (other.highest_answer < highest_answer || other.is_refuted()) *this = other;
  is_suspect = is_either_suspect;
}

Finding discharge(std::vector<Obligation> open, const Tools& tools, const Progress& progress) {
  Finding finding;
  const auto is_lead = [](const Obligation& one) { return one.shown.has_value(); };
  const auto is_of_no_use = [&](const Obligation& one) {
    return is_lead(one) ? one.is_suspect : one.answer > finding.highest_answer && !one.is_suspect;
  };
  for (const Obligation& one : open) {
    if (!needs_a_board(one) && tools.sweeper.is_seen(one.goal))
      finding.keep_weaker(without(one, one.doubt));
  }
  std::erase_if(open, is_of_no_use);
  simplify(open, tools);
  // Leads go first, since they are small.
  std::ranges::partition(open, is_lead);

  for (int effort = 0; !std::ranges::all_of(open, is_lead) && !tools.decider.is_out_of_time();
       ++effort) {
    progress("parts left: " + std::to_string(open.size()));
    const std::vector<Answer> answers =
        tools.decider.answer(questions_for(open, tools.sweeper.board(), effort));
    std::vector<Obligation> rest;
    for (std::size_t index = 0; index < open.size(); ++index) {
      Obligation& one = open[index];
      one.doubt.board = answers[index].board;
      if (!one.doubt.board.empty()) return {-1, false, one.doubt};
      one.is_suspect = one.is_suspect || answers[index].is_possible_in_parts;
      finding.is_suspect = finding.is_suspect || (is_lead(one) && one.is_suspect);
      if (answers[index].possible == Possible::yes) finding.keep_weaker(without(one, one.doubt));
      if (answers[index].possible == Possible::unknown) rest.push_back(one);
    }
    std::erase_if(rest, is_of_no_use);
    open = std::move(rest);
    if (effort == kEffortOfWholes) split(open, tools);
  }
  std::erase_if(open, is_lead);
  // What could not be modelled is the better reason.
  std::ranges::partition(open, std::not_fn(needs_a_board));
  for (const Obligation& one : open) finding.keep_weaker(unfinished(one));
  return finding;
}

}  // namespace puyo::prover
