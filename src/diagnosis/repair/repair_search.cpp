#include "diagnosis/repair/repair_search.h"

#include <algorithm>
#include <boost/sort/insert_sort/insert_sort.hpp>

#include "base/jobs/jobs.h"
#include "diagnosis/repair/edit_kinds.h"
#include "diagnosis/repair/edit_list.h"
#include "diagnosis/repair/versions.h"
#include "judge/trial/trial.h"
#include "programs/running/warm_runner.h"

namespace puyo {
namespace {

using End = EditSearch::End;

// An edit that is no fix, and may be half of one.
struct Partial {
  std::shared_ptr<const Program> program;
  Versions::One version;
  std::optional<Board> failed;
};

// Where a round of edits starts from.
struct Lead {
  Draft draft;
  KnownBoards known;
  int gain = 0;
};

// What all rounds of one search share.
struct Search {
  Builder& builder;
  const Editing& editing;
  const RepairPlan& plan;
  std::set<Board> seen;  // every board that has had a say in choosing an edit
  std::uint64_t seed = 0x5EED'F1C5;
  RepairSearch result = {};

  bool is_over() const { return result.summary.end == End::mended || is_past(plan.deadline); }

  void record(End end, const Draft& draft, std::size_t boards = 0) {
    result.summary.end = end;
    result.summary.boards = boards;
    result.draft = draft;
  }

  // For a draft that has passed the sample. Gives a board that it fails, if one is found.
  std::optional<Board> accept(const Draft& draft) {
    constexpr std::size_t kFreshBoards = 3;
    if (plan.suite.empty()) {
      record(End::mended, draft, plan.sample.size());
      return std::nullopt;
    }
    const std::optional<Program> program = prepare(builder, draft.attempt).program;
    if (!program || !program->warm) return std::nullopt;
    const Checked unseen =
        check_unseen_boards(WarmRunner(*program).in_batches(), plan.budget.for_warm_runner(), seen,
                            ++seed, plan.deadline, program->colours);
    // The time has run out, and the sample still speaks for its line.
    if (unseen.passed < kUnseenBoards && !unseen.failed)
      record(End::mended, draft, plan.sample.size());
    if (unseen.passed < kUnseenBoards) return unseen.failed;

    const Runners runners = runners_of(*program);
    const std::span<const Board> failed = plan.known.failed;
    const Checked fresh = check_boards(runners.all.back(), plan.budget.limit,
                                       failed.first(std::min(kFreshBoards, failed.size())));
    if (fresh.failed) return fresh.failed;
    const Trial trial = run_trial(runners, plan.suite, {{.failures = 1}});
    if (!trial.findings.empty()) return trial.findings[0].board;
    if (trial.passed < plan.suite.size()) return std::nullopt;
    record(End::mended, draft, unseen.passed);
    result.is_fully_checked = true;
    return std::nullopt;
  }
};

// Some edits of one draft, each by itself.
class Round {
 public:
  // A trap is worth going on from even if the first board needs more than that.
  enum class Of { traps, any_edits };

  Round(Search& search, const Lead& start, const Syntax& syntax, Of kind, std::size_t most_edits)
      : search_(search),
        draft_(start.draft),
        syntax_(syntax),
        kind_(kind),
        quick_check_(start.known, search.plan.budget),
        edits_(kind == Of::traps ? list_trap_edits(syntax, search.editing)
                                 : list_edits(syntax, search.editing)) {
    if (edits_.size() <= most_edits) return;
    edits_.resize(most_edits);
    search.result.summary.has_more_edits = true;
  }

  // False if the unedited draft could not be seen to fail.
  bool run() {
    if (edits_.empty()) return true;
    Attempt attempt = draft_.attempt;
    const Words& flags = search_.plan.trial_flags;
    attempt.flags.insert(attempt.flags.end(), flags.begin(), flags.end());
    VersionBuilder builds(search_.builder, attempt, syntax_, search_.editing, edits_);
    bool is_calibrated = false;
    while (builds.has_more() && !search_.is_over()) {
      const std::optional<Versions> versions = builds.build_next();
      if (!versions) continue;
      const WarmRunner warm(versions->program);
      if (!is_calibrated && !(versions->has_original && quick_check_.calibrate(warm.in_batches())))
        return false;
      is_calibrated = true;
      try_quickly(*versions, warm);
    }
    return is_calibrated || search_.is_over();
  }

  // The edits that help most, of which no two leave the same failures.
  std::vector<Lead> leads(std::size_t most) const {
    const std::vector<std::optional<QuickCheck::Help>> helps = measure_partials();
    std::vector<Lead> found;
    std::set<std::vector<Board>> failures;
    for (std::size_t index = 0; index < helps.size(); ++index) {
      std::optional<QuickCheck::Help> help = helps[index];
      const std::optional<Draft> draft =
          help ? edited(*partials_[index].version.edit) : std::nullopt;
      if (!help || !draft) continue;
      std::vector<Board>& failed = help->known.failed;
      if (const std::optional<Board>& board = partials_[index].failed) failed.push_back(*board);
      std::ranges::sort(failed, {},
                        [](const Board& one) { return std::pair(count_puyos(one), one); });
      failed.erase(std::unique(failed.begin(), failed.end()), failed.end());
      if (!failed.empty() && failures.insert(failed).second)
        found.push_back({*draft, help->known, help->gain});
    }
    boost::sort::insert_sort(found.begin(), found.end(), [](const Lead& one, const Lead& other) {
      return one.gain > other.gain;
    });
    found.resize(std::min(found.size(), most));
    return found;
  }

