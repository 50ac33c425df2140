#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/records.hpp"
#include "zoneplate/cloud/text_lines.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/text.hpp"

#include <cstring>
#include <numeric>

namespace zoneplate {
namespace {

constexpr std::size_t kCountOffset = 80;
constexpr std::size_t kFacetsOffset = 84;
constexpr std::size_t kFacetsPerRead = 4096;

constexpr std::size_t kFacetBytes = 50; // A normal and three corners in float32, and two spare bytes.
using Corner = std::array<float, 3>;

bool fillsFileAsBinary(std::string_view start, std::size_t fileSize) {
    return start.size() >= kFacetsOffset &&
           kFacetsOffset +
                   kFacetBytes * static_cast<std::size_t>(loadValue(&start[kCountOffset], ValueType::UInt32, false)) ==
               fileSize;
}

/// Binary files may begin with "solid" too.
bool isText(std::string_view start) {
    return firstKeyword(start) == "solid" && start.find('\0') == std::string_view::npos;
}

std::vector<Vec3> readBinary(const InputFile& file, const Control& control) {
    const std::size_t count = file.readValue<std::uint32_t>(kCountOffset);
    file.require(kFacetsOffset, count, kFacetBytes, "facets");
    checkCount(file, 3 * count, "vertices");
    std::vector<Vec3> positions;
    positions.reserve(3 * count);
    for (std::size_t first = 0; first < count; first += kFacetsPerRead) {
        control.advance(static_cast<double>(first) / static_cast<double>(count));
        const std::string facets =
            file.bytes(kFacetsOffset + first * kFacetBytes, std::min(kFacetsPerRead, count - first) * kFacetBytes);
        for (std::size_t start = 0; start < facets.size(); start += kFacetBytes) {
            std::array<Corner, 3> corners{};
            std::memcpy(corners.data(), &facets[start + sizeof(Corner)], sizeof(corners));
            for (const auto& [x, y, z] : corners) {
                positions.push_back({x, y, z});
            }
        }
    }
    return positions;
}

std::vector<Vec3> readText(const InputFile& file, const Control& control) {
    std::vector<Vec3> positions;
    std::size_t finished = 0;
    std::string keyword;
    visitLines(file, 0, control, [&](const Line& line) {
        std::string_view text = line.text;
        keyword = lowerCase(takeWord(text));
        if (keyword == "vertex") {
            positions.push_back({takeNumber(text), takeNumber(text), takeNumber(text)});
        } else if (keyword == "endfacet") {
            finished += 3;
            if (positions.size() != finished) {
                throw Error("the facet does not have three vertices");
            }
        } else if (keyword != "facet" && keyword != "outer" && keyword != "solid" && keyword != "color" &&
                   !keyword.starts_with("end")) {
            throw Error(inQuotes(keyword) + " does not belong in an STL file");
        }
        return true;
    });
    if (positions.size() != finished || !(keyword.starts_with("endsolid") || keyword == "end")) {
        file.failAtLineOf(file.size(), "the file is cut off before endsolid");
    }
    return positions;
}

} // namespace

bool isStl(std::string_view start, std::size_t fileSize) {
    return fillsFileAsBinary(start, fileSize) || (isText(start) && lowerCase(start).find("facet") != std::string::npos);
}

StoredModel readStl(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    const std::string start = file.bytes(0, 512);
    const bool text = isText(start) && !fillsFileAsBinary(start, file.size());
    StoredModel model{.vertices = {text ? readText(file, control) : readBinary(file, control)}, .up = UpAxis::Z};
    checkCount(file, model.vertices.size(), "vertices");
    Surface& surface = model.surface;
    surface.corners.resize(model.vertices.size());
    std::iota(surface.corners.begin(), surface.corners.end(), 0);
    for (std::size_t end = 3; end <= surface.corners.size(); end += 3) {
        surface.faceEnds.push_back(end);
    }
    return model;
}

} // namespace zoneplate
