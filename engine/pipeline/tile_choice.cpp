#include "zoneplate/pipeline/tile_choice.hpp"

#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/units.hpp"
#include "zoneplate/io/stored_hologram.hpp"
#include "zoneplate/pipeline/hologram_export.hpp"
#include "zoneplate/pipeline/tiles.hpp"

#include <fmt/core.h>

namespace zoneplate {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFieldInOnePiece = std::size_t{1} << 30U;

std::size_t leastInOnePiece(const Parameters& parameters, std::span<const fs::path> files) {
    // An image also takes the drive of each wavelength, and the light of one.
    const std::size_t forImages = parameters.size.area() * (parameters.wavelengths.size() + 2) * sizeof(float);
    return fieldBytes(parameters) + (imagesAmong(files) > 0 ? forImages : 0);
}

std::size_t budgetOf(const Parameters& parameters) {
    return parameters.memory > 0 ? parameters.memory : SIZE_MAX;
}

bool isLarge(const Parameters& parameters, std::span<const fs::path> files) {
    return fieldBytes(parameters) > kLargestFieldInOnePiece ||
           leastInOnePiece(parameters, files) > budgetOf(parameters);
}

} // namespace

std::string whyNotInTiles(const Parameters& parameters, std::span<const fs::path> files) {
    if (const auto other = std::ranges::find_if_not(files, hasWindows); other != files.end()) {
        return other->string() + " cannot be written in tiles; write a .tif or a .npy";
    }
    if (imagesAmong(files) == 0) {
        return {};
    }
    if (const std::string cause = whyNotByTile(parameters.encoding); !cause.empty()) {
        return "the encoding " + cause + ", so it cannot be made in tiles; phase, double-phase, bipolar and binary can";
    }
    if (parameters.packing != Packing::Grey) {
        return "the packing " + parameterSpec("packing").format(parameters) + " cannot be written in tiles; grey can";
    }
    return {};
}

void checkFitsInOnePiece(const Parameters& parameters, std::span<const fs::path> files, std::string_view whyNoTiles) {
    if (!isLarge(parameters, files)) {
        return; // There is no need to wait for a GPU.
    }
    const std::size_t least = leastInOnePiece(parameters, files);
    const Device device = selectDevice(parameters.device).device;
    if (const std::size_t budget = std::min(budgetOf(parameters), device.freeMemory()); least > budget) {
        throw OutOfMemoryError(fmt::format(
            "not enough memory: in one piece, {}x{} pixels need at least {}, and the job may use {}; {}",
            parameters.size.width, parameters.size.height, describeBytes(least), describeBytes(budget), whyNoTiles));
    }
}

bool needsTiles(const Parameters& parameters, std::span<const fs::path> files) {
    const std::string cause = whyNotInTiles(parameters, files);
    if (!cause.empty()) {
        checkFitsInOnePiece(parameters, files, cause);
    }
    return cause.empty() && isLarge(parameters, files);
}

} // namespace zoneplate
