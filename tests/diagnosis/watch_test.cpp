#include "diagnosis/watch/following.h"
#include "search/generate/edits.h"
#include "search/shrink/failure.h"
#include "support/runners.h"

namespace puyo {
namespace {

using Kind = Observation::Kind;

enum FakeLine { kReads = 1, kLoops, kErases, kMoves, kClears, kCounts };

// A program that logs itself. It keeps its board upside down, transposed, padded and in numbers.
struct Script {
  void set(int cell, Cell value, int line) {
    cells[cell] = value;
    if (log.writes.size() == WatchLog::kMostWrites) return;
    log.writes.push_back(
        {{Site(line)},
         {{1000 + 20 * (cell % kColumns) - cell / kColumns, 2 * static_cast<int>(value)}}});
  }
  void visit(int line) {
    if (log.visits_to(line) == nullptr) log.visits.push_back({Site(line), 0, {}});
    for (WatchLog::Visits& visits : log.visits) {
      if (visits.site == Site(line) && ++visits.count > 0)
        visits.writes_before.push_back(log.writes.size());
    }
  }
  std::vector<Group> due(std::size_t least = kGroupToPop) const {
    std::vector<Group> groups = find_groups(cells);
    std::erase_if(groups, [&](const Group& group) { return group.size() < least; });
    return groups;
  }
  void erase(const Group& group) {
    for (const int cell : group) set(cell, Cell::empty, kErases);
  }
  void become(const Board& next) {
    for (int cell = kCells - 1; cell >= 0; --cell) {
      if (cells[cell] != next[cell])
        set(cell, next[cell], next[cell] == Cell::empty ? kClears : kMoves);
    }
  }
  void close(int cell) {
    for (; cell >= kColumns; cell -= kColumns) set(cell, cells[cell - kColumns], kMoves);
    set(cell, Cell::empty, kClears);
  }

