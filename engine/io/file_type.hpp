#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace zoneplate {

/// The formats of holograms and reconstructions.
enum class FileType : std::uint8_t { Npy, Ohc, Png, Bmp };

/// By the extension, in any case.
std::optional<FileType> fileTypeOf(const std::filesystem::path& file);

constexpr bool isImage(FileType type) {
    return type == FileType::Png || type == FileType::Bmp;
}

/// Other formats have no room for parameters, which then go into a companion file.
constexpr bool holdsParameters(FileType type) {
    return type == FileType::Png;
}

/// "field.npy.toml" for "field.npy".
std::filesystem::path companionOf(const std::filesystem::path& file);

} // namespace zoneplate
