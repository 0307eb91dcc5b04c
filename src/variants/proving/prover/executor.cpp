#include "variants/proving/prover/executor.h"

#include <algorithm>
#include <utility>

namespace puyo::prover {
namespace {

constexpr std::uint32_t kMostGatesInStep = 1'500'000;  // each may cost 200 bytes in simulation
constexpr int kDeepestRecursion = kMaxChains + 2;  // a call for each board of a game, and a spare
constexpr int kMostFailedGuesses = 20;       // in one loop; a search from cell to cell has hundreds
constexpr int kMostOpenRounds = kCells + 1;  // one for each cell, and one that finds the end

}  // namespace

std::optional<Returned> Executor::run(Value function, const std::vector<Word>& arguments,
                                      Memory memory, bool plays_a_game) {
  obstacles_.clear();
  given_up_.reset();
  sweeper_.start_game();
  plays_a_game_ = plays_a_game;
  most_gates_ = circuit_.size() + kMostGatesInStep;
  return call(function, arguments, {std::move(memory)});
}

Word Executor::allocate(Memory& memory, Object object) {
  memory.put(next_object_, std::move(object));
  return address_of(next_object_++);
}

std::optional<Returned> Executor::call(Value function, const std::vector<Word>& arguments,
                                       Path path) {
  const Frame* caller = frames_.empty() ? nullptr : frames_.back();
  Frame frame{flows_.try_emplace(function, function).first->second,
              caller != nullptr &&
                  (caller->is_in_loop ||
                   caller->flow.count_loops_around(LLVMGetInstructionParent(caller->now)) > 0)};
  for (unsigned index = 0;
       index < std::min<std::size_t>(LLVMCountParams(function), arguments.size()); ++index)
    frame.values[LLVMGetParam(function, index)] = arguments[index];
  const std::uint32_t first_object = next_object_;
  auto values_of_caller = std::exchange(path.values, {});

  frames_.push_back(&frame);
  frame.waiting.emplace(Turn{}, std::move(path));
  while (!frame.waiting.empty()) {
    auto next = frame.waiting.extract(frame.waiting.begin());
    take_turn(next.key(), std::move(next.mapped()));
  }
  frames_.pop_back();

  if (frame.returned) {
    frame.returned->path.memory.remove_from(first_object);
    frame.returned->path.values = std::move(values_of_caller);
  }
  return std::move(frame.returned);
}

void Executor::take_turn(Turn turn, Path path) {
  Frame& frame = *frames_.back();
  const Block block = frame.flow.block(turn);
  frame.now = LLVMGetBasicBlockTerminator(block);
  if (turn.repeated == 0) frame.loops[block] = {path.conditions};
  guarded(path, [&] {
    const auto is_same = [&](const Frame* other) { return &other->flow == &frame.flow; };
    const auto depth = std::ranges::count_if(frames_, is_same);
    if (given_up_ && (depth > 1 || frame.is_in_loop || frame.flow.count_loops_around(block) > 0))
      return record(*given_up_, kTrue, path);
    if (depth > kDeepestRecursion) give_up(path, "recursion that may go more than 20 calls deep");
    if (!given_up_ && decider_.is_out_of_time()) give_up(path, "", DoubtKind::out_of_time);
    if (!given_up_ && circuit_.size() > most_gates_)
      give_up(path, "a step that needs more than 1.5 million gates");
    if (turn.repeated == 0 || goes_round_again(block, path)) run_block(block, path);
  });
}

void Executor::give_up(const Path& path, const std::string& what, DoubtKind kind) {
  given_up_ = given_up_.value_or(here(kind, what));
  record(*given_up_, kTrue, path);
  throw PathEnds();
}

// The path ends if the work cannot be done.
void Executor::guarded(Path& path, const std::function<void()>& work) {
  try {
    work();
  } catch (const Unmodelled& error) {
    record(here(DoubtKind::unmodelled, error.what()), kTrue, path);
  } catch (const PathEnds&) {  // NOLINT(bugprone-empty-catch): the reason is on record
  }
}

bool Executor::goes_round_again(Block block, Path& path) {
  Frame& frame = *frames_.back();
  Loop& loop = frame.loops[block];
  const bool may_be_a_step =
      plays_a_game_ && !frame.is_in_loop && frame.flow.count_loops_around(block) == 1;
  const bool is_open = std::exchange(loop.conditions, path.conditions) != path.conditions;
  const Possible goes_on = is_open ? sweeper_.can_hold(path.conditions) : Possible::yes;
  if (goes_on == Possible::no) return false;

  if (may_be_a_step) {
    std::vector<Bit> bits = path.memory.open_bits();
    bits.insert(bits.end(), path.conditions.begin(), path.conditions.end());
    if (sweeper_.reach_next_board(bits)) {
      path.memory.set_open_bits(bits);
      path.old_conditions = path.conditions.size();
      loop.open_rounds = 0;
      most_gates_ = circuit_.size() + kMostGatesInStep;
      return true;
    }
  }
  if (!is_open) return true;
  // The first round has also swept all that came before the loop.
  if (++loop.open_rounds == 1) loop.failed_guesses = sweeper_.failed_guesses();
  if (may_be_a_step && loop.open_rounds > kMostUnknownSteps)
    give_up(path, "a loop in whose variables it does not recognise the next board");
  const bool is_hopeless = sweeper_.failed_guesses() > loop.failed_guesses + kMostFailedGuesses;
  if (goes_on == Possible::unknown || loop.open_rounds > kMostOpenRounds ||
      (is_hopeless && !may_be_a_step))
    give_up(path, "a loop whose number of rounds depends too much on the board");
  return true;
}

void Executor::run_block(Block block, Path& path) {
  Frame& frame = *frames_.back();
  const Value last = LLVMGetBasicBlockTerminator(block);
  for (Value one = LLVMGetFirstInstruction(block);; one = LLVMGetNextInstruction(one)) {
    frame.now = one;
    if (one == last) break;
    if (LLVMIsAPHINode(one) == nullptr) define(one, execute(one, path), path);
  }
  leave_block(last, path);
}

void Executor::leave_block(Value instruction, Path& path) {
  const Block block = LLVMGetInstructionParent(instruction);
  switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMBr:
    case LLVMSwitch: return branch(instruction, path);
    case LLVMInvoke:
      define(instruction, execute_call(instruction, path), path);
      return jump(block, LLVMGetNormalDest(instruction), std::move(path));
    case LLVMUnreachable: return report_undefined(kTrue, fault_in(block), path);
    case LLVMRet: break;
    default: throw Unmodelled("this kind of jump");
  }
  Word value = joined(operands_of(instruction, LLVMGetNumOperands(instruction), path));
  std::optional<Returned>& returned = frames_.back()->returned;
  if (returned) {
    value = choose(circuit_, circuit_.all(path.conditions), value, returned->value);
    path.merge(circuit_, returned->path);
  }
  returned = {std::move(path), std::move(value)};
}

