#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/window.hpp"
#include "zoneplate/io/saved_hologram.hpp"
#include "zoneplate/pipeline/tiled_export.hpp"
#include "zoneplate/pipeline/tiles.hpp"

#include <QTest>

#include <set>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

/// Points over the left of a panel whose sides are odd, so that its tiles differ in size and in brightness.
PointCloud lopsidedCloud() {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(0, 1);
    std::vector<Source> sources(30);
    for (Source& source : sources) {
        source = {{-4e-4 * unit(random), 3e-4 * (unit(random) - 0.5), 0.012 + 0.004 * unit(random)},
                  std::polar(1.0, 2 * kPi * unit(random))};
    }
    return cloudOf(sources);
}

Settings settingsOf(const QString& options) {
    Settings settings;
    for (const QString& option :
         ("size:101x75 wavelength:532nm placement:raw " + options).split(' ', Qt::SkipEmptyParts)) {
        settings.set(option.section(':', 0, 0).toStdString(), option.section(':', 1).toStdString());
    }
    return settings;
}

/// The first wavelength, put together from the tiles that the callback receives.
Plane fieldInTiles(Pipeline& pipeline, const Parameters& parameters, std::optional<Size> tile) {
    Plane plane(parameters.size.area(), std::nan(""));
    const auto place = [&](const Tile& made) {
        const auto [left, top, size] = made.window;
        const auto* samples = reinterpret_cast<const std::complex<float>*>(made.field.data());
        for (long row = 0; row < size.height; ++row) {
            std::copy_n(samples + row * size.width, size.width, &plane[(top + row) * parameters.size.width + left]);
        }
    };
    Workers workers;
    computeTiles({&pipeline, 1},
                 {.parameters = parameters, .tiling = Tiling::plan(parameters, pipeline.device(), tile), .take = place},
                 workers);
    return plane;
}

void exportTiles(Pipeline& pipeline, const Settings& settings, std::vector<std::filesystem::path> files) {
    const auto cloud = std::make_shared<PointCloud>(lopsidedCloud());
    pipeline.setCloud(cloud);
    OutputSet outputs;
    Workers workers;
    exportInTiles(outputs, {&pipeline, 1}, {{"", settings}, cloud, std::move(files), Size{64, 32}}, workers);
}

/// As shares of the highest level.
std::vector<double> levelsOf(const Hologram& hologram, Bits bits) {
    std::vector<double> levels =
        std::visit([](const auto& planes) { return std::vector<double>(planes.samples.begin(), planes.samples.end()); },
                   hologram.levels);
    std::ranges::transform(levels, levels.begin(), [bits](double level) { return level / highestLevel(bits); });
    return levels;
}

/// The share of the pixels that differ by more than rounding explains. The highest phase is next to 0.
double shareUnlike(const std::vector<double>& actual, const std::vector<double>& expected) {
    double unlike = 0;
    for (std::size_t pixel = 0; pixel < expected.size(); ++pixel) {
        const double difference = std::abs(actual.at(pixel) - expected[pixel]);
        unlike += difference > 0.005 && (difference < 0.99 || difference == 1) ? 1 : 0;
    }
    return unlike / static_cast<double>(expected.size());
}

template <class Value>
std::vector<Value> cropped(const std::vector<Value>& planes, Size size, const Window& window) {
    std::vector<Value> part;
    for (long line = 0; line < std::ssize(planes) / size.width; ++line) {
        if (const long row = line % size.height - window.top; row >= 0 && row < window.size.height) {
            std::copy_n(&planes[line * size.width + window.left], window.size.width, std::back_inserter(part));
        }
    }
    return part;
}

} // namespace

class TilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tilesKeepTheTolerance_data() {
        addDeviceColumn();
        QTest::addColumn<QString>("options");
        addRowsForEachDevice([](const NewRow& row) {
            for (const char* options :
                 {"model:rs", "carrier:0.3,-0.2 flip:both", "method:direct", "cut-from:160x90+7+12"}) {
                row(options) << options;
            }
        });
    }

    void tilesKeepTheTolerance() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const QString, options);
        const Parameters parameters = settingsOf(options).resolve();
        const Channel channel = resolveOptics(wholePanel(parameters)).channels.front();
        const std::vector<Source> sources = sourcesOf(lopsidedCloud());
        const Plane whole = (parameters.method == Method::Direct ? directField : spectralField)(sources, channel);
        const Plane expected = cropped(whole, channel.size(), placeOnPanel(parameters));
        Pipeline pipeline = pipelineFor(device, lopsidedCloud());
        ZONEPLATE_AT_MOST(relativeError(fieldInTiles(pipeline, parameters, Size{32, 32}), expected), 1e-3);
        ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(parameters), 0), expected), 1e-3);
    }

    void tilesShareOneScene_data() { addDeviceRows(); }
    void tilesShareOneScene() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Parameters parameters = settingsOf("placement:fit distance:5mm").resolve();
        Pipeline pipeline = pipelineFor(device, sampleScene());
        const Plane whole = planeOf(pipeline.field(parameters), 0);
        ZONEPLATE_AT_MOST(relativeError(fieldInTiles(pipeline, parameters, Size{64, 64}), whole), 2e-3);
        const Window window{31, 17, {40, 33}};
        ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(cutTo(parameters, window)), 0),
                                        cropped(whole, parameters.size, window)),
                          2e-3);
    }

    void tilesAndBatchesKeepWithinTheMemory_data() { addDeviceRows(); }
    void tilesAndBatchesKeepWithinTheMemory() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel({900, 700});
        std::mt19937 random(2);
        std::uniform_real_distribution<double> unit(-1, 1);
        std::vector<Source> sources(200'000);
        for (Source& source : sources) {
            source = {{3e-3 * unit(random), 2e-3 * unit(random), 0.01 + 1e-3 * unit(random)},
                      std::polar(1.0, kPi * unit(random))};
        }
        const Plane whole = planeOf(pipelineFor(device, cloudOf(sources)).field(parameters), 0);
        parameters.memory = 30'000'000;
        QCOMPARE_GT(Tiling::plan(parameters, device).count(parameters.size), 1);
        Pipeline pipeline = pipelineFor(device, cloudOf(sources));
        ZONEPLATE_AT_MOST(relativeError(fieldInTiles(pipeline, parameters, {}), whole), 1e-3);
        QCOMPARE_LE(pipeline.report().peakMemory, parameters.memory);
    }

    void moreMemoryKeepsTheSamplingOfAResumedJob() {
        const Scratch folder;
        const auto cloud = std::make_shared<PointCloud>(sampleScene());
        std::string said;
        const auto run = [&](const char* file, const QString& memory, bool stops) {
            Pipeline pipeline(Device::cpu());
            pipeline.setCloud(cloud);
            const Settings settings = settingsOf("size:1024x768 placement:fit distance:5mm memory:" + memory);
            std::stop_source stop;
            const auto stopAfterATile = [&](double share) {
                if (stops && share > 0) {
                    stop.request_stop();
                }
            };
            OutputSet outputs;
            Workers workers;
            exportInTiles(outputs, {&pipeline, 1},
                          {{.settings = settings},
                           cloud,
                           {folder / file},
                           Size{256, 256},
                           [&](const std::string& notice) { said = notice; }},
                          workers, {stop.get_token(), stopAfterATile});
            return planeOf(std::get<Field>(readHologram(folder / file).frames.front()), 0);
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, run("resumed.npy", "32MB", true));
        const Plane resumed = run("resumed.npy", "500MB", false);
        VERIFY_CONTAINS(said, "resuming");
        ZONEPLATE_AT_MOST(relativeError(resumed, run("tight.npy", "32MB", false)), 1e-3);
        QCOMPARE_GT(relativeError(resumed, run("roomy.npy", "500MB", false)), 0.1);
    }

    void aDarkTileIsFineAndADarkPanelIsNot() {
        Parameters parameters = smallPanel({1024, 32});
        Pipeline pipeline = pipelineFor(Device::cpu(), cloudOf({{{-3.5e-3, 0, 2e-3}}}));
        ZONEPLATE_AT_MOST(
            relativeError(fieldInTiles(pipeline, parameters, Size{256, 32}), planeOf(pipeline.field(parameters), 0)),
            2e-3);
        parameters.offset.y = 1;
        QVERIFY_THROWS_EXCEPTION(SceneError, fieldInTiles(pipeline, parameters, Size{256, 32}));
    }

    void imagesHaveNoSeams_data() {
        addDeviceColumn();
        QTest::addColumn<QString>("options");
        addRowsForEachDevice([](const NewRow& row) {
            for (const char* options :
                 {"zernike:4=200nm,7=-90nm lens-term:0.5 flip:vertical", "encoding:double-phase flip:both bits:16",
                  "encoding:double-phase cut-from:160x90+7+12", "encoding:bipolar invert:true beam:0.7mm",
                  "encoding:amplitude wavelength:638nm,520nm,450nm bits:10", "encoding:burckhardt bits:float",
                  "encoding:binary bits:1 flip:horizontal", "bits:1 wavelength:638nm,520nm,450nm", "levels:3 bits:4"}) {
                row(options) << options;
            }
        });
    }

    void imagesHaveNoSeams() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const QString, options);
        const Settings settings = settingsOf("tolerance:1e-4 " + options);
        const Parameters parameters = settings.resolve();
        const Scratch folder;
        Pipeline pipeline(device);
        exportTiles(pipeline, settings, {folder / "a.tif"});
        QCOMPARE(folder.listing(), "a.tif");
        QVERIFY(folder.read("a.tif").starts_with("II+"));

        const Hologram whole = pipeline.hologram(parameters);
        const Hologram tiled = std::get<Hologram>(readHologram(folder / "a.tif").frames.at(0));
        const std::vector<double> levels = levelsOf(tiled, parameters.bits);
        ZONEPLATE_AT_MOST(shareUnlike(levels, levelsOf(whole, parameters.bits)), 0.002);
        const std::vector<double> powers = relativePowers(whole.power, whole.power);
        for (std::size_t channel = 0; channel < powers.size(); ++channel) {
            ZONEPLATE_AT_MOST(std::abs(tiled.power.at(channel) / powers[channel] - 1), 2e-3);
        }

        const Window window{29, 5, {47, 33}};
        const SavedHologram part = readHologram(folder / "a.tif", {}, window);
        QVERIFY(levelsOf(std::get<Hologram>(part.frames.at(0)), parameters.bits) ==
                cropped(levels, parameters.size, flipped(window, parameters.size, parameters.flip)));
        QVERIFY(placeOnPanel(part.project.settings.resolve()) == placeOnPanel(cutTo(parameters, window)));
    }

    void aWindowIsLitAndCorrectedAsThePanelIs_data() { addDeviceRows(); }
    void aWindowIsLitAndCorrectedAsThePanelIs() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Scratch folder;
        Pipeline pipeline(device);
        exportTiles(pipeline, settingsOf("zernike:8=150nm lens-term:0.3 beam:0.5mm flip:both"), {folder / "a.tif"});
        const auto lightOf = [&](const std::optional<Window>& window) {
            const Document document = openDocument(folder / "a.tif", {}, {}, OpenAs::Hologram, window);
            pipeline.setRecording(document.recording);
            return planeOf(pipeline.field(document.project.settings.resolve()), 0);
        };
        const Window window{50, 3, {40, 30}};
        ZONEPLATE_AT_MOST(relativeError(lightOf(window), cropped(lightOf({}), {101, 75}, window)), 1e-5);
    }

    void aPreciseFieldAndItsWindowsReadBack_data() { addDeviceRows(); }
    void aPreciseFieldAndItsWindowsReadBack() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Settings settings = settingsOf("method:direct tolerance:1e-8 wavelength:638nm,450nm");
        const Scratch folder;
        Pipeline pipeline(device);
        exportTiles(pipeline, settings, {folder / "a.npy"});
        const Field field = std::get<Field>(readHologram(folder / "a.npy").frames.at(0));
        ZONEPLATE_AT_MOST(fieldError(field, sourcesOf(lopsidedCloud()), settings.resolve()), 1e-8);
        for (const Window& window : {Window{60, 30, {41, 45}}, Window{0, 9, {101, 2}}}) {
            const Field part = std::get<Field>(readHologram(folder / "a.npy", {}, window).frames.at(0));
            QVERIFY(planeOf(part, 1) == cropped(planeOf(field, 1), field.size, window));
        }
        QVERIFY_THROWS_EXCEPTION(ParameterError, readHologram(folder / "a.npy", {}, Window{61, 0, {41, 1}}));
    }

    void fewerLevelsAreEvenSteps() {
        Pipeline pipeline = pipelineFor(Device::cpu(), lopsidedCloud());
        const auto used = [&](const char* options) {
            const Image image = std::get<Image>(pipeline.hologram(settingsOf(options).resolve()).levels);
            return std::set<int>(image.samples.begin(), image.samples.end());
        };
        QVERIFY(used("levels:2") == (std::set{0, 128}));
        QVERIFY(used("levels:3") == (std::set{0, 85, 171}));
        QVERIFY(used("levels:4 invert:true") == (std::set{0, 64, 128, 192}));
        QVERIFY(used("levels:5 full-turn:5") == (std::set{0, 1, 2, 3, 4}));
        QVERIFY(used("levels:4 encoding:bipolar") == (std::set{0, 85, 170, 255}));
        QCOMPARE(used("levels:16").size(), 16U);
        QVERIFY_THROWS_EXCEPTION(ParameterError, used("levels:3 bits:1"));
        QVERIFY_THROWS_EXCEPTION(ParameterError, used("levels:3 bits:float"));
    }

    void aPanelThatCannotBeHeldIsExplained_data() { addDeviceRows(); }
    void aPanelThatCannotBeHeldIsExplained() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, lopsidedCloud());
        std::string cause;
        try {
            pipeline.frame(View::Reconstruction, {.size = {262144, 262144}, .memory = 8'000'000'000});
        } catch (const OutOfMemoryError& error) {
            cause = error.what();
        }
        VERIFY_CONTAINS(cause, "takes 1.65 TB");
        VERIFY_CONTAINS(cause, "in tiles");
    }
};

ZONEPLATE_SUITE(tiles, TilesTest)
#include "tiles_test.moc"
