#include "zoneplate/io/file_type.hpp"

#include "zoneplate/core/input_file.hpp"

#include <algorithm>
#include <array>

namespace zoneplate {

std::optional<FileType> fileTypeOf(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 4> kExtensions{".npy", ".ohc", ".png", ".bmp"};
    const auto* const found = std::ranges::find(kExtensions, extensionOf(file));
    return found == kExtensions.end() ? std::nullopt
                                      : std::optional(static_cast<FileType>(found - kExtensions.begin()));
}

std::filesystem::path companionOf(const std::filesystem::path& file) {
    return file.string() + ".toml";
}

} // namespace zoneplate
