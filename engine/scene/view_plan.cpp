#include "zoneplate/scene/view_plan.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/scene/emitters.hpp"

#include <cmath>

namespace zoneplate {
namespace {

constexpr double kBlurCells = 64; ///< Past the geometric edge of a point's cone, its light has faded within these.
constexpr int kSideStep = 2;
constexpr double kLeastParallax = 1; ///< In cells. Below it, the edge of the cone sees nothing new.
constexpr double kParallaxForEightSides = 96;
constexpr double kMostCells = 1 << 29;   ///< Samples are counted in 32 bits.
constexpr double kMostColumns = 1 << 18; ///< Columns are counted in float32.
constexpr double kMostCellsPerPixel = 8;
constexpr double kCellsAlwaysAllowed = 1 << 20;
constexpr double kBytesPerCell = sizeof(Sighting) + sizeof(std::uint32_t);
/// A coarser lattice would put its diffraction orders inside the band.
constexpr double kCoarsestForMemory = 1.8;
/// A larger panel is made in tiles, each of which goes through all samples. Diffuse light has no such orders, so its
/// lattice can be as coarse as time and memory ask; its samples are then dots.
constexpr long kMostPixelsInOnePiece = 1 << 27;
constexpr double kMostDiffuseCellsForTiles = 1 << 25;
constexpr double kMostDiffuseExcess = 2; ///< Over the memory that the views should keep within.

struct Range {
    double low = kInfinity;
    double high = -kInfinity;

    void include(double value) { *this = {std::min(low, value), std::max(high, value)}; }
    [[nodiscard]] double length() const { return high - low; }
    [[nodiscard]] double middle() const { return (low + high) / 2; }
    [[nodiscard]] double nearestToZero() const { return std::max({low, -high, 0.0}); }
    [[nodiscard]] double farthestFromZero() const { return std::max(high, -low); }
};

using Corners = std::array<Vec3, 8>;

/// The scene and the panel along x or y. A ray is named by its slope and by where it meets the plane of the panel.
class Section {
public:
    Section(const Corners& corners, const Range& depths, const Optics& optics, double Vec3::* coordinate,
            Axis Channel::* axis, bool diffuse)
        : corners_(corners), depths_(depths), coordinate_(coordinate) {
        const Axis& first = optics.channels.front().*axis;
        halfPanel_ = first.pixels * first.pitch / 2;
        for (const Channel& channel : optics.channels) {
            const double sine = (channel.*axis).sine;
            widest_ = std::max(widest_, sine / std::sqrt(1 - sine * sine));
            const double resolution = first.pitch / (channel.*axis).bandwidth;
            // From far away, the size of the panel limits the detail more than its band does.
            const double fromAfar = diffuse ? channel.wavelength * depths.nearestToZero() / (4 * halfPanel_) : 0;
            cell = std::min(cell, std::max(resolution, fromAfar));
            blur_ = std::max(blur_, kBlurCells * resolution);
        }
        slopes = diffuse ? slopesToPanel() : Range{0, 0};
        // Smooth light runs along the axis, and only its fine detail spreads.
        farthestBeside_ = diffuse ? kInfinity : halfPanel_;
    }

    /// The rays of this slope that pass through a part of the scene whose light can reach the panel.
    [[nodiscard]] Range rays(double slope) const {
        Range scene;
        for (const Vec3& corner : corners_) {
            scene.include(corner.*coordinate_ - slope * corner.z);
        }
        const double beside = (widest_ + std::abs(slope)) * depths_.farthestFromZero();
        const double reach = halfPanel_ + std::min(beside, farthestBeside_) + blur_;
        return {std::max(scene.low, -reach), std::min(scene.high, reach)};
    }

    double cell = kInfinity;
    Range slopes; ///< The viewing cone.

private:
    [[nodiscard]] Range slopesToPanel() const {
        if (depths_.nearestToZero() == 0) {
            return {-widest_, widest_};
        }
        Range found;
        for (const Vec3& corner : corners_) {
            for (const double edge : {-halfPanel_, halfPanel_}) {
                found.include(std::clamp((corner.*coordinate_ - edge) / corner.z, -widest_, widest_));
            }
        }
        return found;
    }

