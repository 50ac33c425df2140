#include "program.hpp"
#include "support/suite.hpp"
#include "zoneplate/display/profile.hpp"
#include "zoneplate/pipeline/files.hpp"
#include "zoneplate/pipeline/video.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;
namespace fs = std::filesystem;

namespace {

const QString kScene = " points.ply --placement raw --size 96x64 --phase random --wavelength 532nm ";

/// Over its peak, since only the ratios of laser powers are kept.
std::vector<float> seen(const Workspace& folder, const QString& what) {
    folder.succeed("reconstruct " + what + " -o seen.npy");
    std::vector<float> intensity = intensityIn(folder / "seen.npy").samples;
    const float peak = std::ranges::max(intensity);
    std::ranges::transform(intensity, intensity.begin(), [peak](float value) { return value / peak; });
    return intensity;
}

bool alike(const std::vector<float>& first, const std::vector<float>& second) {
    return std::ranges::equal(first, second, [](float a, float b) { return std::abs(a - b) < 1e-4F; });
}

} // namespace

class DisplaysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void presetsAreListedAndDoubtsStated() {
        const Workspace folder;
        const std::string list = folder.succeed("displays");
        QCOMPARE(displayPresets().size(), 13U);
        for (const auto& [name, preset] : displayPresets()) {
            VERIFY_CONTAINS(list, name);
        }
        VERIFY_CONTAINS(folder.succeed("displays --json"), "\"pitch\": \"12.5um\"");
        VERIFY_CONTAINS(folder.run("generate" + kScene + "--display santec-slm-200 -o a.png").errors, "unconfirmed");
        VERIFY_CONTAINS(folder.run("generate" + kScene + "--display ti-dlp650 -o a.png").errors,
                        "did you mean 'ti-dlp6500'");
    }

    void exportsReopenAndAreRemade_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("file");
        QTest::newRow("rgb") << "hamamatsu-x15213 --full-turn 218 --invert true --zernike 6=90nm" << "a.bmp" << "a.bmp";
        QTest::newRow("3-3-4") << "santec-slm-200 --frames 2" << "a.png" << "a_002.png";
        QTest::newRow("csv") << "santec-slm-200 --flip both" << "a.csv" << "a.csv";
        QTest::newRow("csv of 8 bits") << "meadowlark-1024" << "a.csv" << "a.csv";
        QTest::newRow("8-2") << "meadowlark-1920-10bit --lens-term 1m" << "a.bmp" << "a.bmp";
        QTest::newRow("planes") << "ti-dlp6500 --frames 24" << "a.png" << "a.png";
        QTest::newRow("one bit") << "ti-dlp6500 --packing grey --encoding diffused-binary" << "a.tif" << "a.tif";
        QTest::newRow("plm") << "ti-plm-0.67 --frames 3" << "a.bmp" << "a.bmp";
    }

    void exportsReopenAndAreRemade() {
        QFETCH(const QString, options);
        QFETCH(const QString, output);
        QFETCH(const QString, file);
        const Workspace folder;
        const QString scene = kScene + "--display " + options;
        folder.succeed("generate" + scene + " -o " + output);
        QVERIFY(alike(seen(folder, file), seen(folder, scene)));
        const QString again = QString(file).replace('a', 'b');
        folder.succeed("generate --config " + file + " -o " + QString(output).replace('a', 'b'));
        QVERIFY(folder.read(again.toStdString()) == folder.read(file.toStdString()));
    }

    void videoEqualsTheExport() {
        const Workspace folder;
        folder.succeed("generate" + kScene +
                       "--device cpu --display ti-plm-0.67 --frames 2 --wavelength 638nm,520nm "
                       "--design-wavelength 638nm -o a.png");
        const Project project = readProject(folder / "a_1_638nm.png").project;
        Pipeline pipeline(Device::cpu());
        pipeline.setCloud(openDocument(project.cloud, {}, project.settings).cloud);
        const std::vector<Image> images = videoImages(pipeline, project.settings.resolve());
        QVERIFY(images == std::vector({pngIn(folder / "a_1_638nm.png"), pngIn(folder / "a_2_520nm.png")}));
        QVERIFY(images[0].size == Size(192, 128));
        QCOMPARE(openDocument(folder / "a_2_520nm.png").recording.size(), 2U);
    }

    void ownProfileYieldsToFlagsAndMovesWithItsProject() {
        Workspace folder;
        folder.write("lab/bench/table.txt", "0 0\n255 7\n");
        folder.write("lab/bench/panel.toml", "format = 1\n[parameters]\nsize = \"64x48\"\npitch = \"10um\"\n"
                                             "wavelength = \"532nm\"\nresponse = \"table.txt\"\n");
        folder.write("lab/job.toml", "cloud = \"../points.ply\"\n[parameters]\nplacement = \"raw\"\n"
                                     "display = \"bench/panel.toml\"\nsize = \"48x32\"\n");
        folder.succeed("generate lab/job.toml -o lab/a.png");
        QVERIFY(pngIn(folder / "lab/a.png").size == Size(48, 32));
        QCOMPARE(std::ranges::max(pngIn(folder / "lab/a.png").samples), 228); // 255 · 2π/7 is 228.9.
        folder.succeed("generate lab/job.toml --full-turn 100 -o b.png");
        QCOMPARE(std::ranges::max(pngIn(folder / "b.png").samples), 99);

        fs::rename(folder / "lab", folder / "moved");
        fs::remove(folder / "moved/bench/panel.toml");
        folder.succeed("generate --config moved/a.png -o c.png");
        QVERIFY(pngIn(folder / "c.png") == pngIn(folder / "moved/a.png"));
    }

    void correctionIsNotAppliedAgain() {
        const Workspace folder;
        folder.succeed("generate" + kScene + "--distance 1m --offset 0,0,300mm -o flat.bmp");
        folder.succeed("generate" + kScene + "--flatness flat.bmp -o a.png -o a.npy");
        folder.succeed("generate a.png -o b.png");
        folder.succeed("generate a.npy -o c.png");
        QVERIFY(pngIn(folder / "b.png") == pngIn(folder / "a.png"));
        QVERIFY(pngIn(folder / "c.png") == pngIn(folder / "a.png"));
        QVERIFY(folder.run("generate" + kScene + "--flatness flat.bmp -o flat.bmp").status != 0);
    }

    void generateStatesTheIris() {
        const Workspace folder;
        VERIFY_CONTAINS(folder.run("generate" + kScene + "--encoding double-phase --lens 200mm -o a.png").errors,
                        "iris at 532nm: 6.65 x 6.65 mm, centred at x 0.00 mm, y 0.00 mm");
    }
};

ZONEPLATE_SUITE(displays, DisplaysTest)
#include "displays_test.moc"
