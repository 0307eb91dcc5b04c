#pragma once

#include "judge/languages/program.h"

namespace puyo {

// How a compiler is told to link our runners into a program.
struct Linking {
  Words flags = {};              // beside the runner's source, and only with it
  std::string prefix = {};       // of each word that is meant for the C compiler's link step
  bool is_static = false;        // only then is all state in one place, as the batch runner needs
  bool shows_our_faults = true;  // a failure that the runner caused says so
};

// Builds a program with the fork server, and if it is static with the batch runner too. They are
// never the reason why it fails to build.
Prepared prepare_served(Builder& builder, const Toolchain& toolchain, const BuildJob& alone,
                        const Linking& linking);

}  // namespace puyo
