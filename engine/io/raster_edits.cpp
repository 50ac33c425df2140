#include "zoneplate/io/raster_edits.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/encoding/levels.hpp"

#include <algorithm>

namespace zoneplate {
namespace {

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
Planes<To> requantised(const Planes<From>& image, const Parameters& from, const Parameters& to) {
    Planes<To> result{image.size, image.count, std::vector<To>(image.samples.size())};
    const auto highestBefore = static_cast<float>(highestLevel(from.bits));
    const auto highestAfter = static_cast<float>(highestLevel(to.bits));
    for (int plane = 0; plane < image.count; ++plane) {
        const auto tableOf = [plane](const Parameters& parameters) {
            // The wavelengths are checked against the planes later.
            return Levels::tableFor(parameters, parameters.wavelengths.at(plane % parameters.wavelengths.size()));
        };
        const std::vector<float> tableBefore = tableOf(from);
        const std::vector<float> tableAfter = tableOf(to);
        const Levels before(from, tableBefore.empty() ? nullptr : tableBefore.data());
        const Levels after(to, tableAfter.empty() ? nullptr : tableAfter.data());
        std::transform(
            image.plane(plane), image.plane(plane + 1), &result.samples[plane * image.size.area()], [&](From level) {
                const float value = before.valueOf(static_cast<float>(level) / highestBefore);
                const float drive = after.driveFor(before.standForPhase() ? value - std::floor(value) : value);
                return static_cast<To>(std::is_same_v<To, float> ? drive : std::rint(drive * highestAfter));
            });
    }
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

Raster storedAs(Raster raster, Bits bits) {
    const auto isTooHigh = [&](const auto& image) {
        return std::ranges::any_of(image.samples,
                                   [highest = highestLevel(bits)](double level) { return level > highest; });
    };
    if (depthOf(raster) != bits && std::visit(isTooHigh, raster)) {
        throw Error("it holds levels above " + std::to_string(highestLevel(bits)) +
                    ", the highest that its bits allow");
    }
    if (const auto* deep = std::get_if<Planes<std::uint16_t>>(&raster);
        deep != nullptr && storageOf(bits) == Bits::Eight) {
        return Image{deep->size, deep->count, {deep->samples.begin(), deep->samples.end()}};
    }
    return raster;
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
            if (storageOf(to.bits) == Bits::Eight) {
                return requantised<std::uint8_t>(image, from, to);
            }
            if (storageOf(to.bits) == Bits::Sixteen) {
                return requantised<std::uint16_t>(image, from, to);
            }
            return requantised<float>(image, from, to);
        },
        raster);
}

} // namespace zoneplate
