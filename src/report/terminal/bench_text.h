#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/bench_result.h"

namespace puyo {

std::string bench_text(const BenchResult& result, const Style& style);

}  // namespace puyo
