#include "zoneplate/cloud/fitting.hpp"

#include "zoneplate/cloud/cleaning.hpp"

#include <cmath>
#include <random>

namespace zoneplate {
namespace {

constexpr std::size_t kSampleSize = 1 << 14;
constexpr std::size_t kPointsPerStray = 100;
// In units of the longest side of the box round the other points.
constexpr double kNearby = 0.25;
constexpr double kWidestGap = 0.05;
constexpr double kLeastEnlargement = 1.25;

constexpr double kLeastSurveyCoordinate = 2e4;

double longestSide(const Box& box) {
    const Vec3 extent = box.extent();
    return std::max({extent.x, extent.y, extent.z});
}

/// One point from each run, at random: a fixed stride would follow the rows of a scan.
std::vector<Vec3> sampleOf(std::span<const Vec3> positions) {
    const std::size_t size = std::min(kSampleSize, positions.size());
    std::minstd_rand random(size);
    std::vector<Vec3> sample(size);
    for (std::size_t run = 0; run < size; ++run) {
        const std::size_t first = run * positions.size() / size;
        sample[run] = positions[first + random() % ((run + 1) * positions.size() / size - first)];
    }
    return sample;
}

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};

/// The coordinates of a sample, sorted along each axis.
struct Spread {
    explicit Spread(std::span<const Vec3> positions) {
        const std::vector<Vec3> sample = sampleOf(positions);
        strays = sample.size() / kPointsPerStray;
        for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
            std::ranges::transform(sample, std::back_inserter(sorted[axis]), kAxes[axis]);
            std::ranges::sort(sorted[axis]);
            bulk.min.*kAxes[axis] = sorted[axis].begin()[strays];
            bulk.max.*kAxes[axis] = sorted[axis].rbegin()[strays];
        }
    }

    std::array<std::vector<double>, 3> sorted;
    std::size_t strays = 0; ///< How many values at each end lie outside the bulk.
    Box bulk;
};

/// How far the model reaches along sorted values, going outward from `edge`: over all that is near, and on over a thin
/// part such as a mast.
template <class Iterator>
double reach(Iterator edge, const Iterator& end, double size) {
    const double start = *edge;
    double last = start;
    for (; edge != end && (std::abs(*edge - start) <= kNearby * size || std::abs(*edge - last) <= kWidestGap * size);
         ++edge) {
        last = *edge;
    }
    return std::max(std::abs(last - start) + kWidestGap * size, kNearby * size);
}

} // namespace

void standUpright(std::span<Vec3> positions, UpAxis up) {
    const auto turn = [&](const auto& turned) { std::ranges::transform(positions, positions.begin(), turned); };
    switch (up) {
    case UpAxis::Auto:
    case UpAxis::Y:
        break;
    case UpAxis::MinusY:
        turn([](const Vec3& p) { return Vec3{p.x, -p.y, -p.z}; });
        break;
    case UpAxis::Z:
        turn([](const Vec3& p) { return Vec3{p.x, p.z, -p.y}; });
        break;
    case UpAxis::MinusZ:
        turn([](const Vec3& p) { return Vec3{p.x, -p.z, p.y}; });
        break;
    case UpAxis::X:
        turn([](const Vec3& p) { return Vec3{-p.y, p.x, p.z}; });
        break;
    case UpAxis::MinusX:
        turn([](const Vec3& p) { return Vec3{p.y, -p.x, p.z}; });
        break;
    }
}

Box boundsOf(std::span<const Vec3> positions) {
    Box bounds;
    for (const Vec3& position : positions) {
        if (isFinite(position)) {
            bounds.include(position);
        }
    }
    return bounds;
}

bool looksSurveyed(const Vec3& point) {
    return std::min(std::abs(point.x), std::abs(point.y)) > std::max(kLeastSurveyCoordinate, 10 * std::abs(point.z));
}

Box bulkOf(std::span<const Vec3> positions) {
    return Spread(positions).bulk;
}

std::optional<Box> boxWithoutStrays(std::span<const Vec3> positions) {
    if (positions.size() < kPointsPerStray) {
        return std::nullopt;
    }
    auto [sorted, strays, box] = Spread(positions);
    const double size = longestSide(box);
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
        const std::vector<double>& values = sorted[axis];
        box.min.*kAxes[axis] -= reach(values.rend() - 1 - strays, values.rend(), size);
        box.max.*kAxes[axis] += reach(values.end() - 1 - strays, values.end(), size);
    }
    Box kept;
    Box whole;
    for (const Vec3& position : positions) {
        (holds(box, position) ? kept : whole).include(position);
    }
    whole.include(kept);
    const Vec3 growth = whole.extent() - kept.extent();
    const bool matters = std::max({growth.x, growth.y, growth.z}) > (kLeastEnlargement - 1) * longestSide(kept);
    return size > 0 && matters ? std::optional(box) : std::nullopt;
}

} // namespace zoneplate
