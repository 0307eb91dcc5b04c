#include "judge/grading/pairing.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/text/wording.h"
#include "judge/grading/git.h"
#include "judge/grading/intake.h"
#include "programs/languages/digest.h"

namespace puyo {
namespace {

bool is_on_disk(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool is_plain_file(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

// Nothing unless it is a file that can be read.
std::optional<std::string> digest_of_file(const Path& path) {
  if (!is_plain_file(path) || ::access(path.c_str(), R_OK) != 0) return std::nullopt;
  return digest(read_file(path, kLargestSource));
}

// Its own file, or the archive or post that it is a part of. Empty if that is missing.
Path file_of(const SubmissionResult& old) {
  if (is_on_disk(old.path)) return old.path;
  Path file = document_of(old.path);
  while (file.has_relative_path() && !is_on_disk(file)) file = file.parent_path();
  return is_plain_file(file) ? file : Path();
}

// The one of the run's paths that leads to it.
std::optional<std::string> named_above(const SubmissionResult& old, const Selection& selection) {
  for (const std::string& path : selection.paths) {
    std::string shown = shown_path(path);
    if (old.path == shown || lies_under(old.path, shown) || old.path.starts_with(shown + '#') ||
        (shown == "." && Path(old.path).is_relative()))
      return shown;
  }
  return std::nullopt;
}

bool was_looked_for(const SubmissionResult& old, const Selection& selection) {
  const std::optional<std::string> named = named_above(old, selection);
  return named && selection.takes(old.path, *named);
}

// Paths are relative to the folder in which a baseline was made, and this may be another.
bool was_made_here(const RunResult& baseline) {
  return std::ranges::any_of(baseline.submissions, [](const SubmissionResult& old) {
    return Path(old.path).is_relative() && !file_of(old).empty();
  });
}

bool has_source(const SubmissionResult& old, const Submission& submission) {
  const Submission read = with_bytes(submission);
  return old.source == read.source_digest() || old.source == digest(read.bytes);
}

// A file's last version is in git's history, or if it was failing, in the baseline.
void match_edited(const Git& git, const Git::Removals& removals,
                  const std::vector<const SubmissionResult*>& missing, Entries now,
                  Matches& matches) {
  Git::ByPath came;
  for (const SubmissionResult& one : now) {
    if (!matches.contains(one.path) && !one.source.empty() && is_plain_file(one.path))
      came[one.path] = read_file(one.path, kLargestSource);
  }
  if (came.empty()) return;
  Git::ByPath went;
  for (const SubmissionResult* old : missing) {
    std::string text =
        removals.contains(old->path) ? git.contents(removals.at(old->path).version) : "";
    if (text.empty() && old->source_path() == old->path) text = old->source_text;
    if (!text.empty()) went[old->path] = text;
  }
  if (went.empty()) return;
  for (const auto& [path, old_path] : git.renames(went, came)) {
    const auto one = std::ranges::find(now, path, &SubmissionResult::path);
    const auto old = std::ranges::find(missing, old_path, &SubmissionResult::path);
    if (one != now.end() && old != missing.end() && (*old)->student == one->student)
      matches[path] = *old;
  }
}

}  // namespace

std::vector<SubmissionResult> entries_to_carry(Builder& builder, const RunResult& baseline,
                                               const Selection& selection,
                                               std::vector<Submission>& submissions) {
  std::set<std::string> found;
  for (const Submission& submission : submissions) found.insert(submission.path);
  std::vector<SubmissionResult> carried;
  std::map<std::string, const SubmissionResult*> doubtful;
  std::set<std::string> files;
  for (const SubmissionResult& old : baseline.submissions) {
    const Path file = file_of(old);
    if (found.contains(old.path) || file.empty() || named_above(old, selection)) continue;
    // Only the quick case: a project, a notebook or an archive must be taken apart to tell.
    if (old.source.empty() || digest_of_file(old.path) == old.source) {
      carried.push_back(old);
    } else {
      doubtful[old.path] = &old;
      files.insert(file);
    }
  }
  Selection others = selection;
  others.paths.assign(files.begin(), files.end());
  others.is_of_changes = true;
  std::vector<Note> ignored;
  for (Submission& submission : find_submissions(builder, others, ignored)) {
    if (!doubtful.contains(submission.path)) continue;
    const SubmissionResult& old = *doubtful.at(submission.path);
    if (has_source(old, submission)) {
      carried.push_back(old);
      continue;
    }
    // A file that is named alone does not tell whose it is.
    if (old.student)
      submission.student = Student{*old.student, old.student_id, old.late, false, old.is_group};
    submissions.push_back(std::move(submission));
  }
  return carried;
}

void add_unrecognised(const RunResult& baseline, const Selection& selection,
                      const std::vector<SubmissionResult>& carried, bool carries,
                      std::vector<Submission>& submissions) {
  std::set<std::string> known;
  for (const SubmissionResult& old : carried) known.insert(old.path);
  for (const Submission& submission : submissions) {
    known.insert({submission.path, shown_path(submission.file)});
    for (const Companion& other : submission.companions) known.insert(other.path);
  }
  for (const SubmissionResult& old : baseline.submissions) {
    const bool is_expected = named_above(old, selection)
                                 ? was_looked_for(old, selection)
                                 : carries && selection.takes(old.path, ".");
    if (known.contains(old.path) || !is_expected || old.student ||
        digest_of_file(old.path).value_or(old.source) == old.source)
      continue;
    submissions.push_back(
        {old.path, old.path, std::nullopt, old.language,
         Note("nothing-to-grade", "It is in the baseline, but no solution is found in it now.")});
  }
}

Pairing pair_with_files(const Builder& builder, const RunResult& baseline,
                        const Selection& selection, const std::vector<Submission>& submissions,
                        const std::vector<SubmissionResult>& carried, bool carries) {
  std::vector<SubmissionResult> now = carried;
  for (const Submission& submission : submissions)
    now.push_back(result_for(with_bytes(submission)));
  Pairing pairing;
  Matches& matches = pairing.matches = match_paths(baseline, now);
  const bool is_here = !matches.empty() || was_made_here(baseline);
  if (matches.empty() && !(carries && is_here)) matches = match_moved(baseline, now, pairing.notes);

  // Those of another checkout may still be there.
  const bool has_moved = !pairing.notes.empty();
  const auto is_gone = [&](const SubmissionResult* old) {
    return has_moved || file_of(*old).empty() || was_looked_for(*old, selection);
  };
  const auto missing = [&] {
    std::vector<const SubmissionResult*> entries = unmatched_entries(baseline, matches);
    std::erase_if(entries, [&](const auto* old) { return !is_gone(old) || is_on_disk(old->path); });
    return entries;
  };
  match_renamed(missing(), now, matches);
  Git::Removals removals;
  if (!missing().empty()) {
    Words paths;
    for (const SubmissionResult* old : missing()) {
      if (Path(old->path).is_relative()) paths.push_back(old->path);
    }
    const Git git(builder.settings().confined);
    removals = git.removals(paths);
    match_edited(git, removals, missing(), now, matches);
  }
  for (const SubmissionResult* old : missing()) {
    const Git::Removal& removal = removals[old->path];
    // It waits for a run that is given the file under its new name.
    if (is_on_disk(removal.new_path)) continue;
    if ((removal.is_recorded && removal.new_path.empty()) ||
        (is_here && !has_moved && was_looked_for(*old, selection)))
      pairing.deleted.push_back(old->path);
  }
  std::size_t not_graded = 0;
  for (const SubmissionResult* old : unmatched_entries(baseline, matches)) {
    if (is_gone(old)) pairing.gone.push_back(old->path);
    not_graded += is_gone(old) ? 0 : 1;
  }
  if (not_graded > 0)
    pairing.notes.push_back(
        {"baseline-not-graded",
         "this run leaves out " + counted(not_graded, "submission") + " of the baseline"});
  return pairing;
}

}  // namespace puyo
