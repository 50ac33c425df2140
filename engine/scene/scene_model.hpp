#pragma once

#include "zoneplate/core/optics.hpp"
#include "zoneplate/scene/device_cloud.hpp"
#include "zoneplate/scene/surfaces.hpp"

namespace zoneplate {

/// A point of the cloud that shines as it is, unless a surface hides it.
struct Dot {
    Vec3 position; ///< In the file's coordinates.
    double phase = 0;
    Vec3F normal; ///< As its disc has them; zero for a loose point.
    float radius = 0;
    Colour light; ///< Linear, with the file's amplitude in it.
    std::uint32_t index = 0;
    float spacing; ///< Of the points round a loose one, in the unit of Surfaces.
};

/// A cloud's discs in device memory.
struct DeviceDiscs {
    Buffer<Disc> discs;
    Buffer<Colour> light;
    long count = 0;
    long small = 0;        ///< These come first. A GPU gives the others more threads each.
    float smallRadius = 0; ///< The largest of the small ones.
    float largestRadius = 0;
};

/// What occlusion, solid surfaces and shading need to know of a cloud. Each part is worked out once, when first needed.
class SceneModel {
public:
    /// The cloud must outlive the model.
    explicit SceneModel(DeviceCloud& cloud) : source_(&cloud), cloud_(&cloud.host()) {}

    [[nodiscard]] DeviceCloud& cloud() const { return *source_; }
    /// Those of the cloud, found beforehand.
    void setSurfaces(std::shared_ptr<const Surfaces> surfaces);
    /// Whether the cloud, placed like this, has surfaces to treat. Throws Cancelled.
    bool showsSurfaces(const Transform& transform, const Parameters& parameters, const Optics& optics,
                       const std::stop_token& stop);

    // The rest is for when showsSurfaces() holds.
    [[nodiscard]] const Surfaces& surfaces() const { return *surfaces_; }
    /// Fewer and larger, if all of them would take too much of the memory budget.
    const DeviceDiscs& discs(Context& context);
    /// Dots are numbered from the loose points on to those on surfaces. The result lasts until the next call.
    const Dot* dots(Context& context, long first, long count);

private:
    [[nodiscard]] Colour lightOf(std::uint32_t index) const;

    DeviceCloud* source_;
    const PointCloud* cloud_;
    std::shared_ptr<const Surfaces> surfaces_;
    double largestAmplitude_ = 0;
    DeviceDiscs discs_;
    long discStride_ = 0;
    Buffer<Dot> dots_;
    std::pair<long, long> dotsHeld_;
};

} // namespace zoneplate
