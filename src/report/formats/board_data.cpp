#include "report/formats/board_data.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/json/json_text.h"
#include "base/text/ascii.h"
#include "base/text/csv_cell.h"
#include "engine/simd/packing.h"
#include "engine/solvers/bfs.h"
#include "search/generate/traits.h"

namespace puyo {
namespace {

std::string written(const DataLayout& layout, const BoardId& value) {
  const std::string& text = value.text;
  const bool is_plain = std::ranges::all_of(text, [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.' || c == '/';
  });
  if (value.is_number) return text;
  if (layout.is_json) return is_plain ? '"' + text + '"' : json_quoted(text);
  const bool is_formula = text.starts_with('-') && !consists_of(text.substr(1), "0123456789");
  return is_plain && !is_formula ? text : csv_quoted(as_spreadsheet_text(text));
}

std::string head_start(const DataLayout& layout) {
  return layout.has_places ? "id,file,line" : "id";
}

std::string record_start(const DataLayout& layout, const BoardBatch& batch, std::size_t index) {
  std::string text = (layout.is_json ? R"({"id":)" : "") + written(layout, batch.id_of(index));
  if (!layout.has_places) return text;
  const std::string file = written(layout, {batch.file});
  return layout.is_json ? fmt::format(R"({},"file":{},"line":{})", text, file, batch.line_of(index))
                        : fmt::format("{},{},{}", text, file, batch.line_of(index));
}

// With underscores, which a data tool takes in a bare name.
std::vector<std::string> number_columns() {
  std::vector<std::string> names{"answer", "floating"};
  for (const Trait& trait : kTraits) std::ranges::replace(names.emplace_back(trait.name), '-', '_');
  return names;
}

}  // namespace

std::string answers_head(const DataLayout& layout) {
  if (layout.is_json) return "";
  return fmt::format("{},{},board\n", head_start(layout), fmt::join(number_columns(), ","));
}

std::string answer_records(const DataLayout& layout, const BoardBatch& batch,
                           std::span<const std::uint8_t> answers) {
  std::vector<std::string> starts = number_columns();
  for (std::string& start : starts) start = layout.is_json ? fmt::format(R"(,"{}":)", start) : ",";
  std::vector<Board> boards(answers.size());
  simd::unpack(best_target(), batch.boards, boards);
  fmt::memory_buffer text;
  for (std::size_t index = 0; index < boards.size(); ++index) {
    text.append(record_start(layout, batch, index));
    auto start = starts.begin();
    const auto add = [&](int number) {
      text.append(*start++);
      if (number >= 10) text.push_back(static_cast<char>('0' + number / 10));
      text.push_back(static_cast<char>('0' + number % 10));
    };
    add(answers[index]);
    add(batch.boards.is_settled(index) ? 0 : 1);
    for (const int measure : measure_traits(bfs::trace(boards[index]))) add(measure);
    text.append(std::string_view(layout.is_json ? R"(,"board":")" : ","));
    text.append(boards[index].letters());
    text.append(std::string_view(layout.is_json ? "\"}\n" : "\n"));
  }
  return fmt::to_string(text);
}

std::string steps_head(const DataLayout& layout) {
  return layout.is_json ? "" : head_start(layout) + ",step,popped,fallen\n";
}

std::string step_records(const DataLayout& layout, const BoardBatch& batch, std::size_t index) {
  const Trace trace = bfs::trace(batch.boards[index]);
  const std::string start = record_start(layout, batch, index);
  std::vector<std::string> steps;
  if (!layout.is_json) steps.push_back(fmt::format("{},0,,{}\n", start, trace.start.letters()));
  for (const auto& [popped, fallen] : trace.steps) {
    steps.push_back(layout.is_json ? fmt::format(R"({{"popped":"{}","fallen":"{}"}})",
                                                 popped.letters(), fallen.letters())
                                   : fmt::format("{},{},{},{}\n", start, steps.size(),
                                                 popped.letters(), fallen.letters()));
  }
  if (!layout.is_json) return fmt::format("{}", fmt::join(steps, ""));
  return fmt::format(R"({},"answer":{},"board":"{}","steps":[{}]}})"
                     "\n",
                     start, trace.chains(), trace.start.letters(), fmt::join(steps, ","));
}

}  // namespace puyo
