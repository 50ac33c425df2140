#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/cleaning.hpp"
#include "zoneplate/cloud/obj_materials.hpp"
#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

#include <charconv>

namespace zoneplate {
namespace {

/// Indices count from 1, or back from the latest item.
std::size_t resolve(std::string_view word, std::size_t count, std::string_view item) {
    long index = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), index);
    if (error != std::errc() || end != word.end()) {
        throw Error(inQuotes(word) + " is not an index");
    }
    const long resolved = index < 0 ? static_cast<long>(count) + index : index - 1;
    if (resolved < 0 || resolved >= static_cast<long>(count)) {
        throw Error(fmt::format("a face uses {} {}, but only {} come before it", item, index, count));
    }
    return resolved;
}

class ObjReader {
public:
    explicit ObjReader(const InputFile& file) : file_(file) {}

    void take(std::string_view text) {
        const std::string keyword = lowerCase(takeWord(text));
        if (keyword == "v") {
            takeVertex(text.substr(0, text.find('#')));
        } else if (keyword == "vt") {
            const auto u = static_cast<float>(takeNumber(text));
            texturePoints_.push_back({u, text.empty() ? 0 : static_cast<float>(takeNumber(text))});
        } else if (keyword == "f") {
            takeFace(text.substr(0, text.find('#')));
        } else if (keyword == "usemtl") {
            const auto found = materials_.find(trimmed(text));
            paint_ = found == materials_.end() ? Paint{} : found->second;
        } else if (keyword == "mtllib") {
            takeLibrary(trimmed(text));
        }
    }

    StoredModel finish() {
        std::vector<Colour>& colours = model_.vertices.colours;
        normaliseColours(colours, ColourStorage::Real);
        Surface& surface = model_.surface;
        if (!colours.empty()) {
            colours.resize(model_.vertices.size(), Paint().tint);
            for (const std::size_t index : uncoloured_) {
                colours[index] = Paint().tint;
            }
            // Colours of vertices take the place of a material's.
            std::ranges::for_each(surface.paints, [](Paint& paint) { paint.tint = Paint().tint; });
        }
        if (std::ranges::all_of(surface.paints, [](const Paint& paint) { return paint.tint == Colour{}; })) {
            surface.paints.clear(); // A model that is all black would give no light.
        }
        return std::move(model_);
    }

private:
    void takeVertex(std::string_view text) {
        PointCloud& cloud = model_.vertices;
        if (cloud.size() == kMostPoints) {
            throw Error(fmt::format("there are more vertices than the limit of {}", kMostPoints));
        }
        cloud.positions.push_back({takeNumber(text), takeNumber(text), takeNumber(text)});
        const auto level = [&] { return static_cast<float>(takeNumber(text)); };
        const float first = text.empty() ? 0 : level(); // Alone, it is a weight.
        if (!text.empty()) {
            for (; cloud.colours.size() + 1 < cloud.size(); cloud.colours.emplace_back()) {
                uncoloured_.push_back(cloud.colours.size());
            }
            cloud.colours.push_back({first, level(), level()});
        }
    }

    /// Each corner is v, v/vt, v//vn or v/vt/vn.
    void takeFace(std::string_view text) {
        Surface& surface = model_.surface;
        Paint paint = paint_;
        const std::size_t first = surface.corners.size();
        while (!text.empty()) {
            const std::string_view corner = takeWord(text);
            const std::size_t slash = std::min(corner.find('/'), corner.size());
            surface.corners.push_back(resolve(corner.substr(0, slash), model_.vertices.size(), "vertex"));
            const std::string_view rest = corner.substr(std::min(slash + 1, corner.size()));
            if (const std::string_view point = rest.substr(0, rest.find('/')); point.empty()) {
                paint.texture = -1;
            } else if (paint.texture >= 0) {
                surface.texturePoints.resize(surface.corners.size());
                surface.texturePoints.back() = texturePoints_[resolve(point, texturePoints_.size(), "texture point")];
            }
        }
        if (surface.corners.size() < first + 3) {
            throw Error("the face is cut off: it has fewer than three corners");
        }
        surface.endFace();
        if (!materials_.empty()) {
            surface.paints.resize(surface.faceEnds.size());
            surface.paints.back() = paint;
        }
    }

    /// The line names one file, perhaps with blanks in its name, or several.
    void takeLibrary(std::string_view text) {
        std::error_code ignored;
        const bool one = exists(fileBeside(file_.path(), std::string(text)), ignored) ||
                         lowerCase(text).find(".mtl ") == std::string::npos;
        for (const std::string_view name : one ? std::vector{text} : wordsOf(text)) {
            try {
                readMaterials(InputFile(fileBeside(file_.path(), std::string(name))), materials_, model_.surface);
            } catch (const FileError& error) {
                model_.notices.push_back(std::string("materials are left out: ") + error.what());
            }
        }
    }

    const InputFile& file_;
    StoredModel model_;
    std::vector<TexturePoint> texturePoints_;
    std::vector<std::size_t> uncoloured_; ///< Vertices without a colour that come before one with a colour.
    Materials materials_;
    Paint paint_;
};

} // namespace

bool isObj(std::string_view start) {
    const std::string keyword = firstKeyword(start);
    const bool hasVertex = start.find("\nv ") != std::string_view::npos;
    return keyword == "mtllib" || (hasVertex && (keyword == "v" || keyword == "o" || keyword == "g"));
}

StoredModel readObj(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    ObjReader reader(file);
    std::string continued;
    visitLines(file, 0, control, [&](const Line& line) {
        if (const std::string_view text = trimmed(line.text); text.ends_with('\\') && !text.starts_with('#')) {
            continued.append(text).back() = ' ';
        } else {
            reader.take(continued.empty() ? text : continued.append(text));
            continued.clear();
        }
        return true;
    });
    if (!continued.empty()) {
        file.failAtLineOf(file.size(), "the file is cut off in a continued line");
    }
    return reader.finish();
}

} // namespace zoneplate
