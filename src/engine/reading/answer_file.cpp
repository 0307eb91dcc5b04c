#include "engine/reading/answer_file.h"

#include <fmt/format.h>

#include <charconv>

#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/reading/answer_mention.h"
#include "engine/reading/plain_text.h"

namespace puyo {

std::optional<StatedAnswer> AnswerFile::next() {
  while (const std::optional<std::string_view> line = input_.next_line()) {
    StatedAnswer answer{0, input_.line_number()};
    const auto [end, error] = std::from_chars(line->begin(), line->end(), answer.value);
    if (error == std::errc{} && end == line->end()) return answer;

    const std::string text = plain_text(*line);
    if (trimmed(text).empty()) continue;
    const Mention mention = find_mention(without_leading(text, " \""));
    using enum Mention::Kind;
    const bool is_answer = mention.kind == bare || mention.kind == labelled ||
                           (mention.kind == loose && !mention.names_output);
    if (!is_answer || !mention.number || !mention.is_whole) {
      throw InputError(at_column(name(), answer.line, "expected one whole number a line", text, 0));
    }
    return StatedAnswer{*mention.number, answer.line};
  }
  return std::nullopt;
}

StatedAnswer AnswerFile::take(const BoardBatch& batch, std::size_t index) {
  const std::optional<StatedAnswer> answer = next();
  if (!answer) {
    throw InputError(
        at_line(name(), input_.line_number() + 1,
                fmt::format("fewer answers than boards: after {}, none is left for "
                            "the board at {}:{}",
                            counted(taken_, "answer"), batch.file, batch.line_of(index))));
  }
  ++taken_;
  return *answer;
}

void AnswerFile::finish() {
  if (const std::optional<StatedAnswer> answer = next()) {
    throw InputError(
        at_line(name(), answer->line,
                "more answers than boards: this one comes after all " + counted(taken_, "board")));
  }
}

}  // namespace puyo
