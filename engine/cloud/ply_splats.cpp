#include "zoneplate/cloud/ply.hpp"

namespace zoneplate::ply {
namespace {

constexpr std::size_t kSplatsPerChunk = 256;

/// Bits of a word, as a share of their full scale.
double share(double word, unsigned shift, unsigned bits) {
    const std::uint32_t full = (1U << bits) - 1;
    const std::uint32_t whole = word >= 0 && word < 0x1p32 ? static_cast<std::uint32_t>(word) : 0;
    return static_cast<double>(whole >> shift & full) / full;
}

Vec3 within(const Box& box, const Vec3& shares) {
    const Vec3 extent = box.extent();
    return box.min + Vec3{shares.x * extent.x, shares.y * extent.y, shares.z * extent.z};
}

} // namespace

std::optional<std::vector<Property>> packedSplatProperties(const Header& header) {
    const Element& vertices = header.vertices();
    const auto position = vertices.find("packed_position");
    const auto colour = vertices.find("packed_color");
    const auto rotation = vertices.find("packed_rotation");
    if (!position || !colour || !rotation || vertices.find("x")) {
        return std::nullopt;
    }
    std::vector<Property> properties = vertices.properties;
    properties[*position].name = "x";
    properties[*colour].name = "y";
    properties[*rotation].name = "z";
    return properties;
}

void unpackSplats(const Body& body, PointCloud& cloud) {
    const Element* chunks = body.find("chunk");
    if (chunks == nullptr || chunks->count * kSplatsPerChunk < cloud.size() || !chunks->find("min_x")) {
        body.file.fail("the header of these compressed splats lacks a chunk for every 256 of them");
    }
    cloud.colours.resize(cloud.size());
    std::size_t next = 0;
    body.visit(*chunks, [&](const Record& record) {
        // The first files had no range for colours.
        const auto corner = [&](const std::string& prefix, std::string_view axes, double otherwise) {
            const auto value = [&](char axis) {
                const auto index = chunks->find(prefix + axis);
                return index && !record[*index].empty() ? record[*index].front() : otherwise;
            };
            return Vec3{value(axes[0]), value(axes[1]), value(axes[2])};
        };
        const Box space{corner("min_", "xyz", 0), corner("max_", "xyz", 1)};
        const Box colours{corner("min_", "rgb", 0), corner("max_", "rgb", 1)};
        const auto level = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
        for (const std::size_t end = std::min(next + kSplatsPerChunk, cloud.size()); next < end; ++next) {
            const Vec3 words = cloud.positions[next];
            const Vec3 colour = within(colours, {share(words.y, 24, 8), share(words.y, 16, 8), share(words.y, 8, 8)});
            cloud.positions[next] =
                within(space, {share(words.x, 21, 11), share(words.x, 11, 10), share(words.x, 0, 11)});
            cloud.colours[next] = {level(colour.x), level(colour.y), level(colour.z)};
        }
    });
}

} // namespace zoneplate::ply
