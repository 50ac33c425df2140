#include "zoneplate/io/png.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/io/parallel_deflate.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cmath>

// The callbacks leave libpng by throwing, which its manual allows in place of longjmp.
namespace zoneplate {
namespace {

constexpr std::string_view kParametersKey = "zoneplate";
constexpr std::string_view kSignature = "\x89PNG";
constexpr std::size_t kBestDeflateRatio = 1032;
constexpr long kSamplesPerPiece = 1 << 17;

void ignoreWarning(png_structp /*png*/, png_const_charp /*message*/) {}

struct Writer {
    png_structp png = png_create_write_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, png_const_charp message) { throw FileError(fmt::format("cannot write a PNG: {}", message)); },
        ignoreWarning);
    png_infop info = png_create_info_struct(png);
    ByteSink sink;

    explicit Writer(ByteSink destination) : sink(std::move(destination)) {
        if (info == nullptr) {
            throw std::bad_alloc();
        }
        const auto write = [](png_structp self, png_bytep data, std::size_t size) {
            putAll(static_cast<Writer*>(png_get_io_ptr(self))->sink, std::span(data, size));
        };
        png_set_write_fn(png, this, write, [](png_structp) {});
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { png_destroy_write_struct(&png, &info); }
};

struct Reader {
    const InputFile& file;
    std::size_t offset = 0;
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, this,
        [](png_structp self, png_const_charp message) {
            const auto& reader = *static_cast<Reader*>(png_get_error_ptr(self));
            reader.file.failAtByte(reader.offset, fmt::format("the PNG is corrupt: {}", message));
        },
        ignoreWarning);
    png_infop info = png_create_info_struct(png);

    explicit Reader(const InputFile& source) : file(source) {
        if (info == nullptr) {
            throw std::bad_alloc();
        }
        png_set_read_fn(png, this, [](png_structp self, png_bytep data, std::size_t size) {
            auto& reader = *static_cast<Reader*>(png_get_io_ptr(self));
            reader.file.read(reader.offset, std::as_writable_bytes(std::span(data, size)));
            reader.offset += size;
            if ((png_get_io_state(self) & PNG_IO_CHUNK_HDR) != 0) { // libpng would allocate whatever a chunk claims.
                reader.file.require(reader.offset, png_get_uint_32(data), 1, "more bytes of a chunk");
            }
        });
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
};

std::string parametersIn(const Reader& reader) {
    png_textp texts = nullptr;
    const int count = png_get_text(reader.png, reader.info, &texts, nullptr);
    for (const png_text& text : std::span(texts, count)) {
        if (text.key == kParametersKey) {
            return text.text;
        }
    }
    return {};
}

/// Unfiltered, because filters do nothing for speckle, and with the high byte of a sample first.
template <class Sample>
void appendRows(const Planes<Sample>& image, long begin, long end, std::vector<unsigned char>& bytes) {
    std::vector<Sample> line;
    bytes.reserve((end - begin) * (sizeof(Sample) * image.size.width * image.count + 1));
    for (long row = begin; row < end; ++row) {
        interleaveRow(image, row, line);
        if constexpr (sizeof(Sample) == 2) {
            std::ranges::transform(line, line.begin(), [](Sample sample) { return std::rotl(sample, 8); });
        }
        const auto* start = reinterpret_cast<const unsigned char*>(line.data());
        bytes.push_back(PNG_FILTER_VALUE_NONE);
        bytes.insert(bytes.end(), start, start + line.size() * sizeof(Sample));
    }
}

template <class Sample>
void writePlanes(const ByteSink& sink, const Planes<Sample>& image, const ImageTags& tags) {
    const Writer writer(sink);
    png_structp png = writer.png;
    png_set_IHDR(png, writer.info, image.size.width, image.size.height, 8 * sizeof(Sample),
                 image.count == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (tags.content == ImageContent::Picture) {
        png_set_sRGB(png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    png_set_pHYs(png, writer.info, std::lround(1 / tags.pitch.x), std::lround(1 / tags.pitch.y), PNG_RESOLUTION_METER);
    std::string key(kParametersKey);
    std::string value = tags.parameters;
    const png_text text{.compression = PNG_ITXT_COMPRESSION_NONE, .key = key.data(), .text = value.data()};
    png_set_text(png, writer.info, &text, value.empty() ? 0 : 1);
    png_write_info(png, writer.info);

    // libpng would compress on one core, which takes far longer than computing the picture on a GPU.
    const auto writeChunk = [png](const char* name, std::span<const std::byte> bytes) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>(name), reinterpret_cast<png_const_bytep>(bytes.data()),
                        bytes.size());
    };
    const long rows = kSamplesPerPiece / (static_cast<long>(image.size.width) * image.count) + 1;
    deflateInParallel(std::bind_front(writeChunk, "IDAT"), (image.size.height + rows - 1) / rows,
                      tags.content == ImageContent::Picture, [&](long piece, std::vector<unsigned char>& bytes) {
                          appendRows(image, piece * rows, std::min<long>((piece + 1) * rows, image.size.height), bytes);
                      });
    writeChunk("IEND", {});
}

template <class Sample>
Planes<Sample> readPlanes(const Reader& reader, Size size) {
    Planes<Sample> image{size, png_get_channels(reader.png, reader.info)};
    const long pixels = size.area();
    std::vector<Sample> interleaved(pixels * image.count);
    std::vector<png_bytep> rows(size.height);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row] = reinterpret_cast<png_bytep>(&interleaved[row * size.width * image.count]);
    }
    png_read_image(reader.png, rows.data());
    png_read_end(reader.png, reader.info);

    image.samples.resize(interleaved.size());
    for (long plane = 0; plane < image.count; ++plane) {
        for (long pixel = 0; pixel < pixels; ++pixel) {
            image.samples[plane * pixels + pixel] = interleaved[pixel * image.count + plane];
        }
    }
    return image;
}

} // namespace

void writePng(const ByteSink& sink, const Raster& raster, const ImageTags& tags) {
    if (const auto* image = std::get_if<Image>(&raster)) {
        writePlanes(sink, *image, tags);
    } else {
        writePlanes(sink, std::get<Planes<std::uint16_t>>(raster), tags);
    }
}

std::string readPngParameters(const InputFile& file) {
    Reader reader(file); // NOLINT(misc-const-correctness): its callback advances the offset.
    png_read_info(reader.png, reader.info);
    return parametersIn(reader);
}

StoredImage readPng(const InputFile& file) {
    if (file.bytes(0, kSignature.size()) != kSignature) {
        file.failAtByte(0, "this is not a PNG file");
    }
    Reader reader(file); // NOLINT(misc-const-correctness): its callback advances the offset.
    png_structp png = reader.png;
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, reader.info);
    const Size size{static_cast<int>(png_get_image_width(png, reader.info)),
                    static_cast<int>(png_get_image_height(png, reader.info))};
    if (png_get_rowbytes(png, reader.info) * size.height / kBestDeflateRatio > file.size()) {
        file.failAtByte(file.size(),
                        fmt::format("the file is cut off: it is too short for {}x{} pixels", size.width, size.height));
    }
    png_set_expand(png);
    png_set_swap(png);
    png_set_strip_alpha(png);
    png_set_interlace_handling(png);
    png_read_update_info(png, reader.info);
    return {png_get_bit_depth(png, reader.info) == 16 ? Raster(readPlanes<std::uint16_t>(reader, size))
                                                      : Raster(readPlanes<std::uint8_t>(reader, size)),
            parametersIn(reader)};
}

} // namespace zoneplate
