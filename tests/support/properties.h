#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace puyo {

// The same cases in every run, unless RC_PARAMS asks for others.
template <class Property>
bool holds(const Property& property) {
  ::setenv("RC_PARAMS", "seed=11559 max_success=300", 0);
  return rc::check(property);
}

}  // namespace puyo
