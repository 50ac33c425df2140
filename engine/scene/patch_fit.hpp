#pragma once

#include "zoneplate/scene/point_tree.hpp"

namespace zoneplate {

/// The piece of a surface that one point stands for.
struct Disc {
    Vec3F centre;
    float radius = 0;
    Vec3F normal;            ///< Of length 1, toward either side.
    std::uint32_t index = 0; ///< Of the point in the cloud.
};

/// How the neighbours of a leaf's points lie.
struct LeafShape {
    int flat = 0;      ///< Points whose neighbours lie in a plane, and not on a line.
    int thick = 0;     ///< Points whose neighbours fill a volume.
    float spacing = 0; ///< The root of the mean area of a point, were they on a surface.
};

/// Fits a plane to the neighbours of each point of a leaf, and a disc round the part of that plane which is nearer to
/// the point than to any other. So the discs of a surface cover it however it is sampled, and end where it ends.
/// A point that stands apart gets the radius 0. `widening` takes in more neighbours, to see through noise.
LeafShape fitDiscs(const PointTree& tree, const PointTree::Leaf& leaf, float widening, Disc* discs);

} // namespace zoneplate
