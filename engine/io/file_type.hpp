#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace zoneplate {

/// The formats of holograms and reconstructions.
enum class FileType : std::uint8_t { Npy, Ohc, Png, Bmp, Tiff, Csv };

/// By the extension, in any case.
std::optional<FileType> fileTypeOf(const std::filesystem::path& file);

/// Whether it holds levels, and not a field.
constexpr bool isImage(FileType type) {
    return type == FileType::Png || type == FileType::Bmp || type == FileType::Tiff || type == FileType::Csv;
}

/// Other formats have no room for parameters, which then go into a companion file.
constexpr bool holdsParameters(FileType type) {
    return type == FileType::Png || type == FileType::Tiff;
}

/// "field.npy.toml" for "field.npy".
std::filesystem::path companionOf(const std::filesystem::path& file);

/// "sweep_007.png" for number 7 of "sweep.png". A series of one keeps its name.
std::filesystem::path numbered(const std::filesystem::path& file, int number, int count);
/// The name that numbered() was given, if this is one that it makes.
std::optional<std::filesystem::path> unnumbered(const std::filesystem::path& file, int number, int count);

/// "out_suffix.png" for "out.png".
std::filesystem::path withSuffix(std::filesystem::path file, std::string_view suffix);

} // namespace zoneplate
