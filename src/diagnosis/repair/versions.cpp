#include "diagnosis/repair/versions.h"

#include "diagnosis/repair/switched_source.h"

namespace puyo {

VersionBuilder::VersionBuilder(Builder& builder, Attempt attempt, const Syntax& syntax,
                               const Editing& editing, const std::vector<Edit>& edits)
    : builder_(builder), attempt_(std::move(attempt)), syntax_(syntax), editing_(editing) {
  // A Java method may have 64 KB of code, and the likeliest edits should not wait for the rest.
  constexpr std::size_t kBatchBytes = 60'000;
  constexpr std::size_t kMostInBatch = 2'000;
  std::vector<EditBatch> loners;
  batches_.emplace_back();  // even without an edit, it has the original
  std::size_t bytes = 0;
  for (const Edit& edit : edits) {
    const std::optional<std::size_t> size =
        editing.run_time_switch ? switched_size(edit, *editing.run_time_switch) : 0;
    if (!size) {
      loners.push_back({&edit});
      continue;
    }
    bytes += *size;
    if (bytes > kBatchBytes || batches_.back().size() == kMostInBatch) {
      batches_.emplace_back();
      bytes = *size;
    }
    batches_.back().push_back(&edit);
  }
  batches_.insert(batches_.end(), loners.begin(), loners.end());
}

std::optional<Versions> VersionBuilder::build_next() {
  const EditBatch batch = std::move(batches_.front());
  batches_.pop_front();
  const std::optional<Switch>& how = editing_.run_time_switch;
  if (how && (batch.empty() || switched_size(*batch[0], *how))) return build_switched(batch, *how);

  Attempt attempt = attempt_;
  if (how) {
    attempt.source = edited(*batch[0]);
    attempt.flags.insert(attempt.flags.end(), how->flags.begin(), how->flags.end());
  }
  const std::optional<Program> program = prepare(builder_, attempt).program;
  if (!program || !program->warm) return std::nullopt;
  Versions versions{*program, {}, !how};
  for (const Edit* edit : batch) versions.all.push_back({edit, how ? "" : edited(*edit)});
  return versions;
}

std::optional<Versions> VersionBuilder::build_switched(const EditBatch& batch, const Switch& how) {
  // A failure that names no edit is narrowed down by halves, while that many are worth two builds.
  constexpr std::size_t kWorthSplitting = 100;
  const SwitchedSource source = switch_in(batch, syntax_, how);
  Attempt attempt = attempt_;
  attempt.source = source.text;
  attempt.flags.insert(attempt.flags.end(), how.flags.begin(), how.flags.end());
  const Prepared prepared = prepare(builder_, attempt);
  if (prepared.program) {
    if (!prepared.program->warm) return std::nullopt;
    Versions versions{*prepared.program, {}};
    for (const Edit* edit : batch)
      versions.all.push_back({edit, std::to_string(versions.all.size() + 1)});
    return versions;
  }
  // A lone source is built under another name, and a Java file under that of its class.
  const Path focus = attempt.project.focus;
  const Path name_ending =
      focus.empty() || editing_.dialect == Editing::Dialect::java
          ? Path(builder_.toolchain(attempt.language).language.source).extension()
          : focus.filename();
  const std::set<int> blamed = blamed_edits(source, prepared.compiler_output, name_ending.native());
  EditBatch sound;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!blamed.contains(static_cast<int>(index) + 1)) sound.push_back(batch[index]);
  }
  if (!blamed.empty()) {
    batches_.push_front(sound);
  } else if (batch.size() >= kWorthSplitting) {
    const auto middle = batch.begin() + batch.size() / 2;
    batches_.insert(batches_.begin(),
                    {EditBatch(batch.begin(), middle), EditBatch(middle, batch.end())});
  }
  return std::nullopt;
}

std::string VersionBuilder::edited(const Edit& edit) const {
  return replaced(syntax_.source(),
                  lay_out(edit, syntax_, editing_).value_or(std::vector<Replacement>()));
}

}  // namespace puyo
