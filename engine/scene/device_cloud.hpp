#pragma once

#include "zoneplate/cloud/point_cloud.hpp"
#include "zoneplate/compute/context.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace zoneplate {

/// Consecutive points of a cloud in device memory. An attribute that the cloud lacks is null.
struct PointBatch {
    const Vec3* positions = nullptr;
    const Colour* colours = nullptr;
    const double* amplitudes = nullptr;
    const double* phases = nullptr;
    long first = 0; ///< The index in the whole cloud of positions[0].
    long count = 0;

    [[nodiscard]] PointBatch part(long begin, long length) const;
};

/// Brings a cloud to a device. One that takes a small part of the memory budget is uploaded once and stays; a larger
/// one passes through in batches, each uploaded on a second stream while the one before is being worked on.
class DeviceCloud {
public:
    /// Throws ParameterError if the cloud is empty or its attributes differ in length.
    explicit DeviceCloud(std::shared_ptr<const PointCloud> cloud);

    [[nodiscard]] const PointCloud& host() const { return *cloud_; }

    /// Visits the points in order, in batches that leave room for a method's scratch memory.
    /// A batch is valid for work that is queued during its visit.
    void forEachBatch(Context& context, const std::function<void(const PointBatch&)>& visit);

private:
    struct Storage {
        Buffer<Vec3> positions;
        Buffer<Colour> colours;
        Buffer<double> amplitudes;
        Buffer<double> phases;
    };

    [[nodiscard]] PointBatch onHost() const;
    [[nodiscard]] std::size_t bytesPerPoint() const;
    Storage allocate(Context& context, long count) const;
    static PointBatch upload(Context& context, const PointBatch& points, const Storage& storage);
    void stream(Context& context, long batchSize, const std::function<void(const PointBatch&)>& visit) const;

    std::shared_ptr<const PointCloud> cloud_;
    Storage storage_;
    std::optional<PointBatch> resident_;
};

} // namespace zoneplate
