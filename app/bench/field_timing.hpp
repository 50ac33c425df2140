#pragma once

#include "bench/scenes.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/device/device.hpp"

#include <cstdint>

namespace zoneplate::bench {

/// From points in device memory to the complex field in device memory.
struct FieldTiming {
    double milliseconds = 0;
    /// Relative L2, against float64. No oracle can afford a million points, so the same scene is computed once more
    /// with all but a few of its points dimmed to nothing.
    double error = 0;
    std::size_t peakMemory = 0;
    std::string plan;
    std::string planOfError; ///< Dimming keeps every point in the plan, but may change the planner's mind.
};

FieldTiming timeEngine(const BenchmarkScene& scene, Device device, const Control& control);

enum class Rival : std::uint8_t { Layers, CublasProduct };

/// For a scene of one wavelength. The error is against the scene's method and model. Throws DeviceError if the
/// device cannot run it.
FieldTiming timeRival(Rival rival, const BenchmarkScene& scene, Device device, const Control& control);

/// The threaded float64 loop of the direct method, in milliseconds. It is timed on some of the points, and scaled up.
double timePlainLoop(const BenchmarkScene& scene, const Control& control);

} // namespace zoneplate::bench
