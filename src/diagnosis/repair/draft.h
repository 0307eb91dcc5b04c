#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diagnosis/repair/edit.h"

namespace puyo {

// A source, with the edits that were made to it so far.
struct Draft {
  Attempt attempt;                        // as it is built
  std::string bytes;                      // the user's, which that came from
  std::vector<MistakePlace> places = {};  // of the edits, in the lines of the unedited source
  int last_cost = 0;
  std::vector<int> unedited_lines = {};  // for each line; empty before the first edit
};

// Makes in the user's `bytes` the replacements that were found for `source`, which is those bytes
// as they were built: line for line, but perhaps in another encoding or with workarounds. Nothing
// if one falls where the two differ.
std::optional<std::string> replaced_in_bytes(std::string_view bytes, std::string_view source,
                                             std::span<const Replacement> replacements);

// `syntax` is that of the draft. Nothing if the edit does not fit the user's bytes.
std::optional<Draft> with_edit(const Draft& draft, const Edit& edit, const Syntax& syntax,
                               const Editing& editing, const Language& language);

}  // namespace puyo
