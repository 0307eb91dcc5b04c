// Runs a function on every board at once. Where a branch depends on the board, both ways are taken,
// and the two paths are merged where they meet.
#pragma once

#include "variants/proving/prover/control_flow.h"
#include "variants/proving/prover/doubt.h"
#include "variants/proving/prover/operations.h"
#include "variants/proving/prover/path.h"
#include "variants/proving/prover/sweeper.h"

namespace puyo::prover {

// Steps whose next board was not recognised. A SAT solver sees through no more.
inline constexpr int kMostUnknownSteps = 3;

// Something that must never happen, if the result is to count.
struct Obstacle {
  DoubtKind kind;
  std::string place;  // FILE:LINE
  std::string what;   // what "it" does that is undefined, or what is unmodelled
  int board;          // of the game, by then
  auto operator<=>(const Obstacle&) const = default;
};

struct Occurrence {
  Bit when;
  Bit in_its_step;                  // without what led to that step; true whenever `when` is
  std::vector<Bit> each_time = {};  // `when` is any of these
};

struct Returned {
  Path path;
  Word value;
};

class Executor {
 public:
  Executor(Circuit& circuit, Module& module, Sweeper& sweeper, const Decider& decider)
      : circuit_(circuit),
        module_(module),
        sweeper_(sweeper),
        decider_(decider),
        next_object_(module.global_count()) {}

  // Nothing if no path returns. With `plays_a_game`, it looks for the next board after each round
  // of an outermost loop.
  std::optional<Returned> run(Value function, const std::vector<Word>& arguments, Memory memory,
                              bool plays_a_game = false);
  const std::map<Obstacle, Occurrence>& obstacles() const { return obstacles_; }  // of that run

  Word allocate(Memory& memory, Object object);

 private:
  struct Loop {
    std::vector<Bit> conditions;  // at the start of its last round
    int failed_guesses = 0;       // the sweeper's, after the first open round
    int open_rounds = 0;          // those that not every board went through
  };
  struct Frame {
    const ControlFlow& flow;
    bool is_in_loop;                              // of a caller
    std::unordered_map<Value, Word> values = {};  // arguments, variables, and what one block uses
    std::map<Turn, Path> waiting = {};
    std::map<Block, Loop> loops = {};
    std::optional<Returned> returned = {};
    Value now = nullptr;
  };
  struct PathEnds : std::exception {};

  // executor.cpp
  std::optional<Returned> call(Value function, const std::vector<Word>& arguments, Path path);
  void take_turn(Turn turn, Path path);
  bool goes_round_again(Block block, Path& path);
  [[noreturn]] void give_up(const Path& path, const std::string& what,
                            DoubtKind kind = DoubtKind::unmodelled);
  void run_block(Block block, Path& path);
  void leave_block(Value instruction, Path& path);
  void branch(Value instruction, Path& path);
  void jump(Block from, Block to, Path path);
  void guarded(Path& path, const std::function<void()>& work);
  Word value_of(Value value, const Path& path);
  std::vector<Word> operands_of(Value instruction, unsigned count, const Path& path);
  void define(Value instruction, Word word, Path& path);
  void record(const Obstacle& obstacle, Bit when, const Path& path);
  void report_undefined(Bit when, const char* what, const Path& path);
  Obstacle here(DoubtKind kind, const std::string& what) const;

  // effects.cpp
  Operation operation_of(Value instruction, std::vector<Word> operands, const Path& path);
  Word execute(Value instruction, Path& path);
  Word execute_call(Value instruction, Path& path);
  bool changes_memory(std::string_view intrinsic, Value instruction, Path& path);
  std::vector<Target> access(const Word& address, std::size_t size, unsigned alignment, Path& path);
  Bytes read(const Word& address, std::size_t size, unsigned alignment, Path& path);
  void write(const Word& address, const Bytes& bytes, unsigned alignment, Path& path);
  Word load(Value instruction, Path& path);

  Circuit& circuit_;
  Module& module_;
  Sweeper& sweeper_;
  const Decider& decider_;
  std::uint32_t next_object_;
  std::map<Value, ControlFlow> flows_;
  std::vector<Frame*> frames_;
  std::map<Obstacle, Occurrence> obstacles_;
  std::optional<Obstacle> given_up_;  // then only paths outside loops go on
  bool plays_a_game_ = false;
  std::uint32_t most_gates_ = 0;
};

}  // namespace puyo::prover
