#include "report/terminal/explanation_text.h"

#include <algorithm>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

using Basis = MistakePlace::Basis;

std::string sentences(std::vector<std::string> parts) {
  std::erase(parts, "");
  return joined(parts, " ");
}

std::string board_sentence(const Counterexample& found) {
  if (!found.board_matters) return say("fails-without-board");
  if (!is_worth_drawing(found)) return say("fails-on-empty-board");
  return say("fails-on-board", {{"count", count_puyos(found.board)}});
}

std::string batch_sentence(const Counterexample& found) {
  if (found.batch.empty()) return "";
  return say("fails-in-batch",
             {{"number", found.place_in_batch + 1}, {"count", found.batch.size()}});
}

std::string inside_sentence(const Counterexample& found, bool is_explained) {
  if (found.unwatched && !is_explained)
    return say_if_known("unwatched", kUnwatchedNames[static_cast<std::size_t>(*found.unwatched)]);
  if (found.observation || !found.wrong_step) return observation_text(found);
  const std::initializer_list<MessageArgument> step{{"step", found.wrong_step->step}};
  return found.wrong_step->phase == WrongStep::Phase::popping ? say("saw-wrong-step", step)
                                                              : say("saw-wrong-fall", step);
}

std::string where_sentence(const MistakePlace& place, const Counterexample& found, bool is_first) {
  const std::string file =
      found.file.empty() ? "" : printable(place.file.substr(place.file.rfind('/') + 1));
  const std::initializer_list<MessageArgument> lines{
      {"lines", say_lines(place.line, place.last_line, file)}};
  if (place.basis == Basis::stopped) {
    if (found.loop) return say("looped-at", lines);
    const bool has_exited =
        found.outcome.cause.kind == Cause::Kind::exit_code && trimmed(found.outcome.errors).empty();
    return has_exited ? say("ended-at", lines) : say("crashed-at", lines);
  }
  std::string part = place.basis == Basis::part ? say_if_known("part", place.reason, lines) : "";
  if (!part.empty()) return part;
  return is_first ? say("look-at", lines) : say("also-look-at", lines);
}

std::string why_sentence(const MistakePlace& place, bool with_fix) {
  if (place.basis != Basis::tested) return "";
  return sentences(
      {say_if_known("why", place.reason), with_fix ? say_if_known("fix", place.reason) : ""});
}

std::string recursion_sentence(const Counterexample& found) {
  if (found.loop && found.loop->is_recursion) return say("next-for-recursion");
  const std::string said = found.outcome.errors + found.observation.value_or(Observation{}).finding;
  for (const char* sign :
       {"RecursionError", "StackOverflowError", "stack-overflow", "Maximum call stack"}) {
    if (found.outcome.kind == Outcome::Kind::crash && contains(said, sign))
      return say("next-for-stack");
  }
  return "";
}

// Two mistakes can give the same answers. So beside a tested place, a known fault is named only if
// its wrong step was watched, and the kind of change says too little to disagree with it.
bool may_name_fault(const Counterexample& found) {
  constexpr auto kBareReasons =
      std::to_array<std::string_view>({"operator", "constant", "off-by-one", "variable", "keyword",
                                       "misplaced", "extra-statement", "missing-statement"});
  return !found.has_tested_place() ||
         (found.watched && found.wrong_step && found.places.size() == 1 &&
          std::ranges::count(kBareReasons, found.places[0].reason) > 0);
}

std::string advice_on(const Counterexample& found, bool is_explained) {
  const Outcome& outcome = found.outcome;
  if (is_explained || !found.board_matters) return "";
  if (!recursion_sentence(found).empty()) return say("next-for-search");
  if (found.loop) return say("next-for-loop");
  switch (outcome.kind) {
    case Outcome::Kind::answer: break;
    case Outcome::Kind::other_output: return outcome.cause == Cause{} ? say("next-for-output") : "";
    case Outcome::Kind::crash:
      if (outcome.cause.kind != Cause::Kind::exit_code) return say("next-for-crash");
      return trimmed(outcome.errors).empty() ? say("next-for-exit") : say("next-for-error");
    case Outcome::Kind::memory_error: return say("next-for-memory-error");
    case Outcome::Kind::time_limit: return say("next-for-time");
    case Outcome::Kind::memory_limit: return say("next-for-memory");
    case Outcome::Kind::output_limit: return say("next-for-much-output");
  }
  return "";
}

