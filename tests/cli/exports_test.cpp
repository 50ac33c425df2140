#include "program.hpp"
#include "support/suite.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;
namespace fs = std::filesystem;

class ExportsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyExportReopensAndIsMadeAgain_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<int>("channels");
        const auto row = [](const char* options, const char* suffix, int channels) {
            QTest::addRow("%s %s", options, suffix) << options << suffix << channels;
        };
        row("--pitch 8um", ".npy", 3);
        row("--method direct --tolerance 1e-8", ".npy", 3);
        row("--model fresnel --wavelength 532nm --carrier 0.3,-0.2", ".ohc", 1);
        row("--flip both", ".png", 3);
        row("--flip vertical --wavelength 532nm", ".BMP", 1);
        row("--flip horizontal", ".bmp", 3);
        row("--bits 16", ".png", 3);
        row("--bits float --flip both", ".tif", 3);
        row("--bits 16 --merge false --encoding bipolar", "_1_638nm.tif", 1);
        row("--frames 2", "_002.npy", 3);
        row("--frames 3 --merge false", "_3_450nm_002.bmp", 1);
        row("--merge false", "_2_520nm.png", 1);
        row("--wavelength 638nm,450nm", "_2_450nm.bmp", 1);
    }

    void everyExportReopensAndIsMadeAgain() {
        QFETCH(const QString, options);
        QFETCH(const QString, suffix);
        QFETCH(const int, channels);
        const QString extension = suffix.right(4);
        Workspace folder;
        folder.succeed(kGenerate + options + " -o first" + extension);

        folder.succeed("reconstruct first" + suffix + " -o seen.npy");
        const Planes<float> seen = intensityIn(folder / "seen.npy");
        QCOMPARE(seen.count, channels);
        for (int plane = 0; plane < channels; ++plane) {
            QCOMPARE(brightestPixel(seen, plane), kWhitePixel);
        }

        folder.succeed("generate --config first" + suffix + " -o second" + extension);
        QVERIFY(folder.read("second" + suffix.toStdString()) == folder.read("first" + suffix.toStdString()));
    }

    void severalOutputsHoldTheSameField() {
        Workspace folder;
        QCOMPARE(folder.succeed(kGenerate + "-o a.npy -o a.ohc -o a.png"),
                 "a.npy\na.npy.toml\na.ohc\na.ohc.toml\na.png\n");
        const auto field = std::get<Field::Single>(fieldIn(folder / "a.npy").samples);
        QVERIFY(std::get<Field::Double>(fieldIn(folder / "a.ohc").samples) ==
                Field::Double(field.begin(), field.end()));
        const Image image = pngIn(folder / "a.png");
        QCOMPARE(image.samples.size(), field.size());
        for (std::size_t i = 0; i < field.size(); ++i) {
            const double level = 256 * std::arg(std::complex<double>(field[i])) / (2 * kPi);
            QVERIFY(std::abs(std::remainder(image.samples[i] - level, 256)) < 0.501);
        }

        folder.succeed("generate a.npy -o b.png");
        QVERIFY(pngIn(folder / "b.png") == image);
    }

    void sweepSharesOneExposure() {
        Workspace folder;
        folder.succeed(kGenerate + "--wavelength 532nm -o a.npy");
        QCOMPARE(folder.succeed("reconstruct a.npy --focus 2mm --focus-to 12mm --planes 2 -o s.png -o s.npy"),
                 "s_001.png\ns_001.npy\ns_002.png\ns_002.npy\n");
        QCOMPARE(brightestPixel(intensityIn(folder / "s_002.npy"), 0), kWhitePixel);

        // Over both planes together, a greater intensity never gets a lower level.
        std::vector<std::pair<float, int>> levels;
        for (const std::string plane : {"s_001", "s_002"}) {
            const Planes<float> intensity = intensityIn(folder / (plane + ".npy"));
            const Image picture = pngIn(folder / (plane + ".png"));
            for (std::size_t i = 0; i < picture.samples.size(); ++i) {
                levels.emplace_back(intensity.samples[i], picture.samples[i]);
            }
        }
        std::ranges::sort(levels);
        QVERIFY(std::ranges::is_sorted(levels, {}, &std::pair<float, int>::second));
        QVERIFY(levels.back().second > 200);
        VERIFY_CONTAINS(folder.run("reconstruct s_001.png -o b.png").errors, "this is a reconstruction");
    }

    void aStopOfExposureDoublesTheLight() {
        Workspace folder;
        folder.succeed(kGenerate + "--wavelength 532nm -o a.npy");
        const auto lightAt = [&](const QString& stops) {
            folder.succeed("reconstruct a.npy --focus 2mm -o b.png --exposure " + stops);
            const double level = pngIn(folder / "b.png").samples[kWhitePixel] / 255.0;
            return std::pow((level + 0.055) / 1.055, 2.4);
        };
        QVERIFY(std::abs(lightAt("-1") / lightAt("-2") - 2) < 0.15);
    }

    void fieldFromElsewhereNeedsItsOptics() {
        Workspace folder;
        folder.succeed(kGenerate + "--wavelength 532nm -o a.npy -o a.ohc");
        fs::remove(folder / "a.npy.toml");
        fs::remove(folder / "a.ohc.toml");
        VERIFY_CONTAINS(folder.run("reconstruct a.npy --focus 12mm -o b.npy").errors, "give --pitch, --wavelength\n");
        VERIFY_CONTAINS(folder.run("reconstruct a.ohc -o b.npy").errors, "give --focus\n");
        QCOMPARE(QByteArray(folder.succeed("info a.ohc").c_str()).simplified(),
                 "size 96x64 pitch 8um wavelength 532nm");
        folder.succeed("reconstruct a.npy --focus 12mm --pitch 8um --wavelength 532nm -o b.npy");
        QCOMPARE(brightestPixel(intensityIn(folder / "b.npy"), 0), kWhitePixel);
    }

    void convertingAFieldKeepsItsDigits() {
        const Workspace folder;
        folder.succeed(kGenerate + "--method direct --tolerance 1e-9 -o a.ohc");
        fs::remove(folder / "a.ohc.toml");
        folder.succeed("generate a.ohc -o b.ohc -o b.npy");
        QVERIFY(folder.read("b.ohc") == folder.read("a.ohc"));
        QVERIFY(std::holds_alternative<Field::Single>(fieldIn(folder / "b.npy").samples));
    }

    void tiffPictureIsNotPassedOffAsItsOwnHologram() {
        Workspace folder;
        folder.succeed(kGenerate + "-o a.tif");
        folder.succeed("reconstruct a.tif -o picture.tif");
        const std::string plain = edited(folder.read("picture.tif"), "# Zoneplate", "# Elsewhere");
        const QString options = " plain.tif --pitch 8um --wavelength 638nm,520nm,450nm --focus 12mm -o b.png";
        folder.write("plain.tif", plain);
        VERIFY_CONTAINS(folder.run("generate" + options).errors, "this is TIFF; save a picture as PNG");
        folder.succeed("reconstruct" + options);
    }

    void pupilThatPassesNothingIsRefused() {
        const Workspace folder;
        const Outcome outcome = folder.run("reconstruct points.ply --size 96x64 --pupil 0.02 --viewpoint 1,1 -o a.png");
        VERIFY_CONTAINS(outcome.errors, "no light passes the pupil");
        QCOMPARE(folder.listing(), "points.ply");
    }

    void reconstructionDoesNotInheritAHologramsParameters() {
        Workspace folder;
        folder.succeed(kGenerate + "-o a.npy -o b.bmp");
        folder.succeed("reconstruct a.npy -o b.bmp");
        QCOMPARE(folder.listing(), "a.npy a.npy.toml b.bmp points.ply");
    }

    void openholosFilesDriveBothCommands() {
        const std::string panel = "<SLM_PixelNumX>96</SLM_PixelNumX><SLM_PixelNumY>64</SLM_PixelNumY>"
                                  "<SLM_PixelPitchX>8e-6</SLM_PixelPitchX><SLM_PixelPitchY>8e-6</SLM_PixelPitchY>"
                                  "<SLM_WaveNum>1</SLM_WaveNum><SLM_WaveLength_1>532e-9</SLM_WaveLength_1>";
        Workspace folder;
        folder.write("make.xml", "<PointCloud>" + panel +
                                     "<ScaleX>1</ScaleX><ScaleY>1</ScaleY><ScaleZ>1</ScaleZ>"
                                     "<Distance>0.008</Distance></PointCloud>");
        folder.write("see.xml", "<Reconstruct>" + panel +
                                    "<SimulationFrom>-0.01</SimulationFrom><SimulationTo>-0.03</SimulationTo>"
                                    "<SimulationStep>3</SimulationStep></Reconstruct>");
        folder.succeed("generate points.ply --config make.xml -o a.ohc -o a.bmp");
        fs::remove(folder / "a.ohc.toml");
        fs::remove(folder / "a.bmp.toml");
        for (const QString hologram : {"a.ohc", "a.bmp"}) {
            folder.succeed("reconstruct " + hologram + " --config see.xml -o s.npy");
            QCOMPARE(brightestPixel(intensityIn(folder / "s_002.npy"), 0), kWhitePixel + 1);
        }
    }
};

ZONEPLATE_SUITE(exports, ExportsTest)
#include "exports_test.moc"
