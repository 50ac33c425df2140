#include "zoneplate/io/packing.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/io/raster_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zoneplate {
namespace {

using DeepImage = Planes<std::uint16_t>;

/// The bits of a 10-bit level that one colour carries.
struct BitField {
    unsigned inLevel;
    unsigned mask;
    unsigned inColour;
};

std::array<BitField, 3> fieldsOf(Packing packing) {
    return packing == Packing::Rgb334 ? std::array<BitField, 3>{{{7, 7, 5}, {4, 7, 5}, {0, 15, 4}}}
                                      : std::array<BitField, 3>{{{2, 255, 0}, {0, 0, 0}, {0, 3, 0}}};
}

Image packTenBits(const DeepImage& levels, Packing packing) {
    Image image{levels.size, 3};
    image.samples.reserve(3 * levels.samples.size());
    for (const BitField field : fieldsOf(packing)) {
        for (const unsigned level : levels.samples) {
            image.samples.push_back(((level >> field.inLevel) & field.mask) << field.inColour);
        }
    }
    return image;
}

DeepImage unpackTenBits(const Image& image, Packing packing) {
    DeepImage levels{image.size, 1, std::vector<std::uint16_t>(image.size.area())};
    for (auto sample = image.samples.begin(); const BitField field : fieldsOf(packing)) {
        for (std::uint16_t& level : levels.samples) {
            const unsigned colour = *sample++;
            if ((colour & ~(field.mask << field.inColour)) != 0) {
                throw Error("it uses bits that this packing leaves empty");
            }
            level |= (colour >> field.inColour) << field.inLevel;
        }
    }
    return levels;
}

constexpr std::array<std::uint8_t, 16> kPlmWords{3, 2, 1, 7, 0, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};

int cellSide(Packing packing) {
    return packing == Packing::Plm ? 2 : 1;
}

/// Calls visit(pixel, bit of its word, place in a plane of the image) for every bit of a frame.
template <class Visit>
void forEachBit(Size panel, Packing packing, Visit visit) {
    for (long row = 0; row < panel.height; ++row) {
        for (long column = 0; column < panel.width; ++column) {
            const long pixel = row * panel.width + column;
            if (packing == Packing::BitPlanes) {
                visit(pixel, 0U, pixel);
                continue;
            }
            // A mirror's cell holds the bits [[1, 3], [0, 2]], and the image is then flipped from left to right.
            const long width = 2L * panel.width;
            const long first = 2 * row * width + width - 1 - 2 * column;
            visit(pixel, 1U, first);
            visit(pixel, 3U, first - 1);
            visit(pixel, 0U, first + width);
            visit(pixel, 2U, first + width - 1);
        }
    }
}

/// The frames take the 24 bits in turn, and again from the first, so that the panel is never blank.
void addToStack(Image& stack, const Image& levels, int frame, const Parameters& parameters) {
    const Packing packing = parameters.packing;
    stack.size = {levels.size.width * cellSide(packing), levels.size.height * cellSide(packing)};
    stack.count = 3;
    stack.samples.resize(3 * stack.size.area());
    std::array<unsigned, 3> masks{};
    for (unsigned slot = frame; slot < kBitPlanes; slot += parameters.frames) {
        masks.at(slot / 8) |= 1U << slot % 8;
    }
    for (std::uint8_t* plane = stack.samples.data(); const unsigned mask : masks) {
        if (mask != 0) {
            forEachBit(levels.size, packing, [&](long pixel, unsigned bit, long place) {
                const unsigned level = levels.samples[pixel];
                plane[place] |= (((packing == Packing::Plm ? kPlmWords.at(level) : level) >> bit) & 1U) * mask;
            });
        }
        plane += stack.size.area();
    }
}

Image takeFromStack(const Image& stack, unsigned frame, Packing packing) {
    const int side = cellSide(packing);
    if (stack.size.width % side != 0 || stack.size.height % side != 0) {
        throw Error("its sides are not even, and this packing has 2x2 pixels for each mirror");
    }
    Image levels{{stack.size.width / side, stack.size.height / side}, 1};
    levels.samples.resize(levels.size.area());
    const std::uint8_t* plane = stack.plane(static_cast<int>(frame / 8));
    forEachBit(levels.size, packing, [&](long pixel, unsigned bit, long place) {
        levels.samples[pixel] |= ((unsigned{plane[place]} >> frame % 8) & 1U) << bit;
    });
    if (packing == Packing::Plm) {
        for (std::uint8_t& word : levels.samples) {
            word = std::ranges::find(kPlmWords, word) - kPlmWords.begin();
        }
    }
    return levels;
}

Raster packedAlone(Raster levels, const Parameters& parameters) {
    if (!keepsLevels(parameters.packing)) {
        return packTenBits(std::get<DeepImage>(levels), parameters.packing);
    }
    if (parameters.bits == Bits::One) { // Black and white.
        for (std::uint8_t& level : std::get<Image>(levels).samples) {
            level *= 255;
        }
    }
    if (parameters.packing == Packing::Rgb) {
        std::visit(
            [](auto& image) {
                image.samples.resize(3 * image.size.area());
                for (image.count = 1; image.count < 3; ++image.count) {
                    std::copy_n(image.plane(0), image.size.area(), &image.samples[image.count * image.size.area()]);
                }
            },
            levels);
    }
    return levels;
}

} // namespace

