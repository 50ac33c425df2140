#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/parameters.hpp"

#include <span>

// Private: what is done to a model that is to be fitted to the panel.
namespace zoneplate {

/// Turns the points so that y is up, with no rounding and no mirroring. A model with z up is then seen from -y, and one
/// with y down from -z, where its camera was.
void standUpright(std::span<Vec3> positions, UpAxis up);

/// Of the points that are finite.
Box boundsOf(std::span<const Vec3> positions);

/// Whether x and y are eastings and northings: far from the origin, which z is not.
bool looksSurveyed(const Vec3& point);

/// The box that holds all but 1% of the points at each end of an axis. There must be points, all of them finite.
Box bulkOf(std::span<const Vec3> positions);

/// A box that leaves out strays, if there are any: at most 1% of the points at each end of an axis, which lie far from
/// the rest, apart from it, and would make the model at least a quarter larger. The points must be finite.
std::optional<Box> boxWithoutStrays(std::span<const Vec3> positions);

} // namespace zoneplate
