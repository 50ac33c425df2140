#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/io/project_toml.hpp"
#include "zoneplate/io/raster.hpp"

namespace zoneplate {

/// One file's contents, not yet interpreted.
struct StoredHologram {
    std::variant<Field, Raster> samples;
    Settings header; ///< What the format itself says.
    std::optional<ProjectText> carried;

    /// Null unless the file is an export.
    [[nodiscard]] const ExportNote* note() const { return carried && carried->note ? &*carried->note : nullptr; }
};

/// Whether the content is that of a hologram, and not of a cloud or a picture: a complex array, or an image that
/// carries a hologram's parameters. Throws FileError.
bool isSavedHologram(const std::filesystem::path& file);

/// Whether it can be taken for a hologram where one is asked for: any FileType, but for a CSV file of points.
bool canBeHologram(const std::filesystem::path& file);

/// Whether windows of such a file can be read, and written.
bool hasWindows(const std::filesystem::path& file);
/// For a file that has windows: its size, and the parameters that it carries. Neither reads any samples.
Size storedSize(const InputFile& file);
std::optional<ProjectText> readCarried(const InputFile& file);
/// Whether the file has windows, and is too large for anything but these to be read.
bool needsWindow(const InputFile& file);

/// Reads any FileType, with its companion. The window is in the file's own columns and rows. Throws FileError.
StoredHologram readStored(const InputFile& file, const std::optional<Window>& window = {});

/// Throws FileError unless the samples can be those of a hologram.
void checkSamples(const InputFile& file, const StoredHologram& stored);

} // namespace zoneplate
