#include "zoneplate/scene/device_cloud.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/scene/surfaces.hpp"

#include <array>
#include <future>

namespace zoneplate {
namespace {

// The longest batch keeps a launch well inside a display watchdog's patience.
constexpr long kLongestBatch = 1 << 24;
constexpr long kShortestBatch = 1024;
constexpr std::size_t kScratchPerPoint = 48;
// The cloud may take this part of the budget, and so may the scratch memory for its points.
constexpr std::size_t kBudgetParts = 4;

template <class T>
const T* from(const T* values, long begin) {
    return values == nullptr ? nullptr : values + begin;
}

template <class T>
const T* dataOrNull(const std::vector<T>& values) {
    return values.empty() ? nullptr : values.data();
}

} // namespace

PointBatch PointBatch::part(long begin, long length) const {
    return {from(positions, begin),
            from(colours, begin),
            from(amplitudes, begin),
            from(phases, begin),
            first + begin,
            std::min(length, count - begin),
            from(names, begin),
            black,
            linear,
            resampled};
}

long batchSizeFor(const Context& context, std::size_t bytesPerPoint) {
    return std::clamp(static_cast<long>(context.memory().budget() / kBudgetParts / bytesPerPoint), kShortestBatch,
                      kLongestBatch);
}

DeviceCloud::DeviceCloud(std::shared_ptr<const PointCloud> cloud) : cloud_(std::move(cloud)) {
    if (!cloud_ || cloud_->size() == 0) {
        throw ParameterError("cloud", "the cloud has no points");
    }
    for (const std::size_t length : {cloud_->colours.size(), cloud_->amplitudes.size(), cloud_->phases.size()}) {
        if (length != 0 && length != cloud_->size()) {
            throw ParameterError(
                "cloud", "the cloud's colours, amplitudes and phases must each be empty or as many as its positions");
        }
    }
    coloured_ = isColoured(*cloud_);
}

PointBatch DeviceCloud::onHost() const {
    return {cloud_->positions.data(),
            dataOrNull(cloud_->colours),
            dataOrNull(cloud_->amplitudes),
            dataOrNull(cloud_->phases),
            0,
            size(),
            nullptr,
            !coloured_};
}

std::size_t DeviceCloud::bytesPerPoint() const {
    const std::size_t attributes =
        cloud_->colours.size() * sizeof(Colour) + (cloud_->amplitudes.size() + cloud_->phases.size()) * sizeof(double);
    return sizeof(Vec3) + attributes / cloud_->size();
}

DeviceCloud::Storage DeviceCloud::allocate(Context& context, long count) const {
    const auto room = [&]<class T>(const std::vector<T>& values) {
        return values.empty() ? Buffer<T>() : context.allocate<T>(count);
    };
    Storage storage{room(cloud_->positions), room(cloud_->colours), room(cloud_->amplitudes), room(cloud_->phases)};
    // The second stream does not wait for kernels that used these blocks before.
    context.finish();
    return storage;
}

PointBatch DeviceCloud::upload(Context& context, const PointBatch& points, const Storage& storage) {
    const auto copy = [&]<class T>(const T* values, const Buffer<T>& target) {
        if (values != nullptr) {
            context.uploadAside(target.data(), values, points.count * sizeof(T));
        }
        return target.data();
    };
    return {copy(points.positions, storage.positions),
            copy(points.colours, storage.colours),
            copy(points.amplitudes, storage.amplitudes),
            copy(points.phases, storage.phases),
            points.first,
            points.count,
            nullptr,
            points.black};
}

void DeviceCloud::forEachBatch(Context& context, const std::function<void(const PointBatch&)>& visit) {
    const PointBatch whole = onHost();
    const std::size_t share = context.memory().budget() / kBudgetParts;
    if (!context.device().isCuda()) {
        resident_ = whole;
    } else if (cloud_->size() * bytesPerPoint() > share) {
        resident_.reset();
        storage_ = {};
        stream(context, batchSizeFor(context, std::max(2 * bytesPerPoint(), kScratchPerPoint)), visit);
        return;
    } else if (!resident_) {
        storage_ = allocate(context, whole.count);
        resident_ = upload(context, whole, storage_);
    }
    const PointBatch resident = *resident_;
    const long length = batchSizeFor(context, kScratchPerPoint);
    for (long begin = 0; begin < whole.count; begin += length) {
        visit(resident.part(begin, length));
    }
}

void DeviceCloud::stream(Context& context, long batchSize, const std::function<void(const PointBatch&)>& visit) const {
    const PointBatch whole = onHost();
    const std::array<Storage, 2> storage{allocate(context, batchSize), allocate(context, batchSize)};
    const auto fetch = [&](long batch) {
        return std::async(std::launch::async, [&, batch] {
            return upload(context, whole.part(batch * batchSize, batchSize), storage[batch % 2]);
        });
    };
    std::future<PointBatch> next = fetch(0);
    for (long batch = 1; next.valid(); ++batch) {
        const PointBatch points = next.get();
        if (batch * batchSize < whole.count) {
            next = fetch(batch);
        }
        visit(points);
        context.finish();
    }
}

} // namespace zoneplate
