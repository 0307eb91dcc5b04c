#include "report/terminal/check_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "report/terminal/drawing.h"
#include "report/terminal/layout.h"
#include "report/terminal/outcome_text.h"

namespace puyo {
namespace {

std::string heading(const BoardPlace& place, const Style& style) {
  constexpr std::size_t kLongestId = 100;  // a longer one would push the finding out of sight
  const std::string id =
      place.id.empty() ? "" : " (id " + printable(shortened(place.id, kLongestId)) + ')';
  return style.bold(
      fmt::format("{}:{}: board {}{}:", printable(place.file), place.line, place.number, id));
}

std::string who_says_what(const std::vector<Opinion>& opinions) {
  std::map<std::pair<bool, std::string>, std::vector<std::string>> camps;
  for (const Opinion& opinion : opinions) {
    std::string says = what_it_did(opinion.outcome);
    if (&opinion != opinions.data() && opinion.dissents && says == what_it_did(opinions[0].outcome))
      says += ", but by other steps or to another end";
    camps[{opinion.dissents, says}].push_back(printable(opinion.solver));
  }
  std::string text;
  for (const auto& [camp, names] : camps) {
    text +=
        fmt::format("  {}{} {}\n", names.size() > 1 ? "each of " : "", joined(names), camp.second);
  }
  return text;
}

std::string shrunk_text(const Counterexample& shrunk, const std::string& name, const Style& style) {
  return fmt::format("  shrunk for {} to {}: {}\n{}", name,
                     counted(count_puyos(shrunk.board), "puyo"), what_went_wrong(shrunk),
                     draw_panels({{"", shrunk.board}}, style));
}

// Rounded down, so that only all of them is 100%.
std::string share_right(const CheckResult& result, std::size_t chains) {
  const std::uint64_t stated = result.stated_by_chains[chains];
  if (stated == 0) return fmt::format("{:>8}", '-');
  const std::uint64_t tenths = 1000 * result.right_by_chains[chains] / stated;
  return fmt::format("{:>5}.{}%", tenths / 10, tenths % 10);
}

std::string histogram(const CheckResult& result) {
  constexpr std::uint64_t kLongestBar = 40;
  const auto& counts = result.boards_by_chains;
  const std::uint64_t most = std::ranges::max(counts);
  const std::size_t digits = std::max(with_commas(most).size(), std::strlen("boards"));
  const bool has_shares = result.right_by_chains != result.stated_by_chains;
  std::string text =
      fmt::format("  steps  {:>{}}{}\n", "boards", digits, has_shares ? "   right" : "");
  for (std::size_t chains = 0; chains < counts.size(); ++chains) {
    if (counts[chains] == 0) continue;
    const std::uint64_t bar = (counts[chains] * kLongestBar + most - 1) / most;
    text += fmt::format("  {:>5}  {:>{}}{}  {}\n", chains, with_commas(counts[chains]), digits,
                        has_shares ? share_right(result, chains) : "", std::string(bar, '#'));
  }
  return text;
}

std::string solver_table(const CheckResult& result) {
  std::size_t width = std::strlen("solver");
  for (const SolverTally& solver : result.solvers) {
    width = std::max(width, display_width(printable(solver.name)));
  }
  std::string text = fmt::format("  {:<{}}  {:>10}  {:>10}  {}\n", "solver", width, "time",
                                 "ns a board", "middle half");
  for (const SolverTally& solver : result.solvers) {
    const auto at = [&](double share) {
      const double each = solver.timing.nanoseconds(share);
      return each < 100 ? fmt::format("{:.1f}", each)
                        : with_commas(static_cast<std::uint64_t>(each));
    };
    text += fmt::format("  {:<{}}  {:>8.3f} s  {:>10}  {} to {}", printable(solver.name), width,
                        solver.seconds, at(0.5), at(0.25), at(0.75));
    if (solver.dissents > 0) text += "  differs on " + counted(solver.dissents, "board");
    text += '\n';
  }
  return text;
}

std::string verdict(const CheckResult& result, const Style& style) {
  std::vector<std::string> parts;
  if (result.disagreement_count > 0) {
    parts.push_back("the solvers disagree on " + counted(result.disagreement_count, "board"));
  } else if (result.solvers.size() > 1) {
    parts.push_back(fmt::format("{} solvers agree on every board", result.solvers.size()));
  } else if (result.stated_answers == 0) {
    parts.emplace_back("only one solver was run");
  }
  const std::string stated = counted(result.stated_answers, "stated answer");
  if (result.wrong_answer_count > 0) {
    parts.insert(parts.begin(),
                 fmt::format("{} of {} {} wrong", with_commas(result.wrong_answer_count), stated,
                             result.wrong_answer_count == 1 ? "is" : "are"));
  } else if (result.stated_answers > 0) {
    parts.push_back(stated + (result.stated_answers == 1 ? " is right" : " are right"));
  } else {
    parts.emplace_back("no answer is stated");
  }
  return fmt::format("{} {}\n", result.found_something() ? style.bad("FAILED:") : style.good("OK:"),
                     joined(parts, "; "));
}

}  // namespace

std::string disagreement_text(const Disagreement& disagreement, const Style& style) {
  std::string text = heading(disagreement.place, style) + " the solvers disagree\n";
  text += draw_panels({{"", disagreement.board}}, style) + who_says_what(disagreement.opinions);
  const std::string first = printable(disagreement.held_to);
  for (const Opinion& opinion : disagreement.opinions) {
    const std::string name = printable(opinion.solver);
    if (const auto& wrong_step = opinion.wrong_step) {
      text +=
          fmt::format("  {} first differs from {} at step {}, in {} (* marks the differences)\n",
                      name, first, wrong_step->step, phase_name(wrong_step->phase));
      text += draw_wrong_step(*wrong_step, first, name, style);
    } else if (opinion.dissents && opinion.final_board &&
               &opinion != disagreement.opinions.data()) {
      text += fmt::format(
          "  {} takes the same steps on this board alone, so it differs in counting "
          "them or in batching boards\n",
          name);
    }
    if (opinion.shrunk) text += shrunk_text(*opinion.shrunk, name, style);
  }
  return text;
}

std::string what_is_stated(const WrongAnswer& wrong) {
  if (!wrong.stated_text) return fmt::format("states {}", wrong.stated);
  return wrong.stated_text->empty() ? "states nothing"
                                    : "states \"" + printable(*wrong.stated_text) + '"';
}

std::string wrong_answer_text(const WrongAnswer& wrong, const Style& style) {
  return fmt::format("{} the answer is {}, but {}:{} {}\n{}", heading(wrong.place, style),
                     wrong.chains, printable(wrong.stated_file), wrong.stated_line,
                     what_is_stated(wrong), draw_panels({{"", wrong.board}}, style));
}

std::string check_text(const CheckResult& result, const Style& style) {
  std::string text;
  for (const Disagreement& found : result.disagreements)
    text += disagreement_text(found, style) + '\n';
  for (const WrongAnswer& found : result.wrong_answers)
    text += wrong_answer_text(found, style) + '\n';
  const std::uint64_t not_shown = result.disagreement_count + result.wrong_answer_count -
                                  result.disagreements.size() - result.wrong_answers.size();
  if (not_shown > 0) {
    text +=
        fmt::format("{} not shown{}; --max-findings shows more\n\n", counted(not_shown, "finding"),
                    result.disagreement_count == 0 && !result.wrong_answers.empty()
                        ? ", none on a smaller board"
                        : "");
  }
  text += fmt::format("{} in {}, {} floating\n\n", counted(result.boards, "board"),
                      counted(result.files, "file"), with_commas(result.floating));
  text += histogram(result) + '\n' + solver_table(result) + '\n';
  if (result.diagnosis) text += wrapped(result.diagnosis->text, 0, style.text_width()) + '\n';
  return text + verdict(result, style);
}

}  // namespace puyo
