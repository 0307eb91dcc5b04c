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
  const bool is_formula = text.starts_with('-') && !consists_of(text.substr(1), "0123456789.");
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
  // All the numbers of a record, with a place for one digit each.
  std::string numbers;
  std::vector<std::size_t> places;
  for (const std::string& name : number_columns()) {
    numbers += layout.is_json ? fmt::format(R"(,"{}":0)", name) : ",0";
    places.push_back(numbers.size() - 1);
  }
  numbers += layout.is_json ? R"(,"board":")" : ",";
  std::vector<Board> boards(answers.size());
  simd::unpack(best_target(), batch.boards, boards);
  std::string text;
  text.reserve(boards.size() * (numbers.size() + 2 * kCells));
  for (std::size_t index = 0; index < boards.size(); ++index) {
    std::array<int, 2 + kTraitCount> values{answers[index], batch.boards.is_settled(index) ? 0 : 1};
    std::ranges::copy(measure_traits(boards[index]), values.begin() + 2);
    text += record_start(layout, batch, index);
    std::size_t start = text.size();
    text += numbers;
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (values[column] >= 10)
        text.insert(start++ + places[column], 1, static_cast<char>('0' + values[column] / 10));
      text[start + places[column]] = static_cast<char>('0' + values[column] % 10);
    }
    text.append(boards[index].letters()).append(layout.is_json ? "\"}\n" : "\n");
  }
  return text;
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
