#pragma once

#include "zoneplate/core/parameters.hpp"
#include "zoneplate/io/raster.hpp"

// How levels are laid out in the images that a panel takes.
namespace zoneplate {

inline constexpr int kBitPlanes = 24;

/// Whether one image holds all frames, each in a bit of its own.
constexpr bool stacksFrames(Packing packing) {
    return packing == Packing::BitPlanes || packing == Packing::Plm;
}

/// Whether the samples of an image are the levels themselves.
constexpr bool keepsLevels(Packing packing) {
    return packing == Packing::Grey || packing == Packing::Rgb;
}

/// Whether each wavelength gets an image of its own.
bool splitsWavelengths(const Parameters& parameters);

/// The depth of the images' samples: 8 bits, 16 bits or float.
/// Throws ParameterError if the packing cannot hold the parameters' bits or frames.
Bits packedDepth(const Parameters& parameters);

/// Turns a hologram's frames, in order, into images.
class Packer {
public:
    /// Throws as packedDepth() does.
    explicit Packer(Parameters parameters);

    /// The images that this frame completes: one, or one for each wavelength; none while stacked frames are to come.
    std::vector<Raster> add(Raster levels);

private:
    Parameters parameters_;
    int frame_ = 0;
    std::vector<Raster> stacks_;
};

/// The levels of the frames in one image. Throws Error, with the cause, if they were not packed in this way.
std::vector<Raster> unpacked(Raster image, const Parameters& parameters);

} // namespace zoneplate
