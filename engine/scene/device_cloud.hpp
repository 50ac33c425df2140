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
    const std::uint32_t* names = nullptr; ///< What chooses a random phase. The index in the cloud, if null.
    bool black = false;                   ///< Every colour of the whole cloud is.
    bool linear = false;                  ///< The colours are linear light.
    bool resampled = false;               ///< The points are samples of surfaces.

    [[nodiscard]] PointBatch part(long begin, long length) const;
};

/// Points that come to a device in batches.
class PointSource {
public:
    PointSource() = default;
    virtual ~PointSource() = default;

    [[nodiscard]] virtual long size() const = 0;
    /// Visits the points in order, in batches that leave room for a method's scratch memory.
    /// A batch is valid for work that is queued during its visit.
    virtual void forEachBatch(Context& context, const std::function<void(const PointBatch&)>& visit) = 0;

protected:
    PointSource(PointSource&&) = default;
    PointSource& operator=(PointSource&&) = default;
};

/// The most points for one batch, if each takes this much memory.
long batchSizeFor(const Context& context, std::size_t bytesPerPoint);

/// Brings a cloud to a device. One that takes a small part of the memory budget is uploaded once and stays; a larger
/// one passes through in batches, each uploaded on a second stream while the one before is being worked on.
class DeviceCloud final : public PointSource {
public:
    /// Throws ParameterError if the cloud is empty or its attributes differ in length.
    explicit DeviceCloud(std::shared_ptr<const PointCloud> cloud);

    [[nodiscard]] const PointCloud& host() const { return *cloud_; }
    /// False if the cloud has no colours, or only black.
    [[nodiscard]] bool coloured() const { return coloured_; }

    [[nodiscard]] long size() const override { return static_cast<long>(cloud_->size()); }
    void forEachBatch(Context& context, const std::function<void(const PointBatch&)>& visit) override;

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
    bool coloured_ = false;
    Storage storage_;
    std::optional<PointBatch> resident_;
};

} // namespace zoneplate
