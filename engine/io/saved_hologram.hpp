#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/io/project.hpp"

namespace zoneplate {

struct SavedHologram {
    Field field;
    Project project;                  ///< Its size and wavelengths agree with the field.
    std::vector<std::string> guessed; ///< Parameters that a reconstruction needs and that nothing states.
    std::vector<std::string> notices;
};

/// Reads a .npy, .ohc, .png or .bmp file, and the parameters that it carries, with `overrides` on top of them.
/// A phase image gives a field of unit amplitude. Throws FileError.
SavedHologram readHologram(const std::filesystem::path& file, const Settings& overrides = {});

/// The project that makes an exported file again. Throws FileError if the file carries none.
Project readExportedProject(const std::filesystem::path& file);

} // namespace zoneplate
