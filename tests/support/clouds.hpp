#pragma once

#include "support/oracle.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <memory>

namespace zoneplate::test {

/// A cloud that gives these sources under `raw` placement.
inline PointCloud cloudOf(const std::vector<Source>& sources) {
    PointCloud cloud;
    for (const Source& source : sources) {
        cloud.positions.push_back(source.position);
        cloud.amplitudes.push_back(std::abs(source.weight));
        cloud.phases.push_back(std::arg(source.weight));
    }
    return cloud;
}

inline Pipeline pipelineFor(Device device, PointCloud cloud) {
    Pipeline pipeline(device);
    pipeline.setCloud(std::make_shared<PointCloud>(std::move(cloud)));
    return pipeline;
}

/// A small green panel with `raw` placement, whose reconstructions are of the ideal field.
inline Parameters smallPanel(Size size = {192, 128}) {
    return {.size = size, .wavelengths = {532e-9}, .placement = Placement::Raw, .simulate = Simulate::Field};
}

} // namespace zoneplate::test

/// Passes if actual <= bound; NaN fails. A failure shows both.
#define ZONEPLATE_AT_MOST(actual, bound) QCOMPARE_LE(static_cast<double>(actual), static_cast<double>(bound))
