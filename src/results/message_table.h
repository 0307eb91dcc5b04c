// Everything that a student reads, but for the known faults' advice. Each message is whole, so that
// it can be translated by itself. {name} stands for an argument.
#pragma once

#include <string_view>

namespace puyo {

struct Message {
  std::string_view id;
  std::string_view text;
  std::string_view singular = {};  // if it differs where {count} is 1
};

inline constexpr Message kMessages[] = {
    // What happened on a board.
    {"fails-on-board", "Your program fails on this board of {count} puyos.",
     "Your program fails on this board of 1 puyo."},
    {"fails-on-empty-board", "Your program fails even on an empty board."},
    {"fails-without-board", "Your program fails without reading the board."},
    {"fails-in-batch",
     "It fails only as board {number} of a batch of {count}. The JSON report has the whole batch."},
    {"not-smallest", "A smaller board may fail too."},
    {"wrong-answer", "The answer is {expected}, but it says {answer}."},
    {"wrong-answer-where", "The answer is {expected}, but it says {answer} {cause}."},
    {"right-answer-wrong-step", "It rightly says {expected}, but takes a wrong step on the way."},
    {"prints-nothing", "The answer is {expected}, but it prints nothing."},
    {"prints-other", "The answer is {expected}, but it prints \"{output}\"."},
    {"misbehaves", "The answer is {expected}, but it misbehaves: {cause}."},
    {"exits", "The answer is {expected}, but it stops with exit code {code}."},
    {"crashes", "The answer is {expected}, but it crashes ({cause})."},
    {"memory-error", "It makes a memory error ({cause})."},
    {"too-slow", "The answer is {expected}, but it does not finish in time."},
    {"stopped-for-score",
     "The answer is {expected}, but it was still running when it was stopped."},
    {"too-much-memory", "The answer is {expected}, but it uses too much memory."},
    {"too-much-output", "The answer is {expected}, but it prints more than 1 MiB."},
    {"too-many-files", "The answer is {expected}, but it writes more than 16 MiB of files."},

    {"cause-at-line", "{cause} at line {line}"},

    // What to do next.
    {"next-for-output", "Print the number of steps once, and nothing else."},
    {"next-for-exit", "A judge counts any exit code but 0 as a runtime error, so end with 0."},
    {"next-for-crash",
     "An index outside an array is a common cause, so check each index before you use it."},
    {"next-for-memory-error",
     "Only the sanitizers see this, and another machine may crash on it. Check the indices and "
     "pointers there."},
    {"next-for-time",
     "A board this small needs very little time, so look for a loop that never ends."},
    {"next-for-memory",
     "A board this small needs very little memory, so look for a list that keeps growing, or for "
     "recursion that never ends."},
    {"next-for-much-output", "Look for a loop that prints and never ends."},
    {"next-for-recursion", "This is endless recursion: a function keeps calling itself."},
    {"next-for-search",
     "If that is your search for groups, mark a cell as visited before you go on to its "
     "neighbours, and stop at marked cells."},
    {"next-for-error", "Its error message, below, says what went wrong."},
    {"next-for-loop",
     "Check that this loop can end: its condition must become false, or a break must be reached."},
    {"next-for-stack", "It ran out of stack, as endless recursion does."},
    {"does-not-compile",
     "Your program does not compile, so it was not run. Fix the first error below and try again: "
     "later errors often follow from the first."},
    {"missing-semicolon",
     "A missing ; is often at the end of the line before the one that is named."},
    {"accepted", "Your program passed all {count} boards.", "Your program passed the board."},
    {"stopped-at-failures", "It failed {count} boards, so grading stopped there.",
     "It failed a board, and grading stopped there."},
    {"first-failure", "The first board that it fails is at {place}."},

    // What watching saw. The ids after the prefix are those of kObservationNames, with their
    // special cases.
    {"saw-erases-too-much", "In step {step}, it erases {count} puyos that should stay.",
     "In step {step}, it erases 1 puyo that should stay."},
    {"saw-leaves-a-group",
     "In step {step}, {count} puyos should pop, but it leaves them on the board."},
    {"saw-erases-part-of-a-group",
     "In step {step}, it erases only part of a group, and leaves {count} puyos that should pop.",
     "In step {step}, it erases only part of a group, and leaves 1 puyo that should pop."},
    {"saw-stops-early",
     "It stops after step {last}, though {count} puyos should pop in step {step}."},
    {"saw-stops-at-once", "It stops without erasing anything, though {count} puyos should pop."},
    {"saw-falls-too-early",
     "In step {step}, it moves puyos before it has finished erasing, and the step ends on the "
     "wrong board."},
    {"saw-loses-a-puyo", "In step {step}, it loses {count} puyos while letting them fall.",
     "In step {step}, it loses 1 puyo while letting puyos fall."},
    {"saw-copies-a-puyo", "In step {step}, the fall ends with {count} puyos too many.",
     "In step {step}, the fall ends with 1 puyo too many."},
    {"saw-overwrites-a-puyo",
     "In step {step}, the fall ends with a puyo in the place of one of another colour."},
    {"saw-reorders-puyos", "In step {step}, the fall changes the order of the puyos."},
    {"saw-leaves-a-gap", "In step {step}, the fall leaves a gap: {count} puyos should be lower.",
     "In step {step}, the fall leaves a gap: 1 puyo should be lower."},
    {"saw-nothing-falls", "In step {step}, nothing falls, though {count} puyos should.",
     "In step {step}, nothing falls, though 1 puyo should."},
    {"saw-leaves-marks",
     "In step {step}, the mark that it puts on popped puyos stays in {count} cells after the fall.",
     "In step {step}, the mark that it puts on popped puyos stays in 1 cell after the fall."},
    {"saw-never-ends", "It does not get through step {step}."},
    {"saw-goes-on",
     "On this board every pop and fall is right, but it goes on when nothing is left to pop."},
    {"saw-miscounts",
     "On this board every pop and fall is right, but the number of steps is wrong."},
    {"saw-miscounts-nothing",
     "On this board it rightly erases nothing, but the number of steps is wrong."},
    {"saw-crashes", "A memory checker reports this: {finding}."},
    {"saw-wrong-step", "It goes wrong in step {step}, while popping."},
    {"saw-wrong-fall", "It goes wrong in step {step}, while falling."},

    // Why its board could not be watched. The ids after the prefix are those of kUnwatchedNames.
    {"unwatched-language",
     "Its steps are not shown, since only programs in C, C++, Java and Python can be watched."},
    {"unwatched-build", "Its steps are not shown, since it could not be built for watching."},
    {"unwatched-differs",
     "Its steps are not shown, since it did something else when it was watched."},
    {"unwatched-no-end",
     "Its steps are not shown. To find its board in memory we run it on boards where nothing pops, "
     "and it did not finish one of those."},
    {"unwatched-no-board",
     "Its steps are not shown, since its board could not be found in memory. That works for a "
     "board kept as a plain table of cells, if the program leaves it alone when nothing pops."},
    {"unwatched-colours",
     "Its steps are not shown, since it takes boards of three colours to find its board in "
     "memory."},
    {"unwatched-no-steps",
     "Its steps are not shown, since we could not tell where one step ends and the next begins. "
     "For that it must play a few simple boards rightly, in a table of cells that stays in one "
     "place."},

    // Where. {lines} is one of the next four.
    {"line", "line {first}"},
    {"lines", "lines {first} to {last}"},
    {"line-of-file", "line {first} of {file}"},
    {"lines-of-file", "lines {first} to {last} of {file}"},
    {"look-at", "Look at {lines}."},
    {"also-look-at", "Look also at {lines}."},
    {"crashed-at", "Your program crashed at {lines}."},
    {"ended-at", "Your program ended at {lines}."},
    {"looped-at", "When it was stopped, it was still repeating {lines}."},
    {"part-pop", "Look at {lines}, where it finds or erases groups."},
    {"part-fall", "Look at {lines}, where it lets puyos fall."},
    {"part-count", "Look at {lines}, where it counts the steps."},
    {"part-steps", "Look at {lines}, where it repeats the steps."},
    {"part-never-falls",
     "No puyo ever fell, on any board that was watched. Let them fall after each pop, in {lines}."},

    // Why: what kind of change helped. The ids after the prefix are a tested place's reason.
    {"why-operator", "It needs another operator or comparison."},
    {"why-constant", "It needs another value."},
    {"why-off-by-one", "A value there is off by one."},
    {"why-variable", "It needs another variable."},
    {"why-swapped-indices", "Two indices are the wrong way round."},
    {"why-extra-condition", "A condition there rules out too much."},
    {"why-extra-statement", "This statement needs to go."},
    {"why-keyword", "It needs another keyword: compare break with continue, and if with while."},
    {"why-misplaced", "This statement runs at the wrong moment, and needs to be moved."},
    {"why-missing-statement", "A statement is missing here."},
    {"why-missing-reset",
     "A variable needs to be set back here, since it keeps its value from before."},
    {"why-missing-emptying",
     "After puyos are moved here, a cell that they have left needs to be emptied."},
    {"why-missing-bound", "An index here needs a check that it stays on the board."},
    {"why-runs-once", "This loop needs to be repeated, since one pass does not finish its work."},
    {"why-order",
     "The order in which this loop takes its cells matters, and they need to be sorted first."},
    {"why-overwritten-variable",
     "This gives a new value to a variable whose old value is still needed. Use a new variable."},
    {"why-shared-rows",
     "In Python, [row] * 12 does not make twelve rows. It holds one row twelve times, so a change "
     "to one shows in all."},
    {"why-shallow-copy",
     "This copies only the outer list, and the copy shares its rows with the original."},
    {"why-string-identity",
     "In Java, == and != ask whether two strings are the same object, and not whether they have "
     "the same letters."},
    {"why-removes-in-loop",
     "This loop removes items from the list that it is going through. Each removal moves the later "
     "items up, so the loop loses its place."},
    {"why-reused-loop-variable",
     "This loop uses the variable of a loop around it, so the outer loop goes on from a wrong "
     "value."},
    {"why-uninitialised",
     "This variable is used before it has a value. In C and C++, a local variable or array starts "
     "with whatever was in memory."},
    {"why-missing-direction",
     "A puyo has four neighbours: above, below, left and right. This table of directions has only "
     "three."},
    {"why-loop-direction", "This loop starts at the wrong end, and needs to run the other way."},
    {"why-missing-global",
     "In Python, assigning to a name inside a function makes a new local variable, and the one "
     "outside stays as it was."},

    // What to do about some of those, for a student who may be told the fix.
    {"fix-shared-rows", "Make each row anew: [[False] * 6 for _ in range(12)]."},
    {"fix-shallow-copy",
     "Copy each row: [row[:] for row in board] in Python, or clone() on each row in Java."},
    {"fix-string-identity", "Compare all strings with a.equals(b)."},
    {"fix-removes-in-loop", "Build a new list of the items to keep, or in Java use removeIf."},
    {"fix-reused-loop-variable", "Give the inner loop a variable of its own."},
    {"fix-uninitialised", "Give it a first value: = 0, or = {{0}} for an array."},
    {"fix-missing-direction", "Add the fourth, and let the loop go over all four."},
    {"fix-missing-global", "Name it in a global statement at the top of the function."},

    // How the search for a change ended. The ids after the prefix are those of kEditSearchNames.
    {"search-mended",
     "We tried a small change there, and with it your program passed all {count} boards of our "
     "check."},
    {"search-helped",
     "With a small change, your program passed boards that it had failed. It still failed others, "
     "and we found no change for those."},
    {"search-not-found", "We tried {count} small changes, and none made it right.",
     "We tried 1 small change, and it did not make it right."},
    {"search-nothing", "We found no small change to try."},
    {"search-out-of-time", "We cannot name one line, since the time for trying changes ran out."},
    {"search-interrupted", "We cannot name one line, since the search was interrupted."},
    {"search-language",
     "We cannot name one line. Changes are tried in whole programs in C, C++, Java and Python, and "
     "not in variants or other languages."},
    {"search-no-parser",
     "We cannot name one line, since the source could not be parsed for trying changes."},
    {"search-too-large",
     "We cannot name one line, since changes are not tried in a source of more than 64 KiB."},
    {"search-random",
     "We cannot name one line, since a change to a program that differs from run to run could pass "
     "by luck."},
    {"search-sanitizers-only",
     "No change was tried, since only a memory checker sees this failure."},
    {"search-mended-together",
     "We tried small changes at these places together, and with them your program passed all "
     "{count} boards of our check."},
    {"search-stored", "No small change was found that makes it right."},
    {"search-unrepeatable",
     "We cannot name one line, since we could not make it fail in the build in which changes are "
     "tried."},
    {"repair", "With this change it passes {count} boards"},
    {"repair-in-file", "With this change to {file} it passes {count} boards"},

    // What the program behaves like.
    {"like-fault",
     "On all {count} boards compared, it behaves like the known fault {name}. {advice}"},
    {"like-fault-uncounted",
     "On every board compared, it behaves like the known fault {name}. {advice}"},
    {"equally-like-fault", "It equally behaves like {name}. {advice}"},
    {"only-when", "It was seen to fail only when {trait}."},

    // Drawings and quotations.
    {"legend-steps", "By the rules: * marks the puyos that pop. Rows are numbered from the top."},
    {"legend-wrong-step", "* marks the cells that differ."},
    {"legend-marks", "A ? is neither a puyo nor an empty cell."},
    {"title-step", "step {step}"},
    {"title-nothing-pops", "nothing pops"},
    {"title-end", "end"},
    {"title-before", "before"},
    {"title-rules", "by the rules"},
    {"title-own-board", "its board"},
    {"title-note", "Note"},
    {"title-score", "Score"},
    {"title-output", "Its output"},
    {"title-errors", "Its error messages"},
    {"title-compiler", "The compiler says"},
    {"title-input", "The board, to copy"},
    {"frame-start", "The start"},
    {"frame-about-to-pop", "Step {step}: the ringed puyos pop"},
    {"frame-popped", "Step {step}: popped"},
    {"frame-popped-and-moved", "Step {step}: puyos are moved before the pop is over"},
    {"frame-fallen", "Step {step}: fallen"},
    {"frame-nothing-falls", "Step {step}: nothing falls"},
    {"frame-fallen-wrongly", "Step {step}: the columns have changed"},
    {"frame-line-writes", "Step {step}: line {line} changes the board"},
    {"frame-changed", "Step {step}: the board changes"},
    {"frame-unchanged", "Step {step}: the board stays as it was"},
    {"frame-unfollowed", "Not followed further."},
    {"frame-nothing-pops", "Nothing pops."},
    {"frame-answer", "The answer is {answer}."},
    {"frame-says", "It says {answer}."},
    {"frame-no-answer", "It gives no answer."},
    {"side-rules", "By the rules"},
    {"side-own-board", "Its own board"},
    {"side-fault", "With the fault {name}"},

    // Headings, and the steps of one board.
    {"heading-student", "by {student}"},
    {"heading-passed", "passed {passed} of {count} boards", "passed {passed} of 1 board"},
    {"heading-submissions", "{count} submissions", "1 submission"},
    {"heading-grading", "Grading report"},
    {"heading-fuzzing", "Fuzzing report"},
    {"heading-board", "A board, step by step"},
    {"column-verdict", "verdict"},
    {"column-passed", "passed"},
    {"column-language", "language"},
    {"column-student", "student"},
    {"column-submission", "submission"},
    {"column-why", "why"},
    {"steps-board", "{place}: board {number}:"},
    {"steps-answer", "the answer is {answer} (* marks what pops)"},
    {"steps-none", "the answer is 0"},
    {"steps-puyos", "{count} {colour}"},
    {"steps-fall", "step {step}: {puyos} pop; the rest falls"},
    {"steps-no-fall", "step {step}: {puyos} pop; nothing falls"},
    {"steps-floating",
     "This board is floating, which the problem rules out. Nothing falls until something pops."},

    // For the terminal alone, since they name options.
    {"option-board", "note: this is the first of {count} boards; --board N picks another"},
    {"option-lenient", "--lenient would grade the logic."},
    {"option-sanitize", "'grade --sanitize' shows it again."},
    {"option-out", "--out and --json save the batch."},
    {"option-repair", "Hint: --repair checks that change in full, and shows it."},
    {"option-repair-more", "Hint: --repair tries more changes."},
    {"option-hints", "A change that mends it was found. --hints fix shows it."},

    // Notes on a submission.
    {"fails-sample", "Your program fails the sample in the problem's statement."},
    {"variant-with-main",
     "This file has a main, so it was graded as a whole program. If it is meant as a variant, "
     "remove main."},
    {"erratic",
     "Your program does not always do the same on one board. Look for unset variables, indices out "
     "of bounds, random numbers or threads."},
    {"excused",
     "Your program was stopped on a board that it finished when that was run again. A busy machine "
     "can cause this, so it did not count."},
    {"graded-fresh",
     "Your program was started anew for each board. That only makes grading slower, and you need "
     "to do nothing."},
    {"by-chance",
     "On one board your program passes with {passing} but fails with {failing}, which a judge "
     "leaves to chance. It may depend on the order of a set: sort a set before you loop over it."},
    {"usual-setting", "the usual settings"},
    {"uninitialised",
     "Your program reads memory that it never set: its result changes with what that memory "
     "happens to hold. Give each variable and array a first value, and check the indices."},
    {"uninitialised-local",
     "Your program reads memory that it never set: it passes a board that it failed if its local "
     "variables start at zero. Give each variable and array a first value."},
    {"sanitizer",
     "The sanitizers report {finding} at {place}, first on board {board}. Check the indices and "
     "values there."},
    {"cpp-in-c-file",
     "This is C++ that was handed in as C, and was graded as C++. Choose C++, or end the file's "
     "name with .cpp."},
    {"empty-file", "This file is empty. Save your program, and hand it in again."},
    {"too-large",
     "{file} is larger than the limit of {limit} MiB. Hand in only the source of your program."},
    {"too-many-sources",
     "Your program needs more than the limit of {count} source files. Hand in only those for this "
     "problem."},
    {"several-files",
     "Your program needs {file}, which was not built with it: that file is a solution by itself, a "
     "link, or not part of your work. Put all the code in one file."},
    {"needs-flag",
     "Your program uses an instruction set that it does not ask for. Ask for it in the source, "
     "with #pragma GCC target."},
    {"missing-colour",
     "The failing boards that we looked at all have the colour {colour}. Your program passed all "
     "{count} boards that we then tried without {colour}."},
    {"missing-colour-any",
     "The failing boards that we looked at each have all the colours {colours}. Your program "
     "passed "
     "all {count} boards that we then tried without {colour}."},
    {"needs-standard", "Your program needs a newer standard of its language than the judge's."},
    {"text-file",
     "This file is not named as a source file, but the code in it was graded. Save it under a name "
     "that ends in .cpp, .py or the like."},
    {"tool-folder-source",
     "{file} was not graded, since it lies in a folder that is named like a tool's. If it is your "
     "solution, move it out of that folder."},
    {"no-source-in-archive",
     "This archive holds no source file. Hand in the source of your program."},
    {"empty-folder",
     "This folder holds no file, or only hidden ones. Hand in the source of your program."},
    {"not-a-source", "This is not a source file. Hand in the source of your program."},
    {"not-named-as-source",
     "This file is not named as a source file. Save your program under a name that ends in .cpp, "
     ".py or the like."},
    {"a-link", "This is a link, which is not followed. Hand in the file itself."},
    {"a-tools-file",
     "This belongs to a tool, so it was not graded. Hand in the source of your own program."},
    {"unopened-archive",
     "This archive was not opened. Unpack it, and hand in the files themselves."},
    {"damaged-document",
     "This is a damaged notebook, or too large a document. Hand in your program as a plain source "
     "file."},
    {"unreadable", "This file could not be read, so it was not graded. Hand it in again."},
    {"not-graded",
     "Your program was not graded, since the grading machine could not run it. Ask for it to be "
     "graded again."},
    {"no-explanation", "The search for your mistake failed. The verdict still stands."},
    {"patch-of-notebook",
     "The change is to the code cells, so make it by hand: the patch does not fit the notebook's "
     "file."},
    {"patch-of-wide-text",
     "This file is saved as UTF-16 or UTF-32, so the patch fits only once it is saved as UTF-8."},

    // Causes that are not logic.
    {"commented-out", "Your program is all commented out. Remove the comment marks."},
    {"continued-comment-in-file",
     "The compiler warns of a \"multi-line comment\" at line {line} of {file}. That comment ends "
     "in a backslash, as some Shift-JIS letters do, so the next line is never run. Add a full stop "
     "to the end of the comment."},
    {"continued-comment",
     "The compiler warns of a \"multi-line comment\" at line {line}. That comment ends in a "
     "backslash, as some Shift-JIS letters do, so the next line is never run. Add a full stop to "
     "the end of the comment."},
    {"missing-return",
     "Your program has a function that should return a value and may not, so it works only without "
     "optimisation. Add the return, or make the function void."},
    {"reads-local-file",
     "Your program opens a file such as input.txt, which a judge does not have. Read from standard "
     "input instead."},
    {"writes-local-file",
     "Your program opens a file such as output.txt, which a judge does not look at. Use standard "
     "input and standard output instead."},
    {"odd-spaces",
     "Your program has no-break or other odd spaces, as code pasted from a web page does. Replace "
     "them with plain spaces."},
    {"other-language",
     "Your program is not in the language that it was handed in as. Choose the right language, or "
     "the right ending for the file's name."},
    {"windows-only",
     "Your program uses what only Windows compilers have, such as scanf_s, conio.h or void main. "
     "Use the standard forms, such as scanf and int main."},
    {"needs-cpp14",
     "Your program compiles as C++14 but not as C++17. If it has a global named visit, data or "
     "size, rename that."},
    {"needs-cpp20", "Your program compiles as C++20 but not as C++17. Use only what C++17 has."},
    {"needs-cpp23", "Your program compiles as C++23 but not as C++17. Use only what C++17 has."},
    {"missing-include",
     "Your program uses a standard header that it does not include. Add the #include."},
    {"exit-code",
     "Your program prints an answer, but ends with an exit code other than 0. End with 0: a strict "
     "judge would reject it."},
    {"debug-output",
     "Your program prints more before the answer. Remove the extra output: a strict judge would "
     "reject it."},
    {"trailing-output",
     "Your program prints more after the answer. Remove the extra output: a strict judge would "
     "reject it."},
    {"wordy-output",
     "Your program prints words around the answer. Print only the number: a strict judge would "
     "reject it."},

    // A student's page. Its script gets those that begin with "page-" or "title-".
    {"feedback-title", "Feedback for {student}"},
    {"score", "Score: {score} of 100."},
    {"score-of-best", "Score: {score} of 100, for the best of {count} files."},
    {"score-by-teacher", "Score: {score} of 100, set by your teacher."},
    {"score-by-boards", "The boards alone gave {score}."},
    {"score-with-groups", "{score} of 100 ({groups})"},
    {"needs-javascript", "This page needs JavaScript."},
    {"no-score", "No score yet."},
    {"page-problem", "puyocheck · Baekjoon 11559, Puyo Puyo"},
    {"page-was", "It was {was} in the baseline, and is now {now}."},
    {"page-AC", "accepted"},
    {"page-WA", "wrong answer"},
    {"page-TLE", "too slow"},
    {"page-MLE", "too much memory"},
    {"page-OLE", "too much output"},
    {"page-RE", "runtime error"},
    {"page-CE", "compile error"},
    {"page-SKIPPED", "not run"},
    {"page-teacher", "Your teacher writes: "},
    {"page-passed", "It passed {passed} of {tried} boards."},
    {"page-source", "The source"},
    {"page-input", "The input"},
    {"page-repair-legend", "Remove the lines marked −, and add those marked +."},
    {"page-copy", "Copy"},
    {"page-copied", "Copied"},
    {"page-press-copy", "Press Ctrl+C"},
    {"page-player", "The board, step by step"},
    {"page-moment", "Moment"},
    {"page-play", "Play"},
    {"page-pause", "Pause"},
    {"page-back", "Back"},
    {"page-next", "Next"},
    {"page-wrong-step", "Show the wrong step"},
    {"page-legend-rows", "The bottom {count} rows."},
    {"page-legend-written", "Shaded cells have just changed."},
    {"page-legend-differing", "Dashed cells differ."},
    {"page-legend-marks", "A ? is neither a puyo nor an empty cell."},
    {"page-legend-keys", "The arrow keys step too."},
    {"page-score", "How the score is made"},
    {"page-rule-paired",
     "The boards are in groups, and each group counts the same. Each board is paired with another "
     "board that has a different answer, and counts only if your program gets both right, so "
     "printing a fixed number earns nothing. Only a program that passes every board scores 100."},
    {"page-rule-single",
     "The boards are in groups, and each group counts the same. These boards all have the same "
     "answer, so each counts by itself. Only a program that passes every board scores 100."},
    {"page-rule-stored", "Each group of boards counts the same."},
    {"page-share", "{percent}%"},
    {"page-share-of-pairs", "{percent}% of pairs"},
    {"page-boards-right", "{passed} / {tried} boards right"},
    {"page-boards-right-of", "{passed} / {tried} boards right, of {total}"},
    {"page-failing-boards", "One failing board for each group that lost marks"},
    {"page-note", "Note: "},
    {"page-legend-source",
     "Red lines are the ones to look at. A blue line has just changed the board."},
    {"page-partner", "Its boards are paired with this one, from another group."},

    // The page of `serve`, whose script gets these too.
    {"serve-started", "Open that address in a browser. Ctrl-C stops the server."},
    {"serve-is-open",
     "Anyone on the network who has the address can run code here, in the sandbox. The connection "
     "is not encrypted."},
    {"serve-title", "Check your solution"},
    {"serve-problem", "The problem"},
    {"serve-problem-board",
     "A board has 12 rows of 6 cells. A cell is empty (.) or holds a puyo that is red (R), green "
     "(G), blue (B), purple (P) or yellow (Y). Every puyo rests on the floor or on another."},
    {"serve-problem-rules",
     "Puyos of one colour that touch at a side form a group. In one step, every group of four or "
     "more pops at once, and then the puyos above fall straight down. That may make new groups, "
     "which pop in the next step."},
    {"serve-problem-task",
     "Read the 12 rows from standard input, the top one first. Print the number of steps, or 0 if "
     "nothing pops."},
    {"serve-problem-example", "In this example, the answer is 3."},
    {"serve-code", "Your code"},
    {"serve-paste", "Paste your code here, or drop a file."},
    {"serve-language", "Language"},
    {"serve-open", "Open a file"},
    {"serve-submit", "Submit"},
    {"serve-result", "Result"},
    {"serve-no-result", "Submit your code, and its verdict appears here."},
    {"serve-progress", "Progress"},
    {"serve-sending", "Sending…"},
    {"serve-place", "Waiting. You are number {place} in the queue."},
    {"serve-building", "Building your program…"},
    {"serve-running", "Running your program…"},
    {"serve-ran", "Running your program: {count} boards so far…"},
    {"serve-searching", "Looking for your mistake. This can take a minute…"},
    {"serve-offline", "The server cannot be reached. Your code is still here, and we keep trying."},
    {"serve-failed",
     "Your program fails on at least one board. Look for the mistake yourself, or ask for a hint."},
    {"serve-hint-board", "Hint: show a failing board"},
    {"serve-hint-step", "Hint: show the wrong step"},
    {"serve-hint-line", "Hint: show the line"},
    {"serve-hint-fix", "Hint: show the fix"},
    {"serve-last-hint", "That was the last hint."},
    {"serve-no-step", "We cannot name a wrong step."},
    {"serve-no-line", "We cannot name a line."},
    {"serve-no-fix", "We have no fix to show."},
    {"serve-edited", "This result is for the code as you submitted it. You have edited it since."},
    {"serve-own-board", "Try a board of your own"},
    {"serve-draw",
     "Choose a colour and click the board, or type or paste the rows. You may leave out empty rows "
     "at the top."},
    {"serve-colour", "Colour"},
    {"serve-erase", "Erase"},
    {"serve-board-text", "Your board, as text"},
    {"serve-clear", "Clear"},
    {"serve-run", "Run on this board"},
    {"serve-board-right", "Your program says {expected}, which is right."},
    {"serve-bad-row", "Line {line} is not a row. A row is 6 cells, each one of . R G B P Y."},
    {"serve-too-many-rows", "A board has at most 12 rows."},
    {"serve-floating", "A puyo is floating above an empty cell, which the problem rules out."},
    {"serve-privacy",
     "The server keeps your code only to grade it, and stores nothing. Your browser keeps it in "
     "this tab."},
    {"serve-forbidden",
     "This address is not valid, or the server was restarted. Ask for its current address."},
    {"serve-not-found", "The server does not have this."},
    {"serve-too-large", "The code is larger than the limit of {limit} KiB."},
    {"serve-no-code", "There is no code to submit."},
    {"serve-no-language", "This server cannot run that language."},
    {"serve-bad-board", "This is not a board on which every puyo rests."},
    {"serve-no-hint", "Your teacher has not allowed this hint."},
    {"serve-queue-full",
     "The queue is full, with {count} submissions waiting. Try again in a minute."},
    {"serve-too-long",
     "Grading was stopped at the limit of {minutes} minutes, after {count} runs of your program, "
     "so there is no verdict. Make it faster, or try again when the server is less busy."},
    {"serve-forget", "Remove my code from this tab"},
    {"serve-too-many",
     "You already have {count} runs waiting or under way. This one has to wait until one of them "
     "has ended."},
};

}  // namespace puyo
