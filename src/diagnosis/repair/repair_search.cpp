#include "diagnosis/repair/repair_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/sort/insert_sort/insert_sort.hpp>

#include "base/jobs/jobs.h"
#include "diagnosis/repair/edit_list.h"
#include "diagnosis/repair/patch.h"
#include "diagnosis/repair/versions.h"
#include "judge/trial/trial.h"
#include "programs/languages/source_text.h"
#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

// An edit that mended one board and failed another.
struct Partial {
  std::shared_ptr<const Program> program;
  Versions::One version;
  Board failed;
};

struct Lead {
  int gain;
  Draft draft;
  KnownBoards known;
};

// What all rounds of one search share.
struct Search {
  Builder& builder;
  const Editing& editing;
  const RepairPlan& plan;
  Deadline deadline;
  std::set<Board> seen;  // every board that has had a say in choosing an edit
  std::uint64_t seed = 0x5EED'F1C5;
  RepairSearch result = {};

  const Language& language() const {
    return builder.toolchain(plan.draft.attempt.language).language;
  }
  bool is_over() const { return result.bytes || is_past(deadline); }

  // Records the draft as the result if it passes everything. Otherwise gives a board that it
  // failed, if it got so far.
  std::optional<Board> prove(const Draft& draft) {
    constexpr std::size_t kFreshBoards = 3;
    const std::optional<Program> program = prepare(builder, draft.attempt).program;
    if (!program || !program->warm) return std::nullopt;
    const Checked unseen = check_unseen_boards(
        WarmRunner(*program).in_batches(), plan.budget.for_warm_runner(), seen, ++seed, deadline);
    if (unseen.passed < kUnseenBoards) return unseen.failed;

    const Runners runners = runners_of(*program);
    const std::span<const Board> failed = plan.known.failed;
    const Checked fresh = check_boards(runners.all.back(), plan.budget.limit,
                                       failed.first(std::min(kFreshBoards, failed.size())));
    if (fresh.failed) return fresh.failed;
    const Trial trial = run_trial(runners, plan.suite, {{.failures = 1}});
    if (!trial.findings.empty()) return trial.findings[0].board;
    if (trial.passed == plan.suite.size()) result = {draft.bytes, unseen.passed};
    return std::nullopt;
  }
};

// Every single edit of one draft.
class Round {
 public:
  Round(Search& search, const Draft& draft, const KnownBoards& known, const Parsed& parsed)
      : search_(search),
        draft_(draft),
        quick_check_(known, search.plan.budget),
        syntax_(draft.attempt.source, scan_source(draft.attempt.source, search.language()).code,
                parsed.description) {}

  // Says whether the warm runner could be trusted with it.
  bool run(std::span<const int> suspected_lines) {
    edits_ = list_edits(syntax_, search_.editing, suspected_lines);
    VersionBuilder builds(search_.builder, draft_.attempt, syntax_, search_.editing, edits_);
    bool is_calibrated = false;
    while (builds.has_more() && !search_.is_over()) {
      const std::optional<Versions> versions = builds.build_next();
      if (!versions) continue;
      const WarmRunner warm(versions->program);
      if (!is_calibrated && versions->has_original && !quick_check_.calibrate(warm.in_batches()))
        return false;
      is_calibrated = true;
      try_quickly(*versions, warm);
    }
    return is_calibrated || search_.is_over();
  }

  // The edits that help most, of which no two leave the same failures.
  std::vector<Lead> leads() const {
    constexpr std::size_t kMost = 5;
    std::vector<std::optional<QuickCheck::Help>> helps(partials_.size());
    for (std::size_t first = 0, end = 0; first < partials_.size(); first = end) {
      while (end < partials_.size() && partials_[end].program == partials_[first].program) ++end;
      const WarmRunner warm(*partials_[first].program);
      parallel_for_each(end - first, [&](std::size_t index) {
        if (search_.is_over()) return;
        helps[first + index] =
            quick_check_.help_of(warm.in_batches(partials_[first + index].version.setting));
      });
    }
    std::vector<Lead> found;
    std::set<std::vector<Board>> failures;
    for (std::size_t index = 0; index < helps.size(); ++index) {
      std::optional<QuickCheck::Help>& help = helps[index];
      const std::optional<Draft> draft =
          help ? edited(*partials_[index].version.edit) : std::nullopt;
      if (!help || !draft) continue;
      std::vector<Board>& failed = help->known.failed;
      failed.push_back(partials_[index].failed);
      std::sort(failed.begin(), failed.end(), [](const Board& one, const Board& other) {
        return std::pair(count_puyos(one), one) < std::pair(count_puyos(other), other);
      });
      failed.erase(std::unique(failed.begin(), failed.end()), failed.end());
      if (failures.insert(failed).second) found.push_back({help->gain, *draft, help->known});
    }
    boost::sort::insert_sort(found.begin(), found.end(), [](const Lead& one, const Lead& other) {
      return one.gain > other.gain;
    });
    found.resize(std::min(found.size(), kMost));
    return found;
  }

