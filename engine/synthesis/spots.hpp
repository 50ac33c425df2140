#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/scene/emitters.hpp"

#include <vector>

namespace zoneplate {

/// The wave that a lens of focal length F brings to a spot at X, Y, Z from its focal point:
///
///   exp(2πi·((x·X + y·Y)/(λF) − Z·(x² + y²)/(2λF²)))
///
/// Here u and v count columns and rows from the optical axis.
struct Spot {
    Vec2 slope;     ///< Turns for each u and v.
    Vec2 curvature; ///< Turns for each u² and v².
    double amplitude;
    double turns;
};

inline constexpr long kMostSpots = 1'000'000;

namespace ZONEPLATE_BACKEND {

/// The spots that are not black, without the carrier. Throws SceneError if one would alias, or there are too many.
std::vector<Spot> spotsOf(Context& context, const Emitters& emitters, const Channel& channel, double focalLength);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
