// A class's marks: one for each student, whatever the number of files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/marks.h"

namespace puyo {

// A person in a gradebook.
struct Participant {
  std::string name;
  std::string id;
  std::string identifier;  // the ID as the sheet writes it: "Participant 101"
  std::size_t row = 0;
};

// The teacher's word, which wins.
struct Override {
  std::optional<double> score;
  std::string comment;
};

// Of a student, a group, or else a submission that is nobody's.
struct Mark {
  std::string student;
  std::string id;
  bool is_group = false;
  std::vector<const SubmissionResult*> submissions = {};
  const SubmissionResult* best = nullptr;  // null if nothing was handed in
  std::vector<Participant> members = {};   // who gets it in the gradebook
  std::string gradebook_trouble = {};      // why nobody does
  Override teacher = {};

  std::optional<double> earned() const { return best == nullptr ? std::nullopt : score_of(*best); }
  std::optional<double> score() const { return teacher.score ? teacher.score : earned(); }
  std::string label() const {
    return id.empty() || id == student ? student : student + " (" + id + ')';
  }
  // Why a person should look at it; empty if there is no reason.
  std::string review() const;
};

// In the order of the submissions. Of equally good files, one that is not late counts.
std::vector<Mark> marks_of(const RunResult& result);

}  // namespace puyo
