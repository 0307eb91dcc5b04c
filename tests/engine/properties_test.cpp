#include "support/properties.h"
#include "base/os/descriptor.h"
#include "engine/solvers/bfs.h"
#include "search/generate/edits.h"
#include "support/boards.h"
#include "support/stored_boards.h"

namespace puyo {
namespace {

// A board of any profile. It shrinks by losing puyos.
rc::Gen<Board> any_board() {
  const auto fresh =
      rc::gen::map(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()),
                   [](std::uint64_t seed) {
                     Random random(seed);
                     const Profile profile = random.pick(all_profiles());
                     return generate(profile, {}, seed, random.next());
                   });
  return rc::gen::shrink(rc::gen::noShrink(fresh), [](const Board& board) {
    std::vector<Board> smaller;
    for (int cell = 0; cell < kCells; ++cell) {
      if (board[cell] == Cell::empty) continue;
      smaller.push_back(board);
      smaller.back()[cell] = Cell::empty;
    }
    return rc::seq::fromContainer(smaller);
  });
}

struct Property {
  std::string name;
  bool (*holds)(const Solver&, const Board&);
};

int chains(const Solver& solver, const Board& board) { return play_board(solver, board).chains; }

Board fallen(const Solver& solver, Board board) {
  solver.fall(board);
  return board;
}

std::string puyos_by_column(const Board& board) {
  std::string puyos;
  for (int column = 0; column < kColumns; ++column, puyos += '|') {
    for (int row = 0; row < kRows; ++row) {
      if (board.at(row, column) != Cell::empty) puyos += static_cast<char>(board.at(row, column));
    }
  }
  return puyos;
}

// Most boards are settled; this one has the holes of its first step.
Board with_holes(Board board) {
  bfs::pop(board);
  return board;
}

std::vector<Property> properties() {
  return {
      {"agrees at every step",
       [](const Solver& s, const Board& b) { return s.trace(b) == bfs::trace(b); }},
      {"gravity keeps each column's puyos in order",
       [](const Solver& s, const Board& b) {
         return puyos_by_column(fallen(s, with_holes(b))) == puyos_by_column(with_holes(b));
       }},
      {"gravity settles",
       [](const Solver& s, const Board& b) { return is_settled(fallen(s, with_holes(b))); }},
      {"gravity is idempotent",
       [](const Solver& s, const Board& b) {
         return fallen(s, fallen(s, with_holes(b))) == fallen(s, with_holes(b));
       }},
      {"mirroring keeps the answer",
       [](const Solver& s, const Board& b) { return chains(s, mirrored(b)) == chains(s, b); }},
      {"recolouring keeps the answer",
       [](const Solver& s, const Board& b) {
         Palette palette = kColours;
         Random(static_cast<std::uint64_t>(count_puyos(b))).shuffle(palette);
         return chains(s, recoloured(b, palette)) == chains(s, b);
       }},
      {"the answer is one more than the successor's",
       [](const Solver& s, const Board& b) {
         const Trace trace = s.trace(b);
         return chains(s, b) == (trace.steps.empty() ? 0 : 1 + chains(s, trace.steps[0].fallen));
       }},
  };
}

// What went wrong, or nothing.
std::string search(const std::function<bool(const Board&)>& is_true_of) {
  std::string smallest;
  const auto property = [&] {
    const Board board = *any_board();
    const bool held = is_true_of(board);
    if (!held) smallest = board_text(board);
    return held;
  };
  return holds(property) ? "" : "fails on\n" + smallest;
}

std::vector<std::string> broken_properties(const Solver& solver) {
  std::vector<std::string> broken;
  for (const Property& property : properties()) {
    const std::string failure = search([&](const Board& b) { return property.holds(solver, b); });
    if (!failure.empty()) broken.push_back(property.name + ": " + failure);
  }
  return broken;
}

class Properties : public testing::TestWithParam<Solver> {};
INSTANTIATE_TEST_SUITE_P(EverySolver, Properties, testing::ValuesIn(every_solver()), ByName());

TEST_P(Properties, Hold) { EXPECT_EQ(broken_properties(GetParam()), std::vector<std::string>{}); }

TEST(PlantedBugs, EachPropertyCatchesOne) {
  const std::vector<std::string> faults{
      "never-moves-up",   "top-row-not-cleared", "closes-one-gap",       "falls-one-row",
      "never-moves-left", "misses-purple",       "popped-marks-survive",
  };
  ASSERT_EQ(faults.size(), properties().size());
  for (std::size_t index = 0; index < faults.size(); ++index) {
    const Property property = properties()[index];
    const Solver solver = faulty_solver(faults[index]);
    EXPECT_NE(search([&](const Board& b) { return property.holds(solver, b); }), "")
        << property.name;
  }
}

TEST(TextProperty, WriteThenReadGivesTheBoardBack) {
  const auto comes_back = [](const Board& board) {
    return read_all(Input("text", memory_file(board_text(board)))) ==
           std::vector<StoredBoard>{{board, 1, {}}};
  };
  EXPECT_EQ(search(comes_back), "");
}

}  // namespace
}  // namespace puyo
