#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/scene/patch_fit.hpp"

#include <memory>
#include <stop_token>

namespace zoneplate {

/// Which of a cloud's points lie on surfaces. A position p here is origin + unit·p in the file, and `unit` is the
/// diagonal of a box round the bulk of the cloud.
struct Surfaces {
    Vec3 origin;
    double unit = 1;
    std::vector<Disc> discs;          ///< Neighbours are mostly close in the list.
    std::vector<std::uint32_t> loose; ///< The other points: on their own, on lines, or in volumes.
    std::vector<float> looseSpacings; ///< For each of those, how far apart the points round it lie.
    BoxF bounds;                      ///< Of the discs.
    float spacing = 0;                ///< The median among the points on surfaces.
    float largestRadius = 0;
};

/// Runs on the host's threads, so every device gets the same. With no discs, `loose` is left empty too.
/// Throws Cancelled.
Surfaces findSurfaces(const PointCloud& cloud, const std::stop_token& stop);

struct Parameters;

/// A cloud whose colours are all black counts as having none.
bool isColoured(const PointCloud& cloud);

/// Whether these parameters treat the cloud's surfaces, if it has any.
bool wantsSurfaces(const PointCloud& cloud, const Parameters& parameters);

/// For Pipeline::setSurfaces(). Null where they are not wanted. The cloud's positions must be finite.
std::shared_ptr<const Surfaces> findWantedSurfaces(const PointCloud& cloud, const Parameters& parameters,
                                                   const std::stop_token& stop);

} // namespace zoneplate
