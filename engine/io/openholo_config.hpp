#pragma once

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/project.hpp"

namespace zoneplate {

/// By its extension: .xml or .config.
bool isOpenholoConfig(const std::filesystem::path& file);

/// The settings that mean what Openholo's XML for generation or for reconstruction means.
LoadedProject readOpenholoConfig(const InputFile& file);

} // namespace zoneplate
