#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/check_result.h"

namespace puyo {

// The findings, then the summary.
std::string check_text(const CheckResult& result, const Style& style);

std::string disagreement_text(const Disagreement& disagreement, const Style& style);
std::string what_is_stated(const WrongAnswer& wrong);  // "states 2"
std::string wrong_answer_text(const WrongAnswer& wrong, const Style& style);

}  // namespace puyo
