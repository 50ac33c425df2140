#include "zoneplate/cloud/readers.hpp"

#include "zoneplate/cloud/cleaning.hpp"

#include <draco/compression/decode.h>

namespace zoneplate {
namespace {

constexpr std::size_t kLargestFile = 4'000'000'000;

/// The first three components for each point.
template <class Value, class Component>
std::vector<Value> valuesOf(const draco::PointCloud& cloud, const draco::PointAttribute* attribute) {
    std::vector<Value> values;
    if (attribute != nullptr && attribute->num_components() >= 3) {
        values.reserve(cloud.num_points());
        for (draco::PointIndex point(0); point < cloud.num_points(); ++point) {
            std::array<Component, 3> parts{};
            attribute->ConvertValue(attribute->mapped_index(point), parts.size(), parts.data());
            values.push_back({parts[0], parts[1], parts[2]});
        }
    }
    return values;
}

} // namespace

StoredModel readDraco(const InputFile& file, const ReadOptions& /*options*/, const Control& control) {
    const std::string bytes = file.whole(kLargestFile);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    control.advance(0);
    const auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) {
        file.failAtByte(buffer.data_head() - bytes.data(),
                        "the Draco data is cut off or corrupt: " + decoded.status().error_msg_string());
    }
    const draco::PointCloud& cloud = *decoded.value();
    checkCount(file, cloud.num_points(), "points");
    StoredModel model;
    model.vertices.positions =
        valuesOf<Vec3, double>(cloud, cloud.GetNamedAttribute(draco::GeometryAttribute::POSITION));
    if (model.vertices.size() == 0) {
        return model;
    }
    if (const draco::PointAttribute* colours = cloud.GetNamedAttribute(draco::GeometryAttribute::COLOR)) {
        // Draco itself scales those that are marked as normalised.
        const bool bytesAsStored = colours->data_type() == draco::DT_UINT8 && !colours->normalized();
        model.vertices.colours = valuesOf<Colour, float>(cloud, colours);
        normaliseColours(model.vertices.colours, bytesAsStored ? ColourStorage::Byte : ColourStorage::Real);
    }
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face)) {
                if (corner >= cloud.num_points()) {
                    file.fail("the Draco data is corrupt: a face uses a point that does not exist");
                }
                model.surface.corners.push_back(corner.value());
            }
            model.surface.endFace();
        }
    }
    return model;
}

} // namespace zoneplate
