#include "support/devices.hpp"
#include "support/oracle.hpp"
#include "support/suite.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/compute/setup_counts.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

using namespace zoneplate;
using namespace zoneplate::test;

class WarmTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void draggingTheDistanceSetsNothingUp_data() {
        addDeviceColumn();
        QTest::addColumn<bool>("surfaces");
        addRowsForEachDevice([](const NewRow& newRow) {
            newRow("surfaces") << true;
            newRow("points") << false;
        });
    }

    void draggingTheDistanceSetsNothingUp() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const bool, surfaces);
        Pipeline pipeline(device);
        pipeline.setCloud(surfaces ? std::make_shared<PointCloud>(sampleScene())
                                   : benchmarkScene("odd", 1, 20'000).cloud);
        Parameters parameters{.size = {320, 200}, .wavelengths = {638e-9, 450e-9}};
        const auto drag = [&](double first, double last, int steps) {
            for (int step = 0; step < steps; ++step) {
                parameters.distance = std::lerp(first, last, step / (steps - 1.0));
                pipeline.frame(View::Reconstruction, parameters);
            }
        };
        const SetupCounts& counts = setupCounts();
        const long plansWhenCold = counts.fftPlans;
        const long allocationsWhenCold = counts.allocations;
        drag(0.030, 0.032, 4);
        const long plans = counts.fftPlans;
        const long allocations = counts.allocations;
        const long tables = counts.tables;
        QCOMPARE_GT(plans, plansWhenCold);
        QCOMPARE_GT(allocations, allocationsWhenCold);

        // None of these distances has been met before.
        drag(0.03197, 0.03003, 12);
        QCOMPARE(counts.fftPlans.load(), plans);
        QCOMPARE(counts.allocations.load(), allocations);
        QCOMPARE(counts.tables.load(), tables);
    }
};

ZONEPLATE_SUITE(warm, WarmTest)
#include "warm_test.moc"
