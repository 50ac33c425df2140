#include "zoneplate/statistics/measure_scene.hpp"

#include "zoneplate/compute/algorithms.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/spot_range.hpp"
#include "zoneplate/propagation/reach.hpp"
#include "zoneplate/scene/placement.hpp"
#include "zoneplate/statistics/sampling.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr long kMostDrawnPoints = 200'000;
constexpr long kMostSortedPoints = 2048;
constexpr long kPointsPerStray = 100;
// The brightest point's light as an integer, such that the whole sample's fits in 32 bits.
constexpr float kFullLight = 1 << 20;

/// The cone of the longest wavelength, which holds those of the others, against the panel's edges.
struct Cone {
    Vec2 middle;
    Vec2 halfSize;
    Vec2 slope;

    [[nodiscard]] ZONEPLATE_KERNEL bool missesPanel(const Vec3& apex) const {
        const double depth = std::abs(apex.z);
        return std::max(std::abs(apex.x - middle.x) - depth * slope.x - halfSize.x,
                        std::abs(apex.y - middle.y) - depth * slope.y - halfSize.y) > 0;
    }
};

Cone widestCone(const Optics& optics, std::optional<double> focalLength) {
    if (focalLength) {
        const SpotRange range = spotRange(optics, *focalLength);
        return {range.middle, range.halfSize, {-range.narrowing.x, -range.narrowing.y}};
    }
    const Channel& channel =
        *std::max_element(optics.channels.begin(), optics.channels.end(),
                          [](const Channel& a, const Channel& b) { return a.wavelength < b.wavelength; });
    const auto middleOf = [](const Axis& axis) { return ((axis.pixels - 1) / 2.0 - axis.centre()) * axis.pitch; };
    return {{middleOf(channel.x), -middleOf(channel.y)},
            {channel.x.pixels * channel.x.pitch / 2, channel.y.pixels * channel.y.pitch / 2},
            {raySlope(channel.model, channel.x.sine, 0), raySlope(channel.model, channel.y.sine, 0)}};
}

struct Bounds {
    Box box;

    constexpr void merge(const Bounds& other) { box.include(other.box); }
};

/// Writes 1 for each point that is out of reach and 0 for the others, and returns their bounds.
Box placePoints(Context& context, const PointBatch& points, const Transform& transform, const Cone& cone,
                std::uint8_t* outOfReach) {
    return reduce<Bounds>(context, points.count,
                          [=] ZONEPLATE_KERNEL(Bounds & bounds, long index) {
                              const Vec3 position = transform(points.positions[index]);
                              outOfReach[index] = cone.missesPanel(position) ? 1 : 0;
                              bounds.box.include(position);
                          })
        .box;
}

void keepDrawnMarks(Context& context, const PointBatch& points, const std::uint8_t* outOfReach, long stride,
                    std::uint8_t* drawn) {
    const long begin = (points.first + stride - 1) / stride;
    const long end = (points.first + points.count + stride - 1) / stride;
    forEach(context, end - begin, [=] ZONEPLATE_KERNEL(long index) {
        drawn[begin + index] = outOfReach[(begin + index) * stride - points.first];
    });
}

/// The sampled points, in device memory: their place in the panel's frame, and the light they send toward it.
struct SampledPoints {
    ThinnedSample sample;
    std::span<float> x;
    std::span<float> y;
    std::span<float> z;
    std::span<float> light;

    [[nodiscard]] long strays() const { return sample.size / kPointsPerStray; }
};

/// Takes in those of the sample that are in this batch, and adds their light at one wavelength.
void addToSample(Context& context, const Emitters& emitters, const std::uint8_t* outOfReach,
                 const SampledPoints& sampled) {
    forEach(context, sampled.sample.size, [=] ZONEPLATE_KERNEL(long slot) {
        const long index = sampled.sample.item(slot) - emitters.points.first;
        if (index < 0 || index >= emitters.points.count) {
            return;
        }
        const Vec3 position = emitters.position(index);
        const double amplitude = outOfReach[index] == 1 ? 0 : emitters.amplitude(index);
        sampled.x[slot] = static_cast<float>(position.x);
        sampled.y[slot] = static_cast<float>(position.y);
        sampled.z[slot] = static_cast<float>(position.z);
        sampled.light[slot] += static_cast<float>(amplitude * amplitude);
    });
}

