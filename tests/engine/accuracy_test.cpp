#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/dice.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

double errorOf(Device device, const std::vector<Source>& sources, const Parameters& parameters) {
    Pipeline pipeline = pipelineFor(device, cloudOf(sources));
    const double error = fieldError(pipeline.field(parameters), sources, parameters);
    qInfo("error %.2e of %.0e (%s)", error, parameters.tolerance, pipeline.report().plan.c_str());
    return error;
}

struct RandomScene {
    Parameters parameters = smallPanel();
    std::vector<Source> sources;
};

RandomScene drawScene(Dice& dice, Method method) {
    RandomScene scene;
    Parameters& parameters = scene.parameters;
    parameters.method = method;
    parameters.model = dice.pick({Model::RayleighSommerfeld, Model::RayleighSommerfeld, Model::Fresnel});
    parameters.size = {dice.pick({1, 7, 64, 129, 250}), dice.pick({1, 33, 100, 161})};
    parameters.pitch.x = dice.pick({0.4e-6, 1e-6, 3.74e-6, 8e-6, 20e-6});
    parameters.pitch.y = parameters.pitch.x * dice.pick({1.0, 1.0, 0.75, 1.6});
    parameters.wavelengths = {dice.between(400e-9, 700e-9)};
    parameters.bandwidth = dice.pick({1.0, 1.0, 0.77, 0.5});
    parameters.tolerance = method == Method::Spectral ? dice.pick({1e-2, 1e-3, 1e-3, 1e-4, 2e-5})
                                                      : dice.pick({1e-3, 1e-3, 1e-4, 1e-6, 1e-9});

    // Depths are drawn by how many pixels the light spreads.
    const double depthPerPixel =
        2 * std::pow(std::min(parameters.pitch.x, parameters.pitch.y), 2) / parameters.wavelengths[0];
    const double middle = dice.pick({0.0, 30.0, -80.0, 250.0}) * depthPerPixel;
    const double spread = dice.pick({0.0, 3.0, 40.0, 90.0}) * depthPerPixel;
    for (int left = dice.pick({1, 2, 9}); left > 0; --left) {
        scene.sources.push_back(
            {{dice.between(-0.45, 0.45) * parameters.size.width * parameters.pitch.x,
              dice.between(-0.45, 0.45) * parameters.size.height * parameters.pitch.y,
              middle + dice.between(-1, 1) * spread + (method == Method::Direct ? 4 * depthPerPixel : 0)},
             std::polar(dice.between(0.2, 1), dice.between(-3, 3))});
    }
    return scene;
}

} // namespace

class AccuracyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void awkwardScenes_data() {
        addDeviceColumn();
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<Model>("model");
        QTest::addColumn<Method>("method");
        addRowsForEachDevice([](const NewRow& row) {
            for (const QByteArray name : {"odd", "straddle", "far", "wide-angle"}) {
                row(name + " rs spectral") << name << Model::RayleighSommerfeld << Method::Spectral;
                row(name + " rs direct") << name << Model::RayleighSommerfeld << Method::Direct;
                row(name + " fresnel spectral") << name << Model::Fresnel << Method::Spectral;
                row(name + " fresnel direct") << name << Model::Fresnel << Method::Direct;
            }
        });
    }

    void awkwardScenes() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const QByteArray, name);
        QFETCH(const Model, model);
        QFETCH(const Method, method);
        const int affordable = name == "far" ? 3 : 24;
        BenchmarkScene scene = benchmarkScene(name.toStdString(), 7, method == Method::Direct ? 150 : affordable);
        Parameters& parameters = scene.parameters;
        parameters.model = model;
        parameters.method = method;
        const auto oracle = method == Method::Direct ? directField : spectralField;
        const Plane expected = oracle(sourcesOf(*scene.cloud), resolveOptics(parameters).channels.front());
        Pipeline pipeline = pipelineFor(device, *scene.cloud);
        for (const double tolerance : {1e-3, 1e-4, 1e-5, 1e-7, 1e-9}) {
            if (method == Method::Direct || tolerance >= 1e-5) {
                parameters.tolerance = tolerance;
                const Field field = pipeline.field(parameters);
                const double error = relativeError(planeOf(field, 0), expected);
                qInfo("error %.2e of %.0e (%s)", error, tolerance, pipeline.report().plan.c_str());
                ZONEPLATE_AT_MOST(error, tolerance);
                QCOMPARE(std::holds_alternative<Field::Double>(field.samples), tolerance < 1e-6);
            }
        }
    }

    void randomGeometries_data() { addMethodRows(); }
    void randomGeometries() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Dice dice(firstSeed() + 11);
        constexpr int kScenes = 60;
        int refused = 0;
        for (int index = 0; index < kScenes; ++index) {
            const RandomScene scene = drawScene(dice, method);
            qInfo("%dx%d, pitch %g x %g, bandwidth %g, %zu points, the first at z = %g", scene.parameters.size.width,
                  scene.parameters.size.height, scene.parameters.pitch.x, scene.parameters.pitch.y,
                  scene.parameters.bandwidth.value_or(1), scene.sources.size(), scene.sources[0].position.z);
            try {
                ZONEPLATE_AT_MOST(errorOf(device, scene.sources, scene.parameters), scene.parameters.tolerance);
            } catch (const SceneError& error) {
                qInfo("refused at %.0e: %s", scene.parameters.tolerance, error.what());
                ++refused;
            }
        }
        ZONEPLATE_AT_MOST(refused, 0.1 * kScenes);
    }

    /// Faint points fill the scene, so that tiles are small and slabs thick; the bright one is at a slab's face.
    void brightPointInACrowd_data() { addDeviceRows(); }
    void brightPointInACrowd() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel();
        for (const double pitch : {8e-6, 1e-6}) {
            parameters.pitch = {pitch, pitch};
            const double depthPerPixel = 2 * pitch * pitch / parameters.wavelengths[0];
            PointCloud cloud = *benchmarkScene("odd", 3, 200'000).cloud;
            for (Vec3& position : cloud.positions) {
                position = {position.x * pitch / 12e-6, position.y * pitch / 12e-6,
                            (30 + 3000 * position.z) * depthPerPixel};
            }
            std::ranges::fill(cloud.amplitudes, 1e-12);
            cloud.amplitudes[0] = 1;
            cloud.phases[0] = 0;
            for (int step = 0; step < 12; ++step) {
                parameters.tolerance = std::array{1e-3, 1e-3, 1e-4, 1e-5}[step % 4];
                cloud.positions[0] = {step * 3.3 * pitch, step * -3.1 * pitch, 60 * depthPerPixel};
                Pipeline pipeline = pipelineFor(device, cloud);
                const double error =
                    fieldError(pipeline.field(parameters), std::vector<Source>{{cloud.positions[0]}}, parameters);
                qInfo("error %.2e of %.0e (%s)", error, parameters.tolerance, pipeline.report().plan.c_str());
                ZONEPLATE_AT_MOST(error, parameters.tolerance);
            }
        }
    }

    void panelInTheCornerOfACone_data() { addDeviceRows(); }
    void panelInTheCornerOfACone() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Parameters parameters = smallPanel({48, 48});
        for (const double share : {0.85, 0.93, 1.0}) {
            const double side = share * 0.1 * 532e-9 / 16e-6;
            ZONEPLATE_AT_MOST(errorOf(device, {{{side, side, 0.1}}, {{side * 1.08, side * 1.08, 0.108}}}, parameters),
                              parameters.tolerance);
        }
        QVERIFY_THROWS_EXCEPTION(SceneError,
                                 pipelineFor(device, cloudOf({{{3.9e-3, 3.9e-3, 0.1}}})).synthesise(parameters));
    }

    void nearlyCancellingPoints_data() { addMethodRows(); }
    void nearlyCancellingPoints() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Parameters parameters = smallPanel();
        parameters.method = method;
        const std::vector<Source> sources{{{1e-5, 0, 0.05}, 1}, {{1.01e-5, 0, 0.05}, -1}, {{0, 0, 0.06}, 1e-3}};
        ZONEPLATE_AT_MOST(errorOf(device, sources, parameters), parameters.tolerance);
    }

    void carrierAndSeveralWavelengths_data() { addMethodRows(); }
    void carrierAndSeveralWavelengths() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Parameters parameters = smallPanel({151, 96});
        parameters.method = method;
        parameters.wavelengths = {638e-9, 520e-9, 450e-9};
        parameters.pitch = {8e-6, 6e-6};
        parameters.carrier = Vec2{0.012, -0.02};
        ZONEPLATE_AT_MOST(errorOf(device, {{{1e-4, -5e-5, 0.02}}, {{-2e-4, 1e-4, -0.03}, {0, 0.5}}}, parameters),
                          parameters.tolerance);
    }

    /// A GPU transforms a line of a slab in shared memory if it fits there, and else the whole grid in device memory.
    void longPanels_data() { addGpuRows(); }
    void longPanels() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const Size size : {Size{3000, 8}, Size{8, 3000}, Size{5500, 8}, Size{8, 5500}, Size{9000, 8}}) {
            Parameters parameters = smallPanel(size);
            const Vec2 half{size.width * parameters.pitch.x / 2, size.height * parameters.pitch.y / 2};
            const std::vector<Source> sources{{{-0.97 * half.x, 0.97 * half.y, 0.004}, 1},
                                              {{0.1 * half.x, 0.2 * half.y, -0.012}, {0, 1}},
                                              {{0.97 * half.x, -0.97 * half.y, 0.011}, -1}};
            const Plane expected = spectralField(sources, resolveOptics(parameters).channels.front());
            Pipeline pipeline = pipelineFor(device, cloudOf(sources));
            for (const double tolerance : {1e-3, 1e-5}) {
                parameters.tolerance = tolerance;
                const double error = relativeError(planeOf(pipeline.field(parameters), 0), expected);
                qInfo("error %.2e of %.0e (%s)", error, tolerance, pipeline.report().plan.c_str());
                ZONEPLATE_AT_MOST(error, tolerance);
            }
        }
    }

    /// Where no window edge comes near the panel the two definitions agree, so the direct sum checks many points.
    void crowdedTiles_data() { addMethodRows(); }
    void crowdedTiles() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Method, method);
        Parameters parameters = smallPanel({24, 16});
        PointCloud cloud = *benchmarkScene("odd", 5, 60'000).cloud;
        for (Vec3& position : cloud.positions) {
            position = {position.x / 8, position.y / 8, 0.1 + position.z / 4};
        }
        const Plane expected = directField(sourcesOf(cloud), resolveOptics(parameters).channels.front());
        parameters.method = method;
        ZONEPLATE_AT_MOST(relativeError(planeOf(pipelineFor(device, cloud).field(parameters), 0), expected),
                          parameters.tolerance);
    }
};

ZONEPLATE_SUITE(accuracy, AccuracyTest)
#include "accuracy_test.moc"
