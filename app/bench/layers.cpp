#include "bench/baselines.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"

#include <atomic>

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

using bench::kLayers;

/// Pixels over which the band's edge rings.
constexpr double kRinging = 60;

struct Snapped {
    int cell;
    ComplexF weight;
};

/// What a plane wave gains over a metre, in turns, and its share of the field.
struct Wave {
    float turnsPerMetre;
    float gain;
};

ZONEPLATE_KERNEL void addAtomically(float& target, float value) {
#ifdef __CUDA_ARCH__
    atomicAdd(&target, value);
#else
    std::atomic_ref(target).fetch_add(value, std::memory_order_relaxed);
#endif
}

/// No light wraps round onto the panel.
int periodOf(const Axis& axis, double least, double most, double depth) {
    const double reach = depth * axis.sine / std::sqrt(1 - 2 * axis.sine * axis.sine);
    const double period = axis.pixels / 2.0 + (std::max(-least, most) + reach) / axis.pitch + kRinging / axis.bandwidth;
    return static_cast<int>(closeFftLength(std::max<double>(period, axis.pixels)));
}

ZONEPLATE_KERNEL int wrappedCell(double pixel, int period) {
    return (static_cast<int>(std::rint(pixel)) % period + period) % period;
}

/// The share of the Nyquist frequency in an FFT bin.
ZONEPLATE_KERNEL float frequencyOf(int bin, int period) {
    return 2.0F * static_cast<float>(2 * bin < period ? bin : period - bin) / static_cast<float>(period);
}

Buffer<Wave> wavesOf(Context& context, Size grid, const Channel& channel) {
    Buffer<Wave> buffer = context.allocate<Wave>(grid.area());
    Wave* waves = buffer.data();
    const auto sineX = static_cast<float>(channel.wavelength / (2 * channel.x.pitch));
    const auto sineY = static_cast<float>(channel.wavelength / (2 * channel.y.pitch));
    const auto bandX = static_cast<float>(channel.x.bandwidth);
    const auto bandY = static_cast<float>(channel.y.bandwidth);
    const auto perMetre = static_cast<float>(1 / channel.wavelength);
    const auto scale =
        static_cast<float>(0.25 / (static_cast<double>(grid.area()) * channel.x.pitch * channel.y.pitch));
    const float curved = channel.model == Model::Fresnel ? 0 : 1;
    forEachCell(context, grid, [=] ZONEPLATE_KERNEL(int column, int row) {
        const float x = frequencyOf(column, grid.width);
        const float y = frequencyOf(row, grid.height);
        const float square = fminf(x * x * sineX * sineX + y * y * sineY * sineY, 1);
        waves[static_cast<long>(row) * grid.width + column] = {-perMetre * square / (1 + sqrtf(1 - curved * square)),
                                                               scale * erfcf((x / bandX - 0.94F) / 0.02F) *
                                                                   erfcf((y / bandY - 0.94F) / 0.02F)};
    });
    return buffer;
}

} // namespace

void layeredField(Context& context, const bench::DevicePoints& points, const Channel& channel, ComplexF* field) {
    const Box box = points.bounds;
    const Size grid{periodOf(channel.x, box.min.x, box.max.x, box.max.z),
                    periodOf(channel.y, box.min.y, box.max.y, box.max.z)};
    const double step = std::max(box.extent().z / (kLayers - 1), channel.wavelength);

    const Buffer<Snapped> snappedBuffer = context.allocate<Snapped>(points.count);
    const Buffer<std::uint8_t> layerBuffer = context.allocate<std::uint8_t>(points.count);
    Snapped* snapped = snappedBuffer.data();
    std::uint8_t* layerOf = layerBuffer.data();
    forEach(context, points.count, [=] ZONEPLATE_KERNEL(long index) {
        const Vec3 position = points.positions[index];
        const Vec2 pixel = channel.pixelAt(position);
        layerOf[index] = static_cast<std::uint8_t>(std::rint((position.z - box.min.z) / step));
        snapped[index] = {wrappedCell(pixel.y, grid.height) * grid.width + wrappedCell(pixel.x, grid.width),
                          points.weights[index] *
                              phasor(static_cast<float>(turnsAlong(position.z, channel.wavelength)))};
    });

    const Buffer<Wave> waveBuffer = wavesOf(context, grid, channel);
    const Buffer<ComplexF> planeBuffer = context.zeros<ComplexF>(grid.area());
    const Buffer<ComplexF> sumBuffer = context.zeros<ComplexF>(grid.area());
    const Wave* waves = waveBuffer.data();
    ComplexF* plane = planeBuffer.data();
    ComplexF* sum = sumBuffer.data();
    for (int layer = 0; layer < kLayers; ++layer) {
        forEach(context, points.count, [=] ZONEPLATE_KERNEL(long index) {
            if (layerOf[index] == layer) {
                addAtomically(plane[snapped[index].cell].re, snapped[index].weight.re);
                addAtomically(plane[snapped[index].cell].im, snapped[index].weight.im);
            }
        });
        context.transform(plane, grid, Direction::Forward);
        const auto depth = static_cast<float>(box.min.z + layer * step);
        forEach(context, grid.area(), [=] ZONEPLATE_KERNEL(long cell) {
            sum[cell] += plane[cell] * phasor(waves[cell].turnsPerMetre * depth) * waves[cell].gain;
            plane[cell].set({0, 0});
        });
    }
    context.transform(sum, grid, Direction::Inverse);
    const Size panel = channel.size();
    forEachCell(context, panel, [=] ZONEPLATE_KERNEL(int column, int row) {
        field[static_cast<long>(row) * panel.width + column] = sum[static_cast<long>(row) * grid.width + column];
    });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
