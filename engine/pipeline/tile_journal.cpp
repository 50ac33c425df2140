#include "zoneplate/pipeline/tile_journal.hpp"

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

/// The first entry. The identity is the second, and the steps follow.
struct Opening {
    TileJournal::Heading heading;
    std::size_t identityLength = 0;
};

constexpr std::size_t kIdentityAt = sizeof(Opening) + sizeof(std::uint64_t);

} // namespace

TileJournal::TileJournal(std::filesystem::path path, std::size_t channels)
    : path_(std::move(path)), file_(path_, PartFile::Mode::Create), channels_(channels) {
    if (!file_.lock()) {
        throw FileError(path_.string() + ": another run is writing this hologram");
    }
    Opening opening;
    unsealed(file_, 0, sizeof(opening)).copy(reinterpret_cast<char*>(&opening), sizeof(opening));
    identity_ = unsealed(file_, kIdentityAt, std::min(opening.identityLength, file_.size()));
    end_ = kIdentityAt + identity_.size() + sizeof(std::uint64_t);
    const Size tile = opening.heading.tiling.tile;
    if (!identity_.empty() && file_.size() > end_ && std::min(tile.width, tile.height) > 0) {
        heading_ = opening.heading;
    }
}

TileLedger TileJournal::resume() {
    TileLedger steps;
    std::uint64_t step = 0;
    const std::size_t length = sizeof(step) + channels_ * sizeof(TileSums);
    for (;; end_ += length + sizeof(std::uint64_t)) {
        const std::string bytes = unsealed(file_, end_, length);
        if (bytes.empty()) {
            return steps;
        }
        std::memcpy(&step, bytes.data(), sizeof(step));
        steps[step].resize(channels_);
        bytes.copy(reinterpret_cast<char*>(steps[step].data()), length, sizeof(step));
    }
}

void TileJournal::restart(const Heading& heading, const std::string& identity) {
    const Opening opening{heading, identity.size()};
    const std::string entries = sealed(std::string(textOf(&opening, 1))) + sealed(identity);
    file_.resize(0);
    file_.writeAll(0, entries);
    file_.sync();
    end_ = entries.size();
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
