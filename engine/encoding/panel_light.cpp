#include "zoneplate/encoding/panel_light.hpp"

#include "zoneplate/compute/fft_sizes.hpp"
#include "zoneplate/compute/loops.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/encoding/panel_model.hpp"
#include "zoneplate/propagation/propagate.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

template <class Sample>
Planes<Sample> downloadAs(Context& context, const float* drive, Size size, int planes, Bits bits) {
    const auto highest = static_cast<float>(highestLevel(bits));
    const long count = planes * size.area();
    const Buffer<Sample> buffer = context.allocate<Sample>(count);
    Sample* levels = buffer.data();
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        levels[index] =
            static_cast<Sample>(std::is_same_v<Sample, float> ? drive[index] : std::rint(drive[index] * highest));
    });
    return {size, planes, context.download(levels, count)};
}

template <class Sample>
std::shared_ptr<const float> uploadDrive(Context& context, const Planes<Sample>& planes, const Parameters& parameters) {
    const long count = planes.count * planes.size.area();
    if (planes.size != parameters.size || planes.count != std::ssize(parameters.wavelengths) ||
        std::ssize(planes.samples) != count) {
        throw ParameterError("size", "size: the hologram has " + std::to_string(planes.count) + " planes of " +
                                         std::to_string(planes.size.width) + "x" + std::to_string(planes.size.height) +
                                         ", which the size and wavelengths must match");
    }
    const Buffer<Sample> stored = context.upload(planes.samples.data(), count);
    Buffer<float> buffer = context.allocate<float>(count);
    const Sample* levels = stored.data();
    float* drive = buffer.data();
    const auto highest = static_cast<float>(highestLevel(parameters.bits));
    forEach(context, count, [=] ZONEPLATE_KERNEL(long index) {
        drive[index] = std::min(static_cast<float>(levels[index]) / highest, 1.0F);
    });
    return std::move(buffer).share();
}

template <bool Even>
void idealLight(Context& context, const float* drive, Levels levels, float amplitude, const FieldPlane& light) {
    if (levels.standForPhase()) {
        forEach(context, light.size.area(), [=] ZONEPLATE_KERNEL(long pixel) {
            light.samples[pixel].set(phasor(levels.valueOf<Even>(drive[pixel])) * amplitude);
        });
    } else {
        forEach(context, light.size.area(), [=] ZONEPLATE_KERNEL(long pixel) {
            light.samples[pixel].set({levels.valueOf<Even>(drive[pixel]) * amplitude, 0});
        });
    }
}

/// The part of the pixels' light that lies within the Nyquist band.
void lightOfExtendedPixels(Context& context, const PanelModel& model, const float* drive, Levels levels,
                           float amplitude, const FieldPlane& light) {
    constexpr double kBorder = 32;
    const Size size = light.size;
    const Buffer<float> valueBuffer = context.zeros<float>(BorderedPlane::floatsFor(size));
    const BorderedPlane values{valueBuffer.data(), size.width};
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        values.at(column, row) = levels.valueOf(drive[light.cell(column, row)]);
    });
    const Size period = gridSize(context, fftLength(size.width + kBorder), fftLength(size.height + kBorder));
    const Buffer<ComplexF> gridBuffer = context.allocate<ComplexF>(period.area());
    const FieldPlane grid{gridBuffer.data(), nullptr, period};
    model.spectrumOf(values, grid);
    context.transform(grid.samples, period, Direction::Inverse);
    const float scale = amplitude / static_cast<float>(period.area());
    forEachCell(context, size, [=] ZONEPLATE_KERNEL(int column, int row) {
        light.samples[light.cell(column, row)].set(grid.samples[grid.cell(column, row)] * scale);
    });
}

} // namespace

void panelLight(Context& context, const float* drive, const Panel& panel, const Parameters& parameters, double gain,
                const FieldPlane& light, Aberration aberration) {
    const auto amplitude = static_cast<float>(gain);
    const Levels levels = panel.levels;
    const bool simulated = aberration == Aberration::Simulated;
    const float* map = (simulated ? panel.aberration : panel.correction).get();
    if (map == nullptr && !PanelModel::isNeeded(parameters)) {
        (levels.areEven() ? idealLight<true> : idealLight<false>)(context, drive, levels, amplitude, light);
        return;
    }
    const PanelModel model(context, parameters, panel.channel, map, simulated ? 1 : -1);
    if (model.hasExtendedPixels()) {
        lightOfExtendedPixels(context, model, drive, levels, amplitude, light);
        return;
    }
    const PixelResponse response = model.response();
    forEachCell(context, light.size, [=] ZONEPLATE_KERNEL(int column, int row) {
        const long pixel = light.cell(column, row);
        light.samples[pixel].set(response.light(levels.valueOf(drive[pixel]), column, row) * amplitude);
    });
}

std::shared_ptr<const float> flippedDrive(Context& context, const DeviceHologram& hologram, Flip flip) {
    if (flip == Flip::None) {
        return hologram.drive;
    }
    const Size size = hologram.size;
    const float* source = hologram.drive.get();
    Buffer<float> buffer = context.allocate<float>(hologram.count());
    float* target = buffer.data();
    forEachCell(context, {size.width, size.height * hologram.channels()}, [=] ZONEPLATE_KERNEL(int column, int line) {
        const int row = line % size.height;
        const long fromLine = flip == Flip::Horizontal ? line : line - row + (size.height - 1 - row);
        target[static_cast<long>(line) * size.width + column] =
            source[fromLine * size.width + (flip == Flip::Vertical ? column : size.width - 1 - column)];
    });
    return std::move(buffer).share();
}

Hologram downloadHologram(Context& context, const DeviceHologram& hologram, const Parameters& parameters) {
    const std::shared_ptr<const float> drive = flippedDrive(context, hologram, parameters.flip);
    Hologram result;
    if (storageOf(parameters.bits) == Bits::Eight) {
        result.levels =
            downloadAs<std::uint8_t>(context, drive.get(), hologram.size, hologram.channels(), parameters.bits);
    } else if (storageOf(parameters.bits) == Bits::Sixteen) {
        result.levels =
            downloadAs<std::uint16_t>(context, drive.get(), hologram.size, hologram.channels(), parameters.bits);
    } else {
        result.levels = downloadAs<float>(context, drive.get(), hologram.size, hologram.channels(), parameters.bits);
    }
    for (const double gain : hologram.gain) {
        result.power.push_back(gain * gain);
    }
    return result;
}

DeviceHologram uploadHologram(Context& context, const Hologram& hologram, const Parameters& parameters) {
    if (depthOf(hologram.levels) != storageOf(parameters.bits)) {
        throw ParameterError("bits", "bits: the hologram was saved with another depth");
    }
    if (hologram.power.size() != parameters.wavelengths.size()) {
        throw ParameterError("wavelength", "wavelength: the hologram has " + std::to_string(hologram.power.size()));
    }
    DeviceHologram result{
        parameters.size,
        std::visit([&](const auto& planes) { return uploadDrive(context, planes, parameters); }, hologram.levels)};
    for (const double power : hologram.power) {
        result.gain.push_back(std::sqrt(power));
    }
    result.drive = flippedDrive(context, result, parameters.flip);
    return result;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
