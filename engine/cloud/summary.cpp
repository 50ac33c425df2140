#include "zoneplate/cloud/summary.hpp"

namespace zoneplate {

CloudSummary summarise(const PointCloud& cloud) {
    CloudSummary summary;
    for (const Vec3& position : cloud.positions) {
        summary.bounds.include(position);
    }
    if (!cloud.colours.empty()) {
        Vec3 sum;
        for (const Colour& colour : cloud.colours) {
            sum = sum + Vec3{colour.red, colour.green, colour.blue};
        }
        const auto mean = [&](double total) { return static_cast<float>(total / static_cast<double>(cloud.size())); };
        summary.meanColour = Colour{mean(sum.x), mean(sum.y), mean(sum.z)};
    }
    return summary;
}

} // namespace zoneplate
