#pragma once

#include "zoneplate/io/output_set.hpp"
#include "zoneplate/io/project.hpp"

namespace zoneplate {

/// Keeps the outputs from replacing what a job reads: the project's cloud, depth map, display profile and calibration
/// files, and `others`, such as configurations and saved holograms, with their companions.
void protectInputs(OutputSet& outputs, const Project& project, std::span<const std::filesystem::path> others = {});

} // namespace zoneplate
