#include "zoneplate/core/window.hpp"
#include "zoneplate/pipeline/stage_runner.hpp"
#include "zoneplate/pipeline/tiling.hpp"

#include <cstring>

namespace zoneplate {

std::vector<TileSums> StageRunner::tile(const Parameters& parameters, const TileOrder& order, const Control& control) {
    const Parameters part = cutTo(parameters, order.window);
    const auto isRoom = [](std::span<std::byte> room, std::size_t bytes) {
        return room.empty() || room.size() == bytes;
    };
    if (!isRoom(order.field, fieldBytes(part)) || !isRoom(order.levels, levelBytes(part)) ||
        (!order.brightness.empty() && order.brightness.size() != part.wavelengths.size())) {
        throw ParameterError("window", "window: the memory for the tile does not match its size and wavelengths");
    }
    StageInputs inputs = fieldInputs(parameters);
    inputs.frame = parameters.frame;
    if (!tiledScene_ || tiledScene_->inputs != inputs) {
        forgetFields();
        report_.notices = resolveOptics(parameters).notices;
        MemoryPool& memory = context_->memory();
        memory.setBudget(std::min(memory.budget(), order.sceneMemory));
        tiledScene_ = {std::move(inputs), arrange(parameters, control)};
        memory.setBudget(parameters.memory);
    }
    const Scene& scene = tiledScene_->result;
    const Synthesis synthesis = synthesiseFrom(scene, part, control);
    const DeviceField& field = synthesis.field;

    std::vector<TileSums> sums;
    sums.reserve(field.channels);
    for (int channel = 0; channel < field.channels; ++channel) {
        sums.push_back(
            {.light = synthesis.light[channel],
             .brightness = stages_.brightnessOfField(*context_, field.plane(channel).samples, field.size.area()),
             .sources = scene.points->size()});
    }
    const auto start = std::chrono::steady_clock::now();
    if (!order.field.empty()) {
        const bool precise = parameters.tolerance < kLeastSingleTolerance;
        context_->copyBytes(order.field.data(),
                            precise ? static_cast<const void*>(field.precise.data()) : field.samples.data(),
                            order.field.size());
        noteTime("download", start);
    }
    if (!order.levels.empty()) {
        const Optics optics = resolveOptics(part);
        const DeviceHologram encoded = timed(
            "encoding", [&] { return stages_.encode(*context_, field, optics, part, order.brightness, control); });
        for (int channel = 0; channel < field.channels; ++channel) {
            sums[channel].fit = encoded.fits[channel];
        }
        std::visit(
            [&](const auto& planes) { std::memcpy(order.levels.data(), planes.samples.data(), order.levels.size()); },
            stages_.downloadHologram(*context_, encoded, part).levels);
    }
    return sums;
}

} // namespace zoneplate
