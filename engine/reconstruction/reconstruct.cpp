#include "zoneplate/reconstruction/reconstruct.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/propagation/carrier.hpp"
#include "zoneplate/propagation/propagate.hpp"
#include "zoneplate/scene/colour.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

constexpr double kWrapLevel = 1e-4;

void reconstructPlane(Context& context, const FieldPlane& field, const Channel& channel, double focus,
                      float* intensity) {
    const Size size = field.size;
    const Padding padding = paddingFor(channel, {.columns = {0, static_cast<double>(size.width)},
                                                 .rows = {0, static_cast<double>(size.height)},
                                                 .distance = -focus,
                                                 .level = kWrapLevel,
                                                 .wholeBand = true});
    const Size period = gridSize(context, padding.x.period, padding.y.period);
    const Buffer<ComplexF> buffer = padded(context, field.samples, size, period);
    const FieldPlane grid{buffer.data(), nullptr, period};
    applyCarrier(context, grid, channel, -1);
    propagate(context, grid.samples, padding, channel, -focus);
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        intensity[field.cell(column, row)] = grid.samples[grid.cell(column, row)].power();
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

Buffer<float> reconstruct(Context& context, const DeviceField& field, const Optics& optics, double focus,
                          const Control& control) {
    Buffer<float> intensity = context.allocate<float>(field.count());
    for (const Channel& channel : optics.channels) {
        control.advance(static_cast<double>(channel.index) / field.channels);
        reconstructPlane(context, field.plane(channel.index), channel, focus,
                         intensity.data() + channel.index * field.size.area());
    }
    return intensity;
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