    Corners corners_;
    Range depths_;
    double Vec3::* coordinate_;
    double halfPanel_ = 0;
    double widest_ = 0;
    double blur_ = 0;
    double farthestBeside_ = 0;
};

/// The slopes of the views.
std::vector<Vec2> chooseDirections(const Section& x, const Section& y, double depth, bool occlusion) {
    const Vec2 middle{x.slopes.middle(), y.slopes.middle()};
    std::vector<Vec2> slopes{middle};
    const double parallax = depth / 2 * std::max(x.slopes.length() / x.cell, y.slopes.length() / y.cell);
    // Behind a straight edge, one of the corners sees all that any direction sees.
    if (occlusion && parallax > kLeastParallax) {
        slopes.insert(slopes.end(), {{x.slopes.low, y.slopes.low},
                                     {x.slopes.high, y.slopes.high},
                                     {x.slopes.low, y.slopes.high},
                                     {x.slopes.high, y.slopes.low}});
    }
    if (occlusion && parallax > kParallaxForEightSides) {
        slopes.insert(
            slopes.end(),
            {{x.slopes.low, middle.y}, {x.slopes.high, middle.y}, {middle.x, y.slopes.low}, {middle.x, y.slopes.high}});
    }
    return slopes;
}

/// The factor on the cell that keeps the views within bounds.
double coarsening(const Section& x, const Section& y, const std::vector<Vec2>& slopes, long pixels, std::size_t bytes,
                  bool diffuse) {
    double cells = 0;
    double longest = 0;
    for (std::size_t view = 0; view < slopes.size(); ++view) {
        const double columns = std::max(x.rays(slopes[view].x).length() / x.cell, 0.0);
        const double rows = std::max(y.rays(slopes[view].y).length() / y.cell, 0.0);
        cells += columns * rows / (view == 0 ? 1 : kSideStep * kSideStep);
        longest = std::max({longest, columns, rows});
    }
    double most = std::min(kMostCellsPerPixel * static_cast<double>(pixels) + kCellsAlwaysAllowed, kMostCells);
    if (diffuse) {
        most = std::min({most, kMostDiffuseExcess * static_cast<double>(bytes) / kBytesPerCell,
                         pixels > kMostPixelsInOnePiece ? kMostDiffuseCellsForTiles : most});
    }
    if (!diffuse && std::sqrt(cells / kMostCells) > kCoarsestForMemory) {
        throw SceneError(
            "with smooth phases, the model's surfaces need more samples than there may be, and fewer would "
            "give ghost images. Lower the scale or the bandwidth, or set phase to random");
    }
    const double forMemory = std::sqrt(cells * kBytesPerCell / static_cast<double>(bytes));
    return std::max({1.0, std::sqrt(cells / most), longest / kMostColumns, std::min(forMemory, kCoarsestForMemory)});
}

/// The lattice moves with each frame, and keeps between the pixels, so that all frames have the same speckle contrast.
double startBefore(double position, double cell, std::uint64_t random) {
    return (std::floor(position / cell) - 0.7 + 0.4 * static_cast<double>(random & 0xffffU) * 0x1p-16) * cell;
}

/// outer(inner(p))
Transform chained(const Transform& outer, const Transform& inner) {
    const auto row = [&](const Vec3& mix) { return mix.x * inner.rowX + mix.y * inner.rowY + mix.z * inner.rowZ; };
    return {inner.pivot, row(outer.rowX), row(outer.rowY), row(outer.rowZ), outer(inner.shift)};
}

} // namespace

Projection ViewPlan::projection(const DepthView& view) const {
    const double perCell = 1.0 / view.step;
    const Transform whole = chained({.pivot = {view.left, view.top, 0},
                                     .rowX = {perCell, 0, perCell * view.shearX},
                                     .rowY = {0, perCell, perCell * view.shearY}},
                                    toLattice);
    const auto length = [](const Vec3& row) { return std::sqrt(dot(row, row)); };
    return {narrowed(whole.rowX), narrowed(whole.rowY), narrowed(whole.rowZ), narrowed(whole.shift),
            static_cast<float>(std::max(length(toLattice.rowZ), 1e-3 * length(toLattice.rowX)))};
}

Vec2 resolutionCell(const Optics& optics) {
    Vec2 cell{kInfinity, kInfinity};
    for (const Channel& channel : optics.channels) {
        cell = {std::min(cell.x, channel.x.pitch / channel.x.bandwidth),
                std::min(cell.y, channel.y.pitch / channel.y.bandwidth)};
    }
    return cell;
}

ViewPlan planViews(const Surfaces& surfaces, const Transform& transform, const Parameters& parameters,
                   const Optics& optics, std::size_t bytes) {
    const double unit = surfaces.unit;
    const Transform toPanel = chained(transform, {{}, {unit, 0, 0}, {0, unit, 0}, {0, 0, unit}, surfaces.origin});
    Corners corners;
    Range depths;
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        const auto end = [&](unsigned bit) { return (corner & bit) == 0 ? surfaces.bounds.min : surfaces.bounds.max; };
        corners[corner] = toPanel({end(1).x, end(2).y, end(4).z});
        depths.include(corners[corner].z);
    }
    const PhaseMode phase = phaseModeOf(parameters);
    const bool diffuse = !parameters.surfaces || phase == PhaseMode::Random || phase == PhaseMode::File;
    const Section x(corners, depths, optics, &Vec3::x, &Channel::x, diffuse);
    const Section y(corners, depths, optics, &Vec3::y, &Channel::y, diffuse);
    const std::vector<Vec2> slopes = chooseDirections(x, y, depths.length(), parameters.occlusion);
    const double coarser = coarsening(x, y, slopes, parameters.size.area(), bytes, diffuse);

