#include "zoneplate/cloud/picture.hpp"

#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/io/bmp.hpp"

#include <fmt/core.h>
#include <libexif/exif-data.h>
#include <png.h>

#include <cstdio> // jpeglib.h needs it first.

#include <jerror.h>
#include <jpeglib.h>

#include <array>
#include <cmath>
#include <memory>

// The callbacks leave libpng and libjpeg by throwing, in place of longjmp.
namespace zoneplate {
namespace {

constexpr std::string_view kPngSignature = "\x89PNG";
constexpr std::string_view kJpegSignature = "\xff\xd8\xff";
constexpr std::size_t kLargestJpeg = 1'000'000'000;
constexpr std::size_t kExifBytes = 1 << 17;
// The most bytes that a byte of the file can give.
constexpr std::size_t kBestDeflateRatio = 1032;
constexpr std::size_t kBestJpegRatio = 4096;

void checkRoom(const InputFile& file, Size size, std::size_t leastBytes) {
    checkPixels(file, size);
    if (leastBytes > file.size()) {
        file.failAtByte(file.size(),
                        fmt::format("the file is cut off: it is too short for {}x{} pixels", size.width, size.height));
    }
}

struct PngDecoder {
    const InputFile& file;
    std::size_t offset = 0;
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, this,
        [](png_structp self, png_const_charp message) {
            const auto& decoder = *static_cast<PngDecoder*>(png_get_error_ptr(self));
            decoder.file.failAtByte(decoder.offset, fmt::format("the PNG is corrupt: {}", message));
        },
        [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }
};

Picture decodePng(const InputFile& file) {
    PngDecoder decoder{file};
    png_structp png = decoder.png;
    if (decoder.info == nullptr) {
        throw std::bad_alloc();
    }
    png_set_read_fn(png, &decoder, [](png_structp self, png_bytep data, std::size_t size) {
        auto& source = *static_cast<PngDecoder*>(png_get_io_ptr(self));
        source.file.read(source.offset, std::as_writable_bytes(std::span(data, size)));
        source.offset += size;
    });
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1); // All but those that make the pixels.
    png_read_info(png, decoder.info);
    Picture picture{.size = {static_cast<int>(png_get_image_width(png, decoder.info)),
                             static_cast<int>(png_get_image_height(png, decoder.info))}};
    checkRoom(file, picture.size, png_get_rowbytes(png, decoder.info) * picture.size.height / kBestDeflateRatio);
    png_set_expand(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder.info);
    picture.channels = png_get_channels(png, decoder.info);
    picture.wide = png_get_bit_depth(png, decoder.info) == 16;
    const std::size_t rowBytes = png_get_rowbytes(png, decoder.info);
    picture.bytes.resize(rowBytes * picture.size.height);
    for (int row = 0; row < passes * picture.size.height; ++row) {
        png_read_row(png, &picture.bytes[row % picture.size.height * rowBytes], nullptr);
    }
    png_read_end(png, nullptr);
    return picture;
}

[[noreturn]] void refuseJpeg(j_common_ptr common) {
    const auto& file = *static_cast<const InputFile*>(common->client_data);
    const jpeg_source_mgr* source = reinterpret_cast<j_decompress_ptr>(common)->src;
    std::array<char, JMSG_LENGTH_MAX> message{};
    common->err->format_message(common, message.data());
    file.failAtByte(file.size() - (source == nullptr ? 0 : source->bytes_in_buffer),
                    fmt::format("the JPEG cannot be read: {}", message.data()));
}

Picture decodeJpeg(const InputFile& file) {
    const std::string bytes = file.whole(kLargestJpeg);
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg.client_data = const_cast<InputFile*>(&file); // NOLINT(cppcoreguidelines-pro-type-const-cast): only read.
    errors.error_exit = refuseJpeg;
    errors.emit_message = [](j_common_ptr common, int level) {
        // After these warnings libjpeg would make up the rest of the picture.
        const int code = common->err->msg_code;
        if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) {
            refuseJpeg(common);
        }
    };
    jpeg_create_decompress(&jpeg);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&jpeg, jpeg_destroy_decompress);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_read_header(&jpeg, TRUE);
    Picture picture{.size = {static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height)}, .channels = 3};
    checkRoom(file, picture.size, picture.size.area() / kBestJpegRatio);
    jpeg.out_color_space = JCS_RGB;
    jpeg_start_decompress(&jpeg);
    picture.bytes.resize(3 * picture.size.area());
    while (jpeg.output_scanline < jpeg.output_height) {
        JSAMPROW row = &picture.bytes[std::size_t{3} * jpeg.output_scanline * jpeg.output_width];
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    return picture;
}

Picture decodeBmp(const InputFile& file) {
    const Image image = readBmp(file);
    checkPixels(file, image.size);
    Picture picture{.size = image.size, .channels = image.count, .bytes = image.samples};
    for (int plane = 0; plane < image.count; ++plane) {
        for (long pixel = 0; pixel < image.size.area(); ++pixel) {
            picture.bytes[pixel * image.count + plane] = image.plane(plane)[pixel];
        }
    }
    return picture;
}

/// 1, which is upright, to 8.
int exifOrientation(const std::string& start) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(start.data()), start.size()), exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    const int value =
        entry != nullptr && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get())) : 1;
    return value >= 1 && value <= 8 ? value : 1;
}

Picture reoriented(const Picture& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const auto [width, height] = stored.size;
    Picture picture = stored;
    picture.size = transposed ? Size{height, width} : stored.size;
    for (long row = 0; row < height; ++row) {
        for (long column = 0; column < width; ++column) {
            const long x = fromRight ? width - 1 - column : column;
            const long y = fromBottom ? height - 1 - row : row;
            std::copy_n(&stored.bytes[(row * width + column) * stored.channels], stored.channels,
                        &picture.bytes[(transposed ? x * height + y : y * width + x) * stored.channels]);
        }
    }
    return picture;
}

} // namespace

Colour Picture::tiledColour(double x, double y) const {
    const auto index = [](double place, long count) {
        const double share = place - std::floor(place);
        return share > 0 ? std::min(static_cast<long>(share * static_cast<double>(count)), count - 1) : 0;
    };
    return colour(index(y, size.height) * size.width + index(x, size.width));
}

bool isPicture(std::string_view start) {
    const bool bmp = start.starts_with("BM") && start.size() > 18 && start.substr(16, 2) == std::string(2, '\0');
    return bmp || start.starts_with(kPngSignature) || start.starts_with(kJpegSignature);
}

void checkPixels(const InputFile& file, Size size) {
    if (static_cast<std::size_t>(size.area()) > kMostPicturePixels) {
        file.fail(
            fmt::format("{}x{} pixels are more than the limit of {}", size.width, size.height, kMostPicturePixels));
    }
}

Picture readPicture(const InputFile& file) {
    const std::string start = file.bytes(0, 32);
    if (!isPicture(start)) {
        file.failAtByte(0, "this is not a PNG, JPEG or BMP picture");
    }
    if (start.starts_with(kPngSignature)) {
        return decodePng(file);
    }
    return start.starts_with(kJpegSignature) ? decodeJpeg(file) : decodeBmp(file);
}

Picture readPhotograph(const InputFile& file) {
    const std::string start = file.bytes(0, kExifBytes);
    const int orientation = start.starts_with(kJpegSignature) ? exifOrientation(start) : 1;
    return orientation == 1 ? readPicture(file) : reoriented(readPicture(file), orientation);
}

} // namespace zoneplate
