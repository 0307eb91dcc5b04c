#pragma once

#include <cstdint>
#include <string_view>

namespace puyo {

// What a line, or the remark after a row, says about an answer.
struct Mention {
  enum class Kind {
    none,
    bare,      // 3
    pointed,   // -> 3
    labelled,  // answer: 3
    unlinked,  // answer 1: a heading if it is the board's own number and another number follows
    loose,     // output 1: a heading if another number follows
    label,     // answer:, or a heading such as 예제 출력 1; the number is below
    disowned,  // my output:, whose number is below and is no answer
    leading,   // 4 and then words: the answer only under a label
  };
  Kind kind = Kind::none;
  std::int64_t value = 0;
  bool is_whole = true;  // not a fraction, and not too long to hold

  bool may_be_answer() const { return kind != Kind::none && kind < Kind::label; }
};

// The text is UTF-8, without the marks that began the line.
Mention find_mention(std::string_view text);

bool starts_with_label(std::string_view text);

}  // namespace puyo
