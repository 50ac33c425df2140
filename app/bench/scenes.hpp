#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/core/parameters.hpp"

#include <memory>
#include <optional>
#include <string_view>

namespace zoneplate::bench {

struct BenchmarkScene {
    Parameters parameters; ///< The panel, with `raw` placement.
    std::shared_ptr<const PointCloud> cloud;
};

/// Large: hd-1k, hd-100k, hd-1m, hd-10m, shell-1m, deep-1m, uhd-rgb-1m. Small and awkward: odd, straddle, far,
/// wide-angle.
std::vector<std::string> benchmarkSceneNames();

/// Points with random weights, spread over 80% of the panel and a range of depths. `points` replaces the scene's own
/// count. Throws std::invalid_argument for an unknown name.
BenchmarkScene benchmarkScene(std::string_view name, std::uint64_t seed = 1, std::optional<std::size_t> points = {});

} // namespace zoneplate::bench
