#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace puyo {

// What a line, or the remark after a row, says about an answer.
struct Mention {
  enum class Kind {
    prose,     // 4 and then words: the answer only under a label
    bare,      // 3
    pointed,   // -> 3
    loose,     // answer 1, output 1: perhaps a heading
    labelled,  // answer: 3; or, with the number below, answer: and 예제 출력 1
    disowned,  // my output:, whose number is below and is no answer
  };
  Kind kind = Kind::prose;
  std::optional<std::int64_t> number{};
  bool is_whole = true;  // not a fraction, and not too long to hold
  bool names_output = false;
  bool is_assignment = false;           // ans = 0, which may be code
  std::optional<std::int64_t> rival{};  // another labelled number, later in the same line

  bool may_be_answer() const { return number && kind != Kind::prose; }
};

// The text is UTF-8, without the marks that began the line.
Mention find_mention(std::string_view text);

// The 3 of a line such as "answer: 3".
std::optional<std::int64_t> labelled_answer(std::string_view line);

bool starts_with_label(std::string_view text);

}  // namespace puyo