LightDepths lightDepthsOf(Context& context, const SampledPoints& sampled) {
    const long count = sampled.sample.size;
    const Buffer<std::uint32_t> integers = context.allocate<std::uint32_t>(2 * count);
    const std::span order(integers.data(), count);
    const std::span lightUpTo(integers.data() + count, count);
    sortPermutation(context, sampled.z, order);
    fillSelected(context, sampled.light, order.first(sampled.strays()), 0);
    fillSelected(context, sampled.light, order.last(sampled.strays()), 0);

    const float brightest = maximum(context, sampled.light);
    const bool weighted = std::isnormal(brightest);
    forEach(context, count, [=] ZONEPLATE_KERNEL(long rank) {
        lightUpTo[rank] =
            weighted ? static_cast<std::uint32_t>(sampled.light[order[rank]] / brightest * kFullLight) : 1;
    });
    inclusiveScan(context, lightUpTo);

    const Buffer<float> buffer = context.allocate<float>(3);
    float* depths = buffer.data();
    forEach(context, count, [=] ZONEPLATE_KERNEL(long rank) {
        const double before = rank == 0 ? 0 : lightUpTo[rank - 1];
        for (int which = 0; which < 3; ++which) {
            const double wanted = (0.05 + 0.45 * which) * lightUpTo.back();
            if (before < wanted && wanted <= lightUpTo[rank]) {
                depths[which] = sampled.z[order[rank]];
            }
        }
    });
    const std::vector<float> found = context.download(depths, 3);
    return {found[0], found[1], found[2]};
}

/// It sorts each coordinate by itself, so the sample is of no further use.
Box bulkOf(Context& context, const SampledPoints& sampled) {
    for (const std::span<float> coordinates : {sampled.x, sampled.y, sampled.z}) {
        sortAscending(context, coordinates);
    }
    const long strays = sampled.strays();
    const Buffer<Vec3> buffer = context.allocate<Vec3>(2);
    Vec3* corners = buffer.data();
    forEach(context, 2, [=] ZONEPLATE_KERNEL(long corner) {
        const long rank = corner == 0 ? strays : sampled.sample.size - 1 - strays;
        corners[corner] = {sampled.x[rank], sampled.y[rank], sampled.z[rank]};
    });
    const std::vector<Vec3> found = context.download(corners, 2);
    return {found[0], found[1]};
}

void tallyDepths(Context& context, const PointBatch& points, const Transform& transform, const Box& bounds,
                 std::uint64_t* counts) {
    const Binning binning(bounds.min.z, bounds.max.z);
    tally(context, points.count, counts,
          [=] ZONEPLATE_KERNEL(long index) { return binning.binOf(transform(points.positions[index]).z); });
}

} // namespace

SceneStatistics measureScene(Context& context, DeviceCloud& cloud, const Box& modelBounds,
                             const Parameters& parameters) {
    const Optics optics = resolveOptics(parameters);
    const Transform transform = placementTransform(modelBounds, parameters);
    const Cone cone = widestCone(optics, parameters.focalLength);
    const auto total = static_cast<long>(cloud.host().size());
    const long stride = (total + kMostDrawnPoints - 1) / kMostDrawnPoints;
    const long drawnCount = (total + stride - 1) / stride;
    const Buffer<std::uint8_t> drawn = context.allocate<std::uint8_t>(drawnCount);

    const ThinnedSample sample(total, kMostSortedPoints);
    const Buffer<float> columns = context.allocate<float>(4 * sample.size);
    const auto column = [&](int index) { return std::span(columns.data() + index * sample.size, sample.size); };
    const SampledPoints sampled{sample, column(0), column(1), column(2), column(3)};
    fill(context, sampled.light, 0);

    SceneStatistics scene{
        .points = cloud.host().size(), .modelBounds = modelBounds, .stride = static_cast<std::size_t>(stride)};
    cloud.forEachBatch(context, [&](const PointBatch& points) {
        const Buffer<std::uint8_t> outOfReach = context.allocate<std::uint8_t>(points.count);
        scene.bounds.include(placePoints(context, points, transform, cone, outOfReach.data()));
        scene.pointsOutOfReach += countEqual(context, std::span(outOfReach.data(), points.count), 1);
        keepDrawnMarks(context, points, outOfReach.data(), stride, drawn.data());
        for (const Channel& channel : optics.channels) {
            addToSample(context, emittersOf(points, transform, parameters, channel), outOfReach.data(), sampled);
        }
    });
    scene.outOfReach = context.download(drawn.data(), drawnCount);
    scene.light = lightDepthsOf(context, sampled);
    scene.bulk = bulkOf(context, sampled);

    const Buffer<std::uint64_t> counts = context.zeros<std::uint64_t>(kTallyBins);
    cloud.forEachBatch(context, [&](const PointBatch& points) {
        tallyDepths(context, points, transform, scene.bounds, counts.data());
    });
    scene.depths = {scene.bounds.min.z, scene.bounds.max.z, context.download(counts.data(), kTallyBins)};
    return scene;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
