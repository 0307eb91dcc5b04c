#include "variants/proving/prover/claims.h"

#include <algorithm>

namespace puyo::prover {
namespace {

constexpr const char* kStep = "puyo_step";
constexpr const char* kChains = "puyo_chains";
constexpr unsigned kCellsAlignment = 16;  // as the driver promises
constexpr std::size_t kIntBits = 32;
// A third of the time left, so that a call that cannot be finished leaves some for those after it.
constexpr int kPartKeptBack = 3;

bool has_type_of_variant(Value function) {
  const Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  return LLVMGetTypeKind(result) == LLVMIntegerTypeKind &&
         LLVMGetIntTypeWidth(result) == kIntBits && LLVMCountParams(function) == 1 &&
         is_pointer(LLVMGetParam(function, 0));
}

Doubt doubt_from(const Obstacle& obstacle) {
  return {obstacle.kind, obstacle.place, obstacle.what};
}

// `Memory::widen` takes each open bit for an unknown of its own.
void make_open_bits_independent(Circuit& circuit, Memory& memory) {
  std::vector<Bit> bits = memory.open_bits();
  for (Bit& bit : bits) bit = circuit.new_unknown();
  memory.set_open_bits(bits);
}

}  // namespace

// A variant may keep global state. So each function is proved for its first call, and then for
// memory that stands for all that any calls can leave.
std::map<std::string, Finding> Claims::prove(Clock::time_point deadline) {
  std::map<std::string, Finding> findings{{kChains, {}}};
  if (module_.function(kStep) != nullptr) findings[kStep] = {};
  Memory before;
  decider_.set_deadline(deadline);
  if (const std::optional<Doubt> doubt = construct(before)) {
    for (auto& [name, finding] : findings) finding = {-1, false, doubt};
    return findings;
  }
  for (bool is_first_call = true;; is_first_call = false) {
    std::vector<Memory> afters;
    for (const char* name : {kStep, kChains}) {
      if (!findings.contains(name) || findings[name].highest_answer < 0) continue;
      const bool may_be_last = name == kChains && !(is_first_call && module_.has_mutable_globals());
      decider_.set_deadline(may_be_last ? deadline
                                        : deadline - (deadline - Clock::now()) / kPartKeptBack);
      findings[name].keep_weaker(prove_call(name, afters.emplace_back(before)));
      if (findings[name].is_refuted()) return {*findings.find(name)};
    }
    Memory later = before;
    bool has_changed = false;
    for (const Memory& after : afters) has_changed |= later.widen(circuit_, after);
    if (!has_changed) return findings;
    // A table that the first call fills is then known, where widening would lose it.
    if (is_first_call) {
      later = afters[0];
      make_open_bits_independent(circuit_, later);
      for (const Memory& after : afters) later.widen(circuit_, after);
    }
    before = later;
  }
}

std::optional<Doubt> Claims::construct(Memory& memory) {
  try {
    memory = module_.globals();
  } catch (const Unmodelled& error) {
    return Doubt{DoubtKind::unmodelled, "", error.what()};
  }
  for (const Value constructor : module_.constructors()) {
    const std::optional<Returned> returned = executor_.run(constructor, {}, memory);
    if (!executor_.obstacles().empty()) return doubt_from(executor_.obstacles().begin()->first);
    if (returned) memory = returned->path.memory;
  }
  make_open_bits_independent(circuit_, memory);
  return std::nullopt;
}

// Leaves the globals in `memory` as the call does.
Finding Claims::prove_call(const std::string& name, Memory& memory) {
  progress_("following " + name);
  const Value function = module_.function(name);
  if (function == nullptr || !has_type_of_variant(function))
    return {-1, false,
            Doubt{DoubtKind::unmodelled, "", "it is no plain function of the right type"}};
  const bool is_step = name == kStep;
  std::vector<Word> letters(kCells + 1, Word(8));
  for (int index = 0; index < kCells; ++index)
    letters[index] = boards_.letter(0, cell_of_index(index));
  Memory with_cells = memory;
  const Word cells =
      executor_.allocate(with_cells, {bytes_of(joined(letters)), kCellsAlignment,
                                      is_step ? Object::Kind::variable : Object::Kind::constant});
  const std::optional<Returned> returned = executor_.run(function, {cells}, with_cells, !is_step);

  // Past the boards that were recognised, the rules' gates soon get too many.
  const bool was_cut_short = std::ranges::any_of(executor_.obstacles(), [](const auto& entry) {
    return entry.first.kind != DoubtKind::undefined;
  });
  const int highest =
      was_cut_short ? std::min(kMaxChains, sweeper_.board() + kMostUnknownSteps) : kMaxChains;
  std::vector<Obligation> all;
  add_obstacles(is_step ? -1 : highest, all);
  if (returned && is_step) add_step(*returned, cells, all);
  if (returned && !is_step) add_answers(*returned, highest, all);
  if (returned) {
    memory = returned->path.memory;
    memory.remove_from(module_.global_count());
  }
  const auto show = [&](const std::string& text) { progress_("proving " + name + ": " + text); };
  return discharge(std::move(all), {circuit_, boards_, sweeper_, decider_}, show);
}

void Claims::add_step(const Returned& returned, const Word& cells, std::vector<Obligation>& all) {
  const auto add = [&](Bit is_wrong, const std::string& what) {
    const Bit returns = circuit_.all(returned.path.conditions);
    all.push_back({circuit_.both(returns, is_wrong), {DoubtKind::wrong, "", what}});
  };
  const Memory& memory = returned.path.memory;
  const Bytes after = memory.read(circuit_, memory.targets(circuit_, cells, kCells), kCells);
  for (int column = 0; column < kColumns; ++column) {
    Bit is_right = kTrue;
    for (int index = column; index < kCells; index += kColumns) {
      const Word letter(after[index].bits.begin(), after[index].bits.end());
      const Word expected = joined({boards_.letter(1, cell_of_index(index)), {kTrue}});
      is_right = circuit_.both(is_right, is_equal(circuit_, letter, expected));
      if (after[index].is_address) is_right = kFalse;
    }
    add(~is_right, "column " + std::to_string(column + 1) + " of its board");
  }
  const Word count = resized(count_ones(circuit_, boards_.popping_cells(0)), kIntBits);
  add(~is_equal(circuit_, returned.value, count), "its count");
}

// One for each answer, so that the low ones stand if the high ones cannot be proved.
void Claims::add_answers(const Returned& returned, int highest, std::vector<Obligation>& all) {
  const Bit returns = circuit_.all(returned.path.conditions);
  std::vector<Bit> are_wrong;
  for (int answer = 0; answer <= highest; ++answer) {
    const Bit says_it = is_number(circuit_, returned.value, answer);
    are_wrong.push_back(
        circuit_.both(returns, circuit_.differ(boards_.has_answer(answer), says_it)));
  }
  const Bit is_any_wrong =
      circuit_.both(circuit_.any(are_wrong), boards_.can_be_one_game(sweeper_.board()));
  for (int answer = 0; answer <= highest; ++answer) {
    all.push_back({are_wrong[answer],
                   {DoubtKind::wrong, "", "its answer"},
                   answer,
                   sweeper_.board() == kLastBoard ? is_any_wrong : kTrue});
  }
  for (const Bit lead : sweeper_.leads())
    all.push_back(
        {.goal = lead, .doubt = {DoubtKind::wrong, "", "its answer"}, .shown = is_any_wrong});
}

// What was not modelled harms only the answers of the boards that get there, if those are given.
void Claims::add_obstacles(int highest_answer, std::vector<Obligation>& all) {
  for (const auto& [obstacle, occurrence] : executor_.obstacles()) {
    const bool is_undefined = obstacle.kind == DoubtKind::undefined;
    if (is_undefined || highest_answer < 0) {
      all.push_back({occurrence.when, doubt_from(obstacle), 0, occurrence.in_its_step});
      if (is_undefined && obstacle.board == 0) all.back().parts = occurrence.each_time;
      continue;
    }
    for (int answer = 0; answer <= highest_answer; ++answer) {
      const Bit goal = circuit_.both(occurrence.when, boards_.has_answer(answer));
      all.push_back({goal, doubt_from(obstacle), answer});
    }
    if (highest_answer < kMaxChains)
      all.push_back({kTrue, doubt_from(obstacle), highest_answer + 1});
  }
}

}  // namespace puyo::prover
