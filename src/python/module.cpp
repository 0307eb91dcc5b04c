// What puyocheck/__init__.py calls. Arrays cross as plain buffers, so that one build works with
// every version of NumPy. Python runs other threads while the engine works.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <stdexcept>

#include "base/text/errors.h"
#include "puyocheck/puyocheck.h"
#include "search/series/series.h"

namespace py = pybind11;

namespace {

using puyocheck::Board;

// NumPy views this in place.
struct Answers {
  std::vector<int> values;
};

std::span<char> bytes_of(const py::buffer_info& buffer) {
  if (buffer.ndim != 1 || buffer.itemsize != 1 || (buffer.size > 1 && buffer.strides[0] != 1))
    throw py::type_error("expected contiguous bytes");
  return {static_cast<char*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

int answer(const std::string& text) { return puyocheck::answer(Board::from_text(text)); }

std::string to_text(const std::string& text) { return Board::from_text(text).to_text(); }

std::vector<std::pair<std::string, std::string>> steps(const std::string& text) {
  std::vector<std::pair<std::string, std::string>> texts;
  for (const puyocheck::Step& step : puyocheck::steps(Board::from_text(text)))
    texts.emplace_back(step.popped.to_text(), step.fallen.to_text());
  return texts;
}

py::memoryview view_of(std::vector<int> answers) { return py::cast(Answers{std::move(answers)}); }

std::vector<Board> read_boards(const std::vector<std::string>& texts) {
  std::vector<Board> boards;
  boards.reserve(texts.size());
  try {
    for (const std::string& text : texts) boards.push_back(Board::from_text(text));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument("board " + std::to_string(boards.size()) + ": " + error.what());
  }
  return boards;
}

template <class Work>
auto without_lock(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

py::memoryview answers_of_texts(const std::vector<std::string>& texts) {
  return view_of(without_lock([&] { return puyocheck::answers(read_boards(texts)); }));
}

py::memoryview answers_of_cells(const py::buffer& cells) {
  const py::buffer_info buffer = cells.request();
  const std::span<char> letters = bytes_of(buffer);
  return view_of(
      without_lock([&] { return puyocheck::answers_of_cells({letters.data(), letters.size()}); }));
}

std::vector<std::string> profiles() {
  std::vector<std::string> names;
  for (const puyo::Profile& profile : puyo::all_profiles()) names.emplace_back(profile.name);
  return names;
}

// Lets Ctrl-C through. Taking the lock may have to wait for another thread, so it is done rarely.
class SignalCheck {
 public:
  void operator()() {
    constexpr std::chrono::milliseconds kInterval(100);  // which still feels prompt
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < kInterval) return;
    last_ = now;
    const py::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

std::uint64_t fill(const puyo::GenerationPlan& plan, std::span<char> letters) {
  const py::gil_scoped_release released;
  constexpr std::uint64_t kBoardsPerCheck = 16;  // since even the clock takes time to read
  SignalCheck check_signals;
  puyo::Series series(plan);
  for (auto round = series.next_round(); round.first < round.end; round = series.next_round()) {
    for (std::uint64_t index = round.first; index < round.end; ++index) {
      const auto [board, hash] = series.make(index);
      if (series.offer(hash))
        std::memcpy(&letters[(series.size() - 1) * puyo::kCells], &board, puyo::kCells);
      if (index % kBoardsPerCheck == 0) check_signals();
    }
  }
  return series.size();
}

std::uint64_t generate(const py::buffer& cells, const std::optional<std::string>& profile,
                       std::uint64_t seed, const std::optional<std::string>& colours,
                       std::optional<int> height, std::optional<int> chains,
                       std::optional<bool> leftovers) {
  puyo::Recipe recipe{std::nullopt, height, chains};
  if (leftovers) recipe.leftovers = *leftovers ? puyo::Leftovers::some : puyo::Leftovers::none;
  if (colours) recipe.colours = puyo::ColourSet::from_letters(*colours);
  if (colours && !recipe.colours)
    throw py::value_error("colours must be some of the letters RGBPY, each once");
  const std::string name = profile.value_or(std::string(puyo::default_profile(recipe)));
  const auto found = std::ranges::find(puyo::all_profiles(), name, &puyo::Profile::name);
  if (found == puyo::all_profiles().end()) throw py::value_error("unknown profile");

  const py::buffer_info buffer = cells.request(/*writable=*/true);
  const std::span<char> letters = bytes_of(buffer);
  const puyo::GenerationPlan plan{*found, recipe, seed, letters.size() / puyo::kCells};
  try {
    puyo::require_possible(plan, "");
  } catch (const puyo::InputError& error) {
    throw py::value_error(error.what());
  }
  return fill(plan, letters);
}

}  // namespace

PYBIND11_MODULE(_engine, module) {
  using Released = py::call_guard<py::gil_scoped_release>;
  module.attr("VERSION") = PUYOCHECK_VERSION;
  py::class_<Answers>(module, "_Answers", py::buffer_protocol(), py::module_local())
      .def_buffer([](Answers& answers) {
        return py::buffer_info(answers.values.data(), std::ssize(answers.values));
      });
  module.def("answer", answer, Released());
  module.def("to_text", to_text);
  module.def("steps", steps, Released());
  module.def("answers_of_texts", answers_of_texts);
  module.def("answers_of_cells", answers_of_cells);
  module.def("profiles", profiles);
  module.def("generate", generate);
}
