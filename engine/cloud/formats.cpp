#include "zoneplate/cloud/formats.hpp"

#include "zoneplate/cloud/picture.hpp"
#include "zoneplate/cloud/text_numbers.hpp"
#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/core/text.hpp"

#include <fmt/core.h>

#include <array>

namespace zoneplate {
namespace {

using namespace std::string_view_literals;
using Start = std::string_view;

constexpr std::size_t kStartBytes = 4096;

struct KnownFormat {
    CloudFormat format;
    std::string_view extensions;
    bool (*recognises)(Start start) = nullptr;
    bool byExtensionToo = false; ///< Its files need not begin in any certain way.
};

constexpr auto kFormats = std::to_array<KnownFormat>({
    {{"PLY", readPly}, "ply", isPly},
    {{"PCD", readPcd}, "pcd", isPcd, true},
    {{"LAS", readLas}, "las", [](Start start) { return start.starts_with("LASF"); }},
    {{"NumPy", readNpyCloud}, "npy", [](Start start) { return start.starts_with(kNpyMagic); }},
    {{"Draco", readDraco}, "drc", [](Start start) { return start.starts_with("DRACO"); }},
    {{"picture", readPictureCloud}, "png jpg jpeg bmp", isPicture},
    {{"glTF", readWithAssimp}, "glb gltf", [](Start start) { return start.starts_with("glTF"); }, true},
    {{"OFF", readOff}, "off", isOff},
    {{"OBJ", readObj}, "obj", isObj, true},
    {{"STL", readStl}, "stl", nullptr, true},
    {{"text", readTable}, "xyz xyzn xyzrgb txt csv tsv asc pts", nullptr, true},
});

struct ForeignFormat {
    std::string_view signature;
    std::string_view advice;
};

constexpr std::string_view kTiffAdvice =
    "this is TIFF; save a picture as PNG, or open a hologram from elsewhere with 'zoneplate reconstruct'";

constexpr auto kForeignFormats = std::to_array<ForeignFormat>({
    {"ASTM-E57", "this is E57, which cannot be read; convert it with 'pdal translate in.e57 out.ply', or save it as "
                 "PLY from CloudCompare"},
    {"PK\x03\x04", "this is a ZIP archive, such as .npz or .xlsx; unpack it, or save the points as .npy or CSV"},
    {"\x1f\x8b", "this is compressed with gzip; unpack it first"},
    {"II*\0"sv, kTiffAdvice},
    {"MM\0*"sv, kTiffAdvice},
    {"GIF87a", "this is GIF; save it as PNG"},
    {"GIF89a", "this is GIF; save it as PNG"},
    {"RIFF", "this is WebP or another RIFF file; save a picture as PNG"},
    {"\x89HDF", "this is HDF5; save the points as .npy"},
    {"MATLAB 5.0 MAT-file", "this is a MAT-file; save the points as CSV with writematrix, or as PLY with pcwrite"},
    {"version https://git-lfs", "this is a Git LFS pointer, not the file itself; fetch that with 'git lfs pull'"},
});

/// Leica's scans begin with the counts of columns and rows, the scanner's pose and a matrix.
bool isPtx(Start start) {
    constexpr std::array<std::size_t, 10> kNumbersInLines{1, 1, 3, 3, 3, 3, 4, 4, 4, 4};
    const std::vector<std::string_view> lines = split(start.substr(markLength(start)), '\n');
    const auto holds = [](std::string_view line, std::size_t count) {
        const std::vector<std::string_view> words = wordsOf(line);
        return words.size() == count &&
               std::ranges::all_of(words, [](std::string_view word) { return numberIn(word).has_value(); });
    };
    return std::ranges::mismatch(lines, kNumbersInLines, holds).in2 == kNumbersInLines.end();
}

} // namespace

CloudFormat formatOf(const InputFile& file) {
    const std::string start = file.bytes(0, kStartBytes);
    if (isStl(start, file.size())) { // The first 80 bytes of a binary one may say anything.
        return {"STL", readStl};
    }
    for (const ForeignFormat& foreign : kForeignFormats) {
        if (start.starts_with(foreign.signature)) {
            file.fail(foreign.advice);
        }
    }
    if (isPtx(start)) {
        file.fail("this is PTX, which cannot be read; save it as PTS, or as PLY from CloudCompare");
    }
    for (const KnownFormat& known : kFormats) {
        if (known.recognises != nullptr && known.recognises(start)) {
            return known.format;
        }
    }
    const std::string extension = extensionOf(file.path());
    for (const KnownFormat& known : kFormats) {
        if (!extension.empty() && std::ranges::count(wordsOf(known.extensions), extension.substr(1)) > 0) {
            if (!known.byExtensionToo) {
                file.failAtByte(0, fmt::format("this does not begin as a {} file does", extension));
            }
            return known.format;
        }
    }
    return kFormats.back().format;
}

std::vector<std::string> cloudExtensions() {
    std::vector<std::string> extensions;
    for (const KnownFormat& known : kFormats) {
        const std::vector<std::string_view> words = wordsOf(known.extensions);
        extensions.insert(extensions.end(), words.begin(), words.end());
    }
    return extensions;
}

} // namespace zoneplate
