#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

// A source with many edits in it, each of which takes effect when its number is chosen:
//
//   if (i < n) cut();   becomes   if (number == 1 ? i <= n : i < n) { if (number == 2) {} else
//   cut(); }
struct SwitchedSource {
  std::string text;
  std::vector<int> number_on_line;  // from line 0: the edit whose text it is, or 0
};

// The edits are numbered from 1. Each must be switchable.
SwitchedSource switch_in(std::span<const Edit* const> edits, const Syntax& syntax,
                         const Switch& how);

// The bytes that the edit adds to such a source, or nothing if it cannot be put behind a switch.
std::optional<std::size_t> switched_size(const Edit& edit, const Switch& how);

// The numbers of the edits on whose lines a compiler found errors. In its messages, the name
// of the source ends in `name_ending`.
std::set<int> blamed_edits(const SwitchedSource& source, std::string_view compiler_output,
                           std::string_view name_ending);

}  // namespace puyo
