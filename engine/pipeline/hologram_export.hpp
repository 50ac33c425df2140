#pragma once

#include "zoneplate/pipeline/files.hpp"

namespace zoneplate {

/// Private. Takes a file's name and a function that gives its bytes, as OutputSet::write() does.
using FileWriter = std::function<void(const std::filesystem::path&, const std::function<void(const ByteSink&)>&)>;

/// Private. An export that may be one of many.
struct HologramExport {
    FileWriter write;
    /// The Hologram::power that the recorded powers are relative to. Empty: that of the first frame.
    std::vector<double> referencePower;
    /// Called when the pipeline is no longer needed, before the last files are formatted. May be empty.
    std::function<void()> releasePipeline;
};

std::vector<std::vector<double>> writeHolograms(const HologramExport& target, Pipeline& pipeline,
                                                const Project& project, std::span<const std::filesystem::path> files,
                                                const Control& control);

} // namespace zoneplate
