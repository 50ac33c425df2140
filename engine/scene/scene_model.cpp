#include "zoneplate/scene/scene_model.hpp"

#include "zoneplate/compute/cpu/threads.hpp"
#include "zoneplate/scene/colour.hpp"
#include "zoneplate/scene/view_plan.hpp"

namespace zoneplate {
namespace {

// Points in a plane are meant as dots if they are farther apart than both of these.
constexpr double kWidestSpacingInDiagonals = 1.0 / 64;
constexpr double kWidestSpacingInCells = 5;

constexpr std::size_t kBudgetParts = 4;
constexpr float kSmallRadiusInSpacings = 3;
/// Discs that are picked from many fall almost at random, and must overlap more to leave no gaps.
constexpr float kOverlapWhenThinned = 1.6F;
constexpr long kLookAhead = 16;
constexpr long kItemsPerPiece = 1 << 14;

/// Fills a new buffer with make(0), make(1) and so on, on the host's threads.
template <class T, class Make>
Buffer<T> madeOnHost(Context& context, long count, const Make& make) {
    const auto fill = [&](T* values) {
        cpu::inParallel(count, kItemsPerPiece, [&](long begin, long end) {
            for (long item = begin; item < end; ++item) {
                values[item] = make(item);
            }
        });
    };
    if (context.device().isCuda()) {
        std::vector<T> values(count);
        fill(values.data());
        return context.upload(values.data(), count);
    }
    Buffer<T> buffer = context.allocate<T>(count);
    fill(buffer.data());
    return buffer;
}

} // namespace

void SceneModel::setSurfaces(std::shared_ptr<const Surfaces> surfaces) {
    if (surfaces && !surfaces_) {
        surfaces_ = std::move(surfaces);
        for (const double amplitude : cloud_->amplitudes) {
            largestAmplitude_ = std::max(largestAmplitude_, std::abs(amplitude));
        }
    }
}

bool SceneModel::showsSurfaces(const Transform& transform, const Parameters& parameters, const Optics& optics,
                               const std::stop_token& stop) {
    if (!wantsSurfaces(*cloud_, parameters)) {
        return false;
    }
    if (!surfaces_) {
        setSurfaces(findWantedSurfaces(*cloud_, parameters, stop));
    }
    const Vec2 cell = resolutionCell(optics);
    const double cellsPerUnit = surfaces_->unit * std::max(std::sqrt(dot(transform.rowX, transform.rowX)) / cell.x,
                                                           std::sqrt(dot(transform.rowY, transform.rowY)) / cell.y);
    return !surfaces_->discs.empty() && (surfaces_->spacing < kWidestSpacingInDiagonals ||
                                         surfaces_->spacing * cellsPerUnit < kWidestSpacingInCells);
}

Colour SceneModel::lightOf(std::uint32_t index) const {
    const double amplitude = cloud_->amplitudes.empty() ? 1 : cloud_->amplitudes[index] / (largestAmplitude_ + 1e-300);
    const auto power = static_cast<float>(amplitude * amplitude);
    if (!source_->coloured()) {
        return {power, power, power};
    }
    const Colour& colour = cloud_->colours[index];
    return {power * linearFromSrgb(colour.red), power * linearFromSrgb(colour.green),
            power * linearFromSrgb(colour.blue)};
}

const DeviceDiscs& SceneModel::discs(Context& context) {
    const std::vector<Disc>& all = surfaces().discs;
    const std::size_t bytes = all.size() * (sizeof(Disc) + 2 * sizeof(Colour));
    const auto stride = static_cast<long>(bytes / (context.memory().budget() / kBudgetParts + 1) + 1);
    if (stride == discStride_) {
        return discs_;
    }
    discStride_ = 0;
    discs_ = {};
    const float smallRadius = kSmallRadiusInSpacings * surfaces().spacing;
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> large;
    order.reserve(all.size() / stride + 1);
    for (long disc = 0; disc < std::ssize(all); disc += stride) {
        (all[disc].radius <= smallRadius ? order : large).push_back(disc);
    }
    const long small = std::ssize(order);
    order.insert(order.end(), large.begin(), large.end());

    const long count = std::ssize(order);
    const float growth = stride == 1 ? 1 : kOverlapWhenThinned * std::sqrt(static_cast<float>(stride));
    const auto grown = [&](long item) {
        Disc disc = all[order[item]];
        disc.radius *= growth;
        return disc;
    };
    const auto light = [&](long item) {
        // The cloud's order is not the discs'.
        if (item + kLookAhead < count && !cloud_->colours.empty()) {
            cpu::prefetch(&cloud_->colours[all[order[item + kLookAhead]].index]);
        }
        return lightOf(all[order[item]].index);
    };
    discs_ = {madeOnHost<Disc>(context, count, grown),
              madeOnHost<Colour>(context, count, light),
              count,
              small,
              growth * smallRadius,
              growth * surfaces().largestRadius};
    discStride_ = stride;
    return discs_;
}

const Dot* SceneModel::dots(Context& context, long first, long count) {
    if (dotsHeld_ != std::pair(first, count)) {
        dotsHeld_ = {};
        dots_ = {};
        const Surfaces& found = surfaces();
        const long loose = std::ssize(found.loose);
        dots_ = madeOnHost<Dot>(context, count, [&](long item) {
            const long number = first + item;
            const Disc disc = number < loose ? Disc{.index = found.loose[number]} : found.discs[number - loose];
            const bool negative = !cloud_->amplitudes.empty() && cloud_->amplitudes[disc.index] < 0;
            const double phase = (cloud_->phases.empty() ? 0 : cloud_->phases[disc.index]) + (negative ? kPi : 0);
            return Dot{cloud_->positions[disc.index],
                       phase,
                       disc.normal,
                       disc.radius,
                       lightOf(disc.index),
                       disc.index,
                       number < loose ? found.looseSpacings[number] : 0};
        });
        dotsHeld_ = {first, count};
    }
    return dots_.data();
}

} // namespace zoneplate
