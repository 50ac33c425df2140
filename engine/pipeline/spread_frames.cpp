#include "zoneplate/pipeline/hologram_export.hpp"
#include "zoneplate/pipeline/job_identity.hpp"
#include "zoneplate/pipeline/parcel.hpp"
#include "zoneplate/pipeline/sequence.hpp"
#include "zoneplate/pipeline/tiling.hpp"

#include <numeric>

namespace zoneplate {
namespace {

/// The powers, the levels and the field. What the files do not need is empty.
Bytes packed(const ComputedFrame& frame) {
    Bytes parcel;
    const Hologram noLevels;
    const Field noField;
    const Hologram& hologram = frame.hologram ? *frame.hologram : noLevels;
    pack(parcel, hologram.power);
    std::visit([&](const auto& planes) { pack(parcel, planes.samples); }, hologram.levels);
    std::visit([&](const auto& samples) { pack(parcel, samples); }, (frame.field ? *frame.field : noField).samples);
    return parcel;
}

template <class Sample>
Planes<Sample> planesIn(std::span<const std::byte> bytes, const Parameters& parameters) {
    return {parameters.size, static_cast<int>(parameters.wavelengths.size()), valuesIn<std::vector<Sample>>(bytes)};
}

Raster levelsIn(std::span<const std::byte> bytes, const Parameters& parameters) {
    switch (storageOf(parameters.bits)) {
    case Bits::Float:
        return planesIn<float>(bytes, parameters);
    case Bits::Sixteen:
        return planesIn<std::uint16_t>(bytes, parameters);
    default:
        return planesIn<std::uint8_t>(bytes, parameters);
    }
}

Field fieldIn(std::span<const std::byte> bytes, const Parameters& parameters) {
    const auto channels = static_cast<int>(parameters.wavelengths.size());
    if (parameters.tolerance < kLeastSingleTolerance) {
        return {parameters.size, channels, valuesIn<Field::Double>(bytes)};
    }
    return {parameters.size, channels, valuesIn<Field::Single>(bytes)};
}

ComputedFrame frameIn(const Bytes& parcel, const Parameters& parameters) {
    Unpacker unpacker(parcel);
    auto power = unpacker.next<std::vector<double>>();
    const std::span<const std::byte> levels = unpacker.bytes();
    const std::span<const std::byte> field = unpacker.bytes();
    ComputedFrame frame;
    if (!levels.empty()) {
        frame.hologram = {levelsIn(levels, parameters), std::move(power)};
    }
    if (!field.empty()) {
        frame.field = fieldIn(field, parameters);
    }
    return frame;
}

} // namespace

std::vector<std::vector<double>> writeHolograms(OutputSet& outputs, std::span<Pipeline> pipelines,
                                                const Project& project, std::span<const std::filesystem::path> files,
                                                Workers& workers, const Control& control) {
    const Parameters parameters = project.settings.resolve();
    checkSameJob(workers, identityOf(parameters), control);
    const HologramExport target{writerOf(outputs)};
    HologramWriter writer(target, project, files, pipelines.front().focus(parameters));

    Work work{pipelines.size(), std::vector<std::uint64_t>(parameters.frames)};
    std::iota(work.tasks.begin(), work.tasks.end(), 0);
    work.compute = [&](std::size_t worker, std::uint64_t index, const Control& computing) {
        return packed(computeFrame(pipelines[worker], parameters, static_cast<int>(index), files, computing));
    };
    work.write = [&](std::uint64_t, const Bytes& result) { writer.add(frameIn(result, parameters), {control.stop}); };
    workers.run(work, control);
    return writer.powers();
}

} // namespace zoneplate
