#pragma once

#include "programs/languages/editing.h"

namespace puyo {

const Editing* jvm_editing(const Language& language);

}  // namespace puyo
