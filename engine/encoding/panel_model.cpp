#include "zoneplate/encoding/panel_model.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/propagation/transfer.hpp"

#include <span>
#include <tuple>

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

using Tap = PanelModel::Tap;

/// Without crosstalk a pixel is even, and its middle stands for it. With it, four Gauss–Legendre points do.
std::vector<Tap> tapsFor(double crosstalk, double aperture) {
    if (crosstalk == 0) {
        return {{0, 1, 0, 0}};
    }
    const auto beyond = [&](double distance) {
        return static_cast<float>(std::erfc(distance / (crosstalk * std::numbers::sqrt2)) / 2);
    };
    std::vector<Tap> taps;
    for (const auto& [node, share] : {std::pair{-0.86113631, 0.17392742F},
                                      {-0.33998104, 0.32607258F},
                                      {0.33998104, 0.32607258F},
                                      {0.86113631, 0.17392742F}}) {
        const double offset = node * aperture / 2;
        taps.push_back({static_cast<float>(offset), share, beyond(0.5 + offset), beyond(0.5 - offset)});
    }
    return taps;
}

ZONEPLATE_KERNEL inline float blurred(const BorderedPlane& plane, const Tap& x, const Tap& y, int column, int row) {
    const auto along = [&](int line) {
        return x.fromBefore * plane.at(column - 1, line) + (1 - x.fromBefore - x.fromAfter) * plane.at(column, line) +
               x.fromAfter * plane.at(column + 1, line);
    };
    return y.fromBefore * along(row - 1) + (1 - y.fromBefore - y.fromAfter) * along(row) + y.fromAfter * along(row + 1);
}

constexpr Tap mirrored(const Tap& tap) {
    return {-tap.offset, tap.share, tap.fromAfter, tap.fromBefore};
}

/// What each frequency of a tap's samples counts for: its shift and share, or the envelope of an even pixel.
Buffer<ComplexF> weightsAlong(Context& context, const Tap& tap, int length, float evenWidth) {
    Buffer<ComplexF> buffer = context.allocate<ComplexF>(length);
    ComplexF* weights = buffer.data();
    forEach(context, length, [=] ZONEPLATE_KERNEL(long bin) {
        const float frequency =
            static_cast<float>(signedBin(static_cast<int>(bin), length)) / static_cast<float>(length);
        const float angle = static_cast<float>(kPi) * frequency * evenWidth;
        weights[bin] = phasor(-frequency * tap.offset) * (angle == 0 ? tap.share : tap.share * std::sin(angle) / angle);
    });
    return buffer;
}

void addTap(Context& context, const PixelResponse& response, const BorderedPlane& values, Size size, Tap x, Tap y,
            float evenWidth, const FieldPlane& spectrum) {
    const Buffer<ComplexF> gridBuffer = context.zeros<ComplexF>(spectrum.size.area());
    ComplexF* grid = gridBuffer.data();
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        grid[spectrum.cell(column, row)].set(response.light(blurred(values, x, y, column, row), column, row));
    });
    context.transform(grid, spectrum.size, Direction::Forward);
    const Buffer<ComplexF> acrossBuffer = weightsAlong(context, x, spectrum.size.width, evenWidth);
    const Buffer<ComplexF> downBuffer = weightsAlong(context, y, spectrum.size.height, evenWidth);
    const ComplexF* across = acrossBuffer.data();
    const ComplexF* down = downBuffer.data();
    forEachCell(context, spectrum.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long cell = spectrum.cell(column, row);
        spectrum.samples[cell] += grid[cell] * across[column] * down[row];
    });
}

