#include "diagnosis/repair/versions.h"

#include "diagnosis/repair/switched_source.h"

namespace puyo {

VersionBuilder::VersionBuilder(Builder& builder, Attempt attempt, const Syntax& syntax,
                               const Editing& editing, const std::vector<Edit>& edits)
    : builder_(builder), attempt_(std::move(attempt)), syntax_(syntax), editing_(editing) {
  // A Java method may have 64 KB of code, and the likeliest edits should not wait for the rest.
  constexpr std::size_t kLotBytes = 60'000;
  constexpr std::size_t kMostInLot = 2'000;
  attempt_.for_batches = true;
  std::vector<Lot> loners;
  std::size_t bytes = 0;
  for (const Edit& edit : edits) {
    const std::optional<std::size_t> size =
        editing.run_time_switch ? switched_size(edit, *editing.run_time_switch) : 0;
    if (!size) {
      loners.push_back({&edit});
      continue;
    }
    bytes += *size;
    if (lots_.empty() || bytes > kLotBytes || lots_.back().size() == kMostInLot) {
      lots_.emplace_back();
      bytes = *size;
    }
    lots_.back().push_back(&edit);
  }
  lots_.insert(lots_.end(), loners.begin(), loners.end());
}

std::optional<Versions> VersionBuilder::build_next() {
  const Lot lot = std::move(lots_.front());
  lots_.pop_front();
  const std::optional<Switch>& how = editing_.run_time_switch;
  if (how && switched_size(*lot[0], *how)) return build_switched(lot, *how);

  Attempt attempt = attempt_;
  if (how) {
    attempt.source = edited(*lot[0]);
    attempt.flags.insert(attempt.flags.end(), how->flags.begin(), how->flags.end());
  }
  const std::optional<Program> program = prepare(builder_, attempt).program;
  if (!program || !program->batch) return std::nullopt;
  Versions versions{*program, {}, !how};
  for (const Edit* edit : lot) versions.all.push_back({edit, how ? "" : edited(*edit)});
  return versions;
}

std::optional<Versions> VersionBuilder::build_switched(const Lot& lot, const Switch& how) {
  constexpr std::size_t kWorthSplitting = 100;
  const SwitchedSource source = switch_in(lot, syntax_, how);
  Attempt attempt = attempt_;
  attempt.source = source.text;
  attempt.flags.insert(attempt.flags.end(), how.flags.begin(), how.flags.end());
  const Prepared prepared = prepare(builder_, attempt);
  if (prepared.program) {
    if (!prepared.program->batch) return std::nullopt;
    Versions versions{*prepared.program, {}};
    for (const Edit* edit : lot)
      versions.all.push_back({edit, std::to_string(versions.all.size() + 1)});
    return versions;
  }
  const Path file = builder_.toolchain(attempt.language).language.source;
  const std::set<int> blamed =
      blamed_edits(source, prepared.compiler_output, file.extension().native());
  Lot sound;
  for (std::size_t index = 0; index < lot.size(); ++index) {
    if (!blamed.contains(static_cast<int>(index) + 1)) sound.push_back(lot[index]);
  }
  if (!blamed.empty() && !sound.empty()) lots_.push_front(sound);
  if (blamed.empty() && lot.size() >= kWorthSplitting) {
    const auto middle = lot.begin() + lot.size() / 2;
    lots_.insert(lots_.begin(), {Lot(lot.begin(), middle), Lot(middle, lot.end())});
  }
  return std::nullopt;
}

std::string VersionBuilder::edited(const Edit& edit) const {
  return replaced(syntax_.source(),
                  lay_out(edit, syntax_, editing_).value_or(std::vector<Replacement>()));
}

}  // namespace puyo
