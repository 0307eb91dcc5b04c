#pragma once

#include "programs/languages/editing.h"

namespace puyo {

const Editing* native_editing(const Language& language);

}  // namespace puyo
