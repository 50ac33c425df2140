#include "zoneplate/pipeline/tiling.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

namespace zoneplate {
namespace {

constexpr int kShortestBlock = 16;
constexpr int kLongestBlock = 256;
constexpr long kMostTiles = 1 << 20;
/// Unless it is asked for, more memory than this is left to others: larger tiles gain little.
constexpr std::size_t kUsualGpuMemory = 14'000'000'000;
constexpr std::size_t kUsualCpuMemory = 4'000'000'000;
/// The host holds two tiles for each worker.
constexpr std::size_t kMostBytesInTile = std::size_t{1} << 30U;
/// The grids that one wavelength is computed on.
constexpr std::size_t kWorkingBytesPerPixel = 11 * sizeof(std::complex<float>);

int blockFor(int side) {
    return std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))), kShortestBlock, kLongestBlock);
}

int inWholeBlocks(int side) {
    return piecesOf(side, blockFor(side)) * blockFor(side);
}

/// The side of the fewest even tiles that cover a length.
int evenSide(int length, long longest) {
    const long fitting = longest >= kLongestBlock ? longest / kLongestBlock * kLongestBlock
                                                  : std::bit_floor<unsigned>(std::max<long>(longest, kShortestBlock));
    return inWholeBlocks(piecesOf(length, static_cast<int>(piecesOf<long>(length, fitting))));
}

/// Free memory counts in coarse steps, so that one run after another has the same tiles.
std::size_t memoryFor(const Parameters& parameters, Device device) {
    const std::size_t free = device.freeMemory() / 16 * 15;
    const std::size_t step = std::max<std::size_t>(std::bit_floor(free) / 4, 1);
    const std::size_t usual = device.isCuda() ? kUsualGpuMemory : kUsualCpuMemory;
    return std::min(parameters.memory > 0 ? parameters.memory : usual, free / step * step);
}

} // namespace

std::size_t fieldBytes(const Parameters& parameters) {
    const std::size_t sample =
        parameters.tolerance < kLeastSingleTolerance ? sizeof(std::complex<double>) : sizeof(std::complex<float>);
    return parameters.size.area() * parameters.wavelengths.size() * sample;
}

std::size_t levelBytes(const Parameters& parameters) {
    return parameters.size.area() * parameters.wavelengths.size() * bytesPerLevel(parameters.bits);
}

Tiling Tiling::plan(const Parameters& parameters, Device device, std::optional<Size> wanted) {
    const Size size = parameters.size;
    Tiling tiling{.memory = memoryFor(parameters, device)};
    if (wanted) {
        tiling.tile = {inWholeBlocks(std::clamp(wanted->width, 1, size.width)),
                       inWholeBlocks(std::clamp(wanted->height, 1, size.height))};
    } else {
        const std::size_t perPixel = fieldBytes(parameters) / size.area();
        // Encoding takes about as much again as the field.
        const auto pixels = static_cast<long>(
            std::min(tiling.memory / (kWorkingBytesPerPixel + 2 * perPixel), kMostBytesInTile / perPixel));
        const auto side = static_cast<long>(std::sqrt(pixels));
        tiling.tile.height = evenSide(size.height, std::max(side, pixels / inWholeBlocks(size.width)));
        tiling.tile.width = evenSide(size.width, pixels / tiling.tile.height);
    }
    if (tiling.count(size) > kMostTiles) {
        const std::string name = wanted ? "tile" : "memory";
        throw ParameterError(name, fmt::format("{}: that makes {} tiles of {}x{}, and there may be {}", name,
                                               tiling.count(size), tiling.tile.width, tiling.tile.height, kMostTiles));
    }
    return tiling;
}

long Tiling::count(Size size) const {
    return piecesOf<long>(size.width, tile.width) * piecesOf(size.height, tile.height);
}

Window Tiling::window(long index, const Parameters& parameters) const {
    const Size size = parameters.size;
    const long across = piecesOf(size.width, tile.width);
    const int left = static_cast<int>(index % across) * tile.width;
    const int top = static_cast<int>(index / across) * tile.height;
    return flipped({left, top, {std::min(tile.width, size.width - left), std::min(tile.height, size.height - top)}},
                   size, parameters.flip);
}

Size Tiling::block() const {
    return {blockFor(tile.width), blockFor(tile.height)};
}

} // namespace zoneplate
