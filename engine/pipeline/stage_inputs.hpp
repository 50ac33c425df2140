#pragma once

#include "zoneplate/core/parameters.hpp"

namespace zoneplate {

/// Parameters with everything that a stage does not read put back to its default, so that two can be compared.
/// A new parameter counts as read by every stage until it is reset here.
using StageInputs = Parameters;

StageInputs reconstructionInputs(const Parameters& parameters);
StageInputs hologramInputs(const Parameters& parameters);
/// The same for all frames.
StageInputs fieldInputs(const Parameters& parameters);

} // namespace zoneplate
