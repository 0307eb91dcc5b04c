#pragma once

#include <string>

#include "report/terminal/style.h"
#include "results/audit_result.h"

namespace puyo {

std::string audit_text(const AuditResult& result, const Style& style);

}  // namespace puyo
