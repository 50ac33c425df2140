#include "zoneplate/scene/surfaces.hpp"

#include "zoneplate/cloud/fitting.hpp"
#include "zoneplate/compute/cpu/threads.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/parameters.hpp"

#include <cmath>

namespace zoneplate {
namespace {

constexpr std::size_t kFewestPoints = 256;
constexpr std::size_t kLeavesProbed = 512;
/// A layer that is flat only across more than this share of the cloud is a thin volume, and not a noisy surface.
constexpr double kWidestReachForHeavyNoise = 0.02;
constexpr long kVotersEachSide = 12;
constexpr std::size_t kFewestVotes = 48;
constexpr float kLikeSpacing = 2.5F;
constexpr float kWidestSpacing = 1.0F / 16;
// A disc that is larger than these allow belongs to a straggler, and would be a blot.
constexpr float kRadiusAlwaysAllowed = 1.0F / 200;
constexpr float kWidestRadius = 1.0F / 24;
constexpr float kWidestRadiusInSpacings = 2.6F;
constexpr long kLeavesPerPiece = 128;

std::vector<TreePoint> localPoints(const std::vector<Vec3>& positions, const Surfaces& surfaces) {
    std::vector<TreePoint> points(positions.size());
    cpu::inParallel(std::ssize(points), 1 << 16, [&](long begin, long end) {
        const auto bounded = [](double value) { return std::clamp(value, -1e9, 1e9); };
        for (long index = begin; index < end; ++index) {
            const Vec3 local = 1 / surfaces.unit * (positions[index] - surfaces.origin);
            points[index] = {narrowed({bounded(local.x), bounded(local.y), bounded(local.z)}),
                             static_cast<std::uint32_t>(index)};
        }
    });
    return points;
}

struct Probe {
    double flat = 0; ///< Shares of the points.
    double thick = 0;
    double reach = 0; ///< The mean.
    bool anySurface = false;
};

Probe probe(const PointTree& tree, float widening) {
    const std::vector<PointTree::Leaf>& leaves = tree.leaves();
    Probe result;
    double points = 0;
    std::vector<Disc> discs;
    const std::size_t stride = leaves.size() * static_cast<std::size_t>(widening * widening) / kLeavesProbed + 1;
    for (std::size_t leaf = 0; leaf < leaves.size(); leaf += stride) {
        discs.resize(leaves[leaf].points.size());
        const LeafShape shape = fitDiscs(tree, leaves[leaf], widening, discs.data());
        points += static_cast<double>(discs.size());
        result.flat += shape.flat;
        result.thick += shape.thick;
        result.reach += widening * leaves[leaf].reach * static_cast<double>(discs.size());
        result.anySurface |= shape.flat > 12 && shape.flat > 0.9 * static_cast<double>(discs.size());
    }
    return {result.flat / points, result.thick / points, result.reach / points, result.anySurface};
}

/// 0 if there is no sign of a surface, which spares a volume of points the rest of the work.
float chooseWidening(const PointTree& tree) {
    const Probe close = probe(tree, 1);
    for (const float widening : {2.0F, 4.0F}) {
        if (close.thick > 0.3 && (widening == 2 || widening * close.reach < kWidestReachForHeavyNoise)) {
            const double flat = probe(tree, widening).flat;
            if (flat > 0.5 && flat > close.flat + 0.15) {
                return widening;
            }
        }
    }
    return close.anySurface ? 1 : 0;
}

/// Creases are not flat, and a few points of a volume are by chance, so the like-spaced leaves nearby decide together.
bool onSurface(const std::vector<PointTree::Leaf>& leaves, const std::vector<LeafShape>& shapes, long leaf) {
    const float spacing = shapes[leaf].spacing;
    std::size_t votes = 0;
    std::size_t flat = 0;
    const long end = std::min(leaf + kVotersEachSide + 1, std::ssize(leaves));
    for (long voter = std::max(leaf - kVotersEachSide, 0L); voter < end; ++voter) {
        if (shapes[voter].spacing < kLikeSpacing * spacing && spacing < kLikeSpacing * shapes[voter].spacing) {
            votes += leaves[voter].points.size();
            flat += shapes[voter].flat;
        }
    }
    return spacing < kWidestSpacing && votes >= kFewestVotes && 3 * flat > votes;
}

float medianOf(std::vector<float> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

Surfaces findSurfaces(const PointCloud& cloud, const std::stop_token& stop) {
    if (cloud.size() < kFewestPoints || cloud.size() > std::numeric_limits<std::uint32_t>::max()) {
        return {};
    }
    const Box bulk = bulkOf(cloud.positions);
    Surfaces surfaces{.origin = bulk.centre(), .unit = std::sqrt(dot(bulk.extent(), bulk.extent()))};
    if (!std::isnormal(surfaces.unit)) {
        return {};
    }
    std::vector<TreePoint> points = localPoints(cloud.positions, surfaces);
    const PointTree tree(points);
    const float widening = chooseWidening(tree);
    if (widening == 0) {
        return {};
    }

    const std::vector<PointTree::Leaf>& leaves = tree.leaves();
    std::vector<Disc>& discs = surfaces.discs;
    discs.resize(points.size());
    const auto discsOf = [&](long leaf) {
        return std::span(discs).subspan(leaves[leaf].points.data() - points.data(), leaves[leaf].points.size());
    };
    std::vector<LeafShape> shapes(leaves.size());
    cpu::inParallel(std::ssize(leaves), kLeavesPerPiece, [&](long begin, long end) {
        Control{.stop = stop}.advance(0);
        for (long leaf = begin; leaf < end; ++leaf) {
            shapes[leaf] = fitDiscs(tree, leaves[leaf], widening, discsOf(leaf).data());
        }
    });

    std::vector<float> spacings;
    std::size_t kept = 0;
    for (long leaf = 0; leaf < std::ssize(leaves); ++leaf) {
        const bool solid = onSurface(leaves, shapes, leaf);
        if (solid) {
            spacings.push_back(shapes[leaf].spacing);
        }
        const float widest =
            std::clamp(kWidestRadiusInSpacings * shapes[leaf].spacing, kRadiusAlwaysAllowed, kWidestRadius);
        for (const Disc& disc : discsOf(leaf)) {
            if (solid && disc.radius > 0 && disc.radius < widest) {
                surfaces.bounds.include(BoxF{disc.centre, disc.centre}.grown(disc.radius));
                surfaces.largestRadius = std::max(surfaces.largestRadius, disc.radius);
                discs[kept++] = disc;
            } else {
                surfaces.loose.push_back(disc.index);
                // About twenty points lie within a leaf's reach.
                surfaces.looseSpacings.push_back(0.4F * leaves[leaf].reach);
            }
        }
    }
    // A few flat spots in a cloud of another kind, such as the crossings of a wire frame, are no surface.
    if (kept < kFewestPoints || kept < cloud.size() / 50) {
        return {};
    }
    discs.resize(kept);
    surfaces.spacing = medianOf(std::move(spacings));
    return surfaces;
}

bool isColoured(const PointCloud& cloud) {
    return std::ranges::any_of(cloud.colours, [](const Colour& colour) { return colour != Colour{}; });
}

bool wantsSurfaces(const PointCloud& cloud, const Parameters& parameters) {
    return parameters.placement == Placement::Fit && !parameters.focalLength &&
           (parameters.occlusion || parameters.surfaces || (parameters.shading && !isColoured(cloud)));
}

std::shared_ptr<const Surfaces> findWantedSurfaces(const PointCloud& cloud, const Parameters& parameters,
                                                   const std::stop_token& stop) {
    return wantsSurfaces(cloud, parameters) ? std::make_shared<const Surfaces>(findSurfaces(cloud, stop)) : nullptr;
}

} // namespace zoneplate
