#include "zoneplate/io/tiff.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/project_toml.hpp"

#include <fmt/core.h>
#include <tiffio.h>

#include <array>
#include <cstring>
#include <memory>

namespace zoneplate {
namespace {

constexpr std::size_t kMostBytesOfClassicTiff = 4'000'000'000;
constexpr std::size_t kBestCompressionRatio = 1 << 15;
constexpr std::uint32_t kLongestSide = kLongestPanelSide;
constexpr double kCentimetre = 0.01;

/// libtiff on an input, or on bytes in memory: in writing it goes back to fill in offsets, which a sink does not allow.
class Tiff {
public:
    /// `input` is null for writing.
    Tiff(const InputFile* input, const char* mode) : input_(input) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), noteError, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        tiff_.reset(TIFFClientOpenExt(
            "image", mode, this, read, write, seek, [](thandle_t) { return 0; },
            [](thandle_t self) -> toff_t { return static_cast<Tiff*>(self)->size(); }, nullptr, nullptr,
            options.get()));
    }
    Tiff(const Tiff&) = delete;
    Tiff& operator=(const Tiff&) = delete;
    ~Tiff() = default;

    [[nodiscard]] TIFF* get() const { return tiff_.get(); }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    [[nodiscard]] const char* error() const { return error_.data(); }
    [[nodiscard]] bool cutOff() const { return cutOff_; }

    template <class Value>
    [[nodiscard]] Value field(ttag_t tag, Value otherwise = {}) const {
        TIFFGetField(get(), tag, &otherwise);
        return otherwise;
    }

private:
    [[nodiscard]] std::size_t size() const { return input_ != nullptr ? input_->size() : bytes_.size(); }

    static int noteError(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format, va_list values) {
        auto& error = static_cast<Tiff*>(self)->error_;
        static_cast<void>(std::vsnprintf(error.data(), error.size(), format, values));
        return 1;
    }

    static tmsize_t read(thandle_t handle, void* data, tmsize_t size) {
        Tiff& self = *static_cast<Tiff*>(handle);
        const std::size_t offset = std::min(self.offset_, self.size());
        const std::size_t count = std::min<std::size_t>(size, self.size() - offset);
        try {
            if (self.input_ != nullptr) {
                self.input_->read(offset, {static_cast<std::byte*>(data), count});
            } else {
                self.bytes_.copy(static_cast<char*>(data), count, offset);
            }
        } catch (const FileError&) {
            return -1;
        }
        self.offset_ += count;
        self.cutOff_ = self.cutOff_ || count < static_cast<std::size_t>(size);
        return static_cast<tmsize_t>(count);
    }

    static tmsize_t write(thandle_t handle, void* data, tmsize_t size) {
        Tiff& self = *static_cast<Tiff*>(handle);
        try {
            self.bytes_.resize(std::max(self.bytes_.size(), self.offset_ + size));
        } catch (const std::bad_alloc&) {
            return -1;
        }
        std::memcpy(&self.bytes_[self.offset_], data, size);
        self.offset_ += size;
        return size;
    }

    static toff_t seek(thandle_t handle, toff_t offset, int origin) {
        Tiff& self = *static_cast<Tiff*>(handle);
        const std::size_t base = origin == SEEK_END ? self.size() : self.offset_;
        return self.offset_ = origin == SEEK_SET ? offset : base + offset;
    }

