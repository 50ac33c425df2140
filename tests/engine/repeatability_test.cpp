#include "support/awkward_scenes.hpp"
#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/edits.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QCryptographicHash>
#include <QTest>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

/// A coloured ball in front of a wall, with some loose points: every part of the scene stage has work.
PointCloud ballAndWall(int points) {
    Dice dice(5);
    PointCloud cloud;
    for (int index = 0; index < points; ++index) {
        const Vec3 drawn{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
        const double radius = std::sqrt(1 - drawn.z * drawn.z);
        const Vec3 onBall = 0.4 * Vec3{radius * std::cos(kPi * drawn.x), radius * std::sin(kPi * drawn.x), drawn.z};
        const Vec3 onSurface = index % 2 == 0 ? onBall : Vec3{drawn.x, drawn.y, -0.6};
        cloud.positions.push_back(index % 50 == 0 ? drawn : onSurface);
        cloud.colours.push_back({static_cast<float>(dice.between(0.2, 1)), 0.7F, index % 2 == 0 ? 0.9F : 0.3F});
    }
    return cloud;
}

template <class Sample>
QString digestOf(const std::vector<Sample>& samples) {
    const QByteArrayView bytes(reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(Sample));
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex().left(10);
}

/// Digests of all that can be exported, or the refusal.
QString resultsOf(Pipeline& pipeline, const Parameters& parameters) {
    try {
        const Frame seen = pipeline.frame(View::Reconstruction, parameters);
        const Hologram hologram = pipeline.hologram(parameters);
        std::vector<double> figures = hologram.power;
        for (const Quality& quality : pipeline.quality(parameters)) {
            figures.insert(figures.end(), {quality.signalToNoise, quality.efficiency});
        }
        return QString("field %1, hologram %2, figures %3, intensity %4, picture %5")
            .arg(std::visit([](const auto& samples) { return digestOf(samples); }, pipeline.field(parameters).samples),
                 std::visit([](const auto& image) { return digestOf(image.samples); }, hologram.levels),
                 digestOf(figures), digestOf(seen.download().samples),
                 digestOf(pipeline.picture(seen, seen.white, parameters).samples));
    } catch (const Error& refusal) {
        return QString("refused: ") + refusal.what();
    }
}

QString freshResults(Device device, const PointCloud& cloud, const Parameters& parameters) {
    Pipeline pipeline = pipelineFor(device, cloud);
    return resultsOf(pipeline, parameters);
}

} // namespace

class RepeatabilityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void threadCountChangesNoByte_data() {
        addDeviceColumn();
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("value");
        addRowsForEachDevice([](const NewRow& row) {
            for (const std::string& encoding : parameterSpec("encoding").choices) {
                row(encoding.c_str()) << QByteArray("encoding") << QByteArray(encoding.c_str());
            }
            row("direct") << QByteArray("method") << QByteArray("direct");
            row("colour") << QByteArray("wavelength") << QByteArray("638nm,520nm,450nm");
        });
    }

    void threadCountChangesNoByte() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, value);
        // The panel and the cloud are both larger than the pieces that loops are cut into.
        Settings settings = quickSettings();
        settings.set("size", "161x112");
        settings.set(name.constData(), value.constData());
        if (value == "weighted-gs") {
            settings.set("focal-length", "200mm");
            settings.set("distance", "0");
        }
        const PointCloud cloud = ballAndWall(value == "weighted-gs" ? 300 : 18'000);
        const auto withThreads = [&](int count) {
            const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, count);
            return tbb::task_arena(count).execute([&] { return freshResults(device, cloud, settings.resolve()); });
        };
        const QString alone = withThreads(1);
        QVERIFY2(alone.startsWith("field"), qPrintable(alone));
        QCOMPARE(withThreads(5), alone);
    }

    void earlierEditsChangeNoByte_data() { addDeviceRows(); }
    void earlierEditsChangeNoByte() {
        ZONEPLATE_FETCH_DEVICE(device);
        const PointCloud cloud = ballAndWall(600);
        Pipeline used = pipelineFor(device, cloud);
        Dice dice(firstSeed());
        Settings settings = quickSettings();
        const int edits = caseCount(150);
        int refused = 0;
        for (int step = 0; step < edits; ++step) {
            Settings edited = settings;
            const Edit edit = drawEdit(dice, settings);
            edit.text.empty() ? edited.unset(edit.name) : edited.set(edit.name, edit.text);
            const Parameters parameters = edited.values();
            const QString results = resultsOf(used, parameters);
            if (const QString fresh = freshResults(device, cloud, parameters); results != fresh) {
                QFAIL(qPrintable(QString("after edit %1, of %2, to%3:\n%4\n%5 from a fresh start")
                                     .arg(step)
                                     .arg(edit.name.c_str(), optionsOf(parameters).c_str(), results, fresh)));
            }
            if (results.startsWith("refused")) {
                ++refused;
            } else {
                settings = edited;
            }
        }
        ZONEPLATE_AT_MOST(refused, 1 + edits / 4.0);
    }

    void editedCalibrationFileTakesEffect_data() { addDeviceRows(); }
    void editedCalibrationFileTakesEffect() {
        ZONEPLATE_FETCH_DEVICE(device);
        const PointCloud cloud = ballAndWall(100);
        Scratch scratch;
        Parameters parameters = quickSettings().resolve();
        parameters.response = scratch.write("response.txt", "0 0\n255 7\n");
        Pipeline used = pipelineFor(device, cloud);
        const QString before = resultsOf(used, parameters);
        scratch.write("response.txt", "0 0\n255 9.5\n");
        QVERIFY(resultsOf(used, parameters) != before);
        QCOMPARE(resultsOf(used, parameters), freshResults(device, cloud, parameters));
    }
};

ZONEPLATE_SUITE(repeatability, RepeatabilityTest)
#include "repeatability_test.moc"
