#pragma once

#include "judge/languages/editing.h"

namespace puyo {

const Editing* native_editing(const Language& language);

}  // namespace puyo
