#include "zoneplate/cloud/obj_materials.hpp"

#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

namespace zoneplate {
namespace {

/// What follows the options, such as "-s 1 1 1" and "-clamp on", of a texture. It may hold blanks.
std::string_view fileNameIn(std::string_view text) {
    while (text.starts_with('-')) {
        takeWord(text);
        takeWord(text);
        for (std::string_view rest = text; numberIn(takeWord(rest));) {
            text = rest;
        }
    }
    return trimmed(text);
}

void readUtf8(const InputFile& file, Materials& materials, Surface& surface) {
    Paint unnamed;
    Paint* paint = &unnamed;
    visitLines(file, 0, {}, [&](const Line& line) {
        std::string_view text = line.text;
        const std::string keyword = lowerCase(takeWord(text));
        if (keyword == "newmtl") {
            paint = &materials[std::string(trimmed(text))];
        } else if (keyword == "kd" && paint->texture < 0) {
            float level = 0;
            const auto next = [&] { // One value is a grey.
                return level = text.empty() ? level : static_cast<float>(std::clamp(takeNumber(text), 0.0, 1.0));
            };
            paint->tint = {next(), next(), next()};
        } else if (keyword == "map_kd") {
            // Scanners write any Kd beside a texture, black included, and mean the texture alone.
            *paint = {.texture = surface.addTexture({fileBeside(file.path(), std::string(fileNameIn(text)))})};
        }
        return true;
    });
}

} // namespace

void readMaterials(const InputFile& file, Materials& materials, Surface& surface) {
    if (isUtf16(file)) {
        readUtf8(InputFile(file.path(), utf8FromUtf16(file)), materials, surface);
    } else {
        readUtf8(file, materials, surface);
    }
}

} // namespace zoneplate
