#include "support/devices.hpp"
#include "support/oracle.hpp"
#include "support/suite.hpp"
#include "zoneplate/pipeline/pipeline.hpp"
#include "zoneplate/scene/placement.hpp"

#include <QTest>

#include <algorithm>
#include <numeric>

using namespace zoneplate;

namespace {

constexpr double kPitch = 8e-6;
const Parameters kSmallPanel{
    .size{64, 33}, .wavelengths{450e-9, 640e-9}, .placement = Placement::Raw, .model = Model::Fresnel};

SceneStatistics statisticsOf(Device device, const PointCloud& cloud, const Parameters& parameters) {
    Pipeline pipeline(device);
    pipeline.setCloud(std::make_shared<PointCloud>(cloud));
    return pipeline.sceneStatistics(parameters);
}

/// How many values are not in the bin that a plain count in float64 gives them.
template <class Values>
long misplacedIn(const Histogram& histogram, const Values& values) {
    std::vector<long> surplus(histogram.counts.begin(), histogram.counts.end());
    const auto bins = static_cast<double>(surplus.size());
    for (const double value : values) {
        const double place = (value - histogram.low) / (histogram.high - histogram.low) * bins;
        --surplus[static_cast<int>(std::clamp(place, 0.0, bins - 1))];
    }
    return std::transform_reduce(surplus.begin(), surplus.end(), 0L, std::plus{}, [](long n) { return std::abs(n); });
}

bool agree(const Box& a, const Box& b, double metres) {
    return dot(a.min - b.min, a.min - b.min) + dot(a.max - b.max, a.max - b.max) <= metres * metres;
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sceneAgreesWithAPlainCount_data() { test::addDeviceRows(); }
    void sceneAgreesWithAPlainCount() {
        ZONEPLATE_FETCH_DEVICE(device);
        auto [parameters, cloud] = test::benchmarkScene("odd", 5, 450'001);
        parameters.model = Model::Fresnel;
        parameters.rotation = {0.01, 0.02, 0.3};
        parameters.offset = {1.5e-3, 0, 0};
        const SceneStatistics scene = statisticsOf(device, *cloud, parameters);

        const Transform transform = placementTransform(scene.modelBounds, parameters);
        Box modelBounds;
        Box bounds;
        std::vector<double> depths;
        std::vector<std::uint8_t> drawn;
        std::size_t outOfReach = 0;
        for (std::size_t index = 0; index < cloud->size(); ++index) {
            const Vec3 at = transform(cloud->positions[index]);
            const double spread = at.z * 532e-9 / (2 * 6.4e-6);
            const bool misses = std::abs(at.x) - spread > 333 * 3.2e-6 || std::abs(at.y) - spread > 201 * 3.2e-6;
            modelBounds.include(cloud->positions[index]);
            bounds.include(at);
            depths.push_back(at.z);
            outOfReach += misses ? 1 : 0;
            if (index % scene.stride == 0) {
                drawn.push_back(misses ? 1 : 0);
            }
        }
        QCOMPARE(scene.points, cloud->size());
        QVERIFY(scene.modelBounds == modelBounds);
        QVERIFY(agree(scene.bounds, bounds, 1e-15));
        QVERIFY(outOfReach > 10'000 && scene.stride > 1);
        QCOMPARE(scene.pointsOutOfReach, outOfReach);
        QVERIFY(scene.outOfReach == drawn);
        QCOMPARE(misplacedIn(scene.depths, depths), 0);

        parameters.memory = 4'000'000; // Several batches.
        QVERIFY(statisticsOf(device, *cloud, parameters) == scene);
    }

    void reachEndsAtThePanelsEdges_data() { test::addDeviceRows(); }
    void reachEndsAtThePanelsEdges() {
        ZONEPLATE_FETCH_DEVICE(device);
        // At this depth the red cone is 10 pixels to each side. An even width has one column more on the left.
        const double depth = 10 * kPitch / (640e-9 / (2 * kPitch));
        PointCloud cloud;
        for (const Vec2 edge : {Vec2{41.5, 0}, Vec2{-42.5, 0}, Vec2{0, 26.5}, Vec2{0, -26.5}}) {
            cloud.positions.push_back({0.999 * edge.x * kPitch, 0.999 * edge.y * kPitch, -depth});
            cloud.positions.push_back({1.001 * edge.x * kPitch, 1.001 * edge.y * kPitch, depth});
        }
        QVERIFY(
            (statisticsOf(device, cloud, kSmallPanel).outOfReach == std::vector<std::uint8_t>{0, 1, 0, 1, 0, 1, 0, 1}));
    }

    void lightAndBulkPassOverStrays_data() { test::addDeviceRows(); }
    void lightAndBulkPassOverStrays() {
        ZONEPLATE_FETCH_DEVICE(device);
        // Sheets that are dark, dim, bright and out of reach, and one glint far behind.
        PointCloud cloud{.positions{{-1e-3, 0, 5}}, .amplitudes{1000}};
        for (int repeat = 0; repeat < 200; ++repeat) {
            cloud.positions.insert(cloud.positions.end(), {{0, 0, 0.01}, {0, 0, 0.02}, {0, 0, 0.03}, {1, 0, 0.04}});
            cloud.amplitudes.insert(cloud.amplitudes.end(), {0, 1, 2, 9});
        }
        const SceneStatistics scene = statisticsOf(device, cloud, kSmallPanel);
        QVERIFY((scene.light == LightDepths{0.02F, 0.03F, 0.03F}));
        QVERIFY((scene.bulk == Box{{0, 0, 0.01F}, {1, 0, 0.04F}}));
        QCOMPARE(scene.bounds.max.z, 5.0);
    }

    void oneDarkPointHasStatistics_data() { test::addDeviceRows(); }
    void oneDarkPointHasStatistics() {
        ZONEPLATE_FETCH_DEVICE(device);
        const SceneStatistics scene = statisticsOf(device, {.positions{{0, 0, 0.25}}, .amplitudes{0}}, kSmallPanel);
        QCOMPARE(scene.depths.counts.front(), 1U);
        QVERIFY((scene.light == LightDepths{0.25, 0.25, 0.25}));
        QVERIFY(scene.bulk == scene.bounds);
    }

    void statisticsFollowTheInputs_data() { test::addDeviceRows(); }
    void statisticsFollowTheInputs() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline(device);
        Parameters parameters = kSmallPanel;
        QVERIFY_THROWS_EXCEPTION(ParameterError, pipeline.sceneStatistics(parameters));
        pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{.positions{{0, 0, 0.25}}}));
        QCOMPARE(pipeline.sceneStatistics(parameters).bounds.max.z, 0.25);
        parameters.offset.z = 0.25;
        QCOMPARE(pipeline.sceneStatistics(parameters).bounds.max.z, 0.5);
        pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{.positions{{0, 0, 0.5}}}));
        QCOMPARE(pipeline.sceneStatistics(parameters).bounds.max.z, 0.75);
    }

    void framesAgreeWithAPlainCount_data() { test::addDeviceRows(); }
    void framesAgreeWithAPlainCount() {
        ZONEPLATE_FETCH_DEVICE(device);
        auto [parameters, cloud] = test::benchmarkScene("odd");
        parameters.wavelengths = {638e-9, 450e-9};
        Pipeline pipeline(device);
        pipeline.setCloud(cloud);
        for (const View view : {View::Phase, View::Amplitude, View::Spectrum, View::Encoded, View::Reconstruction}) {
            const Frame frame = pipeline.frame(view, parameters);
            const Planes<float> planes = frame.download();
            QCOMPARE(frame.lowest, std::ranges::min(planes.samples));
            QCOMPARE(frame.highest, std::ranges::max(planes.samples));
            QCOMPARE(frame.histograms.size(), 2U);
            for (int plane = 0; plane < 2; ++plane) {
                const Histogram& histogram = frame.histograms[plane];
                const std::span values(planes.plane(plane), frame.size.area());
                QCOMPARE(std::reduce(histogram.counts.begin(), histogram.counts.end()), values.size());
                QVERIFY(misplacedIn(histogram, values) <= 8); // Float32 may round a value across a bin's edge.
                QVERIFY(histogram.high >= frame.white);
                QVERIFY(histogram.counts.back() < values.size() / 100);
            }
        }
    }
};

ZONEPLATE_SUITE(statistics, StatisticsTest)
#include "statistics_test.moc"
