#include "zoneplate/cloud/model.hpp"

#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

namespace zoneplate {

int Surface::addTexture(Texture texture) {
    const auto index = std::ranges::find(textures, texture.file, &Texture::file) - textures.begin();
    if (index == std::ssize(textures)) {
        textures.push_back(std::move(texture));
    }
    return static_cast<int>(index);
}

void checkCount(const InputFile& file, std::size_t count, std::string_view items) {
    if (count > kMostPoints) {
        file.fail(fmt::format("the header declares {} {}, more than the limit of {}", count, items, kMostPoints));
    }
}

std::filesystem::path fileBeside(const std::filesystem::path& model, std::string name) {
    namespace fs = std::filesystem;
    std::ranges::replace(name, '\\', '/');
    const fs::path folder = model.has_parent_path() ? model.parent_path() : ".";
    fs::path named = folder / name;
    std::error_code error;
    if (exists(named, error)) {
        return named;
    }
    const std::string wanted = lowerCase(named.filename().string());
    for (const fs::path& place : {named.parent_path(), folder}) {
        for (fs::directory_iterator entry(place, error); entry != fs::directory_iterator(); entry.increment(error)) {
            if (lowerCase(entry->path().filename().string()) == wanted) {
                return entry->path();
            }
        }
    }
    return named;
}

} // namespace zoneplate
