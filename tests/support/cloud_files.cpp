#include "support/cloud_files.hpp"

#include <fmt/core.h>
#include <lzf.h>

#include <cmath>
#include <random>

namespace zoneplate::test {
namespace {

using Byte = std::uint8_t;
using Word = std::uint16_t;

constexpr Vec3 kOrigin{665'000, 5'648'000, 200};
constexpr double kStep = 1.0 / 1024;

struct Point {
    double x, y, z;
    Byte r, g, b;

    [[nodiscard]] std::uint32_t rgb() const { return r << 16U | g << 8U | b; }
};

template <class Write>
std::string eachPoint(const PointCloud& cloud, const Write& write) {
    const auto byte = [](float level) { return static_cast<Byte>(std::lround(255 * level)); };
    std::string bytes;
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        const auto [x, y, z] = cloud.positions[i];
        const auto [red, green, blue] = cloud.colours[i];
        bytes += write(Point{x, y, z, byte(red), byte(green), byte(blue)});
    }
    return bytes;
}

/// In `row`, {0} to {5} are x, y, z, r, g and b; {6} is the packed colour, and {7} the float with its bits.
std::string rows(const PointCloud& cloud, const std::string& row) {
    return eachPoint(cloud, [&](const Point& p) {
        return fmt::format(fmt::runtime(row), p.x, p.y, p.z, p.r, p.g, p.b, p.rgb(), std::bit_cast<float>(p.rgb()));
    });
}

/// In `head`, {} is the count.
CloudForm text(const char* name, const char* extension, const std::string& head, const std::string& row) {
    return {name, extension,
            [=](const PointCloud& cloud) { return fmt::format(fmt::runtime(head), cloud.size()) + rows(cloud, row); },
            head.find("{}") != std::string::npos};
}

template <class Write>
CloudForm binary(const char* name, const char* extension, const std::string& head, const Write& write) {
    return {name, extension, [=](const PointCloud& cloud) {
                return fmt::format(fmt::runtime(head), cloud.size()) + eachPoint(cloud, write);
            }};
}

std::string plyHead(const std::string& format) {
    return "ply\nformat " + format +
           " 1.0\nelement vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
           "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
}

std::string pcdHead(const std::string& data, char colourType) {
    return "# .PCD v0.7\nVERSION 0.7\nFIELDS x y z _ rgb\nSIZE 8 8 8 1 4\nTYPE F F F U " + std::string(1, colourType) +
           "\nCOUNT 1 1 1 2 1\nWIDTH {}\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nDATA " + data + '\n';
}

std::string coordinateColumns(const PointCloud& cloud) {
    std::string bytes;
    for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
        bytes += eachPoint(cloud, [&](const Point& p) { return packed(p.*axis); });
    }
    return bytes;
}

std::string compressedPcd(const PointCloud& cloud) {
    const std::string values = coordinateColumns(cloud) + std::string(2 * cloud.size(), '\0') +
                               eachPoint(cloud, [](const Point& p) { return packed(p.rgb()); });
    std::string squeezed(2 * values.size(), '\0');
    squeezed.resize(lzf_compress(values.data(), values.size(), squeezed.data(), squeezed.size()));
    return fmt::format(fmt::runtime(pcdHead("binary_compressed", 'F')), cloud.size()) +
           packed(static_cast<std::uint32_t>(squeezed.size()), static_cast<std::uint32_t>(values.size())) + squeezed;
}

std::string npyByColumn(const PointCloud& cloud) {
    std::string data = coordinateColumns(cloud);
    for (const auto channel : {&Point::r, &Point::g, &Point::b}) {
        data += eachPoint(cloud, [&](const Point& p) { return packed(1.0 * p.*channel); });
    }
    return npyFile("'<f8'", fmt::format("{}, 6", cloud.size()), data, true);
}

template <class Write>
CloudForm npy(const char* name, const std::string& descriptor, const std::string& width, const Write& write) {
    return {name, "npy", [=](const PointCloud& cloud) {
                return npyFile(descriptor, fmt::format("{}, {}", cloud.size(), width), eachPoint(cloud, write));
            }};
}

CloudForm las(int minorVersion, int pointFormat) {
    return {fmt::format("LAS 1.{}, format {}", minorVersion, pointFormat), "las",
            [=](const PointCloud& cloud) { return lasFile(cloud, minorVersion, pointFormat); }};
}

} // namespace

