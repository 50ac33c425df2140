#include "zoneplate/io/raster_edits.hpp"

#include "zoneplate/encoding/levels.hpp"

#include <algorithm>
#include <limits>

namespace zoneplate {
namespace {

template <class Sample>
constexpr float kHighest = std::is_same_v<Sample, float> ? 1 : std::numeric_limits<Sample>::max();

template <class Sample>
void mirror(Planes<Sample>& image, Flip flip) {
    const auto reverseEach = [&](long length) {
        for (auto start = image.samples.begin(); start != image.samples.end(); start += length) {
            std::reverse(start, start + length);
        }
    };
    // Reversing a plane mirrors it both ways.
    if (flip == Flip::Vertical || flip == Flip::Both) {
        reverseEach(image.size.area());
    }
    if (flip == Flip::Vertical || flip == Flip::Horizontal) {
        reverseEach(image.size.width);
    }
}

template <class To, class From>
Planes<To> requantised(const Planes<From>& image, Levels from, Levels to) {
    Planes<To> result{image.size, image.count, std::vector<To>(image.samples.size())};
    std::ranges::transform(image.samples, result.samples.begin(), [&](From level) {
        const float drive = to.driveFor(from.valueOf(static_cast<float>(level) / kHighest<From>));
        return static_cast<To>(std::is_same_v<To, float> ? drive : std::rint(drive * kHighest<To>));
    });
    return result;
}

} // namespace

Raster onePlaneOf(const Raster& raster, int plane) {
    return std::visit(
        [&]<class Sample>(const Planes<Sample>& image) -> Raster {
            return Planes<Sample>{image.size, 1, {image.plane(plane), image.plane(plane + 1)}};
        },
        raster);
}

bool isGrey(const Raster& raster) {
    return std::visit(
        [](const auto& image) { return std::equal(image.plane(1), image.plane(image.count), image.plane(0)); }, raster);
}

Raster rewritten(Raster raster, const Parameters& from, const Parameters& to) {
    return std::visit(
        [&](auto& image) -> Raster {
            if (from.flip != to.flip) {
                mirror(image, from.flip);
                mirror(image, to.flip);
            }
            if (from.bits == to.bits) {
                return std::move(image);
            }
            if (to.bits == Bits::Eight) {
                return requantised<std::uint8_t>(image, Levels(from), Levels(to));
            }
            if (to.bits == Bits::Sixteen) {
                return requantised<std::uint16_t>(image, Levels(from), Levels(to));
            }
            return requantised<float>(image, Levels(from), Levels(to));
        },
        raster);
}

} // namespace zoneplate
