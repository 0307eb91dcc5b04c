#include "report/formats/json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "base/text/ascii.h"
#include "base/text/utf8.h"
#include "base/text/wording.h"
#include "engine/solvers/bfs.h"
#include "report/formats/json_mapping.h"
#include "report/terminal/explanation_text.h"
#include "results/marks.h"
#include "search/faults/diagnosis.h"

namespace puyo {
namespace {

using Json = JsonMapping::Json;

constexpr int kReportFormat = 1;
constexpr int kLargestInt = 1 << 30;   // so that counting on from a stored line cannot overflow
constexpr double kLargestReal = 1e12;  // beyond any time in seconds, and any limit

// A failure's kind is its outcome's, in this order, or else the last.
constexpr std::array<std::string_view, 8> kFailureKindNames{
    "answer", "output", "crash", "memory", "time-limit", "memory-limit", "output-limit", "step"};
constexpr auto kWrongStepKind = static_cast<Outcome::Kind>(kFailureKindNames.size() - 1);

constexpr auto kObservationIds = [] {
  std::array<std::string_view, kObservationNames.size()> ids;
  std::ranges::transform(kObservationNames, ids.begin(), &ObservationName::id);
  return ids;
}();

// Chooses the few fields that a group's failing board has.
struct OutcomeOnly {};

double rounded(double number) { return std::round(number * 1000) / 1000; }

// The reverse of cause_text(). Hints withhold the line, and an exit code has its own advice.
Cause stored_cause(const std::string& text) {
  constexpr std::string_view kInBatch = "in puyo_chains_batch";
  Cause cause{.in_batch = text.ends_with(kInBatch)};
  std::string_view rest = text;
  if (cause.in_batch) rest = without_trailing(rest.substr(0, rest.size() - kInBatch.size()), " ");
  const auto take_last_number = [&](std::string_view words, int& number) {
    const std::string_view start = without_trailing(rest, "0123456789");
    const bool is_there = start.ends_with(words) &&
                          std::from_chars(start.end(), rest.end(), number).ec == std::errc{};
    if (is_there) rest = start.substr(0, start.size() - words.size());
    return is_there;
  };
  take_last_number(" at line ", cause.line);
  if (take_last_number("exit code ", cause.number)) cause.kind = Cause::Kind::exit_code;
  cause.words = rest;
  return cause_text(cause) == text ? cause : Cause{.words = text};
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

}  // namespace

// JsonMapping finds these by their arguments, so they cannot be in the nameless namespace.

static void fields(JsonMapping& json, Board& board) {
  std::vector<std::string> rows(kRows);
  for (int row = 0; row < kRows; ++row) rows[row] = board.row(row);
  json.map(rows);
  const auto is_row = [](const std::string& row) { return row.size() == kColumns; };
  const std::optional<Board> read = board_from_letters(joined(rows, ""));
  json.check(read && rows.size() == kRows && std::ranges::all_of(rows, is_row),
             "must be 12 rows of 6 cells");
  board = read.value_or(board);
}

static void fields(JsonMapping& json, Phrase& said) {
  json.required("id", said.id);
  json.optional("arguments", said.arguments);
}

static void fields(JsonMapping& json, Note& note) {
  Phrase& said = note.for_student;
  json.required("id", note.id);
  json.required("text", note.text);
  // Release 1.1 ended a note with what an option does about it.
  if (json.is_reading()) said.english = note.text.substr(0, note.text.find("; --"));
  if (json.has("for_student", said.english != note.text))
    json.required("for_student", said.english);
  if (json.has("message", !said.id.empty())) json.required("message", said);
}

static void fields(JsonMapping& json, Diagnosis& diagnosis) {
  json.required("id", diagnosis.id);
  json.required("text", diagnosis.text);
  json.unless_empty("faults", diagnosis.faults);
  json.unless_empty("boards", diagnosis.boards);
  json.unless_empty("least", diagnosis.least, 0, kCells);
}

static void fields(JsonMapping& json, SourcePlace& place) {
  json.required("file", place.file);
  json.required("line", place.line, 0, kLargestInt);
}

static void fields(JsonMapping& json, MistakePlace& place) {
  json.required("file", place.file);
  json.required("line", place.line, 0, kLargestInt);
  if (json.is_reading()) place.last_line = place.line;
  json.optional("last_line", place.last_line, 0, kLargestInt);
  json.unless_empty("basis", place.basis, kBasisNames);
  json.unless_empty("reason", place.reason);
  json.optional("code", place.code);
}

static void fields(JsonMapping& json, Observation& seen, const std::string& text) {
  json.required("id", seen.kind, kObservationIds);
  json.derived("text", text);
  json.required("line", seen.line, 0, kLargestInt);
  json.required("puyos", seen.puyos, 0, kLargestInt);
  json.optional("finding", seen.finding);
  std::vector<int> marked = cells_in(seen.marks);
  json.required("marked_cells", marked, 0, kCells - 1);
  for (const int cell : marked) seen.marks.set(cell);
}

static void fields(JsonMapping& json, Loop& loop) {
  json.required("first_line", loop.first_line, 0, kLargestInt);
  json.required("last_line", loop.last_line, 0, kLargestInt);
  json.optional("recursion", loop.is_recursion);
}

static void fields(JsonMapping& json, Moment& moment) {
  json.required("step", moment.step, 1, kStepLimit);
  json.required("phase", moment.phase, kPhaseNames);
  std::string cells(moment.board.letters());
  json.required("cells", cells);
  const std::optional<Board> read = board_from_letters(cells);
  json.check(read.has_value(), "must have the cells of a board");
  moment.board = read.value_or(moment.board);
  json.required("line", moment.line, 0, kLargestInt);
}

static void fields(JsonMapping& json, WrongStep& wrong) {
  json.required("step", wrong.step, 1, kStepLimit);
  json.required("phase", wrong.phase, kPhaseNames);
  json.required("board_before", wrong.before);
  json.required("expected_board", wrong.expected);
  json.required("actual_board", wrong.actual);
}

static void fields(JsonMapping& json, Counterexample& found, OutcomeOnly /*choice*/) {
  Outcome& outcome = found.outcome;
  Outcome::Kind kind = found.is_wrong_step() ? kWrongStepKind : outcome.kind;
  std::string cause = cause_text(outcome.cause);
  if (!json.is_reading() && outcome.kind == Outcome::Kind::answer)
    outcome.output = std::to_string(outcome.answer);
  json.required("kind", kind, kFailureKindNames);
  json.required("board", found.board);
  json.required("expected", found.expected, 0, kMaxChains);
  json.optional("output", outcome.output);
  json.optional("stderr", outcome.errors);
  json.optional("cause", cause);
  if (outcome.cause.kind == Cause::Kind::exit_code) json.derived("exit_code", outcome.cause.number);
  if (!json.is_reading()) return;
  found.rules = bfs::trace(found.board);
  outcome.kind = kind == kWrongStepKind ? Outcome::Kind::answer : kind;
  outcome.cause = stored_cause(cause);
  const std::string_view word = trimmed(outcome.output);
  json.check(outcome.kind != Outcome::Kind::answer ||
                 std::from_chars(word.begin(), word.end(), outcome.answer).ec == std::errc{},
             "must have a number as its output");
}

static void fields(JsonMapping& json, Counterexample& found) {
  fields(json, found, OutcomeOnly{});
  json.optional("minimal", found.minimal);
  if (json.has("board_matters", !found.board_matters))
    json.required("board_matters", found.board_matters);
  // Its fields stand among these.
  if (json.has("step", found.wrong_step.has_value())) json.map(found.wrong_step);
  json.optional("watched", found.watched);
  json.unless_empty("unwatched", found.unwatched, kUnwatchedNames);
  json.optional("places", found.places);
  json.unless_empty("file", found.file);
  json.unless_empty("departure", found.observation, observation_text(found));
  json.unless_empty("loop", found.loop);
  json.unless_empty("moments", found.moments);
  json.unless_empty("batch", found.batch);
  if (found.batch.empty()) return;
  std::size_t number = found.place_in_batch + 1;
  json.required("number_in_batch", number, 1, found.batch.size());
  found.place_in_batch = number - 1;
}

template <class Counted>
static void count_fields(JsonMapping& json, Counted& boards) {
  json.required("passed", boards.passed);
  json.required("tried", boards.tried);
  json.required("total", boards.total);
  json.check(boards.passed <= boards.tried, "cannot have passed more boards than were tried");
}

static void fields(JsonMapping& json, GroupResult& group) {
  json.required("name", group.name);
  count_fields(json, group);
  json.optional("share", group.share, 0, 1);
  json.optional("paired", group.is_paired);
  json.optional("failure", group.failure, OutcomeOnly{});
}

static void fields(JsonMapping& json, BoardBits& bits) {
  json.map(bits.hex);
  json.check(consists_of(bits.hex, BoardBits::kDigits), "must be hexadecimal digits in lower case");
}

static void fields(JsonMapping& json, BoardRecord& record) {
  json.required("passed", record.passed);
  json.required("failed", record.failed);
}

static void fields(JsonMapping& json, EditSearch& search) {
  json.required("result", search.end, kEditSearchNames);
  json.required("edits", search.edits);
  json.required("boards", search.boards);
  json.optional("has_more_edits", search.has_more_edits);
}

static void fields(JsonMapping& json, Repair& repair) {
  json.optional("places", repair.places);
  json.required("patch", repair.patch);
  json.required("boards", repair.boards);
}

static void fields(JsonMapping& json, Proof& proof) {
  json.required("result", proof.result, kProofResultNames);
  json.required("claims", proof.claims);
  json.required("assumptions", proof.assumptions);
  json.required("gaps", proof.gaps);
  json.required("tests", proof.tests);
}

static void fields(JsonMapping& json, SubmissionResult& one) {
  if (!json.is_reading()) one.stored_score = score_of(one);
  one.seconds = rounded(one.seconds);
  json.required("path", one.path);
  json.optional("student", one.student);
  json.optional("student_id", one.student_id);
  json.optional("is_group", one.is_group);
  json.optional("late", one.late);
  json.required("source", one.source);
  json.optional("needs", one.needs);
  json.optional("fingerprint", one.fingerprint);
  json.required("language", one.language);
  json.required("verdict", one.verdict, kVerdictNames);
  count_fields(json, one);
  json.optional("score", one.stored_score, 0, 100);
  json.optional("groups", one.groups);
  json.optional("first_failure", one.first_failure);
  json.optional("counterexample", one.counterexample);
  json.optional("further_findings", one.further_findings);
  json.optional("boards_by_suite", one.records);
  json.optional("fixed_boards", one.fixed_boards);
  json.optional("diagnosis", one.diagnosis);
  json.optional("edit_search", one.edit_search);
  json.optional("repair", one.repair);
  json.optional("repair_sought", one.repair_sought);
  json.optional("proof", one.proof);
  json.optional("source_text", one.source_text);
  json.optional("notes", one.notes);
  json.optional("compiler_output", one.compiler_output);
  json.optional("seconds", one.seconds, 0, kLargestReal);
  json.optional("change", one.change, kChangeNames);
  json.optional("was", one.was, kVerdictNames);
  json.optional("renamed_from", one.renamed_from);
  json.optional("untouched", one.is_untouched);
  if (!json.is_reading()) return;
  play_diagnosed_fault(one);
  if (one.counterexample) add_code_to_places(one, *one.counterexample);
  for (Counterexample& found : one.further_findings) add_code_to_places(one, found);
}

static void fields(JsonMapping& json, Shard& shard) {
  json.required("index", shard.index, 1, Shard::kMost);
  json.required("count", shard.count, shard.index, Shard::kMost);
  json.required("selection", shard.selection);
}

static void fields(JsonMapping& json, ColourSet& colours) {
  std::string letters(colours.letters());
  json.map(letters);
  const std::optional<ColourSet> read = ColourSet::from_letters(letters);
  json.check(read.has_value(), "is not a set of colours");
  colours = read.value_or(colours);
}

static void fields(JsonMapping& json, Conditions& conditions) {
  json.required("time_limit", conditions.time_limit, 0, kLargestReal);
  json.required("memory_limit", conditions.memory_limit, 0, kLargestReal);
  json.required("lenient", conditions.lenient);
  json.optional("colours", conditions.colours);
}

namespace {

Json baseline_json(const RunResult& result) {
  if (!result.gone) return {};
  const auto paths_with = [&](Change change) {
    Json paths = Json::array();
    for (const SubmissionResult& one : result.submissions) {
      if (one.change == change) paths.push_back(valid_utf8(one.path));
    }
    return paths;
  };
  return {{"regressed", paths_with(Change::regressed)},
          {"fixed", paths_with(Change::fixed)},
          {"still_failing", paths_with(Change::still_failing)},
          {"new", paths_with(Change::added)},
          {"gone", json_of(*result.gone)}};
}

void run_fields(JsonMapping json, RunResult& result) {
  json.required("partial", result.partial);
  json.required("suite", result.suite);
  json.optional("shard", result.shard);
  json.optional("conditions", result.conditions);
  json.derived("baseline", baseline_json(result));
  json.optional("notes", result.notes);
  json.required("submissions", result.submissions);
}

Json envelope(const std::string& command) {
  return {{"format", kReportFormat},
          {"command", command},
          {"partial", false},
          {"suite", nullptr},
          {"shard", nullptr}};
}

template <class Item, class Write>
Json list(const std::vector<Item>& items, const Write& write) {
  Json json = Json::array();
  for (const Item& item : items) json.push_back(write(item));
  return json;
}

Json place_json(const BoardPlace& place, const Board& board) {
  Json json{{"file", valid_utf8(place.file)},
            {"line", place.line},
            {"number", place.number},
            {"board", json_of(board)}};
  if (!place.id.empty()) json["id"] = valid_utf8(place.id);
  return json;
}

Json opinion_json(const Opinion& opinion) {
  Json json{{"solver", valid_utf8(opinion.solver)},
            {"answer",
             opinion.outcome.kind == Outcome::Kind::answer ? Json(opinion.outcome.answer) : Json()},
            {"final_board", json_of(opinion.final_board)},
            {"dissents", opinion.dissents},
            {"counterexample", json_of(opinion.shrunk)}};
  if (opinion.wrong_step) json.update(json_of(*opinion.wrong_step));
  return json;
}

}  // namespace

std::string run_json(const RunResult& result) {
  Json json = envelope(result.command);
  RunResult copy = result;
  run_fields(JsonMapping(json), copy);
  return json.dump(1) + '\n';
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
  run_fields(JsonMapping(root), result);
  if (const auto baseline = root.find("baseline")) result.gone = baseline->at("gone").texts();
  std::set<std::string> paths;
  for (const JsonField& item : root.at("submissions").items()) {
    if (!paths.insert(item.at("path").text()).second)
      item.refuse("repeats the path of an earlier submission");
  }
  return result;
}

RunResult read_run_json(const Path& path) {
  return read_run_json(JsonDocument(path, kLargestReport));
}

std::string bench_json(const BenchResult& result) {
  Json json = envelope("bench");
  json["suite"] = result.checked.suite;
  json["colours"] = result.checked.conditions.colours.letters();
  json["boards"] = result.boards;
  json["rounds"] = result.rounds;
  json["solvers"] = list(result.rows, [](const BenchResult::Row& row) {
    return Json{{"name", valid_utf8(row.name)},
                {"ns_a_board", row.nanoseconds},
                {"ratio", row.ratio.median},
                {"interval", {row.ratio.low, row.ratio.high}}};
  });
  json["notes"] = json_of(result.checked.notes);
  json["submissions"] = json_of(result.checked.submissions);
  return json.dump(1) + '\n';
}

std::string check_json(const CheckResult& result) {
  Json json = envelope("check");
  json["files"] = result.files;
  json["boards"] = result.boards;
  json["floating"] = result.floating;
  json["stated_answers"] = result.stated_answers;
  json["boards_by_answer"] = result.boards_by_chains;
  json["solvers"] = list(result.solvers, [](const SolverTally& solver) {
    return Json{{"name", valid_utf8(solver.name)},
                {"seconds", solver.seconds},
                {"dissents", solver.dissents},
                {"ns_a_board",
                 {{"lower_quartile", rounded(solver.timing.nanoseconds(0.25))},
                  {"median", rounded(solver.timing.nanoseconds(0.5))},
                  {"upper_quartile", rounded(solver.timing.nanoseconds(0.75))}}}};
  });
  json["disagreement_count"] = result.disagreement_count;
  json["disagreements"] = list(result.disagreements, [](const Disagreement& found) {
    Json item = place_json(found.place, found.board);
    item["opinions"] = list(found.opinions, opinion_json);
    return item;
  });
  json["stated_by_answer"] = result.stated_by_chains;
  json["right_by_answer"] = result.right_by_chains;
  json["diagnosis"] = json_of(result.diagnosis);
  json["wrong_answer_count"] = result.wrong_answer_count;
  json["wrong_answers"] = list(result.wrong_answers, [](const WrongAnswer& wrong) {
    Json item = place_json(wrong.place, wrong.board);
    item["expected"] = wrong.chains;
    item["stated"] = wrong.stated;
    if (wrong.stated_text) item["stated_text"] = valid_utf8(*wrong.stated_text);
    item["stated_file"] = valid_utf8(wrong.stated_file);
    item["stated_line"] = wrong.stated_line;
    return item;
  });
  return json.dump(1) + '\n';
}

std::string audit_json(const AuditResult& result) {
  const auto place = [](const AuditResult::FileLine& one) {
    return Json{{"file", valid_utf8(one.file)}, {"line", one.line}};
  };
  Json json = envelope("audit");
  json["boards"] = result.boards;
  json["duplicates"] = result.duplicates;
  json["duplicate_places"] = list(result.duplicate_places, [&](const AuditResult::Duplicate& one) {
    Json item = place(one.place);
    item["first"] = place(one.first);
    return item;
  });
  json["floating"] = result.floating;
  json["floating_places"] = list(result.floating_places, place);
  json["uncovered_traits"] = list(result.uncovered_traits, [](const AuditResult::Described& one) {
    return Json{{"id", one.name}, {"text", one.text}};
  });
  json["missed_faults"] =
      list(result.missed_faults, [](const AuditResult::Described& one) { return one.name; });
  json["notes"] = json_of(result.notes);
  return json.dump(1) + '\n';
}

}  // namespace puyo