    const InputFile* input_;
    std::string bytes_;
    std::size_t offset_ = 0;
    std::array<char, 200> error_{};
    bool cutOff_ = false;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

template <class Sample>
void writePlanes(const ByteSink& sink, const Planes<Sample>& image, const ImageTags& tags) {
    const Tiff file(nullptr, image.samples.size() * sizeof(Sample) > kMostBytesOfClassicTiff ? "w8" : "w");
    const auto check = [&](bool succeeded) {
        if (!succeeded) {
            throw FileError(fmt::format("cannot write a TIFF: {}", file.error()));
        }
    };
    const auto set = [&](ttag_t tag, auto... values) { check(TIFFSetField(file.get(), tag, values...) == 1); };
    check(file.get() != nullptr);
    set(TIFFTAG_IMAGEWIDTH, image.size.width);
    set(TIFFTAG_IMAGELENGTH, image.size.height);
    set(TIFFTAG_SAMPLESPERPIXEL, image.count);
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Sample)));
    set(TIFFTAG_SAMPLEFORMAT, std::is_same_v<Sample, float> ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PHOTOMETRIC, image.count == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (image.count != 1 && image.count != 3) {
        const std::vector<std::uint16_t> meanings(image.count - 1, EXTRASAMPLE_UNSPECIFIED);
        set(TIFFTAG_EXTRASAMPLES, image.count - 1, meanings.data());
    }
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(file.get(), 0));
    set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
    set(TIFFTAG_XRESOLUTION, kCentimetre / tags.pitch.x);
    set(TIFFTAG_YRESOLUTION, kCentimetre / tags.pitch.y);
    set(TIFFTAG_IMAGEDESCRIPTION, tags.parameters.c_str());
    std::vector<Sample> line;
    for (int row = 0; row < image.size.height; ++row) {
        interleaveRow(image, row, line);
        check(TIFFWriteScanline(file.get(), line.data(), row, 0) == 1);
    }
    check(TIFFFlush(file.get()) == 1);
    putAll(sink, file.bytes());
}

void checkRead(const InputFile& file, const Tiff& tiff, bool succeeded) {
    if (tiff.cutOff()) {
        file.failAtByte(file.size(), "the file is cut off");
    }
    if (!succeeded) {
        file.fail(fmt::format("this is not a TIFF file, or it is cut off or corrupt: {}", tiff.error()));
    }
}

Size sizeOf(const InputFile& file, const Tiff& tiff) {
    const auto width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    if (std::max(width, height) > kLongestSide) {
        file.fail(fmt::format("{}x{} is not a size that can be read", width, height));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

int planesOf(const Tiff& tiff) {
    return tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB ? 3 : 1;
}

/// Spreads lines of single bits, each a whole number of bytes, over the samples that they are stored at the start of.
template <class Sample>
void spreadBits(std::vector<Sample>& block, long lineLength) {
    for (long line = std::ssize(block) / lineLength - 1; line >= 0; --line) {
        for (long bit = lineLength - 1; bit >= 0; --bit) {
            const auto byte = static_cast<unsigned>(block[line * ((lineLength + 7) / 8) + bit / 8]);
            block[line * lineLength + bit] = ((byte << bit % 8) & 0x80U) != 0 ? 255 : 0;
        }
    }
}

/// Pixels come in blocks: tiles, or strips as wide as the image. A block holds all samples of its pixels, or one.
template <class Sample>
Planes<Sample> readPlanes(const InputFile& file, const Tiff& tiff, const std::optional<Window>& wanted) {
    const Size whole = sizeOf(file, tiff);
    const std::uint32_t width = whole.width;
    const std::uint32_t height = whole.height;
    const int count = planesOf(tiff);
    const bool singleBits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1) == 1;
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const long blockWidth = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const long blockHeight = std::min(height, tiff.field(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height));
    const bool separate = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const long stride = separate ? 1 : tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
    if (blockWidth > kLongestSide || blockWidth == 0 || blockHeight == 0) {
        file.fail(fmt::format("{}x{} is not a size that can be read", width, height));
    }
    const std::size_t claimed = std::max(long{width} * height * count, blockWidth * blockHeight * stride);
    if (claimed / kBestCompressionRatio > file.size()) {
        file.fail(fmt::format("the file is cut off: it is too short for {}x{} pixels", width, height));
    }

    const Window window = wanted.value_or(Window{0, 0, whole});
    const long right = window.left + window.size.width;
    const long bottom = window.top + window.size.height;
    Planes<Sample> image{window.size, count};
    image.samples.resize(image.size.area() * count);
    std::vector<Sample> block(blockWidth * blockHeight * stride);
    const auto readBlock = [&](long left, long top, int plane) {
        const auto bytes = static_cast<tmsize_t>(block.size() * sizeof(Sample));
        TIFF* handle = tiff.get();
        const tmsize_t found =
            tiled ? TIFFReadEncodedTile(handle, TIFFComputeTile(handle, left, top, 0, plane), block.data(), bytes)
                  : TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, top, plane), block.data(), bytes);
        checkRead(file, tiff, found > 0);
        if (singleBits) {
            spreadBits(block, blockWidth * stride);
        }
    };
    const auto copyBlock = [&](long left, long top, int plane) {
        const long first = std::max<long>(left, window.left);
        for (long row = std::max<long>(top, window.top); row < std::min(top + blockHeight, bottom); ++row) {
            const Sample* source = &block[((row - top) * blockWidth + first - left) * stride + (separate ? 0 : plane)];
            Sample* target =
                &image.samples[plane * image.size.area() + (row - window.top) * image.size.width + first - window.left];
            for (long column = 0; column < std::min(left + blockWidth, right) - first; ++column) {
                target[column] = source[column * stride];
            }
        }
    };
    for (long top = window.top / blockHeight * blockHeight; top < bottom; top += blockHeight) {
        for (long left = window.left / blockWidth * blockWidth; left < right; left += blockWidth) {
            for (int plane = 0; plane < count; ++plane) {
                if (plane == 0 || separate) {
                    readBlock(left, top, plane);
                }
                copyBlock(left, top, plane);
            }
        }
    }
    return image;
}

