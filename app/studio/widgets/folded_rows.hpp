#pragma once

#include "widgets/parameter_row.hpp"

namespace zoneplate::studio {

/// Appends the parameter's row. The rarely used ones are folded away under a button, which comes before the first.
void addParameterRow(const ParameterSpec& spec, Session& session, QGridLayout& grid);

} // namespace zoneplate::studio
