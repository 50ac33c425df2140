#pragma once

#include "zoneplate/io/part_file.hpp"
#include "zoneplate/io/raster.hpp"

namespace zoneplate {

/// A tiled BigTIFF in which every pixel has a fixed place, so that windows can be written in any order and by several
/// runs. libtiff cannot do that, as it appends. TIFF's own tiles are called blocks here.
class TiledTiff {
public:
    /// One plane, or three for RGB. The sides of a block are multiples of 16.
    TiledTiff(Size size, int planes, Bits bits, Size block);

    /// The length of the file, but for the text of its parameters.
    [[nodiscard]] std::size_t bytes() const;

    /// Writes the levels, from `firstPlane` on, to a window that begins and ends at the edges of blocks or of the
    /// image.
    void put(const PartFile& file, const Window& window, std::span<const std::byte> levels, int firstPlane) const;

    /// Writes all that follows the pixels, and returns the header, without which the file is no TIFF.
    [[nodiscard]] std::string finish(const PartFile& file, const ImageTags& tags) const;

private:
    [[nodiscard]] std::size_t blockBytes() const;
    [[nodiscard]] std::size_t offsetOf(long block) const;
    template <class Sample>
    void putSamples(const PartFile& file, const Window& window, const Sample* levels) const;
    template <class Sample>
    void packLine(const Sample* levels, long planeStride, int count, std::uint8_t* line) const;

    Size size_;
    int planes_;
    Bits bits_;
    int sampleBits_;
    Size block_;
    Size blocks_;
};

} // namespace zoneplate
