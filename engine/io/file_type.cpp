#include "zoneplate/io/file_type.hpp"

#include "zoneplate/core/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zoneplate {

std::optional<FileType> fileTypeOf(const std::filesystem::path& file) {
    constexpr std::array<std::string_view, 6> kExtensions{".npy", ".ohc", ".png", ".bmp", ".tif", ".csv"};
    const std::string extension = extensionOf(file);
    const auto* const found = std::ranges::find(kExtensions, extension == ".tiff" ? ".tif" : extension);
    return found == kExtensions.end() ? std::nullopt
                                      : std::optional(static_cast<FileType>(found - kExtensions.begin()));
}

std::filesystem::path companionOf(const std::filesystem::path& file) {
    return file.string() + ".toml";
}

std::filesystem::path numbered(const std::filesystem::path& file, int number, int count) {
    return count == 1 ? file : withSuffix(file, fmt::format("{:0{}}", number, count < 1000 ? 3 : 4));
}

std::optional<std::filesystem::path> unnumbered(const std::filesystem::path& file, int number, int count) {
    const std::string stem = file.stem().string();
    std::filesystem::path series = file;
    series.replace_filename(stem.substr(0, stem.rfind('_')) + file.extension().string());
    return numbered(series, number, count) == file ? std::optional(series) : std::nullopt;
}

std::filesystem::path withSuffix(std::filesystem::path file, std::string_view suffix) {
    return file.replace_filename(fmt::format("{}_{}{}", file.stem().string(), suffix, file.extension().string()));
}

} // namespace zoneplate
