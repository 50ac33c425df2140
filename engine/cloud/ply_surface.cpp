#include "zoneplate/cloud/ply.hpp"

#include <fmt/core.h>

namespace zoneplate::ply {
namespace {

std::optional<std::size_t> indexList(const Element* element) {
    if (element == nullptr) {
        return std::nullopt;
    }
    const std::optional<std::size_t> usual = element->find("vertex_indices");
    return usual ? usual : element->find("vertex_index");
}

class SurfaceBuilder {
public:
    SurfaceBuilder(const Body& body, const std::vector<Vec2>& texturePoints)
        : body_(body), vertexPoints_(texturePoints) {
        for (const std::string& name : body.header.textureFiles) {
            surface_.textures.push_back({fileBeside(body.file.path(), name)});
        }
    }

    void addFaces(const Element& faces, std::size_t list) {
        const auto points = faces.find("texcoord");
        const auto texture = faces.find("texnumber");
        const std::array tint{faces.find("red"), faces.find("green"), faces.find("blue")};
        const bool tinted = tint[0] && tint[1] && tint[2];
        std::vector<Colour> tints;
        body_.visit(faces, [&](const Record& record) {
            const auto single = [&](std::optional<std::size_t> index) {
                return index && !record[*index].empty() ? static_cast<float>(record[*index].front()) : 0;
            };
            addFace(record[list], points ? std::span(record[*points]) : std::span<const double>(), single(texture));
            if (tinted) {
                tints.push_back({single(tint[0]), single(tint[1]), single(tint[2])});
            }
        });
        // A face's colour is a stand-in where there is nothing finer.
        if (tinted && surface_.textures.empty() && !body_.header.vertices().find("red")) {
            normaliseColours(tints,
                             sizeOf(faces.properties[*tint[0]].type) == 1 ? ColourStorage::Byte : ColourStorage::Real);
            for (const Colour& colour : tints) {
                surface_.paints.push_back({colour});
            }
        }
    }

    /// An index of -1 ends a strip.
    void addStrips(const Element& strips, std::size_t list) {
        body_.visit(strips, [&](const Record& record) {
            for (std::span<const double> rest = record[list]; rest.size() >= 3; rest = rest.subspan(1)) {
                if (std::min({rest[0], rest[1], rest[2]}) != -1) {
                    addFace(rest.first(3), {}, 0);
                }
            }
        });
    }

    Surface finish() {
        surface_.paints.resize(surface_.paints.empty() ? 0 : surface_.faceEnds.size());
        return std::move(surface_);
    }

private:
    void addFace(std::span<const double> corners, std::span<const double> points, float texture) {
        const std::size_t vertices = body_.header.vertices().count;
        const bool ownPoints = points.size() == 2 * corners.size();
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            if (!(corners[corner] >= 0 && corners[corner] < static_cast<double>(vertices))) {
                throw Error(fmt::format("a face uses vertex {}, but there are only {}", corners[corner], vertices));
            }
            const auto vertex = static_cast<std::uint32_t>(corners[corner]);
            surface_.corners.push_back(vertex);
            if (!surface_.textures.empty()) {
                const Vec2 shared = vertexPoints_.empty() ? Vec2{} : vertexPoints_[vertex];
                const Vec2 point = ownPoints ? Vec2{points[2 * corner], points[2 * corner + 1]} : shared;
                surface_.texturePoints.push_back({static_cast<float>(point.x), static_cast<float>(point.y)});
            }
        }
        surface_.endFace();
        if (!surface_.textures.empty()) {
            const bool mapped = (ownPoints || !vertexPoints_.empty()) && texture >= 0 &&
                                texture < static_cast<float>(surface_.textures.size());
            surface_.paints.push_back({.texture = mapped ? static_cast<int>(texture) : -1});
        }
    }

    const Body& body_;
    const std::vector<Vec2>& vertexPoints_;
    Surface surface_;
};

} // namespace

Surface readSurface(const Body& body, const std::vector<Vec2>& texturePoints) {
    SurfaceBuilder builder(body, texturePoints);
    if (const Element* faces = body.find("face"); const auto list = indexList(faces)) {
        builder.addFaces(*faces, *list);
    }
    if (const Element* strips = body.find("tristrips"); const auto list = indexList(strips)) {
        builder.addStrips(*strips, *list);
    }
    return builder.finish();
}

} // namespace zoneplate::ply
