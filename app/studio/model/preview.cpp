#include "model/preview.hpp"

#include "zoneplate/pipeline/stage_inputs.hpp"

#include <array>
#include <cmath>
#include <random>

namespace zoneplate::studio {
namespace {

constexpr double kPreviewPixels = 480 * 270;
constexpr std::size_t kPreviewPoints = 40'000;
constexpr double kPreviewTolerance = 1e-2;

/// The points with the least and the greatest x, y and z.
std::vector<std::size_t> outermostPoints(const std::vector<Vec3>& positions) {
    std::vector<std::size_t> indices;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const auto [least, greatest] = std::ranges::minmax_element(positions, {}, axis);
        indices.push_back(least - positions.begin());
        indices.push_back(greatest - positions.begin());
    }
    return indices;
}

template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, const std::vector<std::size_t>& indices) {
    std::vector<Value> result;
    if (!values.empty()) {
        std::ranges::transform(indices, std::back_inserter(result), [&](std::size_t index) { return values[index]; });
    }
    return result;
}

} // namespace

Parameters previewParameters(const Parameters& full) {
    const double coarsening = std::max(1.0, std::sqrt(static_cast<double>(full.size.area()) / kPreviewPixels));
    const auto fewer = [&](int pixels) { return std::max(1, static_cast<int>(std::lround(pixels / coarsening))); };
    Parameters preview = full;
    preview.size = {fewer(full.size.width), fewer(full.size.height)};
    const Vec2 growth{1.0 * full.size.width / preview.size.width, 1.0 * full.size.height / preview.size.height};
    preview.pitch = {full.pitch.x * growth.x, full.pitch.y * growth.y};
    // The same cycles a pixel, as the full angle would alias.
    if (full.carrier) {
        preview.carrier = {std::asin(std::sin(full.carrier->x) / growth.x),
                           std::asin(std::sin(full.carrier->y) / growth.y)};
    }
    // Corrections are made for the real pixels, and cancel in a reconstruction.
    preview.flatness.clear();
    preview.zernike.clear();
    preview.lensTerm.reset();
    preview.aberration.reset();
    preview.average = false;
    preview.method = Method::Spectral;
    preview.tolerance = std::max(full.tolerance, kPreviewTolerance);
    return preview;
}

PointCloud previewCloud(const PointCloud& cloud) {
    if (cloud.size() <= kPreviewPoints) {
        return cloud;
    }
    std::vector<std::size_t> indices = outermostPoints(cloud.positions);
    // One point from each run, at random: a fixed stride would turn a scan's rows into stripes.
    std::minstd_rand random(cloud.size());
    for (std::size_t run = 0; run < kPreviewPoints; ++run) {
        const std::size_t first = run * cloud.size() / kPreviewPoints;
        indices.push_back(first + random() % ((run + 1) * cloud.size() / kPreviewPoints - first));
    }
    return {.positions = picked(cloud.positions, indices),
            .colours = picked(cloud.colours, indices),
            .amplitudes = picked(cloud.amplitudes, indices),
            .phases = picked(cloud.phases, indices)};
}

bool giveSameField(const Parameters& first, const Parameters& second) {
    return first.device == second.device && fieldInputs(first) == fieldInputs(second);
}

} // namespace zoneplate::studio