std::string search_sentence(const SubmissionResult& submission, const Counterexample& found) {
  if (submission.repair) return "";
  if (!submission.edit_search) return submission.repair_sought == true ? say("search-stored") : "";
  const EditSearch& search = *submission.edit_search;
  const bool counts_boards = search.end == EditSearch::End::mended;
  if (counts_boards && std::ranges::count(found.places, Basis::tested, &MistakePlace::basis) > 1)
    return say("search-mended-together", {{"count", with_commas(search.boards)}});
  if (search.end == EditSearch::End::not_found && search.edits == 0) return say("search-nothing");
  return say_if_known("search", kEditSearchNames[static_cast<std::size_t>(search.end)],
                      {{"count", with_commas(counts_boards ? search.boards : search.edits)}});
}

}  // namespace

std::string observation_text(const Counterexample& found) {
  using Kind = Observation::Kind;
  if (!found.observation) return "";
  const Observation& seen = *found.observation;
  const WrongStep wrong = found.wrong_step.value_or(WrongStep{});
  const int step = found.wrong_step ? wrong.step : 0;
  const int count =
      seen.kind == Kind::leaves_marks ? static_cast<int>(seen.marks.count()) : seen.puyos;
  const std::initializer_list<MessageArgument> facts{
      {"step", step}, {"last", step - 1}, {"count", count}, {"finding", printable(seen.finding)}};
  if (seen.kind == Kind::stops_early && step == 1) return say("saw-stops-at-once", facts);
  if (seen.kind == Kind::leaves_a_gap && wrong.actual == wrong.before)
    return say("saw-nothing-falls", facts);
  if (seen.kind == Kind::never_ends && step > found.expected && wrong.actual == wrong.expected)
    return say("saw-goes-on");
  if (seen.kind == Kind::miscounts && found.expected == 0) return say("saw-miscounts-nothing");
  // Its place says all that is known.
  if ((seen.kind == Kind::never_ends && step == 0) ||
      (seen.kind == Kind::crashes &&
       (seen.finding.empty() || seen.finding == "SEGV" || seen.finding == "ABRT")))
    return "";
  return say_if_known("saw", name_of(seen.kind).id, facts);
}

std::string repair_title(const Repair& repair, const std::string& path) {
  const bool is_elsewhere = !repair.places.empty() && repair.places[0].file != path;
  const std::string boards = with_commas(repair.boards);
  if (!is_elsewhere) return say("repair", {{"count", boards}});
  return say("repair-in-file", {{"count", boards}, {"file", printable(repair.places[0].file)}});
}

std::string compile_error_sentence(const SubmissionResult& submission) {
  const std::string first = telling_line(submission.compiler_output);
  const bool lacks_semicolon = contains(first, "expected") && contains(first, ';');
  return sentences({say("does-not-compile"), lacks_semicolon ? say("missing-semicolon") : ""});
}

std::vector<std::string> shown_code(const MistakePlace& place) {
  if (place.code.empty()) return {};
  std::vector<std::string> lines = split(place.code, '\n');
  if (std::ssize(lines) <= place.last_line - place.line) lines.resize(1);
  for (std::string& line : lines) line = printable_lines(without_trailing(line, " \t\r"));
  return lines;
}

std::vector<Explanation> explanations_of(const SubmissionResult& submission) {
  std::vector<Explanation> all;
  for (const Counterexample& found : submission.findings()) {
    Explanation& one = all.emplace_back();
    const bool is_explained = submission.has_tested_fix();
    one.what = sentences({board_sentence(found), found.board_matters ? outcome_sentence(found) : "",
                          batch_sentence(found)});
    one.inside = sentences({recursion_sentence(found), inside_sentence(found, is_explained)});
    for (const MistakePlace& place : found.places)
      one.places.push_back({place, where_sentence(place, found, one.places.empty()),
                            why_sentence(place, submission.repair_sought == true)});
    one.advice = advice_on(found, is_explained);
    if (all.size() > 1) continue;
    one.search = search_sentence(submission, found);
    if (submission.diagnosis && may_name_fault(found))
      one.likeness = printable(submission.diagnosis->text);
  }
  return all;
}

}  // namespace puyo