 private:
  std::vector<std::optional<QuickCheck::Help>> measure_partials() const {
    // Of thousands of arbitrary edits, many mend some boards by luck and break others.
    const std::size_t most_broken = kind_ == Of::traps ? 8 : 2;
    std::vector<std::optional<QuickCheck::Help>> helps(partials_.size());
    for (std::size_t first = 0, end = 0; first < partials_.size(); first = end) {
      while (end < partials_.size() && partials_[end].program == partials_[first].program) ++end;
      const WarmRunner warm(*partials_[first].program);
      parallel_for_each(end - first, [&](std::size_t index) {
        if (search_.is_over()) return;
        const Runner runner = warm.in_batches(partials_[first + index].version.setting);
        helps[first + index] = quick_check_.help_of(runner, most_broken);
      });
    }
    return helps;
  }

  void try_quickly(const Versions& versions, const WarmRunner& warm) {
    constexpr std::size_t kAtOnce = 32;
    const auto program = std::make_shared<const Program>(versions.program);
    for (std::span left(versions.all); !left.empty() && !search_.is_over();) {
      const std::span some = left.first(std::min(kAtOnce, left.size()));
      left = left.subspan(some.size());
      std::array<bool, kAtOnce> mends{};
      std::array<std::optional<Board>, kAtOnce> failed;
      parallel_for_each(some.size(), [&](std::size_t index) {
        const bool is_likely = some[index].edit->cost < kRare;
        mends[index] =
            quick_check_.mends_first_board(warm.in_batches(some[index].setting), is_likely);
        if (mends[index])
          failed[index] = quick_check_.first_failure(warm.in_batches(some[index].setting));
      });
      for (std::size_t index = 0; index < some.size() && !search_.is_over(); ++index) {
        ++search_.result.summary.edits;
        if (mends[index] && !failed[index]) failed[index] = examine(some[index], warm);
        if (failed[index] || kind_ == Of::traps)
          partials_.push_back({program, some[index], failed[index]});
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
        check_boards(runner, plan.budget.for_warm_runner(), plan.sample).failed;
    const std::optional<Draft> draft = edited(*version.edit);
    if (!failed && draft) {
      failed = search_.accept(*draft);
      if (failed && !search_.result.draft) search_.record(End::helped, *draft);
    }
    if (failed) {
      quick_check_.add(*failed);
      search_.seen.insert(*failed);
    }
    return failed;
  }

  std::optional<Draft> edited(const Edit& edit) const {
    return with_edit(draft_, edit, syntax_, search_.editing,
                     search_.builder.toolchain(draft_.attempt.language).language);
  }

  Search& search_;
  const Draft& draft_;
  const Syntax& syntax_;
  Of kind_;
  QuickCheck quick_check_;
  std::vector<Edit> edits_;
  std::vector<Partial> partials_;
};

// False if the failure could not be repeated.
bool run_rounds(Search& search) {
  constexpr std::size_t kMostTraps = 3;
  constexpr std::size_t kMostLeads = 3;
  const RepairPlan& plan = search.plan;
  const auto parse = [&](const Lead& lead) {
    return parse_source(search.builder, search.editing, lead.draft.attempt);
  };
  Lead start{plan.draft, plan.known};
  std::shared_ptr<const Syntax> syntax = parse(start);
  while (start.draft.places.size() < kMostTraps) {
    Round traps(search, start, *syntax, Round::Of::traps, plan.most_edits);
    if (!traps.run()) return false;
    const std::vector<Lead> leads = traps.leads(1);
    if (search.is_over() || leads.empty()) break;
    start = leads[0];
    syntax = parse(start);
    search.record(End::helped, start.draft);
  }
  if (search.is_over()) return true;

  Round singles(search, start, *syntax, Round::Of::any_edits, plan.most_edits / 2);
  if (!singles.run()) return false;
  for (const Lead& lead : singles.leads(kMostLeads)) {
    if (search.is_over()) break;
    Round(search, lead, *parse(lead), Round::Of::any_edits, plan.most_edits / 2 / kMostLeads).run();
  }
  return true;
}

}  // namespace

RepairSearch search_for_repair(Builder& builder, const Editing& editing, const RepairPlan& plan) {
  Search search{builder, editing, plan, {}};
  for (const auto* boards : {&plan.suite, &plan.sample, &plan.known.passed})
    search.seen.insert(boards->begin(), boards->end());
  const bool repeats = run_rounds(search);
  if (!search.result.draft) {
    search.result.summary.end = !repeats                 ? End::unrepeatable
                                : is_past(plan.deadline) ? End::out_of_time
                                                         : End::not_found;
  }
  return search.result;
}

}  // namespace puyo
