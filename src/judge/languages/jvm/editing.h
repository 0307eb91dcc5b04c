#pragma once

#include "judge/languages/editing.h"

namespace puyo {

const Editing* jvm_editing(const Language& language);

}  // namespace puyo
