#pragma once

#include "zoneplate/core/settings.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace zoneplate {

/// What it takes to make a hologram again.
struct Project {
    std::filesystem::path cloud; ///< Usable from the working directory; kSampleSceneName; or empty if not known.
    Settings settings;

    bool operator==(const Project&) const = default;
};

struct LoadedProject {
    Project project;
    std::vector<std::string> notices; ///< Names what the file says that has no effect here.
};

/// Reads a project file, Openholo's XML, or the parameters that an exported hologram carries.
/// Throws FileError with the file, the place and the cause.
LoadedProject readProject(const std::filesystem::path& file);

/// Writes TOML, atomically, with the cloud's path relative to the file.
void writeProject(const std::filesystem::path& file, const Project& project);

} // namespace zoneplate