void Executor::branch(Value instruction, Path& path) {
  const Block block = LLVMGetInstructionParent(instruction);
  const bool is_switch = LLVMGetInstructionOpcode(instruction) == LLVMSwitch;
  std::vector<Bit> whens{kTrue};  // for each successor
  if (is_switch) {
    const Word value = value_of(LLVMGetOperand(instruction, 0), path);
    for (unsigned index = 1; index < LLVMGetNumSuccessors(instruction); ++index) {
      const Word label = module_.constant(LLVMGetOperand(instruction, 2 * index));
      whens.push_back(is_equal(circuit_, value, label));
      whens[0] = circuit_.both(whens[0], ~whens.back());
    }
  } else if (LLVMIsConditional(instruction) != 0) {
    const Bit condition = value_of(LLVMGetCondition(instruction), path)[0];
    whens = {condition, ~condition};
  }

  // A check is no fork: on a board that fails it, all that follows is beside the point.
  std::vector<std::pair<Bit, Block>> branches;
  for (unsigned index = 0; index < whens.size(); ++index) {
    const Block next = LLVMGetSuccessor(instruction, index);
    if (const char* fault = fault_in(next)) {
      report_undefined(whens[index], fault, path);
    } else if (whens[index] != kFalse) {
      branches.emplace_back(whens[index], next);
    }
  }
  if (branches.size() == 1) return jump(block, branches[0].second, std::move(path));
  for (const auto& [when, next] : branches) {
    Path taken = path;
    taken.conditions.push_back(when);
    jump(block, next, std::move(taken));
  }
}

