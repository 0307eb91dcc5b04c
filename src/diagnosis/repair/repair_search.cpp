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
  Versions::One version;
  std::optional<Board> failed;
};

// Those of one build.
struct Partials {
  Program program;
  std::vector<Partial> all = {};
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
  std::set<Board> seen;              // every board that has had a say in choosing an edit
  std::uint64_t seed = 0x5EED'F1C5;  // any but the suite's; each full check takes the next
  RepairSearch result = {};

  bool is_over() const { return result.summary.end == End::mended || is_past(plan.deadline); }

  void record(End end, const Draft& draft, std::size_t boards = 0) {
    result.summary.end = end;
    result.summary.boards = boards;
    result.draft = draft;
  }

  // For a draft that has passed the sample. Gives a board that it fails, if one is found.
  std::optional<Board> accept(const Draft& draft) {
    constexpr std::size_t kFreshBoards = 3;  // each starts a process, which is slow in Java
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
  Round(Search& search, const Lead& start, const Syntax& syntax, EditKinds kinds,
        std::size_t most_edits)
      : search_(search),
        draft_(start.draft),
        syntax_(syntax),
        kinds_(kinds),
        quick_check_(start.known, search.plan.budget),
        edits_(list_edits(syntax, search.editing, kinds)) {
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
    std::vector<Lead> found;
    std::set<std::vector<Board>> failures;
    for (const Partials& build : partials_) {
      const WarmRunner warm(build.program);
      std::vector<std::optional<Lead>> measured(build.all.size());
      parallel_for_each(measured.size(), [&](std::size_t index) {
        if (!search_.is_over()) measured[index] = lead_of(build.all[index], warm);
      });
      for (const std::optional<Lead>& lead : measured) {
        if (lead && failures.insert(lead->known.failed).second) found.push_back(*lead);
      }
    }
    boost::sort::insert_sort(found.begin(), found.end(), [](const Lead& one, const Lead& other) {
      return one.gain > other.gain;
    });
    found.resize(std::min(found.size(), most));
    return found;
  }

 private:
  std::optional<Lead> lead_of(const Partial& partial, const WarmRunner& warm) const {
    // Of the quick check's passing boards. Removing a trap may lay another mistake bare, while of
    // thousands of arbitrary edits, many mend some boards by luck and break others.
    constexpr std::size_t kMostBrokenByTrap = 8;
    constexpr std::size_t kMostBroken = 2;
    std::optional<QuickCheck::Help> help =
        quick_check_.help_of(warm.in_batches(partial.version.setting),
                             kinds_ == EditKinds::traps ? kMostBrokenByTrap : kMostBroken);
    if (!help) return std::nullopt;
    std::vector<Board>& failed = help->known.failed;
    if (partial.failed) failed.push_back(*partial.failed);
    std::ranges::sort(failed, has_fewer_puyos);
    failed.erase(std::unique(failed.begin(), failed.end()), failed.end());
    const std::optional<Draft> draft = edited(*partial.version.edit);
    if (failed.empty() || !draft) return std::nullopt;
    return Lead{*draft, help->known, help->gain};
  }

  void try_quickly(const Versions& versions, const WarmRunner& warm) {
    // More would keep more cores busy, and try more edits in vain after the one that mends.
    constexpr std::size_t kAtOnce = 32;
    std::vector<Partial>& partials = partials_.emplace_back(Partials{versions.program}).all;
    for (std::span left(versions.all); !left.empty() && !search_.is_over();) {
      const std::span some = left.first(std::min(kAtOnce, left.size()));
      left = left.subspan(some.size());
      std::array<bool, kAtOnce> mends{};
      std::array<std::optional<Board>, kAtOnce> failed;
      parallel_for_each(some.size(), [&](std::size_t index) {
        const Runner runner = warm.in_batches(some[index].setting);
        mends[index] = quick_check_.mends_first_board(runner, some[index].edit->cost < kRare);
        if (mends[index]) failed[index] = quick_check_.first_failure(runner);
      });
      for (std::size_t index = 0; index < some.size() && !search_.is_over(); ++index) {
        ++search_.result.summary.edits;
        if (mends[index] && !failed[index]) failed[index] = examine(some[index], warm);
        // A trap is worth going on from even if the first board needs more than that.
        if (failed[index] || kinds_ == EditKinds::traps)
          partials.push_back({some[index], failed[index]});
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
  EditKinds kinds_;
  QuickCheck quick_check_;
  std::vector<Edit> edits_;
  std::vector<Partials> partials_;
};

// False if the failure could not be repeated.
bool run_rounds(Search& search, Lead start, std::shared_ptr<const Syntax> syntax) {
  // Each trap costs a parse and a build. The leads share half of the edits, so with more of them
  // each gets fewer.
  constexpr std::size_t kMostTraps = 3;
  constexpr std::size_t kMostLeads = 3;
  const RepairPlan& plan = search.plan;
  const auto parse = [&](const Lead& lead) {
    return parse_source(search.builder, search.editing, lead.draft.attempt);
  };
  while (start.draft.places.size() < kMostTraps) {
    Round traps(search, start, *syntax, EditKinds::traps, plan.most_edits);
    if (!traps.run()) return false;
    const std::vector<Lead> leads = traps.leads(1);
    if (search.is_over() || leads.empty()) break;
    start = leads[0];
    syntax = parse(start);
    search.record(End::helped, start.draft);
  }
  if (search.is_over()) return true;

  Round singles(search, start, *syntax, EditKinds::all, plan.most_edits / 2);
  if (!singles.run()) return false;
  for (const Lead& lead : singles.leads(kMostLeads)) {
    if (search.is_over()) break;
    Round(search, lead, *parse(lead), EditKinds::all, plan.most_edits / 2 / kMostLeads).run();
  }
  return true;
}

}  // namespace

RepairSearch search_for_repair(Builder& builder, const Editing& editing, const RepairPlan& plan,
                               const Draft& original, std::shared_ptr<const Syntax> syntax) {
  Search search{builder, editing, plan, {}};
  for (const auto* boards : {&plan.suite, &plan.sample, &plan.known.passed})
    search.seen.insert(boards->begin(), boards->end());
  const bool repeats = run_rounds(search, {original, plan.known}, std::move(syntax));
  if (!search.result.draft) {
    search.result.summary.end = !repeats                 ? End::unrepeatable
                                : is_past(plan.deadline) ? End::out_of_time
                                                         : End::not_found;
  }
  return search.result;
}

}  // namespace puyo
