#pragma once

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/display/profile.hpp"
#include "zoneplate/io/project.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

// The text of a project file, which is also what an export carries.
namespace zoneplate {

inline constexpr std::size_t kLargestSettingsFile = 1'000'000;
inline constexpr std::string_view kProjectHeading = "# Zoneplate project\n";

/// What an export says about itself, beyond the project that made it.
struct ExportNote {
    enum class Kind : std::uint8_t { Hologram, Reconstruction };

    Kind kind = Kind::Hologram;
    double focus = 0; ///< As resolved: without the cloud, nothing else tells where the scene is.
    int channel = 0;  ///< From 1, in an image that holds one wavelength of several; otherwise 0.
    int frame = 0;    ///< From 1, in a numbered series; otherwise 0.
    /// In an image: the laser power for each wavelength of this frame, over the strongest of the first frame.
    /// Where the packing stacks frames, one frame after another.
    std::vector<double> power;
    Settings resolved; ///< See resolvedChoices().
};

/// The bandwidth and carrier in use, whether they were chosen or left to the encoding.
Settings resolvedChoices(const Parameters& parameters);

struct ProjectText {
    Project project;
    std::optional<ExportNote> note;
};

/// `file` is where the text will be kept; the cloud's path is written relative to it.
std::string formatProject(const ProjectText& content, const std::filesystem::path& file);

/// `file` is where the text was found. Throws FileError with the line and the cause.
ProjectText parseProject(std::string_view text, const std::filesystem::path& file);
ProjectText readProjectText(const InputFile& file);

/// Likewise for a display's profile, which has the same [parameters].
DisplayProfile parseProfile(std::string_view text, const std::filesystem::path& file);

} // namespace zoneplate
