#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "results/message.h"

namespace puyo {

struct Topic {
  enum class Bearing {
    mistake,   // in the submission
    obstacle,  // to grading it
    remark,
    baseline,  // on a comparison, and replaced by the next one
  };
  std::string_view id;  // for programs; it never changes
  Bearing bearing;
  std::string_view title = {};
};

inline constexpr Topic kTopics[] = {
    {"windows-only", Topic::Bearing::mistake, "Needs a Windows compiler"},
    {"needs-cpp14", Topic::Bearing::mistake, "Needs C++14"},
    {"needs-cpp20", Topic::Bearing::mistake, "Needs C++20"},
    {"needs-cpp23", Topic::Bearing::mistake, "Needs C++23"},
    {"odd-spaces", Topic::Bearing::mistake, "Has no-break spaces"},
    {"commented-out", Topic::Bearing::mistake, "All commented out"},
    {"continued-comment", Topic::Bearing::mistake, "A comment runs on into the next line"},
    {"other-language", Topic::Bearing::mistake, "In another language than its name says"},
    {"missing-include", Topic::Bearing::mistake, "Lacks an #include"},
    {"reads-local-file", Topic::Bearing::mistake, "Opens a local file"},
    {"missing-return", Topic::Bearing::mistake, "Lacks a return"},
    {"exit-code", Topic::Bearing::mistake, "Ends with an exit code"},
    {"debug-output", Topic::Bearing::mistake, "Prints more before the answer"},
    {"trailing-output", Topic::Bearing::mistake, "Prints more after the answer"},
    {"wordy-output", Topic::Bearing::mistake, "Prints words around the answer"},
    {"cpp-in-c-file", Topic::Bearing::mistake, "C++ in a .c file"},
    {"several-files", Topic::Bearing::mistake, "Needs another file"},
    {"needs-flag", Topic::Bearing::mistake, "Needs a compiler flag"},
    {"too-large", Topic::Bearing::mistake, "Too large a file"},
    {"empty-file", Topic::Bearing::mistake, "An empty file"},
    {"variant-with-main", Topic::Bearing::mistake, "A variant with a main"},
    {"by-chance", Topic::Bearing::mistake, "Right only by chance"},
    {"erratic", Topic::Bearing::mistake, "Differs from run to run"},
    {"sanitizer", Topic::Bearing::mistake, "Memory error or undefined behaviour"},
    {"uninitialised", Topic::Bearing::mistake, "Reads memory that it never set"},
    {"text-file", Topic::Bearing::mistake, "Code in a file that is not named as a source"},
    {"no-toolchain", Topic::Bearing::obstacle, "No tools for its language"},
    {"machine", Topic::Bearing::obstacle, "The machine allows too little"},
    {"nothing-to-grade", Topic::Bearing::obstacle, "Nothing to grade"},
    {"unreadable", Topic::Bearing::obstacle, "An unreadable file"},
    {"internal-error", Topic::Bearing::obstacle, "An error in puyocheck"},
    {"sanitizer-unavailable", Topic::Bearing::obstacle, "No sanitizers"},
    {"interrupted", Topic::Bearing::obstacle, "Interrupted"},
    {"fails-sample", Topic::Bearing::remark, "Fails the sample"},
    {"graded-fresh", Topic::Bearing::remark},
    {"search", Topic::Bearing::remark},
    {"repair", Topic::Bearing::remark},
    {"no-coverage", Topic::Bearing::remark},
    {"archives", Topic::Bearing::remark},
    {"links", Topic::Bearing::remark},
    {"unknown-files", Topic::Bearing::remark},
    {"layout", Topic::Bearing::remark},
    {"tool-folders", Topic::Bearing::remark},
    {"resume", Topic::Bearing::remark},
    {"missing-files", Topic::Bearing::remark},
    {"updated", Topic::Bearing::remark},
    {"unchanged", Topic::Bearing::remark},
    {"floating-left-out", Topic::Bearing::remark},
    {"colours", Topic::Bearing::remark},
    {"missing-colour", Topic::Bearing::remark},
    {"few-boards", Topic::Bearing::remark},
    {"wrong-stated-answer", Topic::Bearing::remark},
    {"mostly-other-problems", Topic::Bearing::remark},
    {"stopped", Topic::Bearing::remark},
    {"worse", Topic::Bearing::remark},
    {"baseline-moved", Topic::Bearing::baseline},
    {"baseline-suite", Topic::Bearing::baseline},
    {"baseline-conditions", Topic::Bearing::baseline},
    {"baseline-incomplete", Topic::Bearing::baseline},
    {"baseline-verdicts-only", Topic::Bearing::baseline},
    {"baseline-not-graded", Topic::Bearing::baseline},
    {"baseline-out-of-date", Topic::Bearing::baseline},
};

// One of the topics above, by its id. Any other id does not compile.
struct KnownTopic {
  consteval KnownTopic(const char* id) {
    while (row->id != id) ++row;
  }
  const Topic* row = kTopics;
};

// For people: what happened, and what to do about it.
struct Note {
  Note() = default;
  // The student's page has the first text. All other reports add the second, which may name
  // options.
  Note(KnownTopic known, const Phrase& for_all, const std::string& more = "")
      : id(known.row->id),
        text(more.empty() ? for_all.english : for_all.english + ' ' + more),
        for_student(for_all) {}
  // For a cause that only whoever runs the grading can remove.
  static Note of_machine(KnownTopic known, std::string cause) {
    return stored(known.row->id, std::move(cause), say("not-graded"));
  }
  static Note for_teacher(KnownTopic known, std::string sentence) {
    return stored(known.row->id, std::move(sentence), "");
  }
  // A stored note may come from a later release, with a topic that is new to us.
  static Note stored(std::string_view id, std::string text, Phrase for_student) {
    Note note;
    note.id = id;
    note.text = std::move(text);
    note.for_student = std::move(for_student);
    return note;
  }

  bool is(KnownTopic known) const { return id == known.row->id; }
  Topic topic() const {
    for (const Topic& row : kTopics) {
      if (row.id == id) return row;
    }
    return {id, Topic::Bearing::mistake, id};
  }
  bool operator==(const Note&) const = default;

  std::string id;
  std::string text;
  Phrase for_student = "";
};

inline bool has_topic(const std::vector<Note>& notes, KnownTopic topic) {
  return std::ranges::count(notes, topic.row->id, &Note::id) > 0;
}

}  // namespace puyo
