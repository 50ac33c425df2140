#include "support/cloud_files.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/cloud/summary.hpp"
#include "zoneplate/core/units.hpp"

#include <QTest>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

const std::string kXyz = "property float x\nproperty float y\nproperty float z\n";
const std::string kRgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string kBody = "1.5 2 -3 255 0 51\n4 5.25 6 0 102 255\n";
const std::string kAscii = "ply\nformat ascii 1.0\nelement vertex 2\n" + kXyz + kRgb + "end_header\n" + kBody;
const std::string kFaces = "element face 1\nproperty list uchar int vertex_indices\nend_header";
const std::vector<Vec3> kPositions{{1.5, 2, -3}, {4, 5.25, 6}};
const std::vector<Colour> kColours{{1, 0, 0.2F}, {0, 0.4F, 1}};

using Byte = std::uint8_t;

std::string header(const std::string& format, const std::string& properties, std::size_t count = 2) {
    return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(count) + '\n' + properties +
           "end_header\n";
}

const std::string kBinaryHeader = header("binary_little_endian", kXyz + kRgb);
const std::string kBinaryBody =
    packed(1.5F, 2.0F, -3.0F, Byte{255}, Byte{0}, Byte{51}, 4.0F, 5.25F, 6.0F, Byte{0}, Byte{102}, Byte{255});

PointCloud read(const std::string& bytes, const Control& control = {}) {
    return readCloud(Scratch().write("cloud.ply", bytes), control);
}

} // namespace

class CloudTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormGivesTheSameCloud_data() {
        QTest::addColumn<std::string>("file");
        const auto row = [](const char* name, const std::string& file) { QTest::newRow(name) << file; };
        const auto colours = [](const char* type) { return everywhere(kRgb, "uchar", type); };
        row("ascii", kAscii);
        row("CRLF", everywhere(kAscii, "\n", "\r\n"));
        row("CR", everywhere(kAscii, "\n", "\r"));
        row("byte-order mark", "\xef\xbb\xbf" + kAscii);
        row("no final newline", kAscii.substr(0, kAscii.size() - 1));
        row("tabs and blanks", everywhere(everywhere(kAscii, " ", " \t"), "\n", " \n\n "));
        row("upper case", QByteArray::fromStdString(kAscii).toUpper().toStdString());
        row("decimal commas", everywhere(kAscii, ".", ","));
        row("signs and exponents", edited(kAscii, "1.5", "+0.15E+01"));
        row("remarks", edited(kAscii, "element", "comment end_header\nobj_info 3\nelement"));
        row("empty element", edited(kAscii, "end_header", "element face 0\nend_header"));
        row("faces", edited(kAscii, "end_header", kFaces) + "3 0 1 0\n");
        row("diffuse", everywhere(kAscii, "uchar ", "uchar diffuse_"));
        row("other order", header("ascii", "property uchar blue\nproperty uchar green\nproperty uchar red\n"
                                           "property list uchar int seen\nproperty float nx\n" +
                                               kXyz) +
                               "51 0 255 2 7 7 1 1.5 2 -3\n255 102 0 0 1 4 5.25 6\n");
        row("reals to 1", header("ascii", kXyz + colours("float")) + "1.5 2 -3 1 0 .2\n4 5.25 6 0 .4 1.01\n");
        row("reals as uchar", header("ascii", kXyz + kRgb) + "1.5 2 -3 1 0 .2\n4 5.25 6 0 .4 1\n");
        row("signed bytes", header("ascii", kXyz + colours("char")) + everywhere(kBody, "255", "-1"));
        row("reals to 255", header("ascii", kXyz + colours("float")) + kBody);
        row("8 bits in 16", header("ascii", kXyz + colours("ushort")) + kBody);
        row("16 bits", header("ascii", kXyz + colours("ushort")) + "1.5 2 -3 65535 0 13107\n4 5.25 6 0 26214 65535");
        row("packed as text",
            header("ascii", kXyz + "property float rgb\n") + "1.5 2 -3 2.34181231e-38\n4 5.25 6 26367");
        row("Openholo", edited(header("ascii", kXyz + kRgb + "property Real phase\n"), "element",
                               "element color 1\nproperty int channel\nelement") +
                            "3\n1.5 2 -3 255.500000 0.5 51.5 1\n4 5.25 6 -2147483648 102.5 255.5 1\n");
        row("binary", kBinaryHeader + kBinaryBody);
        row("binary, CRLF", everywhere(kBinaryHeader, "\n", "\r\n") + kBinaryBody);
        row("binary, CR", everywhere(kBinaryHeader, "\n", "\r") + kBinaryBody);
        row("binary, CR and then CRLF", everywhere(kBinaryHeader, "\n", "\r") + '\n' + kBinaryBody);
        row("binary, faces", edited(kBinaryHeader, "end_header", kFaces) + kBinaryBody + packed(Byte{3}, 0, 1, 0));
        row("binary, packed", header("binary_little_endian", kXyz + "property float rgb\n") +
                                  packed(1.5F, 2.0F, -3.0F, 0xffff0033U, 4.0F, 5.25F, 6.0F, 0xff0066ffU));
        row("binary, lists", header("binary_little_endian", kXyz + "property list uchar int seen\n" + kRgb) +
                                 kBinaryBody.substr(0, 12) + packed(Byte{1}, 7) + kBinaryBody.substr(12, 15) +
                                 packed(Byte{0}) + kBinaryBody.substr(27));
        row("big-endian",
            header("binary_big_endian", "property double x\nproperty float y\nproperty short z\n" + colours("int")) +
                packed<true>(1.5, 2.0F, short{-3}, 255, 0, 51, 4.0, 5.25F, short{6}, 0, 102, 255));
    }

    void everyFormGivesTheSameCloud() {
        QFETCH(const std::string, file);
        const PointCloud cloud = read(file);
        QVERIFY(cloud.positions == kPositions);
        QVERIFY(cloud.colours == kColours);
    }

    void binaryDataMayBeginWithALineFeed() {
        const std::string start = header("binary_little_endian", everywhere(kXyz, "float", "uchar"), 1);
        for (const char* lineEnd : {"\n", "\r", "\r\n"}) {
            QVERIFY((read(everywhere(start, "\n", lineEnd) + "\n\r\n").positions == std::vector<Vec3>{{10, 13, 10}}));
        }
    }

    void largeFilesKeepOrderAndEveryBit() {
        constexpr std::size_t kCount = 100'000; // As text, more than the reader holds at once.
        const std::string properties =
            everywhere(kXyz, "float", "double") + "property double amplitude\nproperty double phase\n";
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> survey(4e6, 5e6);
        PointCloud expected;
        std::string text = header("ascii", properties, kCount);
        std::string binary = header("binary_little_endian", properties, kCount);
        for (std::size_t i = 0; i < kCount; ++i) {
            const std::array values{survey(random), survey(random), survey(random), survey(random), survey(random)};
            expected.positions.push_back({values[0], values[1], values[2]});
            expected.amplitudes.push_back(values[3]);
            expected.phases.push_back(values[4]);
            for (const double value : values) {
                text += formatNumber(value) + ' ';
                binary += packed(value);
            }
            text += '\n';
        }
        for (const std::string& file : {text, binary}) {
            const PointCloud cloud = read(file);
            QVERIFY(cloud.positions == expected.positions);
            QVERIFY(cloud.amplitudes == expected.amplitudes);
            QVERIFY(cloud.phases == expected.phases);
            QVERIFY(cloud.colours.empty());
        }
        text[text.size() - 4] = 'x';
        VERIFY_CONTAINS(fileErrorOf([&] { read(text); }), "line 100009:");
    }

    void pointsThatAreNotFiniteAreDroppedAndCounted() {
        const PointCloud cloud =
            read(header("ascii", kXyz + kRgb, 5) + "nan 0 0 9 9 9\n0 -1.#IND 0 9 9 9\n" + kBody + "0 0 inf 9 9 9\n");
        QVERIFY(cloud.positions == kPositions);
        QVERIFY(cloud.colours == kColours);
        QCOMPARE(cloud.droppedPoints, 3U);
        const CloudSummary summary = summarise(cloud);
        QVERIFY((summary.bounds == Box{{1.5, 2, -3}, {4, 5.25, 6}}));
        QCOMPARE(summary.meanColour.value().blue, 0.6F);
    }

    void brokenFilesNameThePlaceAndTheCause_data() {
        QTest::addColumn<std::string>("file");
        QTest::addColumn<std::string>("cause");
        const auto row = [](const std::string& file, const char* cause) {
            QTest::newRow(cause) << file << std::string(cause);
        };
        row("", "the file is empty");
        row("solid cube\n", "byte 0: this does not begin as a .ply file does");
        row("\xff\xfep", "byte 2: the UTF-16 text is cut off");
        row(kAscii.substr(0, 50), "line 4: the file is cut off before end_header");
        row("ply\n" + std::string(2'000'000, ' '), "line 2: the header is longer than the limit");
        row(edited(kAscii, "float y", "flaot y"), "line 5: 'flaot' is not a PLY type");
        row(edited(kAscii, "vertex 2", "vertex -2"), "line 3: '-2' is not a whole number");
        row(edited(kAscii, "float y", "float why"), "the header lacks one of");
        row(edited(kAscii, "5.25", "5.2.5"), "line 12: '5.2.5' is not a number");
        row(edited(kAscii, " 102 255\n", ""), "line 12: the vertex is cut off");
        row(edited(kAscii, " 51", " 51 7"), "line 11: the vertex has more values");
        row(edited(kAscii, "vertex 2", "vertex 1"), "line 12: more lines follow");
        row(edited(kAscii, "vertex 2", "vertex 3"), "line 13: the file is cut off");
        row(edited(kAscii, "end_header", kFaces), "line 15: the file is cut off: it should hold 1 face");
        row(edited(kAscii, "vertex 2", "vertex 1999999999"), "byte 206: the file is cut off");
        row(edited(kAscii, "vertex 2", "vertex 2000000001"), "the header declares 2000000001 vertices");
        row(edited(kBinaryHeader, "vertex 2", "vertex 1999999999") + kBinaryBody, "byte 214: the file is cut off");
        row(edited(kBinaryHeader, "vertex 2", "vertex 1") + kBinaryBody, "byte 190: 15 bytes follow");
        row(header("ascii", kXyz, 0), "the file holds no points");
        row(header("ascii", kXyz, 1) + "nan 0 0", "none of its points is finite");
    }

    void brokenFilesNameThePlaceAndTheCause() {
        QFETCH(const std::string, file);
        QFETCH(const std::string, cause);
        VERIFY_CONTAINS(fileErrorOf([&] { read(file); }), "cloud.ply: " + cause);
    }

    void aBinaryMeshCutAnywhereIsRefused() {
        const std::string mesh = edited(kBinaryHeader, "end_header", kFaces) + kBinaryBody + packed(Byte{3}, 0, 1, 0);
        for (std::size_t size = 3; size < mesh.size(); ++size) {
            VERIFY_CONTAINS(fileErrorOf([&] { read(mesh.substr(0, size)); }), "cut off");
        }
    }

    void readingCanBeCancelled() {
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, read(kAscii, {source.get_token()}));
    }

    void sampleSceneFillsAWidePanelAndHasDepth() {
        const PointCloud scene = readCloud(kSampleSceneName);
        QVERIFY(scene.size() > 400'000);
        QCOMPARE(scene.colours.size(), scene.size());
        QVERIFY(std::ranges::all_of(scene.colours, [](const Colour& colour) {
            return std::min({colour.red, colour.green, colour.blue}) >= 0 &&
                   std::max({colour.red, colour.green, colour.blue}) <= 1;
        }));
        const Vec3 extent = summarise(scene).bounds.extent();
        QVERIFY(std::abs(extent.x / extent.y - 16.0 / 9) < 0.05);
        QVERIFY(extent.z > extent.x);
    }
};

ZONEPLATE_SUITE(cloud, CloudTest)
#include "cloud_test.moc"
