#pragma once

#include "zoneplate/core/control.hpp"
#include "zoneplate/core/geometry.hpp"
#include "zoneplate/device/device.hpp"

#include <filesystem>

namespace zoneplate::bench {

/// A coloured surface, as a scanner would give it, on a panel of three wavelengths.
struct FeatureInput {
    std::size_t points = 0;
    Size panel;
};

struct FeatureTime {
    std::string feature;
    double milliseconds = 0;
};

/// Gives the same features in the same order for any input. Files go through the folder for temporary files.
/// `program` is the command line, to be timed from start to end.
std::vector<FeatureTime> timeFeatures(const FeatureInput& input, Device device, const std::filesystem::path& program,
                                      const Control& control);

} // namespace zoneplate::bench
