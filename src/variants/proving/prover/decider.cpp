#include "variants/proving/prover/decider.h"

#include <future>
#include <unordered_map>

namespace puyo::prover {

std::vector<Answer> Decider::answer(const std::vector<Question>& questions) {
  std::vector<Answer> answers(questions.size());
  std::atomic<std::size_t> next = 0;
  has_enough_ = false;
  const auto work = [&] {
    for (std::size_t index = next++; index < questions.size() && !has_enough_; index = next++) {
      answers[index] = answer_one(questions[index]);
      if (!answers[index].board.empty()) has_enough_ = true;
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min<std::size_t>(jobs_, questions.size()))
    others.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& other : others) other.get();
  return answers;
}

// From the most open game to the real one, until it is impossible or a board is found.
Answer Decider::answer_one(const Question& question) {
  const auto [goal, last_free_board, effort, least, most, easier, shown] = question;
  if (goal == kFalse) return {Possible::no};
  if (easier != kTrue) {
    const Possible possible =
        answer_one({easier, last_free_board, effort, least, Detail::free_pops}).possible;
    if (possible != Possible::yes) return {possible};
  }
  Answer answer;
  for (const Detail detail :
       {Detail::free_rest, Detail::free_pops, Detail::free_boards, Detail::real_game}) {
    if (detail < least || is_out_of_time()) continue;
    const Abstraction abstraction{detail == Detail::real_game ? 0 : last_free_board,
                                  detail <= Detail::free_pops, detail == Detail::free_rest};
    Values values;
    const Possible possible = decide(goal, abstraction, effort, values);
    if (possible == Possible::unknown) break;
    if (possible == Possible::no || (detail == most && most != Detail::real_game))
      return {possible};
    if (abstraction.has_free_pops) continue;
    answer.is_possible_in_parts = true;
    // What goes wrong in a later step often goes wrong too in a game that starts there.
    for (int board = 0; board <= abstraction.last_free_board; ++board) {
      if (const auto start = game_from(shown, values, board)) return {Possible::yes, true, *start};
    }
  }
  return answer;
}

Bit Decider::in_game(Bit goal, Circuit& circuit, Game& game) const {
  constexpr std::uint32_t kFirstFreed = 1 << 30;  // after every unknown
  const std::vector<Bit> cone = circuit_.cone(goal);
  std::unordered_map<std::uint32_t, Bit> copies(cone.size());
  const auto copy_of = [&](Bit bit) { return copies[bit.node()].negated_if(bit.is_negated()); };
  const auto is_of_the_rest = [&](Bit copy) {
    return game.abstraction().has_free_rest && circuit.is_input(copy) &&
           circuit.test(copy).variable >= Circuit::kFirstUnknown;
  };
  for (const Bit node : cone) {
    if (circuit_.is_input(node)) {
      copies[node.node()] = game.meaning(circuit_.test(node));
      continue;
    }
    const Bit left = copy_of(circuit_.left(node));
    const Bit right = copy_of(circuit_.right(node));
    copies[node.node()] = is_of_the_rest(left) && is_of_the_rest(right)
                              ? circuit.input({kFirstFreed + node.node()})
                              : circuit.both(left, right);
  }
  return copy_of(goal);
}

Possible Decider::decide(Bit goal, Abstraction abstraction, int effort, Values& values) {
  Circuit circuit;
  Game game(circuit, colours_, abstraction,
            [&](std::uint32_t bit) { return circuit.input({bit}); });
  std::vector<std::uint32_t> variables;
  const Bit copy = in_game(goal, circuit, game);
  if (is_out_of_time()) return Possible::unknown;
  const Problem problem = problem_of(circuit, copy, variables);
  const Solution solution = solve(problem, effort, abstraction.has_free_pops);
  for (std::size_t input = 0; input < solution.inputs.size(); ++input)
    values[variables[input]] = solution.inputs[input];
  return solution.possible;
}

// That free board's letters, if the goal is true in the real game that starts from it.
std::optional<std::string> Decider::game_from(Bit goal, const Values& values, int board) const {
  Circuit circuit;
  Game game(circuit, colours_, {}, [&](std::uint32_t bit) {
    const auto value =
        values.find(bit < Circuit::kFirstUnknown ? bit + Game::free_bit(board, 0, 0) : bit);
    return kFalse.negated_if(value != values.end() && value->second);
  });
  if (in_game(goal, circuit, game) != kTrue) return std::nullopt;
  std::string letters(kCells, static_cast<char>(Cell::empty));
  for (int index = 0; index < kCells; ++index) {
    for (const int colour : colours_) {
      const Test test{static_cast<std::uint32_t>(cell_of_index(index)),
                      static_cast<std::uint16_t>(staying(colour) | popping(colour))};
      if (game.meaning(test) == kTrue) letters[index] = static_cast<char>(kColours[colour]);
    }
  }
  return letters;
}

// Neither method can tell beforehand whether it will do, so each first gets a short try.
Solution Decider::solve(const Problem& problem, int effort, bool suits_a_diagram) {
  constexpr std::size_t kFirstSteps = 200'000;  // about as long as the first conflicts take
  constexpr int kFirstConflicts = 500;
  constexpr int kLastDiagramEffort = 3;  // 12.8 million steps, and at most 400 MB
  constexpr int kLastEffort = 10;        // beyond which the conflicts would overflow
  const auto scale = [&](int of_effort) { return 1 << 2 * std::min(of_effort, kLastEffort); };
  Progress known;
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = solved_.find(problem); found != solved_.end()) known = found->second;
  }
  Solution solution = known.solution;
  const auto must_stop = [&] { return has_enough_ || is_out_of_time(); };
  for (const int now : {0, effort}) {
    if (solution.possible != Possible::unknown || now <= known.effort) continue;
    if (now == 0 || (suits_a_diagram && known.effort < kLastDiagramEffort))
      solution = solve_by_diagram(problem, kFirstSteps * scale(std::min(now, kLastDiagramEffort)));
    if (solution.possible == Possible::unknown && !must_stop())
      solution = solve_by_sat(problem, kFirstConflicts * scale(now), must_stop);
    if (must_stop()) return solution;
    known = {solution, now};
    const std::lock_guard lock(mutex_);
    solved_[problem] = known;
  }
  return solution;
}

}  // namespace puyo::prover
