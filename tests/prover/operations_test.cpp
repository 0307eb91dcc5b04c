// The circuit of each function of operations.c, against the processor, on 1,024 inputs.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include "variants/proving/prover/executor.h"

namespace puyo::prover {
namespace {

constexpr std::size_t kInputBytes = 96;
constexpr std::size_t kOutputBytes = 64;

class SlowProverModel : public testing::Test {
 protected:
  // Uniform bits would never be equal, zero or a small count, so each eight bytes are of one sort.
  SlowProverModel() {
    const Word shared_sort = unknown(2);
    for (std::size_t chunk = 0; chunk < kInputBytes / 8; ++chunk) {
      const Word random = unknown(64);
      Word small = resized(unknown(5), 64);
      const Word plain = choose(circuit_, shared_sort[0], Word(64), Word(64, kTrue));
      const std::vector<Word> sorts{
          random,          random,
          random,          random,
          small,           Word(64),
          Word(64, kTrue), bitwise(circuit_, &Circuit::both, random, unknown(64))};
      const Word word = choose(circuit_, circuit_.both(shared_sort[1], random[0]), plain,
                               entry_at(circuit_, sorts, unknown(3)));
      input_.insert(input_.end(), word.begin(), word.end());
    }
    inputs_ = values_of(input_);
  }

  void SetUp() override {
    if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "this processor has no AVX2";
  }

  Word unknown(std::size_t width) {
    Word word(width);
    for (Bit& bit : word) bit = circuit_.new_unknown();
    return word;
  }

  // For each of the simulation's boards.
  std::vector<std::string> values_of(const Word& word) {
    std::vector<std::string> values(Sample().size(), std::string((word.size() + 7) / 8, '\0'));
    for (std::size_t bit = 0; bit < word.size(); ++bit) {
      const Sample sample = simulation_.sample(word[bit]);
      for (std::size_t turn = 0; turn < values.size(); ++turn)
        values[turn][bit / 8] |= static_cast<char>(sample[turn] ? 1 << bit % 8 : 0);
    }
    return values;
  }

  std::vector<std::string> names_from(std::string_view start) const {
    std::vector<std::string> names;
    for (Value one = LLVMGetFirstFunction(LLVMGetGlobalParent(module_.function("operation_add")));
         one != nullptr; one = LLVMGetNextFunction(one)) {
      const bool can_run =
          name_of(one).find("avx512") == std::string::npos || __builtin_cpu_supports("avx512bw");
      if (name_of(one).starts_with(start) && can_run) names.emplace_back(name_of(one));
    }
    return names;
  }

  struct Model {
    Word output;
    Bit is_undefined = kFalse;
  };

  Model model_of(const std::string& name) {
    Memory memory = module_.globals();
    const Word in = executor_.allocate(memory, {bytes_of(input_), 64});
    const Word out = executor_.allocate(memory, {bytes_of(Word(8 * kOutputBytes)), 64});
    const std::optional<Returned> returned =
        executor_.run(module_.function(name), {in, out}, memory);
    Model model;
    for (const auto& [obstacle, occurrence] : executor_.obstacles()) {
      EXPECT_EQ(obstacle.kind, DoubtKind::undefined) << name << ": " << obstacle.what;
      model.is_undefined = circuit_.either(model.is_undefined, occurrence.when);
    }
    const Memory& after = returned ? returned->path.memory : memory;
    for (const Byte& byte :
         after.read(circuit_, after.targets(circuit_, out, kOutputBytes), kOutputBytes))
      model.output.insert(model.output.end(), byte.bits.begin(), byte.bits.end() - 1);
    return model;
  }

  int count_differences(const std::string& modelled, const std::string& real) {
    const Model model = model_of(modelled);
    EXPECT_TRUE(simulation_.sample(model.is_undefined).none()) << modelled;
    const auto run = reinterpret_cast<void (*)(const char*, char*)>(dlsym(library_, real.c_str()));
    const std::vector<std::string> outputs = values_of(model.output);
    int differences = 0;
    for (std::size_t turn = 0; turn < inputs_.size(); ++turn) {
      std::string output(kOutputBytes, '\0');
      run(inputs_[turn].data(), output.data());
      differences += output == outputs[turn] ? 0 : 1;
    }
    return differences;
  }

  Circuit circuit_;
  Module module_{circuit_, {OPERATIONS ".bc"}};
  Boards boards_{circuit_, {0}};
  Decider decider_{circuit_, {0}, 1};
  Sweeper sweeper_{circuit_, boards_, decider_};
  Executor executor_{circuit_, module_, sweeper_, decider_};
  Simulation simulation_{circuit_, boards_};
  void* library_ = dlopen(OPERATIONS ".so", RTLD_NOW);
  Word input_;
  std::vector<std::string> inputs_;
};

TEST_F(SlowProverModel, EachOperationAgreesWithTheProcessor) {
  const std::vector<std::string> names = names_from("operation_");
  EXPECT_GT(names.size(), 130U);
  for (const std::string& name : names) EXPECT_EQ(count_differences(name, name), 0) << name;
  EXPECT_GT(count_differences("operation_packs_epi16", "operation_packus_epi16"), 0);
}

TEST_F(SlowProverModel, UndefinedBehaviourIsReportedExactlyWhenItHappens) {
  const std::vector<std::string> names = names_from("undefined_");
  EXPECT_GT(names.size(), 10U);
  for (const std::string& name : names) {
    const auto is_undefined =
        reinterpret_cast<int (*)(const char*)>(dlsym(library_, ("when_" + name).c_str()));
    Sample expected;
    for (std::size_t turn = 0; turn < inputs_.size(); ++turn)
      expected[turn] = is_undefined(inputs_[turn].data()) != 0;
    EXPECT_TRUE(expected.any() && !expected.all()) << name;
    EXPECT_TRUE(simulation_.sample(model_of(name).is_undefined) == expected) << name;
  }
}

}  // namespace
}  // namespace puyo::prover
