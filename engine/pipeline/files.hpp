#pragma once

#include "zoneplate/io/project.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <filesystem>
#include <memory>
#include <vector>

// Opening and exporting, as the command line and the studio both do it.
namespace zoneplate {

/// A file that was opened: a cloud, a project with its cloud, or a saved hologram.
struct Document {
    Project project;
    std::shared_ptr<const PointCloud> cloud; ///< Null for a saved hologram, and for settings that name no cloud.
    std::shared_ptr<const Field> field;      ///< Set for a saved hologram.
    std::vector<std::string> notices;
};

/// Opens any file that the engine reads, or kSampleSceneName. Throws FileError.
Document openDocument(const std::filesystem::path& file, const Control& control = {});

/// Writes the field (.npy, .ohc) or the encoded hologram (.png, .bmp), with the parameters that made it.
/// Returns the files written. On any error, existing files are untouched.
std::vector<std::filesystem::path> exportHologram(Pipeline& pipeline, const Project& project,
                                                  const std::filesystem::path& file, const Control& control = {});

/// Writes intensity (.npy) or an sRGB picture (.png, .bmp); for a sweep, a numbered file for each plane.
std::vector<std::filesystem::path> exportReconstruction(Pipeline& pipeline, const Project& project,
                                                        const std::filesystem::path& file, const Control& control = {});

} // namespace zoneplate
