#include "zoneplate/pipeline/tile_journal.hpp"

#include "zoneplate/core/input_file.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/display/calibration_files.hpp"

#include <fmt/core.h>

#include <cstring>

namespace zoneplate {
namespace {

template <class Value>
std::string_view textOf(const Value* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

std::uint64_t hashOf(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

/// An entry is its bytes and their hash, which exposes one that was being written when the power failed.
std::string sealed(std::string bytes) {
    const std::uint64_t hash = hashOf(bytes);
    return bytes.append(textOf(&hash, 1));
}

/// Empty if the entry is missing or damaged.
std::string unsealed(const PartFile& file, std::size_t offset, std::size_t length) {
    const std::string entry = file.read(offset, length + sizeof(std::uint64_t));
    const std::string bytes = entry.substr(0, length);
    return bytes.size() == length && sealed(bytes) == entry ? bytes : "";
}

constexpr std::size_t kFirstStepAt = sizeof(TileJournal::Heading) + sizeof(std::uint64_t);

} // namespace

std::uint64_t fingerprintOf(const PointCloud& cloud, const Parameters& parameters) {
    std::string text = ZONEPLATE_VERSION;
    const auto add = [&](const auto& values) {
        text += fmt::format(" {}", hashOf(textOf(values.data(), values.size())));
    };
    add(cloud.positions);
    add(cloud.colours);
    add(cloud.amplitudes);
    add(cloud.phases);
    for (const std::filesystem::path& path : displayFiles(parameters)) {
        if (std::error_code ignored; exists(path, ignored)) {
            const InputFile file(path);
            add(file.bytes(0, file.size()));
        }
    }
    for (const ParameterSpec& spec : parameterTable()) {
        if (spec.group != "Machine" && spec.group != "Reconstruction") {
            add(spec.format(parameters));
        }
    }
    return hashOf(text);
}

TileJournal::TileJournal(std::filesystem::path path, std::size_t channels)
    : path_(std::move(path)), file_(path_, PartFile::Mode::Create), channels_(channels) {
    if (!file_.lock()) {
        throw FileError(path_.string() + ": another run is writing this hologram");
    }
}

std::optional<TileJournal::Heading> TileJournal::heading() const {
    const std::string bytes = unsealed(file_, 0, sizeof(Heading));
    Heading heading;
    bytes.copy(reinterpret_cast<char*>(&heading), sizeof(Heading));
    return std::min(heading.tiling.tile.width, heading.tiling.tile.height) > 0 ? std::optional(heading) : std::nullopt;
}

TileLedger TileJournal::resume() {
    TileLedger steps;
    std::uint64_t step = 0;
    const std::size_t length = sizeof(step) + channels_ * sizeof(TileSums);
    for (end_ = kFirstStepAt;; end_ += length + sizeof(std::uint64_t)) {
        const std::string bytes = unsealed(file_, end_, length);
        if (bytes.empty()) {
            return steps;
        }
        std::memcpy(&step, bytes.data(), sizeof(step));
        steps[step].resize(channels_);
        bytes.copy(reinterpret_cast<char*>(steps[step].data()), length, sizeof(step));
    }
}

void TileJournal::restart(const Heading& heading) {
    file_.resize(0);
    file_.writeAll(0, sealed(std::string(textOf(&heading, 1))));
    file_.sync();
    end_ = kFirstStepAt;
}

void TileJournal::add(const TileLedger& steps) {
    std::string entries;
    for (const auto& [step, sums] : steps) {
        entries += sealed(std::string(textOf(&step, 1)).append(textOf(sums.data(), sums.size())));
    }
    file_.writeAll(end_, entries);
    end_ += entries.size();
}

void TileJournal::remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

} // namespace zoneplate
