#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/utf8.h"
#include "report/formats/json.h"
#include "report/terminal/observation_text.h"
#include "results/marks.h"

namespace puyo {
namespace {

using Json = nlohmann::ordered_json;

template <class Item, class Write>
Json list(const std::vector<Item>& items, const Write& write) {
  Json json = Json::array();
  for (const Item& item : items) json.push_back(write(item));
  return json;
}

template <class Item, class Write>
Json or_null(const std::optional<Item>& item, const Write& write) {
  return item ? Json(write(*item)) : Json();
}

Json rows(const Board& board) {
  Json json = Json::array();
  for (int row = 0; row < kRows; ++row) json.push_back(board.row(row));
  return json;
}

Json note_json(const Note& note) {
  Json json{{"id", valid_utf8(note.id)}, {"text", valid_utf8(note.text)}};
  const Phrase& said = note.for_student;
  if (said.english != note.text) json["for_student"] = valid_utf8(said.english);
  if (!said.id.empty()) json["message"]["id"] = valid_utf8(said.id);
  for (const auto& [name, value] : said.arguments)
    json["message"]["arguments"][name] = valid_utf8(value);
  return json;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
  Json json{{"id", valid_utf8(diagnosis.id)}, {"text", valid_utf8(diagnosis.text)}};
  if (!diagnosis.faults.empty()) json["faults"] = diagnosis.faults;
  if (diagnosis.boards > 0) json["boards"] = diagnosis.boards;
  if (diagnosis.least > 0) json["least"] = diagnosis.least;
  return json;
}

void add_wrong_step(const std::optional<WrongStep>& wrong_step, Json& json) {
  if (!wrong_step) return;
  json["step"] = wrong_step->step;
  json["phase"] = phase_name(wrong_step->phase);
  json["board_before"] = rows(wrong_step->before);
  json["expected_board"] = rows(wrong_step->expected);
  json["actual_board"] = rows(wrong_step->actual);
}

Json places_json(const std::vector<SourcePlace>& places) {
  return list(places, [](const SourcePlace& place) {
    return Json{{"file", valid_utf8(place.file)}, {"line", place.line}};
  });
}

Json mistake_place_json(const MistakePlace& place) {
  Json json{{"file", valid_utf8(place.file)}, {"line", place.line}, {"last_line", place.last_line}};
  if (place.basis) json["basis"] = kBasisNames[static_cast<std::size_t>(*place.basis)];
  if (!place.reason.empty()) json["reason"] = valid_utf8(place.reason);
  json["code"] = valid_utf8(place.code);
  return json;
}

Json proof_json(const Proof& proof) {
  return {{"result", kProofResultNames[static_cast<std::size_t>(proof.result)]},
          {"claims", list(proof.claims, valid_utf8)},
          {"assumptions", list(proof.assumptions, valid_utf8)},
          {"gaps", list(proof.gaps, valid_utf8)},
          {"tests", list(proof.tests, valid_utf8)}};
}

Json edit_search_json(const EditSearch& search) {
  return {{"result", kEditSearchNames[static_cast<std::size_t>(search.end)]},
          {"edits", search.edits},
          {"boards", search.boards},
          {"has_more_edits", search.has_more_edits}};
}

void add_watching(const Counterexample& found, Json& json) {
  json["watched"] = found.watched;
  if (found.unwatched)
    json["unwatched"] = kUnwatchedNames[static_cast<std::size_t>(*found.unwatched)];
  json["places"] = list(found.places, mistake_place_json);
  if (!found.file.empty()) json["file"] = valid_utf8(found.file);
  if (const auto& observation = found.observation) {
    json["departure"] = {{"id", name_of(observation->kind).id},
                         {"text", observation_text(found)},
                         {"line", observation->line},
                         {"puyos", observation->puyos},
                         {"finding", valid_utf8(observation->finding)},
                         {"marked_cells", Json::array()}};
    for (int cell = 0; cell < kCells; ++cell) {
      if (observation->marks[cell]) json["departure"]["marked_cells"].push_back(cell);
    }
  }
  if (found.loop) {
    json["loop"] = {{"first_line", found.loop->first_line},
                    {"last_line", found.loop->last_line},
                    {"recursion", found.loop->is_recursion}};
  }
  if (found.moments.empty()) return;
  json["moments"] = list(found.moments, [](const Moment& moment) {
    return Json{{"step", moment.step},
                {"phase", phase_name(moment.phase)},
                {"cells", moment.board.letters()},
                {"line", moment.line}};
  });
}

Json repair_json(const Repair& repair) {
  return {{"places", places_json(repair.places)},
          {"patch", valid_utf8(repair.patch)},
          {"boards", repair.boards}};
}

Json failure_json(const Counterexample& found) {
  const Outcome& outcome = found.outcome;
  const bool is_bare = outcome.kind == Outcome::Kind::answer;
  Json json{
      {"kind", found.is_wrong_step() ? kFailureKindNames.back()
                                     : kFailureKindNames[static_cast<std::size_t>(outcome.kind)]},
      {"board", rows(found.board)},
      {"expected", found.expected},
      {"output", is_bare ? std::to_string(outcome.answer) : valid_utf8(outcome.output)},
      {"stderr", valid_utf8(outcome.errors)},
      {"cause", valid_utf8(cause_text(outcome.cause))}};
  if (outcome.cause.kind == Cause::Kind::exit_code) json["exit_code"] = outcome.cause.number;
  return json;
}

Json counterexample_json(const Counterexample& found) {
  Json json = failure_json(found);
  json["minimal"] = found.minimal;
  if (!found.board_matters) json["board_matters"] = false;
  add_wrong_step(found.wrong_step, json);
  add_watching(found, json);
  if (!found.batch.empty()) {
    json["batch"] = list(found.batch, rows);
    json["number_in_batch"] = found.place_in_batch + 1;
  }
  return json;
}

Json group_json(const GroupResult& group) {
  return {{"name", valid_utf8(group.name)},
          {"passed", group.passed},
          {"tried", group.tried},
          {"total", group.total},
          {"share", or_null(group.share, std::identity())},
          {"paired", group.is_paired},
          {"failure", or_null(group.failure, failure_json)}};
}

Json records_json(const std::map<std::string, BoardRecord>& records) {
  Json json = Json::object();
  for (const auto& [suite, record] : records)
    json[suite] = {{"passed", record.passed.hex}, {"failed", record.failed.hex}};
  return json;
}

Json batch_json(const Batch& batch) { return list(batch, rows); }

double rounded(double seconds) { return std::round(seconds * 1000) / 1000; }

Json submission_json(const SubmissionResult& submission) {
  return {{"path", valid_utf8(submission.path)},
          {"student", or_null(submission.student, valid_utf8)},
          {"student_id", valid_utf8(submission.student_id)},
          {"is_group", submission.is_group},
          {"late", or_null(submission.late, std::identity())},
          {"source", submission.source},
          {"needs", list(submission.needs, valid_utf8)},
          {"fingerprint", valid_utf8(submission.fingerprint)},
          {"language", submission.language},
          {"verdict", verdict_name(submission.verdict)},
          {"passed", submission.passed},
          {"tried", submission.tried},
          {"total", submission.total},
          {"score", or_null(score_of(submission), std::identity())},
          {"groups", list(submission.groups, group_json)},
          {"first_failure", valid_utf8(submission.first_failure)},
          {"counterexample", or_null(submission.counterexample, counterexample_json)},
          {"further_findings", list(submission.further_findings, counterexample_json)},
          {"boards_by_suite", records_json(submission.records)},
          {"fixed_boards", list(submission.fixed_boards, batch_json)},
          {"diagnosis", or_null(submission.diagnosis, diagnosis_json)},
          {"edit_search", or_null(submission.edit_search, edit_search_json)},
          {"repair", or_null(submission.repair, repair_json)},
          {"repair_sought", or_null(submission.repair_sought, std::identity())},
          {"proof", or_null(submission.proof, proof_json)},
          {"source_text", valid_utf8(submission.source_text)},
          {"notes", list(submission.notes, note_json)},
          {"compiler_output", valid_utf8(submission.compiler_output)},
          {"seconds", rounded(submission.seconds)},
          {"change", or_null(submission.change, change_name)},
          {"was", or_null(submission.was, verdict_name)},
          {"renamed_from", valid_utf8(submission.renamed_from)},
          {"untouched", submission.is_untouched}};
}

Json place_json(const BoardPlace& place, const Board& board) {
  Json json{{"file", valid_utf8(place.file)},
            {"line", place.line},
            {"number", place.number},
            {"board", rows(board)}};
  if (!place.id.empty()) json["id"] = valid_utf8(place.id);
  return json;
}

Json opinion_json(const Opinion& opinion) {
  Json json{{"solver", valid_utf8(opinion.solver)},
            {"answer",
             opinion.outcome.kind == Outcome::Kind::answer ? Json(opinion.outcome.answer) : Json()},
            {"final_board", or_null(opinion.final_board, rows)},
            {"dissents", opinion.dissents},
            {"counterexample", or_null(opinion.shrunk, counterexample_json)}};
  add_wrong_step(opinion.wrong_step, json);
  return json;
}

Json envelope(const std::string& command) {
  return {{"format", kReportFormat},
          {"command", command},
          {"partial", false},
          {"suite", nullptr},
          {"shard", nullptr}};
}

}  // namespace

std::string run_json(const RunResult& result) {
  Json json = envelope(result.command);
  json["partial"] = result.partial;
  json["suite"] = result.suite;
  json["shard"] = or_null(result.shard, [](const Shard& shard) {
    return Json{{"index", shard.index}, {"count", shard.count}, {"selection", shard.selection}};
  });
  json["conditions"] = {{"time_limit", result.conditions.time_limit},
                        {"memory_limit", result.conditions.memory_limit},
                        {"lenient", result.conditions.lenient},
                        {"colours", result.conditions.colours.letters()}};
  json["baseline"] = or_null(result.gone, [&](const std::vector<std::string>& gone) {
    const auto paths = [&](Change change) { return list(result.paths_with(change), valid_utf8); };
    return Json{{"regressed", paths(Change::regressed)},
                {"fixed", paths(Change::fixed)},
                {"still_failing", paths(Change::still_failing)},
                {"new", paths(Change::added)},
                {"gone", list(gone, valid_utf8)}};
  });
  json["notes"] = list(result.notes, note_json);
  json["submissions"] = list(result.submissions, submission_json);
  return json.dump(1) + '\n';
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
  json["notes"] = list(result.checked.notes, note_json);
  json["submissions"] = list(result.checked.submissions, submission_json);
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
  json["diagnosis"] = or_null(result.diagnosis, diagnosis_json);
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
  const auto place = [](const AuditResult::Place& one) {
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
  json["notes"] = list(result.notes, note_json);
  return json.dump(1) + '\n';
}

}  // namespace puyo
