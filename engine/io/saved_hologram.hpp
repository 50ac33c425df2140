#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/core/hologram.hpp"
#include "zoneplate/io/project.hpp"

namespace zoneplate {

struct SavedHologram {
    std::vector<std::variant<Field, Hologram>> frames; ///< The file, or all of the series that it belongs to.
    std::vector<std::filesystem::path> files;          ///< One for each frame.
    Project project;                                   ///< Agrees with the frames, and says how to read their levels.
    std::vector<std::string> guessed; ///< Parameters that a reconstruction needs and that nothing states.
    std::vector<std::string> notices;
};

/// Reads a field or an image, and the parameters that it carries, with `overrides` on top of them. A numbered frame
/// brings the others of its series, unless the overrides ask for it alone. Throws FileError.
/// A window of a .npy or a TIFF is read as a hologram of its own. It is in the panel's columns and rows, however the
/// image is flipped.
SavedHologram readHologram(const std::filesystem::path& file, const Settings& overrides = {},
                           const std::optional<Window>& window = {});

/// The project that makes an exported file again. Throws FileError if the file carries none.
Project readExportedProject(const std::filesystem::path& file);

} // namespace zoneplate
