#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"

#include <QTest>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

/// Points between two depths, in directions up to `share` of the widest angle that the panel shows.
std::vector<Source> fan(const Parameters& parameters, int count, double nearest, double farthest, double share) {
    std::mt19937_64 random(count);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const Channel channel = resolveOptics(parameters).channels.front();
    std::vector<Source> sources;
    for (int index = 0; index < count; ++index) {
        const double depth = nearest * std::pow(farthest / nearest, between(0, 1));
        sources.push_back(
            {{between(-share, share) * channel.x.sine * depth, between(-share, share) * channel.y.sine * depth, depth},
             std::polar(between(0.2, 1) * std::abs(depth / nearest), between(-3, 3))});
    }
    return sources;
}

bool isCut(const Pipeline& pipeline) {
    return pipeline.report().plan.find("pieces") != std::string::npos;
}

} // namespace

class WideScenesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void distantAndWide_data() {
        addDeviceColumn();
        QTest::addColumn<Model>("model");
        QTest::addColumn<double>("pitch");
        QTest::addColumn<double>("nearest");
        QTest::addColumn<double>("farthest");
        addRowsForEachDevice([](const NewRow& row) {
            row("2 m") << Model::RayleighSommerfeld << 8e-6 << 1.9 << 2.1;
            row("in front, fresnel") << Model::Fresnel << 8e-6 << -2.0 << -3.0;
            row("1 to 30 m") << Model::RayleighSommerfeld << 8e-6 << 1.0 << 30.0;
            row("wide angle") << Model::RayleighSommerfeld << 1e-6 << 0.019 << 0.021;
            row("30 degrees") << Model::RayleighSommerfeld << 0.5e-6 << -0.005 << -0.006;
        });
    }

    /// Where no edge of a point's cone comes near the panel, the spectral field is the direct sum.
    void distantAndWide() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Model, model);
        QFETCH(const double, pitch);
        QFETCH(const double, nearest);
        QFETCH(const double, farthest);
        Parameters parameters = smallPanel({96, 61});
        parameters.model = model;
        parameters.pitch = {pitch, pitch};
        parameters.memory = 400'000'000;
        const std::vector<Source> sources = fan(parameters, 120, nearest, farthest, 0.8);
        const Plane expected = directField(sources, resolveOptics(parameters).channels.front());
        Pipeline pipeline = pipelineFor(device, cloudOf(sources));
        for (const double tolerance : {1e-3, 1e-4}) {
            parameters.tolerance = tolerance;
            const double error = relativeError(planeOf(pipeline.field(parameters), 0), expected);
            qInfo("error %.2e of %.0e (%s)", error, tolerance, pipeline.report().plan.c_str());
            ZONEPLATE_AT_MOST(error, tolerance);
            QVERIFY(isCut(pipeline));
        }
    }

    void piecesAtTheEdgeOfTheBand_data() { addDeviceRows(); }
    void piecesAtTheEdgeOfTheBand() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const double pitch : {8e-6, 1e-6}) {
            Parameters parameters = smallPanel({80, 50});
            parameters.pitch = {pitch, pitch};
            parameters.memory = 40'000'000;
            const double depth = 700 * 2 * pitch * pitch / parameters.wavelengths[0];
            std::vector<Source> sources = fan(parameters, 3, depth, 1.1 * depth, 0.9);
            const double edge = 0.94 * 700 * pitch;
            sources.push_back({{edge, -0.3 * edge, depth}});
            sources.push_back({{-edge, edge, depth}});
            sources.push_back({{0, -1.05 * edge, depth}});
            const Plane expected = spectralField(sources, resolveOptics(parameters).channels.front());
            Pipeline pipeline = pipelineFor(device, cloudOf(sources));
            for (const double tolerance : {1e-3, 1e-5}) {
                parameters.tolerance = tolerance;
                const double error = relativeError(planeOf(pipeline.field(parameters), 0), expected);
                qInfo("error %.2e of %.0e (%s)", error, tolerance, pipeline.report().plan.c_str());
                ZONEPLATE_AT_MOST(error, tolerance);
                QVERIFY(isCut(pipeline));
            }
        }
    }

    void littleMemoryGivesTheSameField_data() { addDeviceRows(); }
    void littleMemoryGivesTheSameField() {
        ZONEPLATE_FETCH_DEVICE(device);
        BenchmarkScene scene = benchmarkScene("hd-1k", 3);
        Parameters& parameters = scene.parameters;
        parameters.size = {1001, 700};
        Pipeline pipeline = pipelineFor(device, *scene.cloud);
        const Plane expected = planeOf(pipeline.field(parameters), 0);
        const std::size_t unbounded = pipeline.report().peakMemory;
        for (const std::size_t memory : {unbounded / 2, std::size_t{30'000'000}}) {
            parameters.memory = memory;
            Pipeline bounded = pipelineFor(device, *scene.cloud);
            const double error = relativeError(planeOf(bounded.field(parameters), 0), expected);
            qInfo("error %.2e in %zu bytes (%s)", error, memory, bounded.report().plan.c_str());
            ZONEPLATE_AT_MOST(error, parameters.tolerance);
            QVERIFY(bounded.report().peakMemory <= memory);
        }
        parameters.memory = 6'000'000;
        QVERIFY_THROWS_EXCEPTION(OutOfMemoryError, pipelineFor(device, *scene.cloud).synthesise(parameters));
    }
};

ZONEPLATE_SUITE(wide_scenes, WideScenesTest)
#include "wide_scenes_test.moc"