bool splitsWavelengths(const Parameters& parameters) {
    const std::size_t count = parameters.wavelengths.size();
    return count > 1 && !(count == 3 && parameters.merge && parameters.packing == Packing::Grey);
}

Bits packedDepth(const Parameters& parameters) {
    const Packing packing = parameters.packing;
    if (keepsLevels(packing)) {
        return storageOf(parameters.bits);
    }
    const auto text = [](const char* name, const Parameters& values) { return parameterSpec(name).format(values); };
    const Bits stacked = packing == Packing::Plm ? Bits::Four : Bits::One;
    if (const Bits bits = stacksFrames(packing) ? stacked : Bits::Ten; bits != parameters.bits) {
        throw ParameterError("packing",
                             fmt::format("packing: {} needs bits to be {}, not {}", text("packing", parameters),
                                         text("bits", {.bits = bits}), text("bits", parameters)));
    }
    if (stacksFrames(packing) && parameters.frames > kBitPlanes) {
        throw ParameterError(
            "frames", fmt::format("frames: the packing {} holds at most {}", text("packing", parameters), kBitPlanes));
    }
    return Bits::Eight;
}

Packer::Packer(Parameters parameters) : parameters_(std::move(parameters)) {
    packedDepth(parameters_);
}

std::vector<Raster> Packer::add(Raster levels) {
    std::vector<Raster> images;
    if (splitsWavelengths(parameters_)) {
        for (int channel = 0; channel < std::ssize(parameters_.wavelengths); ++channel) {
            images.push_back(onePlaneOf(levels, channel));
        }
    } else {
        images.push_back(std::move(levels));
    }
    if (!stacksFrames(parameters_.packing)) {
        for (Raster& image : images) {
            image = packedAlone(std::move(image), parameters_);
        }
        return images;
    }
    stacks_.resize(images.size());
    for (std::size_t channel = 0; channel < images.size(); ++channel) {
        addToStack(std::get<Image>(stacks_[channel]), std::get<Image>(images[channel]), frame_, parameters_);
    }
    return ++frame_ == parameters_.frames ? std::move(stacks_) : std::vector<Raster>();
}

std::vector<Raster> unpacked(Raster image, const Parameters& parameters) {
    std::vector<Raster> frames;
    auto* const video = std::get_if<Image>(&image);
    if (keepsLevels(parameters.packing)) {
        if (video != nullptr && parameters.bits == Bits::One) {
            std::ranges::replace(video->samples, 255, 1);
        }
        frames.push_back(storedAs(std::move(image), parameters.bits));
    } else if (packedDepth(parameters) != depthOf(image) || video->count != 3) {
        throw Error("it is not the 8-bit RGB image that this packing makes");
    } else if (stacksFrames(parameters.packing)) {
        for (int frame = 0; frame < parameters.frames; ++frame) {
            frames.emplace_back(takeFromStack(*video, frame, parameters.packing));
        }
    } else {
        frames.emplace_back(unpackTenBits(*video, parameters.packing));
    }
    return frames;
}

} // namespace zoneplate
