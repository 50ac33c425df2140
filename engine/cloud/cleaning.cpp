#include "zoneplate/cloud/cleaning.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <cmath>

namespace zoneplate {
namespace {

// Real colours that stray a little above 1 are over-exposed, not on a scale of 255.
constexpr float kBrightestUnitColour = 2;

/// Stops soon after the first hit.
template <class Predicate>
bool anyIndex(std::size_t count, const Predicate& test) {
    std::atomic<bool> found = false;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
        for (std::size_t i = range.begin(); i != range.end() && !found.load(std::memory_order_relaxed); ++i) {
            if (test(i)) {
                found = true;
            }
        }
    });
    return found;
}

template <class Predicate>
bool anyComponent(std::span<const Colour> colours, const Predicate& test) {
    return anyIndex(colours.size(), [&](std::size_t i) {
        return test(colours[i].red) || test(colours[i].green) || test(colours[i].blue);
    });
}

float fullScale(std::span<const Colour> colours, ColourStorage storage) {
    const auto exceeds = [&](float limit) {
        return anyComponent(colours, [limit](float value) { return value > limit && std::isfinite(value); });
    };
    if (!exceeds(kBrightestUnitColour) &&
        (storage == ColourStorage::Real || anyComponent(colours, [](float value) { return value > 0 && value < 1; }))) {
        return 1;
    }
    return storage != ColourStorage::Byte && exceeds(255.5F) ? 65535 : 255;
}

template <class Value>
void keepOnly(std::vector<Value>& values, const std::vector<bool>& keep) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (keep[i]) {
            values[kept++] = values[i];
        }
    }
    values.resize(kept);
}

/// Returns how many points were removed.
template <class Predicate>
std::size_t keepPoints(PointCloud& cloud, const Predicate& wanted) {
    std::vector<bool> keep(cloud.size());
    for (std::size_t i = 0; i < keep.size(); ++i) {
        keep[i] = wanted(i);
    }
    keepOnly(cloud.positions, keep);
    keepOnly(cloud.colours, keep);
    keepOnly(cloud.amplitudes, keep);
    keepOnly(cloud.phases, keep);
    return keep.size() - cloud.size();
}

} // namespace

void normaliseColours(std::span<Colour> colours, ColourStorage storage) {
    const float scale = fullScale(colours, storage);
    // Openholo writes 255·a + 0.5 into integer columns, and cuts it off again on reading.
    const bool whole = storage != ColourStorage::Real && scale > 1;
    const auto normalised = [=](float value) {
        const float clamped = value > 0 ? std::min(value, scale) : 0;
        const float level = (whole ? static_cast<float>(static_cast<int>(clamped)) : clamped) / scale;
        return std::isfinite(value) ? level : value;
    };
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, colours.size()), [&](const auto& range) {
        for (Colour& colour : colours.subspan(range.begin(), range.size())) {
            colour = {normalised(colour.red), normalised(colour.green), normalised(colour.blue)};
        }
    });
}

void dropNonFinitePoints(PointCloud& cloud) {
    const auto allFinite = [](auto... values) { return (std::isfinite(values) && ...); };
    const auto finite = [&](std::size_t i) {
        return isFinite(cloud.positions[i]) &&
               (cloud.colours.empty() ||
                allFinite(cloud.colours[i].red, cloud.colours[i].green, cloud.colours[i].blue)) &&
               (cloud.amplitudes.empty() || allFinite(cloud.amplitudes[i])) &&
               (cloud.phases.empty() || allFinite(cloud.phases[i]));
    };
    if (anyIndex(cloud.size(), [&](std::size_t i) { return !finite(i); })) {
        cloud.droppedPoints += keepPoints(cloud, finite);
    }
}

std::size_t dropPointsOutside(PointCloud& cloud, const Box& box) {
    return keepPoints(cloud, [&](std::size_t i) { return holds(box, cloud.positions[i]); });
}

} // namespace zoneplate