std::string everywhere(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16(std::u16string_view text, bool bigEndian) {
    std::string bytes = bigEndian ? "\xfe\xff" : "\xff\xfe";
    for (const char16_t letter : text) {
        bytes += bigEndian ? packed<true>(letter) : packed(letter);
    }
    return bytes;
}

PointCloud randomCloud(unsigned seed, std::size_t count) {
    std::mt19937 random(seed);
    const auto offset = [&] { return kStep * static_cast<double>(random() % 100'000); };
    const auto level = [&] { return static_cast<float>(20 + random() % 236) / 255; };
    PointCloud cloud;
    while (cloud.size() < count) {
        cloud.positions.push_back(kOrigin + Vec3{offset(), offset(), offset()});
        cloud.colours.push_back({level(), level(), level()});
    }
    return cloud;
}

std::string npyFile(const std::string& descriptor, const std::string& shape, const std::string& data,
                    bool fortranOrder) {
    const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': ({}), }}\n", descriptor,
                                           fortranOrder ? "True" : "False", shape);
    return "\x93NUMPY" + packed(Word{1}, static_cast<Word>(header.size())) + header + data;
}

std::string lasFile(const PointCloud& cloud, int minorVersion, int pointFormat) {
    // Each record has two extra bytes, and a variable-length record's worth of bytes lies before the first.
    constexpr std::array kBytesBeforeColour{8, 16, 8, 16, 45, 16, 18, 18, 18, 47, 18};
    const bool coloured = std::ranges::count(std::array{2, 3, 5, 7, 8, 10}, pointFormat) > 0;
    const auto count = static_cast<std::uint32_t>(cloud.size());
    const Word headerSize = minorVersion == 4 ? 375 : 227;
    const std::string gap(kBytesBeforeColour.at(pointFormat), '\x7f');
    std::string bytes = "LASF" + std::string(20, '\0') + packed(Byte{1}, static_cast<Byte>(minorVersion)) +
                        std::string(68, '\0') +
                        packed(headerSize, headerSize + 54, 1, static_cast<Byte>(pointFormat),
                               static_cast<Word>(14 + gap.size() + (coloured ? 6 : 0)), minorVersion == 4 ? 0 : count) +
                        std::string(20, '\0') + packed(kStep, kStep, kStep, kOrigin);
    if (minorVersion == 4) {
        bytes.resize(247);
        bytes += packed(std::uint64_t{count});
    }
    bytes.resize(headerSize + 54);
    return bytes + eachPoint(cloud, [&](const Point& p) {
               const auto steps = [](double length) { return static_cast<std::int32_t>(length / kStep); };
               const auto level = [&](Byte value) {
                   return static_cast<Word>(minorVersion == 2 ? value : 257 * value);
               };
               return packed(steps(p.x - kOrigin.x), steps(p.y - kOrigin.y), steps(p.z - kOrigin.z)) + gap +
                      (coloured ? packed(level(p.r), level(p.g), level(p.b)) : "") + "??";
           });
}

std::vector<CloudForm> cloudForms() {
    const std::string plain = "{0} {1} {2} {3} {4} {5}\n";
    return {
        text("PLY, text", "ply", plyHead("ascii"), plain),
        binary("PLY, little-endian", "ply", plyHead("binary_little_endian"),
               [](const Point& p) { return packed(p.x, p.y, p.z, p.r, p.g, p.b); }),
        binary("PLY, big-endian", "ply", plyHead("binary_big_endian"),
               [](const Point& p) { return packed<true>(p.x, p.y, p.z, p.r, p.g, p.b); }),
        text("PCD, text", "pcd", pcdHead("ascii", 'U'), "{0} {1} {2} 0 0 {6}\n"),
        text("PCD, colour as a float", "pcd", pcdHead("ascii", 'F'), "{0} {1} {2} 0 0 {7}\r\n"),
        binary("PCD, binary", "pcd", pcdHead("binary", 'F'),
               [](const Point& p) { return packed(p.x, p.y, p.z, Word{}, p.rgb()); }),
        {"PCD, compressed", "pcd", compressedPcd},
        las(2, 2),
        las(2, 3),
        las(3, 5),
        las(4, 7),
        las(4, 8),
        las(4, 10),
        npy("NumPy, big-endian", "'>f8'", "6",
            [](const Point& p) { return packed<true>(p.x, p.y, p.z, 1.0 * p.r, 1.0 * p.g, 1.0 * p.b); }),
        npy("NumPy, with fields",
            "[('blue', '|u1'), ('green', '|u1'), ('red', '|u1'), ('X', '<f8'), ('Y', '<f8'), ('Z', '<f8')]", "",
            [](const Point& p) { return packed(p.b, p.g, p.r, p.x, p.y, p.z); }),
        {"NumPy, Fortran order", "npy", npyByColumn},
        text("XYZ", "xyz", "", plain),
        text("XYZ, normals first", "xyz", "", "{0} {1} {2} 0.6 0 -0.8 {3} {4} {5}\n"),
        text("XYZ, normals last", "xyz", "", "{0}\t{1}\t{2}\t{3}\t{4}\t{5}\t0.6\t0\t-0.8\n"),
        text("XYZ, alpha", "xyz", "", "{0}, {1}, {2}, {3}, {4}, {5}, 255\n"),
        text("CloudCompare", "txt", "//X;Y;Z;R;G;B\n{}\n", "{0};{1};{2};{3};{4};{5}\n"),
        text("CSV, other order", "txt", "Name,Red,Green,Blue,Northing,Easting,Elevation\n",
             "\"a, b\",{3},{4},{5},{1},{0},{2}\n"),
        text("PTS", "pts", "{}\n", "{0} {1} {2} 17 {3} {4} {5}\n"),
        text("COLMAP", "txt", "# 3D point list\n#   POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[]\n",
             "7 {0} {1} {2} {3} {4} {5} 0.5 1 2 3 4\n"),
        text("OBJ", "obj", "# points\n", "v " + plain),
        text("OFF", "off", "COFF\n{} 0 0\n", "{0} {1} {2} {3} {4} {5} 255\n"),
    };
}

std::vector<SampleFile> meshFiles() {
    // A fan from the first corner would cover the missing quarter.
    const std::array<std::array<float, 3>, 6> corners{
        {{2, 1, 0}, {1, 1, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 0}, {2, 0, 0}}};
    const auto line = [&](int corner) {
        return fmt::format("{} {} 0\n", corners.at(corner)[0], corners.at(corner)[1]);
    };
    std::string vertices;
    std::string objVertices;
    for (int corner = 0; corner < 6; ++corner) {
        vertices += line(corner);
        objVertices += "v " + line(corner);
    }
    std::string stlText = "solid corner\n";
    std::string stlBinary = "solid, but binary" + std::string(63, ' ') + packed(4);
    for (const auto& [a, b, c] : {std::array{1, 2, 3}, {1, 3, 4}, {1, 4, 5}, {1, 5, 0}}) {
        stlText += fmt::format("facet normal 0 0 1\nouter loop\nvertex {}vertex {}vertex {}endloop\nendfacet\n",
                               line(a), line(b), line(c));
        stlBinary += packed(0.0F, 0.0F, 1.0F, corners.at(a), corners.at(b), corners.at(c), Word{});
    }
    const auto ply = [](const char* format, const char* element) {
        return fmt::format(
            "ply\nformat {} 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n"
            "element {} 1\nproperty list uchar int vertex_indices\nend_header\n",
            format, element);
    };
    return {
        {"PLY, text", "ply", ply("ascii", "face") + vertices + "6 0 1 2 3 4 5\n", 6, 1},
        {"PLY, binary", "ply", ply("binary_little_endian", "face") + packed(corners, Byte{6}, 0, 1, 2, 3, 4, 5), 6, 1},
        {"PLY, strips", "ply", ply("ascii", "tristrips") + vertices + "9 2 3 1 4 -1 0 1 5 4\n", 6, 4},
        {"OBJ", "obj", "o corner\n" + objVertices + "vn 0 0 1\ns off\nf 1//1 2//1 3//1 \\\n 4//1 5//1 6//1\n", 6, 1},
        {"OBJ, from the end", "obj", objVertices + "f -6 -5 -4 -3 -2 -1 # one face\n", 6, 1},
        {"OFF", "off", "OFF\n# a corner\n6 1 0\n" + vertices + "6 0 1 2 3 4 5\n", 6, 1},
        {"OFF, as in ModelNet", "off", "OFF6 1 0\n" + vertices + "6 0 1 2 3 4 5 255 255 255\n", 6, 1},
        {"STL, text", "stl", stlText + "endsolid corner\n", 12, 4},
        {"STL, binary", "stl", stlBinary, 12, 4},
    };
}

std::string texturedPly() {
    return "ply\nformat ascii 1.0\ncomment TextureFile texture.png\nelement vertex 4\nproperty float x\nproperty float "
           "y\n"
           "property float z\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float "
           "texcoord\n"
           "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n";
}

std::string texturedObj() {
    return "mtllib square.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 "
           "2/2 3/3 4/4\n";
}

std::string texturedObjMaterials() {
    return "newmtl skin\nKd 0 0 0\nmap_Kd -s 1 1 1 C:\\scans\\Texture.PNG\n";
}

std::string compressedSplats() {
    std::string header = "ply\nformat binary_little_endian 1.0\nelement chunk 1\n";
    for (const char* name : {"min_x", "min_y", "min_z", "max_x", "max_y", "max_z"}) {
        header += fmt::format("property float {}\n", name);
    }
    header += "element vertex 2\n";
    for (const char* name : {"position", "rotation", "scale", "color"}) {
        header += fmt::format("property uint packed_{}\n", name);
    }
    return header + "end_header\n" +
           packed(-1.0F, -2.0F, -3.0F, 1.0F, 2.0F, 3.0F, 0, 0, 0, 0xff0000ffU, ~0U, 0, 0, 0x0000ffffU);
}

} // namespace zoneplate::test
