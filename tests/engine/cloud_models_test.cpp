#include "support/cloud_files.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/summary.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/pipeline/files.hpp"

#include <QLibrary>
#include <QTest>

#include <cstdio> // jpeglib.h needs it first.

#include <jpeglib.h>
#include <png.h>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

/// Red and green above, blue and white below.
const Image kQuarters{{2, 2}, 3, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255}};

std::string png(const Image& image) {
    return bytesOf([&](const ByteSink& sink) { writePng(sink, image, {}); });
}

template <class Level>
std::string pngOfTwoByTwo(png_uint_32 format, const std::vector<Level>& levels) {
    png_image image{.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = format};
    std::string bytes(1000, '\0');
    std::size_t size = bytes.size();
    png_image_write_to_memory(&image, bytes.data(), &size, 0, levels.data(), 0, nullptr);
    return bytes.substr(0, size);
}

/// 16 wide and 8 high as stored, white on the left; its Exif data asks for a quarter turn clockwise.
std::string turnedJpeg() {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    std::array<unsigned char, 2000> room{};
    unsigned char* bytes = room.data();
    unsigned long size = room.size();
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = 16;
    jpeg.image_height = 8;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    const std::string exif =
        "Exif" + packed(short{0}, 'I', 'I', short{42}, 8, short{1}, short{0x112}, short{3}, 1, 6, 0);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()), exif.size());
    std::array<JSAMPLE, 16> levels{255, 255, 255, 255, 255, 255, 255, 255};
    for (JSAMPROW row = levels.data(); jpeg.next_scanline < jpeg.image_height;) {
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {bytes, bytes + size};
}

/// The unit square with an embedded texture, twice: in place, and moved 5 along z by its node.
std::string texturedGlb() {
    std::string data = packed(0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 1.F, 0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 1.F, 1.F, 1.F, 0.F,
                              0.F, 0.F, 0, 1, 2, 0, 2, 3) +
                       png(kQuarters);
    std::string json = QString(R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1]}],
        "nodes":[{"mesh":0},{"mesh":0,"translation":[0,0,5]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"indices":2,"material":0}]}],
        "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
        "textures":[{"source":0}],"images":[{"bufferView":1,"mimeType":"image/png"}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
                     {"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC2"},
                     {"bufferView":0,"byteOffset":80,"componentType":5125,"count":6,"type":"SCALAR"}],
        "bufferViews":[{"buffer":0,"byteLength":104},{"buffer":0,"byteOffset":104,"byteLength":%1}],
        "buffers":[{"byteLength":%2}]})")
                           .arg(data.size() - 104)
                           .arg(data.size())
                           .toStdString();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    data.resize((data.size() + 3) / 4 * 4);
    const auto length = [](std::size_t bytes) { return packed(static_cast<std::uint32_t>(bytes)); };
    return "glTF" + packed(2) + length(28 + json.size() + data.size()) + length(json.size()) + "JSON" + json +
           length(data.size()) + "BIN" + '\0' + data;
}

ReadOptions sampledEvery(double spacing) {
    return {.fit = true, .up = UpAxis::Y, .spacing = [spacing](const Box&) { return spacing; }};
}

bool showsQuarters(const PointCloud& cloud, double middle) {
    const auto expected = [&](const Vec3& point) {
        const bool right = point.x > middle;
        return point.y > middle ? Colour{right ? 0.F : 1.F, right ? 1.F : 0.F, 0}
                                : Colour{right ? 1.F : 0.F, right ? 1.F : 0.F, 1};
    };
    const auto agrees = [&](const Vec3& point, const Colour& colour) {
        const Colour right = expected(point);
        return std::abs(colour.red - right.red) + std::abs(colour.green - right.green) +
                   std::abs(colour.blue - right.blue) <
               1e-5;
    };
    return std::ranges::equal(cloud.positions, cloud.colours, agrees);
}

Settings settingsOf(std::initializer_list<std::pair<const char*, std::string>> values) {
    Settings settings;
    for (const auto& [name, text] : values) {
        settings.set(name, text);
    }
    return settings;
}

} // namespace

class CloudModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meshesAreDescribedAsStoredAndSampledEvenly() {
        for (const SampleFile& mesh : meshFiles()) {
            const auto file = [&] { return InputFile("mesh." + mesh.extension, mesh.bytes); };
            const LoadedCloud stored = loadCloud(file(), {});
            QVERIFY2(stored.cloud.size() == mesh.vertices && stored.origin.faces == mesh.faces, mesh.name.c_str());

            std::array<std::array<int, 10>, 10> cells{};
            for (const Vec3& point : loadCloud(file(), sampledEvery(0.01)).cloud.positions) {
                ++cells.at(static_cast<int>(point.y * 4.999999)).at(static_cast<int>(point.x * 4.999999));
            }
            for (int cell = 0; cell < 100; ++cell) { // At random, counts of 400 would scatter by 20.
                const int expected = cell / 10 >= 5 && cell % 10 >= 5 ? 0 : 400;
                QVERIFY2(std::abs(cells.at(cell / 10).at(cell % 10) - expected) <= 12, mesh.name.c_str());
            }
        }
    }

    void coloursOfVerticesAreBlended() {
        const PointCloud cloud =
            loadCloud(InputFile("a.obj", "v 0 0 0 0 0 1\nv 1 0 0 1 0 1\nv 0 1 0 0 1 1\nf 1 2 3\n"), sampledEvery(0.1))
                .cloud;
        QCOMPARE(cloud.size(), 50U);
        QVERIFY(std::ranges::equal(cloud.positions, cloud.colours, [](const Vec3& point, const Colour& colour) {
            return std::abs(point.x - colour.red) + std::abs(point.y - colour.green) < 1e-6;
        }));
    }

    void texturesLieTheRightWayUp() {
        Scratch scratch;
        const auto obj = scratch.write("square.obj", texturedObj());
        VERIFY_CONTAINS(std::string(loadCloud(obj, sampledEvery(0.1)).notices.at(0)),
                        "square.mtl: there is no such file");
        scratch.write("square.mtl", texturedObjMaterials());
        VERIFY_CONTAINS(std::string(loadCloud(obj, sampledEvery(0.1)).notices.at(0)), "a texture is left out");
        scratch.write("texture.png", png(kQuarters));
        QVERIFY(showsQuarters(loadCloud(obj, sampledEvery(0.03)).cloud, 0.5));
        QVERIFY(showsQuarters(loadCloud(scratch.write("square.ply", texturedPly()), sampledEvery(0.03)).cloud, 0.5));
    }

    void gltfNodesAndTexturesAreApplied() {
        if (!QLibrary("assimp", 5).load() && !QLibrary("assimp", 6).load()) {
            QSKIP("assimp is not installed");
        }
        Scratch scratch;
        const auto file = scratch.write("square.glb", texturedGlb());
        QCOMPARE(readCloud(file).size(), 8U);
        QVERIFY((summarise(readCloud(file)).bounds == Box{{0, 0, 0}, {1, 1, 5}}));
        QVERIFY(showsQuarters(loadCloud(file, sampledEvery(0.03)).cloud, 0.5));
        VERIFY_CONTAINS(fileErrorOf([&] { readCloud(scratch.write("cut.gltf", "{\"asset\":")); }),
                        "cut.gltf: the model is cut off");
    }

    void theDensitySuitsThePanel() {
        Scratch scratch;
        const auto ply = scratch.write("corner.ply", meshFiles().front().bytes);
        for (const int side : {100, 400}) {
            const Settings panel = settingsOf({{"size", QString("%1x%1").arg(side).toStdString()}});
            const double pixels = 0.75 * std::pow(0.8 * side, 2);
            QVERIFY(std::abs(static_cast<double>(openDocument(ply, {}, panel).cloud->size()) / pixels - 1) < 0.02);
        }
        QCOMPARE(openDocument(ply, {}, settingsOf({{"placement", "raw"}})).cloud->size(), 6U);
        QCOMPARE(openDocument(ply, {}, {}, OpenAs::Stored).cloud->size(), 6U);
    }

    void picturesAreFlatAndUpright() {
        for (const std::string& file :
             {png(kQuarters), bytesOf([](const ByteSink& sink) { writeBmp(sink, kQuarters, {1e-4, 1e-4}); })}) {
            const PointCloud cloud = loadCloud(InputFile("picture", file), sampledEvery(0.1)).cloud;
            QCOMPARE(cloud.size(), 400U);
            QVERIFY(showsQuarters(cloud, 0.5));
            QCOMPARE(summarise(cloud).bounds.extent().z, 0.0);
            // Half the light is a level of 0.735.
            QVERIFY(std::abs(loadCloud(InputFile("picture", file), sampledEvery(2)).cloud.colours.at(0).red - 0.735) <
                    1e-3);
        }
        const PointCloud clear =
            loadCloud(InputFile("a.png", pngOfTwoByTwo<std::uint8_t>(PNG_FORMAT_GA, {9, 0, 9, 255, 9, 0, 9, 0})), {})
                .cloud;
        QVERIFY((clear.positions == std::vector<Vec3>{{1, 1, 0}}) && clear.droppedPoints == 0);

        const std::string jpeg = turnedJpeg();
        const PointCloud photograph = loadCloud(InputFile("a.jpg", jpeg), {}).cloud;
        QVERIFY((photograph.positions.at(7) == Vec3{7, 15, 0}));
        QVERIFY(photograph.colours.at(7).red > 0.95F && photograph.colours.back().red < 0.05F);
        VERIFY_CONTAINS(fileErrorOf([&] { loadCloud(InputFile("a.jpg", jpeg.substr(0, jpeg.size() - 4)), {}); }),
                        "a.jpg: byte ");
        const std::string huge =
            edited(jpeg, packed<true>(short{8}, short{16}), packed<true>(short{30000}, short{30000}));
        VERIFY_CONTAINS(fileErrorOf([&] { loadCloud(InputFile("a.jpg", huge), {}); }), "more than the limit");
    }

    void depthMapsLiftAPicture() {
        Scratch scratch;
        const auto picture = scratch.write("picture.png", png(kQuarters));
        const auto heights = [&](const std::string& map, DepthKind kind = DepthKind::Auto) {
            std::vector<float> found;
            for (const Vec3& point :
                 loadCloud(picture, {.depthMap = scratch.write("depth", map), .depthKind = kind, .relief = 5})
                     .cloud.positions) {
                found.push_back(std::round(static_cast<float>(point.z)));
            }
            return found;
        };
        const std::string grey = png({{2, 2}, 1, {0, 20, 100, 200}});
        QVERIFY((heights(grey) == std::vector<float>{0, 1, 5, 10}));
        QVERIFY((heights(grey, DepthKind::Distance) == std::vector<float>{10, 6, 0}));
        QVERIFY((heights(pngOfTwoByTwo<std::uint16_t>(PNG_FORMAT_LINEAR_Y, {1000, 0, 1003, 1010})) ==
                 std::vector<float>{10, 7, 0}));
        QVERIFY((heights(npyFile("'<f4'", "2, 2", packed(1.0F, 1.5F, 2.0F, 1.2F))) == std::vector<float>{10, 5, 0, 8}));
        VERIFY_CONTAINS(fileErrorOf([&] { heights(png({{2, 1}, 1, {0, 1}})); }), "not the shape of the 2x2 picture");
        VERIFY_CONTAINS(fileErrorOf([&] { heights(png(kQuarters)); }), "must be grey");
    }

    void everyUpAxisComesOutAsYAndUnmirrored() {
        const std::array<std::pair<UpAxis, Vec3>, 6> axes{{{UpAxis::X, {1, 0, 0}},
                                                           {UpAxis::Y, {0, 1, 0}},
                                                           {UpAxis::Z, {0, 0, 1}},
                                                           {UpAxis::MinusX, {-1, 0, 0}},
                                                           {UpAxis::MinusY, {0, -1, 0}},
                                                           {UpAxis::MinusZ, {0, 0, -1}}}};
        for (const auto& [up, along] : axes) {
            const auto basis =
                loadCloud(InputFile("a.xyz", "1 0 0\n0 1 0\n0 0 1\n"), {.fit = true, .up = up}).cloud.positions;
            const Vec3& a = basis[0];
            const Vec3& b = basis[1];
            QVERIFY((along.x * a + along.y * b + along.z * basis[2] == Vec3{0, 1, 0}));
            QVERIFY((basis[2] == Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}));
        }
    }

    void aSurveyStandsOnZUnlessItIsFlat() {
        const auto extent = [](const std::string& top) {
            return summarise(
                       loadCloud(InputFile("a.xyz", "600000 5000000 0\n600030 5000020 " + top), {.fit = true}).cloud)
                .bounds.extent();
        };
        QVERIFY((extent("10") == Vec3{30, 10, 20}));
        QVERIFY((extent("1") == Vec3{30, 20, 1}));
    }

    void straysDoNotShrinkAModelButAMastStays() {
        std::mt19937 random(1);
        std::string body;
        for (int point = 0; point < 5000; ++point) {
            body += std::to_string(random() % 100) + ' ' + std::to_string(random() % 100) + " 0\n";
        }
        for (int height = 100; height < 200; height += 4) {
            body += "50 " + std::to_string(height) + " 0\n";
        }
        const std::string file = body + "9000 0 0\n0 -700 3\n5 5 1e7\n";
        const LoadedCloud fitted = loadCloud(InputFile("a.xyz", file), {.fit = true});
        QVERIFY((summarise(fitted.cloud).bounds == Box{{0, 0, 0}, {99, 196, 0}}));
        VERIFY_CONTAINS(fitted.notices.at(0), "far from the rest: 3");
        QCOMPARE(loadCloud(InputFile("a.xyz", file), {.fit = true, .keepStrays = true}).cloud.size(), 5028U);
        QCOMPARE(loadCloud(InputFile("a.xyz", file), {}).cloud.size(), 5028U);
    }

    void aProjectFindsItsDepthMapAfterMoving() {
        Scratch scratch;
        const Project project{
            scratch.write("a/picture.png", png(kQuarters)),
            settingsOf({{"depth-map", scratch.write("a/my \"depth\".png", png({{2, 2}, 1, {0, 20, 100, 200}}))},
                        {"size", "20x20"}})};
        writeProject(scratch / "a/study.toml", project);
        const std::vector<Vec3> before = openDocument(project.cloud, {}, project.settings).cloud->positions;
        std::filesystem::rename(scratch / "a", scratch / "b");
        QVERIFY(openDocument(scratch / "b/study.toml").cloud->positions == before);
        QCOMPARE(before.back().z, 2.0);
    }
};

ZONEPLATE_SUITE(cloud_models, CloudModelsTest)
#include "cloud_models_test.moc"