  Board cells;
  WatchLog log;
};

using StepOf = std::function<void(Script&)>;

struct Seen : Counterexample {
  std::vector<WrongPart> parts;
};

Seen watched(const StepOf& step, const Board& start, int extra_count = 0) {
  const auto run = [&](const Board& input, const std::vector<Address>&, std::uint64_t) {
    Script script;
    for (int cell = 0; cell < kCells; ++cell) script.set(cell, input[cell], kReads);
    script.log.outcome.answer = extra_count;
    for (script.visit(kLoops); !script.due().empty() && script.log.outcome.answer < 5;
         script.visit(kLoops)) {
      step(script);
      script.visit(kCounts);
      ++script.log.outcome.answer;
    }
    script.log.board = input;
    return script.log;
  };
  const auto lines_of = [](const std::vector<Site>& sites) {
    Lines lines;
    for (const Site site : sites)
      lines.push_back({site == kMoves ? "fall.c" : "a.c", static_cast<int>(site)});
    return lines;
  };
  Counterexample found{start, bfs::chains(start), bfs::trace(start), run(start, {}, 0).outcome};
  const std::vector<std::string> code{"", "", "", "", "", "++steps;"};
  Follower follower({run, {lines_of, {{"a.c", code}, {"fall.c", code}}}});
  follower.explain(found);
  return {found, follower.wrong_parts()};
}

Kind kind_of(const Counterexample& found) {
  return found.observation.value_or(Observation{Kind::crashes}).kind;
}

// It pops rightly and falls as a known fault does.
StepOf falling_as(std::string_view fault) {
  return [=](Script& script) {
    for (const Group& group : script.due()) script.erase(group);
    Board fallen = script.cells;
    (fault.empty() ? bfs_solver() : faulty_solver(fault)).fall(fallen);
    script.become(fallen);
  };
}

TEST(Watching, TheFindingBoardsAreFullAndNothingPopsOnThem) {
  for (const int colours : {3, 4, 5}) {
    const std::vector<Board> boards = finding_boards(ColourSet::first(colours));
    EXPECT_EQ(boards.size(), 7U);
    for (const Board& start : boards)
      EXPECT_EQ(std::tuple(count_puyos(start), bfs::chains(start), count_colours(start)),
                std::tuple(kCells, 0, colours));
  }
}

TEST(Watching, RightBoardsWithAWrongCountNameTheCounter) {
  const Seen found = watched(falling_as(""), sample_board(), 1);
  EXPECT_TRUE(found.watched && !found.wrong_step);
  EXPECT_EQ(kind_of(found), Kind::miscounts);
  EXPECT_EQ(found.parts.at(0).lines, (Lines{{"a.c", kCounts}}));
  EXPECT_EQ(found.moments.back().board, Board{});
}

TEST(Watching, AWrongFallIsNamedByWhatItDoes) {
  const Board start = board("G.....", "R.....", "RRR...", "YB....", "RRRR..");
  const Seen gap = watched(falling_as("closes-one-gap"), start);
  EXPECT_EQ(kind_of(gap), Kind::leaves_a_gap);
  const WrongStep wrong_step = gap.wrong_step.value_or(WrongStep{});
  EXPECT_EQ(wrong_step.phase, WrongStep::Phase::falling);
  EXPECT_EQ(wrong_step.expected, board("G.....", "YB...."));
  EXPECT_EQ(wrong_step.actual, board("G.....", "......", "......", "YB...."));
  EXPECT_EQ(kind_of(watched(falling_as("reverses-columns"), start)), Kind::reorders_puyos);
  EXPECT_EQ(kind_of(watched(falling_as("leaves-copies"), start)), Kind::copies_a_puyo);
}

TEST(Watching, AWrongPopIsNamedByWhatItDoes) {
  const auto erasing = [](const std::function<std::vector<Group>(const Script&)>& chosen) {
    return [=](Script& script) {
      for (const Group& group : chosen(script)) script.erase(group);
      script.become(settled(script.cells));
    };
  };
  const Board start = board("GGG...", "BBBBY.", "RRRRRY");
  const Seen greedy = watched(erasing([](const Script& script) { return script.due(3); }), start);
  EXPECT_EQ(kind_of(greedy), Kind::erases_too_much);
  const Lines& lines = greedy.parts.at(0).lines;
  EXPECT_EQ(std::set(lines.begin(), lines.end()), (std::set<SourcePlace>{{"a.c", kErases}}));
  EXPECT_EQ(greedy.parts[0].name, "pop");
  EXPECT_EQ(kind_of(watched(
                erasing([](const Script& script) { return std::vector<Group>{script.due()[0]}; }),
                start)),
            Kind::leaves_a_group);
  const auto four_each = [](const Script& script) {
    std::vector<Group> groups = script.due();
    for (Group& group : groups) group.resize(kGroupToPop);
    return groups;
  };
  EXPECT_EQ(kind_of(watched(erasing(four_each), start)), Kind::erases_part_of_a_group);
}

TEST(Watching, ShiftingAfterEachCellIsWrongOnlyFromTheBottomUp) {
  const auto shifting = [](bool is_upwards) {
    return [=](Script& script) {
      for (Group group : script.due()) {
        if (is_upwards) std::reverse(group.begin(), group.end());
        for (const int cell : group) script.close(cell);
      }
    };
  };
  const Board start = board("G.....", "RR....", "RR....");
  const Seen right = watched(shifting(false), start);
  EXPECT_TRUE(right.watched && !right.wrong_step);
  const Seen found = watched(shifting(true), start);
  EXPECT_EQ(kind_of(found), Kind::falls_too_early);
  EXPECT_EQ(found.parts.at(0).name, "fall");
  EXPECT_EQ(found.file, "fall.c");
  std::set<int> lines;
  for (const Moment& moment : found.moments) lines.insert(moment.line);
  lines.erase(0);
  EXPECT_EQ(lines, std::set<int>{kMoves}) << "the other lines are in another file";
}

TEST(Watching, AStepIsNotBlamedForWritesThatDidNotFitTheLog) {
  const auto busy = [](Script& script) {
    for (std::size_t turn = 0; script.cells == sample_board() && turn < WatchLog::kMostWrites;
         turn += 2) {
      script.set(0, Cell::red, kErases);
      script.set(0, Cell::empty, kErases);
    }
    falling_as("")(script);
  };
  const Seen found = watched(busy, sample_board(), 1);
  EXPECT_FALSE(found.wrong_step);
  EXPECT_EQ(found.unwatched, Unwatched::no_steps);
}

TEST(Watching, ALogIsNotTakenOnTrust) {
  const WatchLog log = parse_watch_log("V 1 2 5 6\nP 3\n\nW x\nP 7 8\nV 2 2 1 0\nV 3 1 1\nV");
  ASSERT_EQ(log.visits.size(), 1U);
  EXPECT_EQ(log.visits[0].site, 3U);
  EXPECT_EQ(log.writes.at(0).values.size(), 1U);
}

}  // namespace
}  // namespace puyo
