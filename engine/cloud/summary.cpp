#include "zoneplate/cloud/summary.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace zoneplate {
namespace {

constexpr std::size_t kPointsPerTask = 1 << 16;

struct Totals {
    Box bounds;
    Vec3 colour;
};

} // namespace

CloudSummary summarise(const PointCloud& cloud) {
    const auto add = [&](const tbb::blocked_range<std::size_t>& range, const Totals& before) {
        Box bounds = before.bounds;
        Vec3 sum = before.colour;
        for (std::size_t index = range.begin(); index != range.end(); ++index) {
            const Colour colour = cloud.colours.empty() ? Colour{} : cloud.colours[index];
            bounds.include(cloud.positions[index]);
            sum = sum + Vec3{colour.red, colour.green, colour.blue};
        }
        return Totals{bounds, sum};
    };
    const auto join = [](Totals first, const Totals& second) {
        first.bounds.include(second.bounds);
        return Totals{first.bounds, first.colour + second.colour};
    };
    const auto [bounds, sum] = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<std::size_t>(0, cloud.size(), kPointsPerTask), Totals{}, add, join);
    const auto mean = [&](double total) { return static_cast<float>(total / static_cast<double>(cloud.size())); };
    return {bounds,
            cloud.colours.empty() ? std::nullopt : std::optional(Colour{mean(sum.x), mean(sum.y), mean(sum.z)})};
}

} // namespace zoneplate
