#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

// A turntable spins a model about its own y axis, and `rotation` then turns the table with the model on it.
namespace zoneplate {

/// The room that models take up.
struct Footprint {
    Box box;
    double radius = 0; ///< No point is farther from the vertical through the box's centre.

    void include(const Footprint& other);
};

Footprint footprintOf(const PointCloud& cloud);

/// A box about the same centre that holds the models at every angle, as seen through `rotation`.
Box sweptBox(const Footprint& footprint, const Vec3& rotation);

/// The angles about x, then y, then z that amount to a spin about y followed by `rotation`.
Vec3 rotationAfterSpin(double spin, const Vec3& rotation);

} // namespace zoneplate