// It throws nothing, since the caller has given its path away.
void Executor::jump(Block from, Block to, Path path) {
  Frame& frame = *frames_.back();
  guarded(path, [&] {
    std::vector<std::pair<Value, Word>> chosen;
    for (Value phi = LLVMGetFirstInstruction(to); LLVMIsAPHINode(phi) != nullptr;
         phi = LLVMGetNextInstruction(phi)) {
      unsigned index = 0;
      while (LLVMGetIncomingBlock(phi, index) != from) ++index;
      chosen.emplace_back(phi, value_of(LLVMGetIncomingValue(phi, index), path));
    }
    for (auto& [phi, word] : chosen) define(phi, std::move(word), path);

    const Turn turn = frame.flow.turn(from, to);
    if (turn.repeated == 0 && ends_a_scope(to)) return run_block(to, path);
    if (const auto there = frame.waiting.find(turn); there != frame.waiting.end()) {
      there->second.merge(circuit_, path);
    } else {
      frame.waiting.emplace(turn, std::move(path));
    }
  });
}

Word Executor::value_of(Value value, const Path& path) {
  if (LLVMIsConstant(value) != 0) return module_.constant(value);
  if (const auto own = path.values.find(value); own != path.values.end()) return *own->second;
  const auto& values = frames_.back()->values;
  if (!values.contains(value)) throw Unmodelled("an argument or a value that is missing");
  return values.at(value);
}

std::vector<Word> Executor::operands_of(Value instruction, unsigned count, const Path& path) {
  std::vector<Word> operands(count);
  for (unsigned index = 0; index < count; ++index)
    operands[index] = value_of(LLVMGetOperand(instruction, index), path);
  return operands;
}

void Executor::define(Value instruction, Word word, Path& path) {
  Frame& frame = *frames_.back();
  if (frame.flow.is_used_elsewhere(instruction) && LLVMIsAAllocaInst(instruction) == nullptr) {
    path.values[instruction] = std::make_shared<const Word>(std::move(word));
  } else {
    frame.values[instruction] = std::move(word);
  }
}

void Executor::record(const Obstacle& obstacle, Bit when, const Path& path) {
  const std::span<const Bit> conditions = path.conditions;
  const Bit lately = circuit_.both(circuit_.all(conditions.subspan(path.old_conditions)), when);
  if (lately == kFalse) return;
  const Bit earlier = circuit_.all(conditions.first(path.old_conditions));
  Occurrence& known = obstacles_[obstacle];
  known.each_time.push_back(circuit_.both(earlier, lately));
  known.when = circuit_.either(known.when, known.each_time.back());
  known.in_its_step = circuit_.either(known.in_its_step, lately);
}

void Executor::report_undefined(Bit when, const char* what, const Path& path) {
  if (when == kFalse) return;
  record(here(DoubtKind::undefined, what), when, path);
  if (when == kTrue) throw PathEnds();
}

// At the innermost line that is the user's. Only the system's headers have absolute paths.
Obstacle Executor::here(DoubtKind kind, const std::string& what) const {
  std::string place;
  for (const Frame* frame : frames_) {
    unsigned length = 0;
    const char* file = LLVMGetDebugLocFilename(frame->now, &length);
    const unsigned line = LLVMGetDebugLocLine(frame->now);
    if (length > 0 && file[0] != '/' && line > 0)
      place = std::string(file, length) + ':' + std::to_string(line);
  }
  return {kind, place, what, sweeper_.board()};
}

}  // namespace puyo::prover
