#include "results/merging.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "base/text/errors.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"

namespace puyo {
namespace {

[[noreturn]] void refuse(const std::string& message) { throw InputError(printable(message)); }

void require_same_command(const SavedResult& first, const SavedResult& other) {
  if (first.result.command != other.result.command)
    refuse(other.file + " does not belong with " + first.file + ": one is from " +
           other.result.command + " and one from " + first.result.command);
}

void require_alike(const SavedResult& first, const SavedResult& other) {
  require_same_command(first, other);
  const RunResult& a = first.result;
  const RunResult& b = other.result;
  const auto require = [&](bool holds, const char* what) {
    if (!holds) refuse(other.file + " does not belong with " + first.file + ": " + what);
  };
  require(a.suite == b.suite, "they used different suites of boards");
  require(a.conditions == b.conditions, "they used different limits or colours, or --lenient");
  require(a.shard.has_value() == b.shard.has_value(), "only one is a shard");
  require(a.gone.has_value() == b.gone.has_value(), "only one had a baseline");
  if (!a.shard || !b.shard) return;
  require(a.shard->count == b.shard->count, "they are from runs with different numbers of shards");
  require(a.shard->selection == b.shard->selection,
          "they are shards of different sets of files, or from different working folders");
}

void require_every_shard(const std::vector<SavedResult>& saved, std::uint64_t count) {
  constexpr std::size_t kMostNamed = 30;  // a few lines; the count is whole
  const auto name = [&](std::uint64_t index) {
    return std::to_string(index) + '/' + std::to_string(count);
  };
  std::map<std::uint64_t, std::string> files;
  for (const SavedResult& one : saved) {
    const auto [known, is_new] = files.emplace(one.result.shard.value_or(Shard{}).index, one.file);
    if (!is_new)
      refuse("shard " + name(known->first) + " is given twice: " + known->second + " and " +
             one.file);
  }
  std::vector<std::string> missing;
  for (std::uint64_t index = 1; index <= count && missing.size() < kMostNamed; ++index) {
    if (!files.contains(index)) missing.push_back(name(index));
  }
  if (!missing.empty())
    refuse("missing " + counted(count - files.size(), "shard") + ": " + joined(missing));
}

template <class Item, class Alike>
void add_new(std::vector<Item>& items, const std::vector<Item>& more, const Alike& alike) {
  for (const Item& item : more) {
    if (std::ranges::none_of(items, [&](const Item& old) { return alike(old, item); }))
      items.push_back(item);
  }
}

void add_search(SubmissionResult& sum, SubmissionResult other) {
  // A failure says more than a memory error, that more than a pass, and that more than a skip.
  const auto rank = [](const SubmissionResult& one) {
    return std::tuple(is_failure(one.verdict), !one.only_sanitizers_saw(),
                      one.verdict != Verdict::skipped);
  };
  if (rank(other) > rank(sum)) std::swap(sum, other);
  sum.passed += other.passed;
  sum.tried += other.tried;
  sum.total += other.total;
  sum.seconds += other.seconds;
  add_new(sum.notes, other.notes, std::equal_to());
  std::vector<Counterexample> found = sum.findings();
  add_new(found, other.findings(), std::mem_fn(&Counterexample::repeats));
  if (!found.empty()) sum.further_findings.assign(found.begin() + 1, found.end());
}

}  // namespace

RunResult merge_results(const std::vector<SavedResult>& saved) {
  if (saved.size() == 1 && !saved[0].result.shard) return saved[0].result;
  for (const SavedResult& one : saved) require_alike(saved[0], one);
  RunResult merged = saved[0].result;
  if (merged.shard) require_every_shard(saved, merged.shard->count);
  merged.shard.reset();
  merged.submissions.clear();

  std::map<std::string, std::pair<std::size_t, std::string>> seen;  // by path: index and file
  for (const auto& [file, result] : saved) {
    merged.partial = merged.partial || result.partial;
    add_new(merged.notes, result.notes, std::equal_to());
    if (merged.gone && result.gone) add_new(*merged.gone, *result.gone, std::equal_to());
    for (const SubmissionResult& submission : result.submissions) {
      const auto [known, is_new] =
          seen.try_emplace(submission.path, merged.submissions.size(), file);
      if (is_new) {
        merged.submissions.push_back(submission);
      } else if (SubmissionResult& sum = merged.submissions[known->second.first];
                 merged.command == "fuzz" && sum.source == submission.source) {
        add_search(sum, submission);
      } else {
        refuse(submission.path + " is in both " + known->second.second + " and " + file +
               (merged.command == "fuzz" ? ", with different sources" : ""));
      }
    }
  }
  merged.sort_by_path();
  return merged;
}

RunResult updated_results(const std::vector<SavedResult>& saved) {
  // The first run may be in shards.
  const auto first = static_cast<std::ptrdiff_t>(
      std::min<std::uint64_t>(saved[0].result.shard.value_or(Shard{}).count, saved.size()));
  RunResult sum = merge_results({saved.begin(), saved.begin() + first});
  for (const SavedResult& next : std::span(saved).subspan(first)) {
    require_same_command(saved[0], next);
    const auto& [file, later] = next;
    if (later.suite != sum.suite || later.conditions != sum.conditions) {
      sum.notes.push_back({"updated", "the entries from " + valid_utf8(file) +
                                          " were graded with other boards or limits, or another "
                                          "setting of --lenient"});
    }
    sum.partial = sum.partial || later.partial;
    const std::size_t earlier = sum.submissions.size();
    for (const SubmissionResult& one : later.submissions) {
      const auto old = std::ranges::find(sum.submissions, one.path, &SubmissionResult::path);
      const auto is_theirs = [&](const SubmissionResult& other) {
        return one.student && other.student == one.student && other.student_id == one.student_id;
      };
      if (old == sum.submissions.end() &&
          std::ranges::any_of(std::span(sum.submissions).first(earlier), is_theirs))
        sum.notes.push_back({"updated", valid_utf8(one.path) +
                                            " is a further file of its student, so the best of "
                                            "their files counts"});
      (old == sum.submissions.end() ? sum.submissions.emplace_back() : *old) = one;
    }
  }
  return sum;
}

}  // namespace puyo
