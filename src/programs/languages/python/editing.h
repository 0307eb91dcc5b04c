#pragma once

#include "programs/languages/editing.h"

namespace puyo {

const Editing* python_editing(const Language& language);

}  // namespace puyo
