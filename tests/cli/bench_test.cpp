#include "bench/field_timing.hpp"
#include "bench/table.hpp"
#include "program.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace zoneplate;
using namespace zoneplate::bench;
using namespace zoneplate::test;

class BenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void chosenRowsHaveTimesAndMeasuredErrors_data() { addDeviceRows(); }
    void chosenRowsHaveTimesAndMeasuredErrors() {
        ZONEPLATE_FETCH_DEVICE(device);
        const auto rowOf = [&](const QString& options) {
            const std::string text = Workspace().succeed("bench --json --rows odd --device " + deviceChoice + options);
            return QJsonDocument::fromJson(text.c_str())["fields"][0].toObject();
        };
        const QJsonObject row = rowOf("");
        QCOMPARE(row["points"].toInt(), 300);
        QCOMPARE(row["times_faster_than_plain_loop"].toDouble(),
                 row["plain_loop_ms"].toDouble() / row["median_ms"].toDouble());
        QCOMPARE_GT(row["peak_memory_bytes"].toDouble(), 333 * 201 * 8);
        QVERIFY2(row["error"].toDouble() < 1e-3, device.name().c_str());
        QCOMPARE_LT(rowOf(" --tolerance 1e-5")["error"].toDouble(1), std::min(row["error"].toDouble(), 1e-5));
    }

    void layersAreExactOnlyForPointsOnTheirGrid_data() { addDeviceRows(); }
    void layersAreExactOnlyForPointsOnTheirGrid() {
        ZONEPLATE_FETCH_DEVICE(device);
        BenchmarkScene scene = benchmarkScene("odd");
        QCOMPARE_GT(timeRival(Rival::Layers, scene, device, {}).error, 0.3);
        auto snapped = std::make_shared<PointCloud>(*scene.cloud);
        const double pitch = scene.parameters.pitch.x;
        for (int index = 0; Vec3 & point : snapped->positions) {
            point = {std::rint(point.x / pitch) * pitch, std::rint(point.y / pitch) * pitch,
                     0.01 + index++ * 5 % 64 * 3e-4};
        }
        scene.cloud = snapped;
        QCOMPARE_LT(timeRival(Rival::Layers, scene, device, {}).error, 1e-3);
    }

    void theCublasProductIsTheFresnelSum_data() { addGpuRows(); }
    void theCublasProductIsTheFresnelSum() {
        ZONEPLATE_FETCH_DEVICE(device);
        BenchmarkScene scene = benchmarkScene("odd", 1, 20'000);
        scene.parameters.method = Method::Direct;
        scene.parameters.model = Model::Fresnel;
        try {
            QCOMPARE_LT(timeRival(Rival::CublasProduct, scene, device, {}).error, 1e-3);
        } catch (const DeviceError& error) {
            VERIFY_CONTAINS(error.what(), "was not found");
            QSKIP(error.what());
        }
    }

    void whatCannotRunIsNotedAndBadRequestsAreRefused() {
        const Workspace folder;
        VERIFY_CONTAINS(folder.succeed("bench --rows cublas --device cpu"), "Not measured: cublas, because");
        for (const auto& [arguments, cause] :
             {std::pair("--rows hd", "is not hd-100k,"), std::pair("--size 64x64", "scenes of its own"),
              std::pair("points.ply --rows odd", "without a cloud"), std::pair("--json --markdown", "excludes")}) {
            const Outcome outcome = folder.run(QString("bench ") + arguments);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.errors, cause);
        }
    }

    void tablesAreWrittenForPeople() {
        const Table table{"key",
                          "Title",
                          {{"a", "Row"}, {"b", "Time", Unit::Milliseconds}, {"c", "Ratio", Unit::Ratio}},
                          {{"quick", 0.7012, 1234567.0}, {"slow", 1912345.0, Cell()}}};
        const Results results{"GPU", "CPU", 2, {table, {"empty", "Empty"}}};
        const std::string heading = "Device: GPU. Processor: CPU, 2 threads.\n\n";
        QCOMPARE(asMarkdown(results), heading + "### Title\n\n| Row | Time | Ratio |\n| --- | --: | --: |\n"
                                                "| quick | 0.70 ms | 1,230,000x |\n| slow | 1,910 s | - |\n");
        QCOMPARE(asText(results), heading + "Title\n  Row       Time       Ratio\n"
                                            "  quick  0.70 ms  1,230,000x\n  slow   1,910 s           -\n");
    }
};

ZONEPLATE_SUITE(bench, BenchTest)
#include "bench_test.moc"
