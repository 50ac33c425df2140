#include "zoneplate/scene/patch_fit.hpp"

#include "zoneplate/compute/target.hpp"

#include <array>
#include <cmath>

// Lengths here are in units of the reach, the radius of a neighbourhood.
namespace zoneplate {
namespace {

constexpr int kLanes = 8;
constexpr int kRounds = 3;
constexpr float kGrowthPerRound = 1.7F;
constexpr float kEnoughNeighbours = 11;
constexpr float kFewestNeighbours = 5;
constexpr float kDetail = 0.25F;
constexpr float kThickest = 0.1F;   ///< The variance across a plane over that within it.
constexpr float kNarrowest = 0.08F; ///< The product of the two variances within a plane over their sum squared.
constexpr float kFarthestFromPlane = 0.4F;
constexpr float kWidestGap = 0.8F; ///< The radius of an empty circle. Beyond it, the surface has a border or a hole.
constexpr float kBorder = 0.25F;   ///< How far a surface goes on past its last point, in spacings.
constexpr float kOverhang = 0.55F; ///< The same for the rim of that point's disc.
constexpr float kThickestAtBorder = 0.005F;
constexpr float kOverlap = 1.3F; ///< Makes up for corners that lie between two of the directions.

constexpr int kDirections = 8;
constexpr float kDiagonal = 0.70710678F;
constexpr std::array<float, kDirections> kCosines{1, kDiagonal, 0, -kDiagonal, -1, -kDiagonal, 0, kDiagonal};
constexpr std::array<float, kDirections> kSines{0, kDiagonal, 1, kDiagonal, 0, -kDiagonal, -1, -kDiagonal};

// Points are worked on side by side, so that the loops over them become vector instructions.
using Lanes = std::array<float, kLanes>;

struct VectorLanes {
    Lanes x{};
    Lanes y{};
    Lanes z{};