    ViewPlan plan;
    ViewLattice& lattice = plan.lattice;
    const std::uint64_t random = scramble(~frameKey(parameters));
    const Vec2 cell{coarser * x.cell, coarser * y.cell};
    const double largestDepth = surfaces.largestRadius * std::sqrt(dot(toPanel.rowZ, toPanel.rowZ));
    lattice = {cell,
               slopes[0],
               {startBefore(x.rays(slopes[0].x).low, cell.x, random),
                startBefore(y.rays(slopes[0].y).low, cell.y, random >> 32U)},
               depths.high + 2 * largestDepth + 4 * cell.x};
    plan.toLattice = chained(lattice.fromPanel(), toPanel);
    const Vec2 finest = resolutionCell(optics);
    // Samples of random phase add up in power, and those of one phase in amplitude.
    plan.sampleLight = static_cast<float>(std::pow(cell.x * cell.y / (finest.x * finest.y), diffuse ? 1 : 2));

    for (const Vec2& slope : slopes) {
        const Range across = x.rays(slope.x);
        const Range up = y.rays(slope.y);
        if (!(across.length() > 0 && up.length() > 0)) {
            break;
        }
        const int step = plan.views.count == 0 ? 1 : kSideStep;
        const Vec2 tilt{slope.x - lattice.slope.x, slope.y - lattice.slope.y};
        const auto cells = [&](const Range& rays, double width) {
            return static_cast<int>(rays.length() / (step * width)) + 3;
        };
        plan.views.views[plan.views.count++] = {
            .size = {cells(across, cell.x), cells(up, cell.y)},
            .step = step,
            .shearX = static_cast<float>(tilt.x),
            .shearY = static_cast<float>(tilt.y * cell.x / cell.y),
            .left = static_cast<float>(std::floor((across.low - lattice.start.x + tilt.x * lattice.floor) / cell.x)),
            .top = static_cast<float>(std::floor((up.low - lattice.start.y + tilt.y * lattice.floor) / cell.y))};
    }
    return plan;
}

} // namespace zoneplate
