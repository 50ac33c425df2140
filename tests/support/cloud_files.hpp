#pragma once

#include "zoneplate/cloud/point_cloud.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <string>

// Small files in every format, for the tests and as the seeds of the fuzzers.
namespace zoneplate::test {

template <bool BigEndian = false, class... Values>
std::string packed(Values... values) {
    std::string bytes;
    const auto append = [&](auto value) {
        auto raw = std::bit_cast<std::array<char, sizeof(value)>>(value);
        if (BigEndian) {
            std::ranges::reverse(raw);
        }
        bytes.append(raw.begin(), raw.end());
    };
    (append(values), ...);
    return bytes;
}

/// With every `from` replaced.
std::string everywhere(std::string text, std::string_view from, std::string_view to);

/// With its byte-order mark.
std::string utf16(std::u16string_view text, bool bigEndian);

/// Survey coordinates in steps of 1/1024, which float32 cannot hold, and 8-bit colours.
PointCloud randomCloud(unsigned seed, std::size_t count);

/// A way to store such a cloud without loss.
struct CloudForm {
    std::string name;
    std::string extension;
    std::function<std::string(const PointCloud&)> write;
    bool declaresCount = true;
};

std::vector<CloudForm> cloudForms();

std::string npyFile(const std::string& descriptor, const std::string& shape, const std::string& data,
                    bool fortranOrder = false);
std::string lasFile(const PointCloud& cloud, int minorVersion, int pointFormat);

struct SampleFile {
    std::string name;
    std::string extension;
    std::string bytes;
    std::size_t vertices = 0;
    std::size_t faces = 0;
};

/// The same concave face in every form: the square from 0 to 2 in x and y, without the quarter where both exceed 1.
std::vector<SampleFile> meshFiles();

/// The unit square in x and y, covered by texture.png; the OBJ needs its materials as "square.mtl".
std::string texturedPly();
std::string texturedObj();
std::string texturedObjMaterials();

/// Two splats: a red one at (-1, -2, -3), and a blue one at (1, 2, 3).
std::string compressedSplats();

} // namespace zoneplate::test