 private:
  void try_quickly(const Versions& versions, const WarmRunner& warm) {
    constexpr std::size_t kAtOnce = 32;
    const auto program = std::make_shared<const Program>(versions.program);
    for (std::span left(versions.all); !left.empty() && !search_.is_over();) {
      const std::span some = left.first(std::min(kAtOnce, left.size()));
      left = left.subspan(some.size());
      std::array<bool, kAtOnce> mends{};
      std::array<std::optional<Board>, kAtOnce> failed;
      parallel_for_each(some.size(), [&](std::size_t index) {
        mends[index] = quick_check_.mends_first_board(warm.in_batches(some[index].setting));
        if (mends[index])
          failed[index] = quick_check_.first_failure(warm.in_batches(some[index].setting));
      });
      for (std::size_t index = 0; index < some.size() && !search_.is_over(); ++index) {
        if (!mends[index]) continue;
        const std::optional<Board> board =
            failed[index] ? failed[index] : examine(some[index], warm);
        if (board) partials_.push_back({program, some[index], *board});
      }
    }
  }

  // For an edit that passed the quick check. Gives the board that it fails.
  std::optional<Board> examine(const Versions::One& version, const WarmRunner& warm) {
    // The quick check may have learnt since.
    const Runner runner = warm.in_batches(version.setting);
    if (const auto failed = quick_check_.first_failure(runner)) return failed;
    const RepairPlan& plan = search_.plan;
    std::optional<Board> failed =
        check_boards(runner, plan.budget.for_warm_runner(), plan.suite, search_.deadline).failed;
    const std::optional<Draft> draft = edited(*version.edit);
    if (!failed && draft && !search_.is_over()) failed = search_.prove(*draft);
    if (failed) {
      quick_check_.add(*failed);
      search_.seen.insert(*failed);
    }
    return failed;
  }

  std::optional<Draft> edited(const Edit& edit) const {
    const auto replacements = lay_out(edit, syntax_, search_.editing);
    if (!replacements) return std::nullopt;
    const auto bytes = replaced_in_bytes(draft_.bytes, syntax_.source(), *replacements);
    if (!bytes) return std::nullopt;
    Draft draft{draft_.attempt, *bytes};
    // Unless a workaround changed the text, what is built is read from the patched bytes.
    const bool is_as_read = source_as_utf8(draft_.bytes, search_.language()) == syntax_.source();
    draft.attempt.source = is_as_read ? source_as_utf8(*bytes, search_.language())
                                      : replaced(syntax_.source(), *replacements);
    return draft;
  }

  Search& search_;
  const Draft& draft_;
  QuickCheck quick_check_;
  Syntax syntax_;
  std::vector<Edit> edits_;
  std::vector<Partial> partials_;
};

}  // namespace

RepairSearch search_for_repair(Builder& builder, const Editing& editing, const RepairPlan& plan) {
  const auto allowed =
      std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(plan.seconds));
  Search search{builder, editing, plan, std::chrono::steady_clock::now() + allowed, {}};
  for (const auto* boards : {&plan.suite, &plan.known.failed, &plan.known.passed})
    search.seen.insert(boards->begin(), boards->end());

  const Parsed parsed = editing.parse(builder, plan.draft.attempt);
  if (!parsed.problem.empty()) return {std::nullopt, 0, parsed.problem};
  Round first(search, plan.draft, plan.known, parsed);
  if (!first.run(plan.suspected_lines))
    return {std::nullopt, 0, "it cannot be run on many boards in one process"};
  for (const Lead& lead : search.is_over() ? std::vector<Lead>() : first.leads()) {
    if (search.is_over()) break;
    Round(search, lead.draft, lead.known, editing.parse(builder, lead.draft.attempt)).run({});
  }
  if (!search.result.bytes && is_past(search.deadline)) {
    search.result.problem =
        fmt::format("it was stopped after {:g} s; --repair-time allows more", plan.seconds);
  }
  return search.result;
}

}  // namespace puyo
