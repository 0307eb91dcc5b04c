// What `grade`, `fuzz` or `prove` found. Reports render this and compute nothing.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "engine/core/colour_set.h"
#include "results/board_record.h"
#include "results/counterexample.h"
#include "results/note.h"
#include "results/proof.h"

namespace puyo {

enum class Verdict { ac, wa, tle, mle, ole, re, ce, skipped };
inline constexpr std::array<std::string_view, 8> kVerdictNames{"AC",  "WA", "TLE", "MLE",
                                                               "OLE", "RE", "CE",  "SKIPPED"};
constexpr std::string_view verdict_name(Verdict verdict) {
  return kVerdictNames[static_cast<std::size_t>(verdict)];
}
constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::ac && verdict != Verdict::skipped;
}
Verdict verdict_for(const Counterexample& found);

struct Diagnosis {
  std::string id;  // a known fault's name, or only-when-TRAIT
  std::string text;
  std::optional<Outcome> fault_outcome = std::nullopt;  // on the counterexample's board

  // What the text is made from. Releases 1.0 and 1.1 stored none of it.
  std::vector<std::string> faults = {};  // all that behave alike
  std::uint64_t boards = 0;              // that were compared, if that may be said
  int least = 0;                         // of the trait
};

// How the search for a change that mends a failure ended.
struct EditSearch {
  enum class End {
    mended,  // on every board that it was tried on
    helped,  // on some
    not_found,
    out_of_time,
    interrupted,
    language,  // this and the rest: nothing could be tried
    no_parser,
    too_large,
    random,
    sanitizers_only,
    unrepeatable,
  };
  End end = End::not_found;
  std::uint64_t edits = 0;      // that were tried
  std::uint64_t boards = 0;     // that it passed once it was mended
  bool has_more_edits = false;  // than it was allowed to try
};
inline constexpr std::array<std::string_view, 11> kEditSearchNames{
    "mended",    "helped",    "not-found", "out-of-time",     "interrupted", "language",
    "no-parser", "too-large", "random",    "sanitizers-only", "unrepeatable"};

// A small change to the source that has passed the full check.
struct Repair {
  std::vector<SourcePlace> places;
  std::string patch;         // a unified diff of the user's own bytes
  std::uint64_t boards = 0;  // that it passed
};

// As Moodle or Canvas names one.
struct Student {
  std::string name;
  std::string id;
  std::optional<bool> late = std::nullopt;  // with this file, if its name tells
  bool has_namesake = false;
  bool is_group = false;                    // a Moodle group, whose ID is no participant's
  std::vector<std::string> other_ids = {};  // in a gradebook, such as the school's own number

  std::string label() const { return has_namesake ? name + " (" + id + ')' : name; }
  bool operator==(const Student& other) const { return name == other.name && id == other.id; }
  bool operator<(const Student& other) const {
    return std::tie(name, id) < std::tie(other.name, other.id);
  }
};

// What a submission did on one board.
struct BoardVerdict {
  std::optional<Verdict> verdict;  // nothing if it was not tried
  std::string output = {};         // of a failure
};

struct GroupResult {
  std::string name;
  std::uint64_t passed = 0;
  std::uint64_t tried = 0;
  std::uint64_t total = 0;
  // What it earned, from 0 to 1. Reports of release 1.1 have only the whole score.
  std::optional<double> share = std::nullopt;
  std::optional<Counterexample> failure = std::nullopt;  // one board that it failed here
  bool is_paired = false;  // its boards counted in pairs, and not singly
};

// Since a baseline.
enum class Change { regressed, fixed, still_failing, added, still_passing };
inline constexpr std::array<std::string_view, 5> kChangeNames{"regressed", "fixed", "still-failing",
                                                              "new", "still-passing"};
constexpr std::string_view change_name(Change change) {
  return kChangeNames[static_cast<std::size_t>(change)];
}

// Boards that are given together. Only a variant's failure can need more than one.
using Batch = std::vector<Board>;

struct SubmissionResult {
  std::string path;
  std::optional<std::string> student;
  std::string student_id;
  bool is_group = false;  // the student is a Moodle group
  std::optional<bool> late;
  std::string source;              // a hash
  std::vector<std::string> needs;  // the paths of its project's other files
  std::string fingerprint;         // a hash of all that the verdict depends on
  std::string language;
  Verdict verdict = Verdict::skipped;
  std::uint64_t passed = 0;
  std::uint64_t tried = 0;
  std::uint64_t total = 0;
  std::vector<GroupResult> groups;     // if scores were asked for
  std::optional<double> stored_score;  // in the report that it was read from
  std::string first_failure;           // "FILE:LINE" of the first board of --boards that it failed
  std::optional<Counterexample> counterexample;
  std::vector<Counterexample> further_findings;
  std::map<std::string, BoardRecord> records;  // of a failure, by the suite's hash
  std::vector<Batch> fixed_boards;             // earlier counterexamples that it has passed since
  std::optional<Diagnosis> diagnosis;
  std::optional<EditSearch> edit_search;
  std::optional<Repair> repair;
  std::optional<bool> repair_sought;  // nothing if this failure is not of a kind to be repaired
  std::optional<Proof> proof;
  std::string source_text;  // of source_path(), if it fails
  std::vector<Note> notes;
  std::string compiler_output;  // for CE
  double seconds = 0;           // that grading it took
  std::optional<Change> change;
  std::optional<Verdict> was;
  std::string renamed_from;
  bool is_untouched = false;  // the baseline has the same source, verdict and kinds of notes

  bool has_note(KnownTopic topic) const { return has_topic(notes, topic); }
  std::vector<Counterexample> findings() const;  // the counterexample, then the further ones
  std::string source_path() const {
    return counterexample && !counterexample->file.empty() ? counterexample->file : path;
  }
  bool has_tested_fix() const {
    return repair || (edit_search && edit_search->end == EditSearch::End::mended);
  }
  bool only_sanitizers_saw() const {
    return counterexample && counterexample->outcome.kind == Outcome::Kind::memory_error;
  }
  // The ids of the first wrong step, unless a known fault says more; of the diagnosis; and of the
  // notes that are not mere remarks.
  std::vector<std::string> causes() const;
  bool fails_the_run() const { return is_failure(verdict) && change != Change::still_failing; }
  bool is_newly_skipped() const { return verdict == Verdict::skipped && !is_untouched; }
  void forget_comparison();
};

struct Shard {
  static constexpr std::uint64_t kMost = 100'000;

  std::uint64_t index = 1;
  std::uint64_t count = 1;
  std::string selection;  // a hash of what the whole run covers

  // By the path alone, so adding a file moves no other.
  bool takes(std::string_view path) const;
  bool operator==(const Shard&) const = default;
};

// What verdicts depend on, beside the suite.
struct Conditions {
  double time_limit = 1;
  double memory_limit = 256;
  bool lenient = false;
  ColourSet colours = {};  // of every board that a submission is given
  bool operator==(const Conditions&) const = default;
};

struct RunResult {
  std::string command;
  bool partial = false;
  std::string suite;  // a hash of the boards
  std::optional<Shard> shard;
  Conditions conditions;
  std::vector<SubmissionResult> submissions;
  std::vector<Note> notes;
  // Only after comparing with a baseline: its paths that this run lacks.
  std::optional<std::vector<std::string>> gone;

  std::size_t count(Verdict verdict) const;
  bool has_note(KnownTopic topic) const { return has_topic(notes, topic); }
  void sort_by_path();  // with numbers in their order
};

}  // namespace puyo