/// The steps of addTap(), transposed and in reverse.
void addSlope(Context& context, const PixelResponse& response, const BorderedPlane& values, Size size, Tap x, Tap y,
              float evenWidth, const FieldPlane& change, const BorderedPlane& slope) {
    const Buffer<ComplexF> gridBuffer = context.allocate<ComplexF>(change.size.area());
    const Buffer<ComplexF> acrossBuffer = weightsAlong(context, x, change.size.width, evenWidth);
    const Buffer<ComplexF> downBuffer = weightsAlong(context, y, change.size.height, evenWidth);
    const Buffer<float> atTapBuffer = context.zeros<float>(BorderedPlane::floatsFor(size));
    ComplexF* grid = gridBuffer.data();
    const ComplexF* across = acrossBuffer.data();
    const ComplexF* down = downBuffer.data();
    const BorderedPlane atTap{atTapBuffer.data(), size.width};
    const float normalisation = 1 / static_cast<float>(change.size.area());
    forEachCell(context, change.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long cell = change.cell(column, row);
        grid[cell].set(change.samples[cell] * (across[column] * down[row]).conjugate() * normalisation);
    });
    context.transform(grid, change.size, Direction::Inverse);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const ComplexF light =
            response.modulation(blurred(values, x, y, column, row)) * response.illumination(column, row);
        atTap.at(column, row) = (light.conjugate() * grid[change.cell(column, row)]).im;
    });
    const Tap backX = mirrored(x);
    const Tap backY = mirrored(y);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        slope.at(column, row) += blurred(atTap, backX, backY, column, row);
    });
}

} // namespace

Beam::Beam(const Parameters& parameters, const Channel& channel) : size_(channel.size()), cut_(cutOf(parameters)) {
    const double radius = parameters.beam.value_or(kInfinity) / 2;
    decay_ = {std::pow(channel.x.pitch / radius, 2), std::pow(channel.y.pitch / radius, 2)};
}

Buffer<float> Beam::tabulate(Context& context) {
    std::vector<float> tables;
    for (const auto& [pixels, first, count, decay] : {std::tuple{cut_.panel.width, cut_.left, size_.width, decay_.x},
                                                      {cut_.panel.height, cut_.top, size_.height, decay_.y}}) {
        std::vector<double> line;
        double energy = 0;
        for (int offset = -(pixels / 2); std::ssize(line) < pixels; ++offset) {
            energy += std::pow(line.emplace_back(std::exp(-decay * offset * offset)), 2);
        }
        for (const double amplitude : std::span(line).subspan(first, count)) {
            tables.push_back(static_cast<float>(amplitude * std::sqrt(pixels / energy)));
        }
    }
    Buffer<float> buffer = context.upload(tables.data(), tables.size());
    across_ = buffer.data();
    down_ = across_ + size_.width;
    return buffer;
}

PanelModel::PanelModel(Context& context, const Parameters& parameters, const Channel& channel, const float* aberration,
                       float aberrationSign)
    : context_(&context), size_(channel.size()),
      // Crosstalk happens between pixels that have a size.
      aperture_(static_cast<float>(parameters.aperture.value_or(parameters.crosstalk > 0 ? 1 : 0))),
      response_{recipeOf(parameters.encoding).phasePanel,
                Beam(parameters, channel),
                static_cast<float>(std::sqrt(1 - parameters.zeroOrder)),
                static_cast<float>(std::sqrt(parameters.zeroOrder)),
                aberration,
                aberrationSign,
                size_.width},
      beamTables_(response_.beam.tabulate(context)), taps_(tapsFor(parameters.crosstalk, aperture_)) {}

bool PanelModel::isNeeded(const Parameters& parameters) {
    return parameters.aperture || parameters.crosstalk > 0 || parameters.beam || parameters.zeroOrder > 0;
}

void PanelModel::spectrumOf(const BorderedPlane& values, const FieldPlane& spectrum) const {
    context_->clearBytes(spectrum.samples, spectrum.size.area() * sizeof(ComplexF));
    for (const Tap& y : taps_) {
        for (const Tap& x : taps_) {
            addTap(*context_, response_, values, size_, x, y, taps_.size() == 1 ? aperture_ : 0, spectrum);
        }
    }
}

void PanelModel::slopeToward(const BorderedPlane& values, const FieldPlane& change, const BorderedPlane& slope) const {
    context_->clearBytes(slope.values, BorderedPlane::floatsFor(size_) * sizeof(float));
    for (const Tap& y : taps_) {
        for (const Tap& x : taps_) {
            addSlope(*context_, response_, values, size_, x, y, taps_.size() == 1 ? aperture_ : 0, change, slope);
        }
    }
}

} // namespace zoneplate::ZONEPLATE_BACKEND
