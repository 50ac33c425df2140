#pragma once

#include "model/facts.hpp"
#include "model/outcome.hpp"

namespace zoneplate::studio {

/// What follows from the parameters and the scene: viewing angle, depth of focus, memory and the like.
Facts derivedFigures(const Outcome& outcome);

/// The time of each stage, and of the latest update as a whole.
FactSection stageTimes(const Outcome& outcome);

} // namespace zoneplate::studio