Raster readRaster(const InputFile& file, const Tiff& tiff, const std::optional<Window>& window) {
    const auto colours = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if ((colours != PHOTOMETRIC_RGB && colours != PHOTOMETRIC_MINISBLACK) ||
        tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1) < planesOf(tiff) ||
        tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT) {
        file.fail("only upright TIFF images in RGB, or in grey with 0 as black, can be read");
    }
    const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
    const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    if (format == SAMPLEFORMAT_UINT && (bits == 1 || bits == 8)) {
        return readPlanes<std::uint8_t>(file, tiff, window);
    }
    if (format == SAMPLEFORMAT_UINT && bits == 16) {
        return readPlanes<std::uint16_t>(file, tiff, window);
    }
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) {
        return readPlanes<float>(file, tiff, window);
    }
    file.fail("only TIFF samples of 1, 8 or 16 bits without a sign, or of float32, can be read");
}

std::string parametersOf(const Tiff& tiff) {
    // Other programs keep notes of their own in the description.
    const std::string description = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    return description.starts_with(kProjectHeading) ? description : "";
}

} // namespace

void writeTiff(const ByteSink& sink, const Raster& raster, const ImageTags& tags) {
    std::visit([&](const auto& planes) { writePlanes(sink, planes, tags); }, raster);
}

StoredImage readTiff(const InputFile& file, const std::optional<Window>& window) {
    const Tiff tiff(&file, "r");
    checkRead(file, tiff, tiff.get() != nullptr);
    if (TIFFLastDirectory(tiff.get()) == 0) {
        file.fail("it holds several images; save each as a file of its own");
    }
    return {readRaster(file, tiff, window), parametersOf(tiff)};
}

std::pair<Size, int> readTiffShape(const InputFile& file) {
    const Tiff tiff(&file, "r");
    checkRead(file, tiff, tiff.get() != nullptr);
    return {sizeOf(file, tiff), planesOf(tiff)};
}

std::string readTiffParameters(const InputFile& file) {
    const Tiff tiff(&file, "r");
    checkRead(file, tiff, tiff.get() != nullptr);
    return parametersOf(tiff);
}

} // namespace zoneplate