    [[nodiscard]] Vec3F at(int lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(int lane, const Vec3F& value) {
        x[lane] = value.x;
        y[lane] = value.y;
        z[lane] = value.z;
    }
};

struct Moments {
    Lanes count{};
    VectorLanes sum;
    VectorLanes squares;  ///< xx, yy, zz
    VectorLanes products; ///< yz, zx, xy
};

struct Planes {
    VectorLanes normal;
    VectorLanes across;
    VectorLanes up;
    Lanes thickness{};
    Lanes breadth{};
    Lanes lopsided{}; ///< How far the middle of the neighbours is from the point, within the plane.
    Lanes distance{}; ///< Of the point from the plane.
};

Moments momentsOf(const VectorLanes& points, std::span<const Vec3F> others) {
    Moments moments;
    for (const Vec3F& other : others) {
#pragma GCC unroll 1
        for (int lane = 0; lane < kLanes; ++lane) {
            const Vec3F any = other - points.at(lane);
            const float near = dot(any, any) < 1 ? 1.0F : 0.0F;
            const Vec3F to = near * any;
            moments.count[lane] += near;
            moments.sum.set(lane, moments.sum.at(lane) + to);
            moments.squares.set(lane, moments.squares.at(lane) + Vec3F{to.x * to.x, to.y * to.y, to.z * to.z});
            moments.products.set(lane, moments.products.at(lane) + Vec3F{to.y * to.z, to.z * to.x, to.x * to.y});
        }
    }
    return moments;
}

Vec3F unit(const Vec3F& vector) {
    return 1 / std::sqrt(dot(vector, vector) + 1e-36F) * vector;
}

Vec3F either(bool first, const Vec3F& a, const Vec3F& b) {
    return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

struct Symmetric {
    Vec3F x;
    Vec3F y;
    Vec3F z;

    [[nodiscard]] Vec3F times(const Vec3F& vector) const { return {dot(x, vector), dot(y, vector), dot(z, vector)}; }
    [[nodiscard]] float trace() const { return x.x + y.y + z.z; }
};

Planes planesOf(const Moments& moments) {
    Planes planes;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
        const float share = 1 / (moments.count[lane] + 1e-6F);
        const Vec3F mean = share * moments.sum.at(lane);
        // The small constant gives points on an exact line a normal too.
        const Vec3F squares = share * moments.squares.at(lane) + Vec3F{1e-4F, 1e-4F, 1e-4F};
        const Vec3F products = share * moments.products.at(lane);
        const Symmetric spread{Vec3F{squares.x, products.z, products.y} - mean.x * mean,
                               Vec3F{products.z, squares.y, products.x} - mean.y * mean,
                               Vec3F{products.y, products.x, squares.z} - mean.z * mean};
        // The direction of least spread is the one that the adjugate stretches most.
        const Symmetric adjugate{cross(spread.y, spread.z), cross(spread.z, spread.x), cross(spread.x, spread.y)};
        const Vec3F xOrY = either(adjugate.x.x > adjugate.y.y, adjugate.x, adjugate.y);
        const Vec3F start = either(dot(xOrY, xOrY) > dot(adjugate.z, adjugate.z), xOrY, adjugate.z);
        const Vec3F normal = unit(adjugate.times(unit(adjugate.times(unit(start)))));
        const Vec3F across = unit(cross(normal, either(std::abs(normal.y) < 0.8F, {0, 1, 0}, {1, 0, 0})));
        const float least = dot(normal, spread.times(normal));
        const float within = spread.trace() - least;
        planes.normal.set(lane, normal);
        planes.across.set(lane, across);
        planes.up.set(lane, cross(normal, across));
        planes.thickness[lane] = least / within;
        planes.breadth[lane] = (adjugate.trace() - least * within) / (within * within);
        planes.distance[lane] = std::abs(dot(normal, mean));
        const Vec3F aside = cross(normal, mean);
        planes.lopsided[lane] = std::sqrt(dot(aside, aside));
    }
    return planes;
}

/// For each direction in the plane, 1 over the distance at which another point becomes the nearer.
using Closeness = std::array<Lanes, kDirections>;

Closeness closenessOf(const VectorLanes& points, const Planes& planes, std::span<const Vec3F> others) {
    Closeness closeness{};
    for (const Vec3F& other : others) {
#pragma GCC unroll 1
        for (int lane = 0; lane < kLanes; ++lane) {
            const Vec3F to = other - points.at(lane);
            const float weight = 2 / (dot(to, to) + 1e-12F);
            const float across = weight * dot(to, planes.across.at(lane));
            const float up = weight * dot(to, planes.up.at(lane));
            ZONEPLATE_UNROLL
            for (int turn = 0; turn < kDirections / 2; ++turn) {
                const float along = kCosines[turn] * across + kSines[turn] * up;
                float& ahead = closeness[turn][lane];
                float& behind = closeness[turn + kDirections / 2][lane];
                ahead = ahead > along ? ahead : along;
                behind = behind > -along ? behind : -along;
            }
        }
    }
    return closeness;
}

struct Circles {
    VectorLanes offset;
    Lanes radius{};
    Lanes spacing{};
};

Circles circlesRound(const Closeness& closeness, const Planes& planes, const Lanes& count) {
    Circles circles;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
        // The neighbours fill half of the circle at a border, where their middle is 0.42 off, and a quarter at a
        // corner.
        const float share = 1.2F - 1.6F * planes.lopsided[lane];
        const float filled = share > 1 ? 1 : std::max(share, 0.25F);
        const float spacing = std::sqrt(static_cast<float>(kPi) * filled / (count[lane] + 1e-6F));
        float least = std::numeric_limits<float>::max();
        ZONEPLATE_UNROLL
        for (const Lanes& direction : closeness) {
            least = least < direction[lane] ? least : direction[lane];
        }
        // Beside an open direction, the others run far along the border.
        const float open = least * kWidestGap < 1 ? 1 / spacing : 1 / kWidestGap;
        std::array<float, kDirections> lengths{};
        float across = 0;
        float up = 0;
        ZONEPLATE_UNROLL
        for (int turn = 0; turn < kDirections; ++turn) {
            const float close = closeness[turn][lane];
            lengths[turn] = close < open ? kBorder * spacing : 1 / close;
            across += lengths[turn] * kCosines[turn] * (2.0F / kDirections);
            up += lengths[turn] * kSines[turn] * (2.0F / kDirections);
        }
        float farthest = 0;
        ZONEPLATE_UNROLL
        for (int turn = 0; turn < kDirections; ++turn) {
            const Vec3F corner{lengths[turn] * kCosines[turn] - across, lengths[turn] * kSines[turn] - up, 0};
            farthest = farthest > dot(corner, corner) ? farthest : dot(corner, corner);
        }
        const float radius = kOverlap * std::sqrt(farthest);
        // At a border the disc is drawn in, to keep the outline. At a crease it must reach over, to meet the next face.
        const float inward = std::sqrt(across * across + up * up) + 1e-9F;
        const float overhang = radius - inward - kOverhang * spacing;
        const float ifFlat = planes.thickness[lane] < kThickestAtBorder && overhang > 0 ? overhang : 0;
        const float drawnIn = 1 + (least * kWidestGap < 1 ? std::min(ifFlat / inward, 2.0F) : 0);
        circles.offset.set(lane, drawnIn * (across * planes.across.at(lane) + up * planes.up.at(lane)));
        circles.radius[lane] = radius;
        circles.spacing[lane] = spacing;
    }
    return circles;
}

struct Fit {
    Lanes count;
    Planes planes;
    Circles circles;
};

ZONEPLATE_EACH_VECTOR_SET Fit fitLanes(const VectorLanes points, std::span<const Vec3F> others) {
    const Moments moments = momentsOf(points, others);
    const Planes planes = planesOf(moments);
    return {moments.count, planes, circlesRound(closenessOf(points, planes, others), planes, moments.count)};
}

/// Counts a point toward its leaf's shape, and gives it its disc unless it stands off its neighbours' plane.
void record(const Fit& fit, int lane, float reach, LeafShape& shape, Disc& disc) {
    const bool thick = fit.planes.thickness[lane] > kThickest;
    shape.thick += thick ? 1 : 0;
    shape.flat += !thick && fit.planes.breadth[lane] > kNarrowest ? 1 : 0;
    shape.spacing += reach * fit.circles.spacing[lane];
    if (fit.planes.distance[lane] < kFarthestFromPlane) {
        disc = {disc.centre + reach * fit.circles.offset.at(lane), reach * fit.circles.radius[lane],
                fit.planes.normal.at(lane), disc.index};
    }
}

} // namespace

LeafShape fitDiscs(const PointTree& tree, const PointTree::Leaf& leaf, float widening, Disc* discs) {
    thread_local std::vector<Vec3F> others;
    thread_local std::vector<Disc*> pending;
    pending.clear();
    for (const TreePoint& point : leaf.points) {
        *discs = {.centre = point.position, .index = point.index};
        pending.push_back(discs++);
    }
    LeafShape shape;
    float reach = widening * leaf.reach;
    for (int round = 1; round <= kRounds && !pending.empty() && reach > 1e-12F; ++round, reach *= kGrowthPerRound) {
        BoxF box;
        for (const Disc* disc : pending) {
            box.include(disc->centre);
        }
        tree.gather(box.grown(reach), kDetail * reach, others);
        const auto local = [&, scale = 1 / reach](const Vec3F& position) { return scale * (position - box.min); };
        std::ranges::transform(others, others.begin(), local);

        std::size_t left = 0;
        for (std::size_t first = 0; first < pending.size(); first += kLanes) {
            const auto used = static_cast<int>(std::min<std::size_t>(kLanes, pending.size() - first));
            VectorLanes points;
            for (int lane = 0; lane < used; ++lane) {
                points.set(lane, local(pending[first + lane]->centre));
            }
            const Fit fit = fitLanes(points, others);
            for (int lane = 0; lane < used; ++lane) {
                Disc& disc = *pending[first + lane];
                if (fit.count[lane] < (round < kRounds ? kEnoughNeighbours : kFewestNeighbours)) {
                    pending[left++] = &disc;
                    continue;
                }
                record(fit, lane, reach, shape, disc);
            }
        }
        pending.resize(left);
    }
    shape.spacing /= static_cast<float>(std::max<std::size_t>(leaf.points.size() - pending.size(), 1));
    return shape;
}

} // namespace zoneplate
