#include <algorithm>
#include <charconv>
#include <functional>
#include <set>

#include "base/text/ascii.h"
#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "report/formats/json.h"
#include "search/faults/diagnosis.h"

namespace puyo {
namespace {

template <class Read>
auto list(const JsonField& parent, const std::string& key, const Read& read) {
  std::vector<decltype(read(parent))> items;
  const std::optional<JsonField> field = parent.find(key);
  for (const JsonField& item : field ? field->items() : std::vector<JsonField>{})
    items.push_back(read(item));
  return items;
}

std::string text_or_empty(const JsonField& parent, const std::string& key) {
  const std::optional<JsonField> field = parent.find(key);
  return field ? field->text() : "";
}

Board read_board(const JsonField& field) {
  const std::vector<std::string> rows = field.texts();
  const auto is_row = [](const std::string& row) { return row.size() == kColumns; };
  const std::optional<Board> board = board_from_letters(joined(rows, ""));
  if (!board || rows.size() != kRows || !std::all_of(rows.begin(), rows.end(), is_row))
    field.refuse("must be 12 rows of 6 cells");
  return *board;
}

Note read_note(const JsonField& field) {
  const std::string text = field.at("text").text();
  // Release 1.1 ended a note with what an option does about it.
  const auto for_student = field.find("for_student");
  Phrase said(for_student ? for_student->text() : text.substr(0, text.find("; --")));
  if (const auto message = field.find("message")) {
    said.id = message->at("id").text();
    for (const auto& [name, value] : message->at("arguments").members())
      said.arguments[name] = value.text();
  }
  return Note::stored(field.at("id").text(), text, said);
}

Diagnosis read_diagnosis(const JsonField& field) {
  Diagnosis diagnosis{field.at("id").text(), field.at("text").text()};
  if (const auto faults = field.find("faults")) diagnosis.faults = faults->texts();
  if (const auto boards = field.find("boards")) diagnosis.boards = boards->count();
  if (const auto least = field.find("least"))
    diagnosis.least = static_cast<int>(least->count(0, kCells));
  return diagnosis;
}

Outcome read_outcome(const JsonField& field) {
  using Kind = Outcome::Kind;
  const std::size_t kind = field.at("kind").one_of(kFailureKindNames);
  Outcome outcome;
  outcome.kind = kind + 1 == kFailureKindNames.size() ? Kind::answer : static_cast<Kind>(kind);
  outcome.output = text_or_empty(field, "output");
  outcome.errors = text_or_empty(field, "stderr");
  outcome.cause.words = text_or_empty(field, "cause");
  if (const auto code = field.find("exit_code")) {
    outcome.cause.kind = Cause::Kind::exit_code;
    outcome.cause.number = static_cast<int>(code->count(0, UINT8_MAX));
  }
  const std::string_view word = trimmed(outcome.output);
  if (outcome.kind == Kind::answer &&
      std::from_chars(word.begin(), word.end(), outcome.answer).ec != std::errc{}) {
    field.refuse("must have a number as its output");
  }
  return outcome;
}

int small_count(const JsonField& field) { return static_cast<int>(field.count(0, INT32_MAX)); }

SourcePlace read_place(const JsonField& field) {
  return {field.at("file").text(), small_count(field.at("line"))};
}

MistakePlace read_mistake_place(const JsonField& field) {
  const auto [file, line] = read_place(field);
  MistakePlace place{
      file, line, line, {}, text_or_empty(field, "reason"), text_or_empty(field, "code")};
  if (const auto last = field.find("last_line")) place.last_line = small_count(*last);
  if (const auto basis = field.find("basis"))
    place.basis = static_cast<MistakePlace::Basis>(basis->one_of(kBasisNames));
  return place;
}

// Release 1.1 stored a place without its text.
void add_code_to_places(const SubmissionResult& one, Counterexample& found) {
  const std::vector<std::string> lines = split(one.source_text, '\n');
  for (MistakePlace& place : found.places) {
    const bool is_in_source = found.file.empty() || place.file == one.source_path();
    const auto index = static_cast<std::size_t>(place.line - 1);
    if (!place.basis && is_in_source && index < lines.size()) place.code = lines[index];
  }
}

Moment read_moment(const JsonField& field) {
  const std::optional<Board> board = board_from_letters(field.at("cells").text());
  if (!board) field.refuse("must have the cells of a board");
  return {static_cast<int>(field.at("step").count(1, kStepLimit)),
          static_cast<WrongStep::Phase>(field.at("phase").one_of(kPhaseNames)), *board,
          small_count(field.at("line"))};
}

Observation read_observation(const JsonField& field) {
  std::vector<std::string_view> ids;
  ids.reserve(kObservationNames.size());
  for (const ObservationName& name : kObservationNames) ids.push_back(name.id);
  Observation observation{static_cast<Observation::Kind>(field.at("id").one_of(ids)),
                          small_count(field.at("line")), small_count(field.at("puyos")),
                          text_or_empty(field, "finding")};
  for (const JsonField& cell : field.at("marked_cells").items())
    observation.marks.set(cell.count(0, kCells - 1));
  return observation;
}

void read_watching(const JsonField& field, Counterexample& found) {
  if (const auto watched = field.find("watched")) found.watched = watched->boolean();
  if (const auto observation = field.find("departure"))
    found.observation = read_observation(*observation);
  if (const auto unwatched = field.find("unwatched"))
    found.unwatched = static_cast<Unwatched>(unwatched->one_of(kUnwatchedNames));
  if (const auto loop = field.find("loop")) {
    const auto recursion = loop->find("recursion");
    found.loop = {small_count(loop->at("first_line")), small_count(loop->at("last_line")),
                  recursion && recursion->boolean()};
  }
  found.places = list(field, "places", read_mistake_place);
  found.file = text_or_empty(field, "file");
  found.moments = list(field, "moments", read_moment);
}

Counterexample read_counterexample(const JsonField& field) {
  Counterexample found;
  found.board = read_board(field.at("board"));
  found.expected = static_cast<int>(field.at("expected").count(0, kMaxChains));
  found.outcome = read_outcome(field);
  found.rules = bfs::trace(found.board);
  if (const auto minimal = field.find("minimal")) found.minimal = minimal->boolean();
  if (const auto step = field.find("step")) {
    found.wrong_step =
        WrongStep{static_cast<int>(step->count(1, kStepLimit)),
                  static_cast<WrongStep::Phase>(field.at("phase").one_of(kPhaseNames)),
                  read_board(field.at("board_before")), read_board(field.at("expected_board")),
                  read_board(field.at("actual_board"))};
  }
  if (const auto matters = field.find("board_matters")) found.board_matters = matters->boolean();
  read_watching(field, found);
  found.batch = list(field, "batch", read_board);
  if (!found.batch.empty())
    found.place_in_batch = field.at("number_in_batch").count(1, found.batch.size()) - 1;
  return found;
}

GroupResult read_group(const JsonField& field) {
  const std::uint64_t tried = field.at("tried").count();
  GroupResult group{field.at("name").text(), field.at("passed").count(0, tried), tried,
                    field.at("total").count()};
  if (const auto share = field.find("share")) group.share = share->number(0, 1);
  if (const auto paired = field.find("paired")) group.is_paired = paired->boolean();
  if (const auto failure = field.find("failure")) group.failure = read_counterexample(*failure);
  return group;
}

BoardBits read_bits(const JsonField& field) {
  BoardBits bits{field.text()};
  if (bits.hex.find_first_not_of(BoardBits::kDigits) != std::string::npos)
    field.refuse("must be hexadecimal digits in lower case");
  return bits;
}

Batch read_batch(const JsonField& field) {
  Batch batch;
  for (const JsonField& item : field.items()) batch.push_back(read_board(item));
  return batch;
}

void read_for_baseline(const JsonField& field, SubmissionResult& one) {
  if (const auto records = field.find("boards_by_suite")) {
    for (const auto& [suite, record] : records->members())
      one.records[suite] = {read_bits(record.at("passed")), read_bits(record.at("failed"))};
  }
  one.fixed_boards = list(field, "fixed_boards", read_batch);
  if (const auto change = field.find("change"))
    one.change = static_cast<Change>(change->one_of(kChangeNames));
  if (const auto was = field.find("was"))
    one.was = static_cast<Verdict>(was->one_of(kVerdictNames));
  one.renamed_from = text_or_empty(field, "renamed_from");
  if (const auto untouched = field.find("untouched")) one.is_untouched = untouched->boolean();
}

SubmissionResult read_submission(const JsonField& field) {
  SubmissionResult one;
  one.path = field.at("path").text();
  if (const auto student = field.find("student")) one.student = student->text();
  one.student_id = text_or_empty(field, "student_id");
  if (const auto group = field.find("is_group")) one.is_group = group->boolean();
  if (const auto late = field.find("late")) one.late = late->boolean();
  one.needs = list(field, "needs", std::mem_fn(&JsonField::text));
  one.fingerprint = text_or_empty(field, "fingerprint");
  one.groups = list(field, "groups", read_group);
  if (const auto score = field.find("score")) one.stored_score = score->number(0, 100);
  one.first_failure = text_or_empty(field, "first_failure");
  one.source = field.at("source").text();
  one.language = field.at("language").text();
  one.verdict = static_cast<Verdict>(field.at("verdict").one_of(kVerdictNames));
  one.total = field.at("total").count();
  one.tried = field.at("tried").count();
  one.passed = field.at("passed").count(0, one.tried);
  if (const auto found = field.find("counterexample"))
    one.counterexample = read_counterexample(*found);
  one.further_findings = list(field, "further_findings", read_counterexample);
  if (const auto diagnosis = field.find("diagnosis")) one.diagnosis = read_diagnosis(*diagnosis);
  play_diagnosed_fault(one);
  if (const auto search = field.find("edit_search")) {
    one.edit_search = {static_cast<EditSearch::End>(search->at("result").one_of(kEditSearchNames)),
                       search->at("edits").count(), search->at("boards").count(),
                       search->at("has_more_edits").boolean()};
  }
  if (const auto repair = field.find("repair"))
    one.repair = {list(*repair, "places", read_place), repair->at("patch").text(),
                  repair->at("boards").count()};
  if (const auto sought = field.find("repair_sought")) one.repair_sought = sought->boolean();
  if (const auto proof = field.find("proof")) {
    one.proof = {static_cast<Proof::Result>(proof->at("result").one_of(kProofResultNames)),
                 proof->at("claims").texts(), proof->at("assumptions").texts(),
                 proof->at("gaps").texts(), proof->at("tests").texts()};
  }
  one.source_text = text_or_empty(field, "source_text");
  if (one.counterexample) add_code_to_places(one, *one.counterexample);
  for (Counterexample& found : one.further_findings) add_code_to_places(one, found);
  one.notes = list(field, "notes", read_note);
  one.compiler_output = text_or_empty(field, "compiler_output");
  if (const auto seconds = field.find("seconds")) one.seconds = seconds->number(0, 1e12);
  read_for_baseline(field, one);
  return one;
}

}  // namespace

RunResult read_run_json(const Path& path) {
  return read_run_json(JsonDocument(path, kLargestReport));
}

RunResult read_run_json(const JsonDocument& document) {
  const JsonField root = document.root();
  if (!root.is_object() || !root.find("format") || !root.find("command"))
    root.refuse("is not a puyocheck report");
  if (const std::uint64_t format = root.at("format").count(1); format > kReportFormat) {
    root.refuse("has format " + std::to_string(format) + ", and this puyocheck reads up to " +
                std::to_string(kReportFormat) + "; upgrade it");
  }
  RunResult result;
  result.command = root.at("command").text();
  if (result.command != "grade" && result.command != "fuzz" && result.command != "prove")
    root.refuse("is a report of " + result.command + ", not of grade, fuzz or prove");
  result.partial = root.at("partial").boolean();
  result.suite = root.at("suite").text();
  if (const auto shard = root.find("shard")) {
    const std::uint64_t count = shard->at("count").count(1, Shard::kMost);
    result.shard = Shard{shard->at("index").count(1, count), count, shard->at("selection").text()};
  }
  if (const auto conditions = root.find("conditions")) {
    result.conditions = {conditions->at("time_limit").number(0, 1e9),
                         conditions->at("memory_limit").number(0, 1e9),
                         conditions->at("lenient").boolean()};
    if (const auto letters = conditions->find("colours")) {
      const auto colours = ColourSet::from_letters(letters->text());
      if (!colours) letters->refuse("is not a set of colours");
      result.conditions.colours = colours.value_or(ColourSet{});
    }
  }
  if (const auto baseline = root.find("baseline")) result.gone = baseline->at("gone").texts();
  result.notes = list(root, "notes", read_note);
  std::set<std::string> paths;
  for (const JsonField& item : root.at("submissions").items()) {
    result.submissions.push_back(read_submission(item));
    if (!paths.insert(result.submissions.back().path).second)
      item.refuse("repeats the path of an earlier submission");
  }
  return result;
}

}  // namespace puyo
