#pragma once

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/io/output_set.hpp"
#include "zoneplate/io/project.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

// Opening and exporting, as the command line and the studio both do it.
namespace zoneplate {

/// A file that was opened: a cloud, a project with its cloud, or a saved hologram.
struct Document {
    Project project;
    std::shared_ptr<const PointCloud> cloud; ///< Null for a saved hologram, and for settings that name no cloud.
    Recording recording;                     ///< The frames of a saved hologram.
    std::vector<std::filesystem::path> recordingFiles;
    std::vector<std::string> notices;
    /// Parameters that a hologram from elsewhere does not state and a reconstruction needs. A notice names them.
    std::vector<std::string> guessed;
    CloudOrigin origin;
};

enum class OpenAs : std::uint8_t {
    Scene,    ///< A cloud is made ready for the settings: turned upright, and its surfaces sampled for the panel.
    Stored,   ///< A cloud is as its file stores it.
    Hologram, ///< As Scene, but any .npy or image is a hologram.
};

/// Whether a cloud that was opened with `before` has to be opened again for `after`.
bool needsReopening(const CloudOrigin& origin, const Settings& before, const Settings& after);

/// Whether this names a project or Openholo's XML, and not a cloud or a hologram.
bool isSettingsFile(const std::filesystem::path& file);

/// Opens any file that the engine reads, or kSampleSceneName. Throws FileError.
/// The `overrides` go on top of the file's own settings; they also say how to read a hologram that carries none.
/// With a `window`, the document is just that part of the hologram, whether it is saved or yet to be computed.
Document openDocument(const std::filesystem::path& file, const Control& control = {}, const Settings& overrides = {},
                      OpenAs purpose = OpenAs::Scene, const std::optional<Window>& window = {});

/// Writes the field (.npy, .ohc) or the encoded hologram (.png, .tif, .bmp, .csv), with the parameters that made it;
/// for several frames, a numbered file for each. Returns the files written. On any error, existing files are untouched.
std::vector<std::filesystem::path> exportHologram(Pipeline& pipeline, const Project& project,
                                                  const std::filesystem::path& file, const Control& control = {});

/// Writes intensity (.npy) or an sRGB picture (.png, .tif, .bmp); for a sweep, a numbered file for each plane.
/// A TIFF holds intensity if `bits` is float.
std::vector<std::filesystem::path> exportReconstruction(Pipeline& pipeline, const Project& project,
                                                        const std::filesystem::path& file, const Control& control = {});

/// Each power over the greatest of `reference`.
std::vector<double> relativePowers(std::vector<double> powers, const std::vector<double>& reference);

// The steps of the two exports, for several exports that must appear together or not at all.

/// The files that an export to `file` writes. Throws FileError if its extension is not one of the formats, and
/// ParameterError if the format cannot hold the depth.
std::vector<std::filesystem::path> hologramFiles(const std::filesystem::path& file, const Parameters& parameters);
std::vector<std::filesystem::path> reconstructionFiles(const std::filesystem::path& file, const Parameters& parameters);

/// Returns the laser powers that the images carry, frame by frame; nothing if there are only fields.
std::vector<std::vector<double>> writeHolograms(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                                                std::span<const std::filesystem::path> files,
                                                const Control& control = {});
void writeReconstructions(OutputSet& outputs, Pipeline& pipeline, const Project& project,
                          std::span<const std::filesystem::path> files, const Control& control = {});

} // namespace zoneplate
