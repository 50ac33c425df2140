#include "program.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/io/tiff.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;
namespace fs = std::filesystem;

namespace {

const QString kScene = " points.ply --placement raw --size 96x64 --phase random ";

/// The relative L2 difference after one fitted factor, since only the ratios of laser powers are kept.
double mismatch(const std::vector<float>& first, const std::vector<float>& second) {
    const auto dot = [](const auto& a, const auto& b) {
        return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::multiplies<double>());
    };
    return std::sqrt(std::abs(1 - dot(first, second) * dot(first, second) / (dot(first, first) * dot(second, second))));
}

std::vector<float> seen(const Workspace& folder, const QString& what) {
    folder.succeed("reconstruct " + what + " -o seen.npy");
    return intensityIn(folder / "seen.npy").samples;
}

} // namespace

class EncodedFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reopenedImageShowsWhatTheCloudDoes_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("file");
        const std::array formats{std::pair{"8", "a.bmp"}, std::pair{"16", "a.png"}, std::pair{"float", "a.tiff"},
                                 std::pair{"8", "a.tif"}, std::pair{"16", "a.tif"}};
        for (std::size_t index = 0; const std::string& encoding : parameterSpec("encoding").choices) {
            const auto [bits, file] = formats.at(index++ % formats.size());
            const QString lens = encoding == "weighted-gs" ? " --focal-length 200mm" : "";
            QTest::newRow(encoding.c_str())
                << QString("--flip vertical --encoding %1 --bits %2").arg(encoding.c_str(), bits) + lens << file;
        }
    }

    void reopenedImageShowsWhatTheCloudDoes() {
        QFETCH(const QString, options);
        QFETCH(const QString, file);
        const Workspace folder;
        folder.succeed("generate" + kScene + options + " -o " + file);
        QVERIFY(mismatch(seen(folder, file), seen(folder, kScene + options)) < 1e-4);
    }

    void oneChannelKeepsTheCarrierThatAllShared() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "--encoding bipolar --merge false -o a.png");
        std::vector<float> red = seen(folder, kScene + "--encoding bipolar");
        red.resize(red.size() / 3);
        QVERIFY(mismatch(seen(folder, "a_1_638nm.png"), red) < 1e-4);
    }

    void recordedBandOutlastsAChangeOfTheAutomaticOne() {
        Workspace folder;
        folder.succeed("generate" + kScene + "--encoding double-phase --bandwidth 0.3 -o a.bmp");
        const std::vector<float> before = seen(folder, "a.bmp");
        std::string text = folder.read("a.bmp.toml");
        folder.write("a.bmp.toml", text.replace(text.find("\"0.3\""), 5, "\"auto\""));
        QVERIFY(seen(folder, "a.bmp") == before);
        folder.succeed("generate --config a.bmp -o b.bmp");
        QVERIFY(folder.read("a.bmp") == folder.read("b.bmp"));
    }

    void savedFieldKeepsItsCarrierUnderAnotherEncoding() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "-o a.npy");
        VERIFY_CONTAINS(folder.run("generate a.npy --encoding bipolar -o b.png").errors, "made for the encoding phase");
        folder.succeed("generate --config b.png -o c.png");
        QVERIFY(pngIn(folder / "b.png") == pngIn(folder / "c.png"));
    }

    void savedImageIsFlippedAndDeepened() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "--flip horizontal -o a.png");
        folder.succeed("generate" + kScene + "--flip vertical -o b.png");
        folder.succeed("generate a.png --bits float --flip both -o c.tif");
        folder.succeed("generate c.tif --bits 8 --flip vertical -o d.png");
        QVERIFY(pngIn(folder / "d.png") == pngIn(folder / "b.png"));
    }

    void depthThatTheFormatLacksIsRefusedFirst() {
        const Workspace folder;
        for (const char* options : {"--bits 16 -o a.bmp", "--bits float -o a.png"}) {
            const Outcome outcome = folder.run(QString("generate missing.ply -o a.npy ") + options);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.errors, "write a .tif");
        }
        QCOMPARE(folder.listing(), "points.ply");
    }

    void seriesIsAveragedWithItsPowers() {
        const Workspace folder;
        const Outcome made = folder.run("generate" + kScene + "--frames 3 -o a.png");
        QCOMPARE(made.output, "a_001.png\na_002.png\na_003.png\n");
        VERIFY_CONTAINS(made.errors, "laser power of frame 3: ");
        QVERIFY(pngIn(folder / "a_001.png") != pngIn(folder / "a_002.png"));
        QCOMPARE(folder.run("reconstruct a_002.png -o b.png").errors, made.errors);
        VERIFY_CONTAINS(folder.run("reconstruct" + kScene + "--frames 3 -o b.png").errors,
                        made.errors.substr(made.errors.find("relative laser power")));
        QVERIFY(mismatch(seen(folder, "a_002.png"), seen(folder, kScene + "--frames 3")) < 1e-4);
        const std::vector<float> second = seen(folder, kScene + "--frame 2");
        QVERIFY(mismatch(seen(folder, "a_002.png --average false"), second) < 1e-4);
        QVERIFY(mismatch(seen(folder, "a_003.png --average false --frame 2"), second) < 1e-4);
        VERIFY_CONTAINS(folder.run("reconstruct a_001.png -o a_003.png").errors, "it is an input");

        folder.succeed("reconstruct a_001.png --focus 2mm --focus-to 12mm --planes 2 -o s.npy");
        QVERIFY(intensityIn(folder / "s_002.npy").samples == seen(folder, "a_001.png --focus 12mm"));
    }

    void brokenSeriesGivesTheNamedFrameAndSaysSo() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "--frames 3 -o a.png");
        const std::vector<float> third = seen(folder, "a_003.png --average false");
        folder.succeed("generate" + kScene + "--frames 2 --seed 5 -o a.png");
        VERIFY_CONTAINS(folder.run("info a_003.png").errors, "a_001.png: it belongs to another hologram");
        QVERIFY(seen(folder, "a_003.png") == third);
        fs::remove(folder / "a_001.png");
        VERIFY_CONTAINS(folder.run("info a_002.png").errors, "taking frame 2 of 2 alone");
        VERIFY_CONTAINS(folder.run("generate a_002.png --frames 4 -o b.png").errors, "it has 1 frame;");
    }

    void framesAppearTogetherOrNotAtAll() {
        const Workspace folder;
        fs::create_directory(folder / "a_003.tif");
        QCOMPARE(folder.run("generate" + kScene + "--frames 3 -o a.tif").status, 1);
        QCOMPARE(folder.listing(), "a_003.tif points.ply");
    }

    void reconstructionTiffIsAPictureOrIntensity() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "-o a.png");
        folder.succeed("reconstruct a.png -o b.tif -o b.png -o b.npy");
        QVERIFY(readTiff(InputFile(folder / "b.tif")).raster == Raster(pngIn(folder / "b.png")));
        folder.succeed("reconstruct a.png --bits float -o c.tif");
        const auto intensity = std::get<Planes<float>>(readTiff(InputFile(folder / "c.tif")).raster);
        QVERIFY(mismatch(intensity.samples, intensityIn(folder / "b.npy").samples) < 1e-5);
    }

    void scaleBarHasItsRoundLength() {
        const Workspace folder;
        folder.succeed("reconstruct" + kScene + "--exposure -20 --scale-bar true --pitch 5umx8um -o a.png");
        const Image picture = pngIn(folder / "a.png");
        // The view is 480 µm wide, so the bar stands for 100 µm.
        const std::uint8_t* bar = picture.plane(0) + (64L - 8) * 96;
        QCOMPARE(std::count(bar, bar + 96, 255), 20);
        QVERIFY(std::count(picture.plane(0), bar - 96, 255) > 50);
    }

    void spotArraysStateUniformityAndEfficiency() {
        Workspace folder;
        folder.write("spots.xyz", "1e-3 0 0\n-5e-4 7e-4 0\n2e-4 -9e-4 1e-3\n");
        const QString spots = " spots.xyz --size 96x64 --wavelength 532nm --focal-length 100mm ";
        VERIFY_CONTAINS(folder.run("generate" + spots + "-o a.png").errors, "on the ideal panel: uniformity ");
        VERIFY_CONTAINS(folder.run("reconstruct" + spots + "--beam 1mm -o b.png").errors,
                        "modelled panel: uniformity ");
        const QJsonObject figures = QJsonDocument::fromJson(folder.succeed("bench --json" + spots).c_str()).object();
        QVERIFY(figures["ideal_uniformity"][0].toDouble() > 0.9);
        QVERIFY(figures["ideal_efficiency"][0].toDouble() > 0.7);
        QVERIFY(!figures.contains("ideal_snr_db"));
    }

    void qualityIsStatedWhereItIsKnown() {
        const Workspace folder;
        VERIFY_CONTAINS(folder.run("reconstruct" + kScene + "-o a.png").errors, "450nm, on the ideal panel: signal-to");
        QCOMPARE(folder.run("reconstruct" + kScene + "--simulate field --device cpu -o a.png").errors, "");
        const auto bench = [&](const QString& options) {
            return QJsonDocument::fromJson(folder.succeed("bench --json" + kScene + options).c_str()).object();
        };
        QVERIFY(!bench("--seed 1").contains("encoding_ms"));
        const QJsonObject figures = bench("--encoding bipolar");
        QVERIFY(figures["encoding_ms"].toDouble() > 0);
        QVERIFY(figures["ideal_snr_db"][2].toDouble() > 10);
        QCOMPARE(figures["ideal_efficiency"].toArray().size(), 3);
    }
};

ZONEPLATE_SUITE(encoded_files, EncodedFilesTest)
#include "encoded_files_test.moc"
