// Code that lies in a post, a notebook or a text file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/submissions/submission.h"
#include "programs/languages/builder.h"

namespace puyo {

// A post or a notebook.
bool may_hold_code(const Path& file);
bool may_be_plain_code(const Path& file);

// The programs in a document, each like it but for its code and language, and numbered if there are
// several. A post's come after as many blank lines as keep its line numbers. Throws InputError.
std::vector<Submission> programs_in(Builder& builder, const Submission& document,
                                    const std::optional<std::string>& language);

}  // namespace puyo
