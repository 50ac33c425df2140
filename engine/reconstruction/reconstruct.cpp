#include "zoneplate/reconstruction/reconstruct.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"
#include "zoneplate/propagation/carrier.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/scene/colour.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr double kWrapLevel = 1e-4;

/// A lens gives the Fourier transform. Its length grows with the wavelength, so that all colours have one scale.
void addIntensityBehindLens(Context& context, const ComplexF* light, const Channel& channel, const Camera& camera,
                            float* intensity) {
    const Size size = channel.size();
    const double area = channel.wavelength * camera.focalLength;
    const Size period = gridSize(context, std::round(area / (channel.x.pitch * camera.pitch.x)),
                                 std::round(area / (channel.y.pitch * camera.pitch.y)));
    const Buffer<ComplexF> buffer = context.zeros<ComplexF>(period.area());
    const FieldPlane grid{buffer.data(), nullptr, period};
    const double curvature = camera.focus / (2 * area * camera.focalLength);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const double x = (column - channel.x.centre()) * channel.x.pitch;
        const double y = (row - channel.y.centre()) * channel.y.pitch;
        grid.samples[grid.cell(column, row)].set(light[static_cast<long>(row) * size.width + column] *
                                                 phasor(static_cast<float>(wrapped(curvature * (x * x + y * y)))));
    });
    applyCarrier(context, grid, channel, -1);
    context.transform(grid.samples, period, Direction::Forward);
    const PeriodicGrid centred = PeriodicGrid::startingAt(grid.samples, period, channel.x.centre(), channel.y.centre());
    const float scale = std::sqrt(camera.weight) / static_cast<float>(size.area());
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        intensity[static_cast<long>(row) * size.width + column] += (centred.at(column, row) * scale).power();
    });
}

/// Adds up the planes whose bits are set in `channels`.
void developPlane(Context& context, const float* intensity, long pixels, std::uint32_t channels, float perWhite,
                  std::uint8_t* levels) {
    forEach(context, pixels, [=] ZONEPLATE_KERNEL(long pixel) {
        float light = 0;
        for (std::uint32_t left = channels, channel = 0; left != 0; left /= 2, ++channel) {
            light += left % 2 == 1 ? intensity[channel * pixels + pixel] * perWhite : 0;
        }
        levels[pixel] = static_cast<std::uint8_t>(std::rint(255 * srgbFromLinear(light < 1 ? light : 1)));
    });
}

} // namespace

void addIntensity(Context& context, const ComplexF* light, const Channel& channel, const Camera& camera,
                  float* intensity) {
    if (camera.focalLength > 0) {
        addIntensityBehindLens(context, light, channel, camera, intensity);
        return;
    }
    const Size size = channel.size();
    const Padding padding = paddingFor(channel, camera.focus, kWrapLevel);
    const Size period = gridSize(context, padding.x.period, padding.y.period);
    const Buffer<ComplexF> buffer = spectrumAboutCarrier(context, light, channel, period);
    const FieldPlane grid{buffer.data(), nullptr, period};
    propagate(context, grid.samples, padding, channel, -camera.focus, camera.aperture);
    const float weight = camera.weight;
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        intensity[static_cast<long>(row) * size.width + column] +=
            weight * grid.samples[grid.cell(column, row)].power();
    });
}

Buffer<std::uint8_t> develop(Context& context, const float* intensity, const Optics& optics, float white) {
    const long pixels = optics.channels.front().size().area();
    const int planes = optics.channels.size() == 1 ? 1 : 3;
    Buffer<std::uint8_t> levels = context.allocate<std::uint8_t>(planes * pixels);
    for (int plane = 0; plane < planes; ++plane) {
        std::uint32_t channels = 0;
        for (const Channel& channel : optics.channels) {
            channels |= planes == 1 || channel.primary == static_cast<Primary>(plane) ? 1U << channel.index : 0;
        }
        developPlane(context, intensity, pixels, channels, 1 / white, levels.data() + plane * pixels);
    }
    return levels;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
