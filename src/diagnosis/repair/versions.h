#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

// One build that can be run as each of several edited programs.
struct Versions {
  struct One {
    const Edit* edit;
    std::string setting;
  };
  Program program;  // it has a warm runner
  std::vector<One> all;
  bool has_original = true;  // under the empty setting
};

// Builds the edits in their order, as many at a time as the language allows. It leaves out those
// that do not compile.
class VersionBuilder {
 public:
  VersionBuilder(Builder& builder, Attempt attempt, const Syntax& syntax, const Editing& editing,
                 const std::vector<Edit>& edits);

  bool has_more() const { return !batches_.empty(); }
  // One build. If that fails, what may be sound is kept for the next.
  std::optional<Versions> build_next();

 private:
  using EditBatch = std::vector<const Edit*>;

  std::optional<Versions> build_switched(const EditBatch& batch, const Switch& how);
  std::string edited(const Edit& edit) const;

  Builder& builder_;
  Attempt attempt_;
  const Syntax& syntax_;
  const Editing& editing_;
  std::deque<EditBatch> batches_;
};

}  // namespace puyo
