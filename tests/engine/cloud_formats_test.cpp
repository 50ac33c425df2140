#include "support/cloud_files.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/arrays.hpp"
#include "zoneplate/cloud/obj_materials.hpp"
#include "zoneplate/cloud/read_cloud.hpp"
#include "zoneplate/core/input_file.hpp"

#include <QTest>

#include <draco/compression/encode.h>
#include <draco/point_cloud/point_cloud_builder.h>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

LoadedCloud load(const std::string& extension, const std::string& bytes, const ReadOptions& options = {}) {
    return loadCloud(InputFile("cloud." + extension, bytes), options);
}

std::string pcd(const std::string& fields, const std::string& rest) {
    return "VERSION .7\nFIELDS " + fields + '\n' + rest;
}

std::string dracoFile() {
    const std::array<float, 6> positions{1, 2, 3, 4, 5, 6};
    const std::array<std::uint8_t, 6> colours{255, 0, 51, 0, 102, 255};
    draco::PointCloudBuilder builder;
    builder.Start(2);
    builder.SetAttributeValuesForAllPoints(
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), positions.data(), 0);
    builder.SetAttributeValuesForAllPoints(builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8),
                                           colours.data(), 0);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::POINT_CLOUD_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer buffer;
    encoder.EncodePointCloudToBuffer(*builder.Finalize(false), &buffer);
    return {buffer.data(), buffer.size()};
}

} // namespace

class CloudFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomCloudsSurviveEveryForm() {
        for (const CloudForm& form : cloudForms()) {
            for (unsigned seed = 1; seed <= 12; ++seed) {
                const PointCloud cloud = randomCloud(seed, seed == 12 ? 9000 : seed * seed);
                const PointCloud read = load(form.extension, form.write(cloud)).cloud;
                const std::string which = form.name + ", seed " + std::to_string(seed);
                QVERIFY2(read.positions == cloud.positions && read.colours == cloud.colours, which.c_str());
                QCOMPARE(read.droppedPoints, 0U);
            }
        }
    }

    void filesThatDeclareACountAreRefusedWhenCut() {
        for (const CloudForm& form : cloudForms()) {
            const std::string file = form.write(randomCloud(1, 30));
            for (std::size_t size = file.size() / 2; form.declaresCount && size + 60 < file.size(); size += 7) {
                const std::string error = fileErrorOf([&] { load(form.extension, file.substr(0, size)); });
                const std::string name = "cloud." + form.extension;
                QVERIFY2(error.starts_with(name + ": line ") || error.starts_with(name + ": byte "),
                         (form.name + ": " + error).c_str());
            }
        }
    }

    void damagedFilesGiveACloudOrAFileError() {
        std::mt19937 random(1);
        for (const CloudForm& form : cloudForms()) {
            for (int trial = 0; trial < 40; ++trial) {
                std::string file = form.write(randomCloud(trial, 5));
                file[random() % file.size()] = static_cast<char>(random());
                const std::string error = fileErrorOf([&] { load(form.extension, file); });
                QVERIFY2(error == "no error" || error.starts_with("cloud."), error.c_str());
            }
        }
    }

    void contentOutranksTheExtension() {
        const PointCloud cloud = randomCloud(1, 20);
        for (const CloudForm& form : cloudForms()) {
            QVERIFY2(load(form.extension == "pts" ? "PTS" : "dat", form.write(cloud)).cloud.positions ==
                         cloud.positions,
                     form.name.c_str());
        }
    }

    void anOrganisedScanLosesItsGapsAndComesUpright() {
        const std::string file =
            pcd("x y z", "WIDTH 2\nHEIGHT 2\nPOINTS 4\nDATA ascii\nnan nan nan\n1 -2 3\n0 0 5\nnan nan nan\n");
        const LoadedCloud loaded = load("pcd", file, {.fit = true});
        QVERIFY((loaded.cloud.positions == std::vector<Vec3>{{1, 2, -3}, {0, 0, -5}}));
        QCOMPARE(loaded.cloud.droppedPoints, 2U);
        VERIFY_CONTAINS(loaded.notices.at(0), "not finite: 2");
        QVERIFY(load("pcd", edited(file, "0 0 5", "0 0 -5")).origin.up == UpAxis::Y);
    }

    void aPackedColourWrittenAsAFloatIsItsBits() {
        const PointCloud cloud = load("pcd", pcd("x y z rgb", "POINTS 1\nDATA ascii\n0 0 0 4.2108e+06\n")).cloud;
        QVERIFY((cloud.colours.at(0) == Colour{128 / 255.0F, 128 / 255.0F, 224 / 255.0F}));
    }

    void lasWithoutColourHasNone() {
        PointCloud cloud = randomCloud(1, 10);
        for (const int format : {0, 1, 4, 6, 9}) {
            const LoadedCloud loaded = load("las", lasFile(cloud, format < 6 ? 3 : 4, format));
            QVERIFY(loaded.cloud.positions == cloud.positions && loaded.cloud.colours.empty());
            QVERIFY(loaded.origin.up == UpAxis::Z);
        }
        cloud.colours.assign(cloud.size(), {});
        QVERIFY(load("las", lasFile(cloud, 2, 3)).cloud.colours.empty());
    }

    void splatsAreReadAsColouredPoints() {
        const LoadedCloud squeezed = load("ply", compressedSplats());
        QVERIFY((squeezed.cloud.positions == std::vector<Vec3>{{-1, -2, -3}, {1, 2, 3}}));
        QVERIFY((squeezed.cloud.colours == std::vector<Colour>{{1, 0, 0}, {0, 0, 1}}));
        std::string file = "ply\nformat ascii 1.0\nelement vertex 1\n";
        for (const std::string name : {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity"}) {
            file += "property float " + name + '\n';
        }
        const LoadedCloud plain = load("ply", file + "end_header\n1 2 3 9 0 -9 1\n");
        QVERIFY((plain.cloud.colours.at(0) == Colour{1, 0.5F, 0}));
        QVERIFY(plain.origin.up == UpAxis::MinusY && squeezed.origin.up == UpAxis::MinusY);
    }

    void arraysMayBeTransposedOrOrganised() {
        std::string values;
        for (short value = 0; value < 60; ++value) {
            values += packed(value);
        }
        QVERIFY((load("npy", npyFile("'<i2'", "3, 20", values)).cloud.positions.at(1) == Vec3{1, 21, 41}));
        QVERIFY((load("npy", npyFile("'<i2'", "4, 5, 3", values)).cloud.positions.at(19) == Vec3{57, 58, 59}));
        QVERIFY((load("npy", npyFile("'<i2'", "1, 4, 5, 3", values)).cloud.positions.at(19) == Vec3{57, 58, 59}));
        values += values + values + values + values;
        QVERIFY((load("npy", npyFile("'<i2'", "1, 3, 100", values)).cloud.positions.at(1) == Vec3{1, 41, 21}));
    }

    void halfPrecisionIsExact() {
        const std::string values =
            packed(std::to_array<std::uint16_t>({0xbe00, 1, 0x7bff, 0x7c00, 0, 0, 0, 0x7e00, 0}));
        const PointCloud cloud = load("npy", npyFile("'<f2'", "3, 3", values)).cloud;
        QVERIFY((cloud.positions == std::vector<Vec3>{{-1.5, 0x1p-24, 65504}}));
        QCOMPARE(cloud.droppedPoints, 2U);
    }

    void depthMapMayHaveAxesOfOne() {
        for (const char* shape : {"1, 2, 3", "2, 3, 1", "1, 1, 2, 3"}) {
            const Planes<float> depths = readNpyDepths(InputFile("depth.npy", npyFile("'|u1'", shape, "\1\2\3\4\5\6")));
            QVERIFY((depths.size == Size{3, 2} && depths.samples == std::vector<float>{1, 2, 3, 4, 5, 6}));
        }
    }

    void materialsMayBeUtf16() {
        Materials materials;
        Surface surface;
        readMaterials(InputFile("a.mtl", utf16(u"newmtl a\r\nKd 1 0 0.5\r\n", false)), materials, surface);
        QVERIFY((materials.at("a").tint == Colour{1, 0, 0.5F}));
    }

    void scalarFieldsMayHoldTheColour() {
        std::string file = "ply\nformat ascii 1.0\nelement vertex 1\n";
        for (const std::string name : {"x", "y", "z", "scalar_Red", "scalar_Green", "scalar_Blue"}) {
            file += "property float " + name + '\n';
        }
        QVERIFY((load("ply", file + "end_header\n1 2 3 255 0 51\n").cloud.colours.at(0) == Colour{1, 0, 0.2F}));
    }

    void dracoIsDecoded() {
        const PointCloud cloud = load("drc", dracoFile()).cloud;
        QVERIFY((cloud.positions == std::vector<Vec3>{{1, 2, 3}, {4, 5, 6}}));
        QVERIFY((cloud.colours == std::vector<Colour>{{1, 0, 0.2F}, {0, 0.4F, 1}}));
    }

    void refusalsNameTheCause_data() {
        QTest::addColumn<std::string>("file");
        QTest::addColumn<std::string>("cause");
        const auto row = [](const std::string& file, const char* cause) {
            QTest::newRow(cause) << file << std::string(cause);
        };
        const std::string las = lasFile(randomCloud(1, 2), 2, 3);
        const auto patched = [](std::string file, std::size_t at, const std::string& bytes) {
            return file.replace(at, bytes.size(), bytes);
        };
        row(patched(las, 104, "\x83"), "this is LAZ, which is compressed LAS and cannot be read; convert it");
        row("GIF89a" + std::string(100, '\0'), "this is GIF; save it as PNG");
        row("ASTM-E57" + std::string(100, '\0'), "this is E57, which cannot be read; convert it");
        row("2\n1\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n1 2 3 .5\n4 5 6 .5\n",
            "this is PTX, which cannot be read; save it as");
        row(patched(las, 107, packed(1'999'999'999)), "byte 353: the file is cut off");
        row(patched(las, 107, packed(-1)), "the header declares 4294967295 points, more than the limit");
        row(patched(las, 104, "\x0b"), "byte 104: the point format 11");
        row(pcd("x y z", "POINTS 1999999999\nDATA binary\n1234"), "byte 58: the file is cut off");
        row(pcd("x y z", "POINTS 100000000\nDATA binary_compressed\n") + packed(4, 1'200'000'000, 0),
            "byte 64: the compressed data does not hold");
        row(pcd("x y z", "POINTS 1\nDATA binary_compressed\n") + packed(4, 12, -1),
            "byte 64: the compressed data is corrupt");
        row(pcd("x y z", "SIZE 4 4\nPOINTS 1\n"), "line 3: 'size' needs a value for each field");
        row(npyFile("'<f4'", "1999999999, 3", "1234"), "byte 83: the file is cut off");
        row(npyFile("'<f4'", "2, 2", std::string(16, '\0')), "an array of shape (2, 2) is not a cloud");
        row(npyFile("'|O'", "2, 3", ""), "the array holds '|O' values");
        row(npyFile("[('x', '<f4'), ('y', '>f4'), ('z', '>f4')]", "1,", std::string(12, '\0')),
            "the field 'y' is not a single number like the others");
        row("OFF\n1999999999 0 0\n", "line 2: the file is cut off");
        row("OFF\n1 1 0\n0 0 0\n3 0 0 1\n", "line 4: a face uses vertex 1");
        row("v 0 0 0\nv 1 1 1\nf 1 2 3\n", "line 3: a face uses vertex 3");
        row("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "line 5: the file is cut off before endsolid");
        row("glTF" + packed(2, 1000), "byte 12: the file is cut off");
        row(dracoFile().substr(0, 20), "byte ");
        row("Dear reader,\nthis is a letter.\n", "this is not a point cloud, a mesh or a picture");
    }

    void refusalsNameTheCause() {
        QFETCH(const std::string, file);
        QFETCH(const std::string, cause);
        VERIFY_CONTAINS(fileErrorOf([&] { load("dat", file); }), "cloud.dat: " + cause);
    }
};

ZONEPLATE_SUITE(cloud_formats, CloudFormatsTest)
#include "cloud_formats_test.moc"
