#include "base/os/descriptor.h"
#include "base/text/ascii.h"
#include "base/text/errors.h"
#include "base/text/wording.h"
#include "engine/reading/answer_mention.h"
#include "support/boards.h"
#include "support/stored_boards.h"

namespace puyo {
namespace {

// The sample, with each row dressed.
std::string rows(const std::string& before = "", const std::string& after = "\n") {
  std::string text;
  const Board sample = sample_board();
  for (int row = 0; row < kRows; ++row) text.append(before).append(sample.row(row)).append(after);
  return text;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Each board's stated answer, or "-", provided that every board is the sample; or the error.
std::string read(const std::string& text, bool pad = false) {
  try {
    std::vector<std::string> answers;
    for (const StoredBoard& stored : read_all(Input("f", memory_file(text)), {.pad = pad})) {
      if (stored.board != sample_board()) return "misread";
      answers.push_back(stored.answer ? std::to_string(stored.answer->value) : "-");
    }
    return joined(answers, " ");
  } catch (const InputError& error) {
    return split(error.what(), '\n')[0];
  }
}

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string wide;
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(Reads, EveryKindOfBytes) {
  const std::string b = rows();
  EXPECT_EQ(read(b + b), "- -");
  EXPECT_EQ(read(rows("", "\r\n") + rows("", "\r")), "- -");
  EXPECT_EQ(read(b.substr(0, b.size() - 1)), "-");
  EXPECT_EQ(read("\xEF\xBB\xBF" + b + "\xEF\xBB\xBF" + b), "- -");
  EXPECT_EQ(read("\xFF\xFE" + utf16(rows("", "\r\n") + "3", false)), "3");
  EXPECT_EQ(read("\xFE\xFF" + utf16(b, true)), "-");
  EXPECT_EQ(read(utf16(b, false)), "-");
  EXPECT_EQ(read("\xBF\xB9\xC1\xA6\n" + b + "\xB4\xE4: 3\n"), "3");  // 예제, 답 in CP949
  EXPECT_EQ(read(replaced(b, "...", "\xA1\xA6")), "-");              // its ellipsis
}

TEST(Reads, EveryKindOfRow) {
  for (const char* mark : {"  ", "\t", "//", "\t// ", "# ", " * ", "> ", "\u00A0"}) {
    EXPECT_EQ(read(rows(mark, " \n")), "-") << mark;
  }
  EXPECT_EQ(read(replaced(replaced(rows(), "R", "r"), "G", "g")), "-");
  EXPECT_EQ(read(replaced(rows(), "...", "…")), "-");
  EXPECT_EQ(read(rows("  '", "',\n")), "-");
  EXPECT_EQ(read(rows("", "\n\n") + rows("", "\n\n")), "- -");
  EXPECT_EQ(read(rows("", "  <- by the way\n")), "-");
  std::string spaced;
  for (const char c : rows()) spaced += c == '\n' ? std::string{c} : std::string{c, ' '};
  EXPECT_EQ(read(spaced), "-");
}

TEST(Reads, OtherFormsOfLettersAndDigits) {
  EXPECT_EQ(read(replaced(replaced(rows(), "R", "ｒ"), ".", "．") + "답：　３"), "3");
  EXPECT_EQ(read(rows("\u200E", "\u200B\n")), "-");
  EXPECT_EQ(read(rows() + "②\n" + rows()), "- -");
}

TEST(Reads, ALabelledAnswerInOneLine) {
  EXPECT_EQ(labelled_answer("Answer: 3"), 3);
  for (const char* line : {"3", "-> 3", "answer:", "output 1", "my output: 2"})
    EXPECT_EQ(labelled_answer(line), std::nullopt) << line;
}

TEST(Reads, TwoDifferentAnswersToOneBoardAreRefused) {
  for (const char* lines :
       {"program output: 1\ncorrect output: 3", "program output:\n1\ncorrect output:\n3",
        "output: 1, expected: 3", "output 1\nexpected 3", "출력: 1\n정답: 3",
        "ans: 1\nans: 1\nans: 1\nans: 1\nans: 1\nans: 3"}) {
    EXPECT_NE(read(rows() + lines).find("both 1 and 3 are given"), std::string::npos) << lines;
  }
  EXPECT_EQ(read(rows() + "output: 3\nexpected: 3\n" + rows() + "output: 2, answer: 2"), "3 2");
  EXPECT_EQ(read(rows() + "output: 3\nimport sys\nans = 0"), "3");
  EXPECT_EQ(read(rows() + "output: 3" + std::string(20, '\n') + "then the result is 0"), "3");
}

TEST(Reads, ABoardOnOneLine) {
  EXPECT_EQ(read(rows("", " ") + "3\n" + rows("", "") + "\n" + rows("", "/") + "\n4"), "3 - 4");
}

TEST(Reads, TextBetweenBoards) {
  const std::string b = rows();
  EXPECT_EQ(read("Case 1\n" + b + "The result of test 2 is below...\n...\n" + b), "- -");
  EXPECT_EQ(read("```text\n" + b + "```\n\n~~~\n" + b + "~~~\n"), "- -");
  EXPECT_EQ(read("<pre class=\"x\">" + b.substr(0, b.size() - 1) + "</pre>\n<pre>3</pre>"), "3");
  EXPECT_EQ(read("2\n" + b + b), "- -");
  EXPECT_EQ(read("11559\n" + b), "-");
  EXPECT_EQ(read("the bottom row RRYGG. must pop\n" + b), "-");
  EXPECT_EQ(read(b + b + "\n" + b), "- - -");
}

TEST(Reads, AnswersAfterEveryLabel) {
  for (const std::string label :
       {"답", "정답", "ans", "Answer", "result", "Expected output", "->"}) {
    for (const char* link : {" ", ":", " : ", " = ", "\n", ":\n\n"}) {
      EXPECT_EQ(read(rows() + label + link + "14\n"), "14") << label << link;
    }
  }
  EXPECT_EQ(read(replaced(rows(), "RRYGG.", "RRYGG. // 3")), "3");
  EXPECT_EQ(read(replaced(rows(), "RRYGG.", "RRYGG.출력") + "4풀이"), "4");
  EXPECT_EQ(read(rows() + "\n3\nanswer: 4\n"), "3");
  EXPECT_EQ(read(rows() + "answer: -1\n"), "-1");
}

TEST(Reads, NumbersThatAreNotAnswers) {
  const std::string b = rows();
  for (const char* heading :
       {"예제 출력 1", "Sample Output 1", "Output 1", "Output #1", "Output 1:"}) {
    EXPECT_EQ(read(b + heading + "\n3\n"), "3") << heading;
  }
  EXPECT_EQ(read(b + "예제 출력 1\n"), "-");
  EXPECT_EQ(read(b + "Output 2: 3\n"), "3");
  EXPECT_EQ(read("1\n" + b + "2\n" + b + "3\n" + b), "- - -");
  EXPECT_EQ(read("1\n" + b + "2\n2\n" + b + "3\n"), "2 3");
  EXPECT_EQ(read(b + "1\n" + b + "2\n" + b + "3\n"), "1 2 3");
  EXPECT_EQ(read(rows("", " // 7\n")), "-");
}

TEST(Reads, LongerLabels) {
  for (const char* line : {"예상출력: 7",
                           "출력값 = 7",
                           "정답(7)",
                           "예제 출력 1 7",
                           "expectedOutput: 7",
                           "answers: +7",
                           "Expected answer for this board: 7",
                           "The answer should be 7.",
                           "<b>answer:</b> 7",
                           "my output: 3\nexpected: 7",
                           "my output:\n2\nanswer:\n7",
                           "내 출력\n2\n정답\n7",
                           "my output -> 2\n7",
                           "wrong answer => 2\n7",
                           "내 정답: 2\n7",
                           "my output: 2, answer: 7",
                           "dummy output: 7",
                           "wrong answer\nanswer: 7",
                           "wrong answer 2 times\nanswer: 7",
                           "Answer 1\n7",
                           "Output 1\nanswer: 7",
                           "Output 1\n7 chains",
                           "-> 2nd case\n7",
                           "# 11559\n7"}) {
    EXPECT_EQ(read(rows() + line), "7") << line;
  }
  EXPECT_EQ(read(rows() + "answer:\n2. second board\n" + rows()), "- -");
  EXPECT_EQ(read(rows() + "answer: 7, 3"), "f:13: this answer is not one whole number");
}

TEST(Reads, RemarksThatLookLikeMore) {
  EXPECT_EQ(read(replaced(rows(), "RRYG..", "RRYG.. // R")), "-");
  EXPECT_EQ(read(replaced(rows(), "RRYGG.", "RRYGG. -> 4 reds pop")), "-");
  EXPECT_EQ(read(replaced(rows(), "RRYGG.", "RRYGG. // 11") + "answer: 3"), "3");
  EXPECT_EQ(read("R, G, B, P, Y are the colours\n" + rows()), "-");
  EXPECT_EQ(read(replaced(rows(), "...", "\x85")), "-");
}

TEST(Refuses, BoardsInOtherAlphabetsOrAfterText) {
  const std::string first = rows() + "\n";
  for (const char* empty : {"_", "0", "-", "·"}) {
    EXPECT_EQ(read(first + replaced(rows(), ".", empty)).substr(0, 7), "f:14: '") << empty;
  }
  EXPECT_EQ(read(first + "assert(solve(\"" + rows("", "") + "\") == 3);").substr(0, 5), "f:14:");
  EXPECT_EQ(read(first + lower_case(rows("", "")).substr(1)),
            "f:14: this board has 71 cells, not 72");
  EXPECT_EQ(read(first + "RRRR.\n\n" + rows(), true), "f:14: this row has 5 cells, not 6");
}

TEST(Refuses, ADamagedRow) {
  const auto with = [](const char* row) { return read(replaced(rows(), ".YG...", row)); };
  EXPECT_EQ(with(".YG.."), "f:10: this row has 5 cells, not 6");
  EXPECT_EQ(with(".YG...."), "f:10: this row has 7 cells, not 6");
  EXPECT_EQ(with(". Y G . . . ."), "f:10: this row has 7 cells, not 6");
  EXPECT_EQ(with(".YG... R"), "f:10: this row has 7 cells, not 6");
  EXPECT_EQ(with(".YX..."), "f:10: 'X' is not a cell: a row has only the letters .RGBPY");
  EXPECT_EQ(with(".AA..."), "f:10: 'A' is not a cell: a row has only the letters .RGBPY");
  EXPECT_EQ(with(".Y\x1b..."), "f:10: '\\x1b' is not a cell: a row has only the letters .RGBPY");
  EXPECT_EQ(read(".....\n" + rows()), "f:1: this row has 5 cells, not 6");
  EXPECT_EQ(read(rows() + "RRYGG\n"), "f:13: this row has 5 cells, not 6");
}

TEST(Refuses, ToPassOverABoardThatItCannotRead) {
  EXPECT_EQ(read(rows() + "\n" + rows("", ".\n")), "f:14: this row has 7 cells, not 6");
  EXPECT_EQ(read(rows() + "\n" + rows("row: ")),
            "f:14: only a comment or quote mark may stand before a row");
  EXPECT_EQ(read(rows() + "\n" + rows("", "").substr(1)), "f:14: this board has 71 cells, not 72");
  EXPECT_EQ(read(rows() + "\ns = '" + rows("", "\\n") + "'").substr(0, 26),
            "f:14: this line holds rows");
  EXPECT_EQ(read(rows("...... ")), "f:1: this row has 12 cells, not 6");
}

TEST(Refuses, ABoardOfAnotherHeight) {
  const std::string eleven = rows().substr(7);
  EXPECT_EQ(read(eleven + "\n......\n" + rows()).substr(0, 35),
            "f:1: this board has 11 rows, not 12");
  EXPECT_EQ(read(rows() + eleven).substr(0, 36), "f:13: this board has 11 rows, not 12");
  EXPECT_EQ(read(rows() + eleven, true).substr(0, 36), "f:13: this board has 11 rows, not 12");
  EXPECT_EQ(read(rows("", "\n\n").substr(8) + "\n" + rows("", "\n\n")),
            "f:1: this board has 11 rows, not 12");
}

TEST(Refuses, WhatIsNotText) {
  EXPECT_EQ(read(rows() + std::string("\x7f"
                                      "ELF\0",
                                      5)),
            "f:13: this is a binary file, not text: it has a NUL byte");
  EXPECT_EQ(read(std::string(kMaxLineBytes, '=') + "\r\n" + rows()), "-");
  EXPECT_EQ(read(std::string(kMaxLineBytes + 1, '=')),
            "f:1: this line is longer than the limit of 1 MiB");
  EXPECT_EQ(read("\xFF\xFE" + utf16(rows(), false) + "3"),
            "f:13: the text is cut off or damaged within a character");
}

TEST(Refuses, AmbiguousNumbers) {
  const std::string b = rows();
  EXPECT_EQ(read("3\n" + b + b), "f:1: the first line says 3, but the file has 2 boards");
  EXPECT_EQ(read(b + b + "3\n3\n").substr(0, 21), "f:25: several numbers");
  EXPECT_EQ(read("1\n" + b + "2\n" + b + "4\n" + b).substr(0, 30),
            "f:27: the boards were numbered");
  EXPECT_EQ(read("expected 3\n" + b + "expected 2\n" + b).substr(0, 30),
            "f:1: this answer stands before");
  EXPECT_EQ(read(b + "answer: 3.5"), "f:13: this answer is not one whole number");
}

TEST(Pad, FillsInEmptyTopRowsOnly) {
  const std::string four = ".Y....\n.YG...\nRRYG..\nRRYGG.\n";
  EXPECT_EQ(read(four + "3\n" + four + "\n" + rows(), true), "3 - -");
  EXPECT_EQ(read(".Y..../.YG.../RRYG../RRYGG.", true), "-");
  EXPECT_EQ(read(".AA...\n" + four, true),
            "f:1: 'A' is not a cell: a row has only the letters .RGBPY");
  EXPECT_EQ(read(replaced(four, "\n", "\n\n"), true).substr(0, 26), "f:1: this board has 4 rows");
  const auto boards = read_all(Input("f", memory_file("RRRR..\n\n" + four)), {.pad = true});
  EXPECT_EQ(boards, (std::vector<StoredBoard>{{board("RRRR.."), 1, {}}, {sample_board(), 3, {}}}));
}

TEST(Pad, ARemarkBelongsToItsOwnBoard) {
  const auto boards =
      read_all(Input("f", memory_file("RRRR..\n\n.Y.... // 0\nRY....")), {.pad = true});
  EXPECT_EQ(boards, (std::vector<StoredBoard>{{board("RRRR.."), 1, {}},
                                              {board(".Y....", "RY...."), 3, StatedAnswer{0, 3}}}));
}

}  // namespace
}  // namespace puyo
