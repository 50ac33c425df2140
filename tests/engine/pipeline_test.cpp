#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

constexpr std::array kMethods{Method::Spectral, Method::Direct};

Parameters fitted() {
    Parameters parameters = smallPanel();
    parameters.placement = Placement::Fit;
    parameters.distance = 0.01;
    return parameters;
}

PointCloud model(std::size_t points = 2000) {
    return {.positions = benchmarkScene("straddle", 2, points).cloud->positions};
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sameInputGivesSameBytesWhateverCameBefore_data() { addDeviceRows(); }
    void sameInputGivesSameBytesWhateverCameBefore() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const Method method : kMethods) {
            Parameters parameters = fitted();
            parameters.method = method;
            Parameters other = parameters;
            other.distance = -0.03;
            Pipeline used = pipelineFor(device, model(30'000));
            used.synthesise(other);
            QVERIFY(used.field(parameters).samples == pipelineFor(device, model(30'000)).field(parameters).samples);
        }
    }

    void randomPhasesFollowTheSeedOnEveryDevice_data() { addDeviceRows(); }
    void randomPhasesFollowTheSeedOnEveryDevice() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = fitted();
        const Plane onCpu = planeOf(pipelineFor(Device::cpu(), model()).field(parameters), 0);
        Pipeline pipeline = pipelineFor(device, model());
        ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(parameters), 0), onCpu), parameters.tolerance);
        ++parameters.seed;
        // Unrelated fields of equal power differ by √2.
        ZONEPLATE_AT_MOST(std::abs(relativeError(planeOf(pipeline.field(parameters), 0), onCpu) - std::numbers::sqrt2),
                          0.1);
    }

    void cloudLargerThanTheBudgetGoesInBatches_data() { addDeviceRows(); }
    void cloudLargerThanTheBudgetGoesInBatches() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, model(1'500'000));
        for (const Method method : kMethods) {
            Parameters parameters = fitted();
            parameters.method = method;
            parameters.distance = 0.002;
            const Plane whole = planeOf(pipeline.field(parameters), 0);
            parameters.memory = 32'000'000;
            pipeline.synthesise(parameters);
            pipeline.synthesise(parameters);
            ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(parameters), 0), whole), parameters.tolerance);
            ZONEPLATE_AT_MOST(pipeline.report().peakMemory, parameters.memory);
        }
    }

    void errorsLeaveThePipelineUsable_data() { addDeviceRows(); }
    void errorsLeaveThePipelineUsable() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, model());
        for (const Method method : kMethods) {
            Parameters good = fitted();
            good.method = method;
            const Field before = pipeline.field(good);

            Parameters bad = good;
            bad.size = {2048, 2048};
            bad.memory = 20'000'000;
            QVERIFY_THROWS_EXCEPTION(OutOfMemoryError, pipeline.synthesise(bad));
            bad = good;
            bad.offset.x = 0.5;
            QVERIFY_THROWS_EXCEPTION(SceneError, pipeline.synthesise(bad));
            bad = good;
            bad.wavelengths = {532};
            QVERIFY_THROWS_EXCEPTION(ParameterError, pipeline.synthesise(bad));
            std::stop_source stop;
            QVERIFY_THROWS_EXCEPTION(
                Cancelled, pipeline.synthesise(good, {stop.get_token(), [&](double) { stop.request_stop(); }}));
            QVERIFY(pipeline.field(good).samples == before.samples);
        }
    }

    void cloudsThatCannotBeUsedAreRefused_data() { addDeviceRows(); }
    void cloudsThatCannotBeUsedAreRefused() {
        ZONEPLATE_FETCH_DEVICE(device);
        QVERIFY_THROWS_EXCEPTION(ParameterError, Pipeline(device).synthesise(fitted()));
        QVERIFY_THROWS_EXCEPTION(ParameterError, pipelineFor(device, {}));
        QVERIFY_THROWS_EXCEPTION(ParameterError, pipelineFor(device, {.positions = {{}}, .phases = {1, 2}}));
        QVERIFY_THROWS_EXCEPTION(ParameterError,
                                 pipelineFor(device, {.positions = {{0, std::nan(""), 0}}}).synthesise(fitted()));
        QVERIFY_THROWS_EXCEPTION(SceneError,
                                 pipelineFor(device, {.positions = {{}}, .colours = {{}}}).synthesise(smallPanel()));
        QVERIFY_THROWS_EXCEPTION(SceneError,
                                 pipelineFor(device, {.positions = {{}}, .amplitudes = {1e200}}).synthesise(fitted()));
        QVERIFY_THROWS_EXCEPTION(
            SceneError, pipelineFor(device, {.positions = {{}, {}}, .amplitudes = {1, -1}}).synthesise(smallPanel()));
    }

    void progressRisesFromZeroTowardOne_data() { addDeviceRows(); }
    void progressRisesFromZeroTowardOne() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const Method method : kMethods) {
            Parameters parameters = fitted();
            parameters.wavelengths = {638e-9, 520e-9, 450e-9};
            parameters.method = method;
            std::vector<double> shares;
            pipelineFor(device, model()).frame(View::Reconstruction, parameters, {{}, [&](double share) {
                                                                                      shares.push_back(share);
                                                                                  }});
            QVERIFY(shares.size() >= 6 && std::ranges::is_sorted(shares));
            QVERIFY(shares.front() >= 0 && shares.back() > 0.8 && shares.back() <= 1);
        }
    }

    void stagesRunOnlyWhenTheirInputsChange() {
        Pipeline pipeline = pipelineFor(Device::cpu(), model());
        Parameters parameters = fitted();
        const Frame phase = pipeline.frame(View::Phase, parameters);
        const Frame sharp = pipeline.frame(View::Reconstruction, parameters);
        parameters.merge = false;
        parameters.exposure = 2;
        QCOMPARE(pipeline.frame(View::Reconstruction, parameters).samples, sharp.samples);
        parameters.bits = Bits::Sixteen;
        parameters.focus = 0.02;
        QVERIFY(pipeline.frame(View::Reconstruction, parameters).samples != sharp.samples);
        QCOMPARE(pipeline.frame(View::Phase, parameters).samples, phase.samples);
        parameters.rotation.y = 0.1;
        QVERIFY(pipeline.frame(View::Phase, parameters).download() != phase.download());
    }

    void imagesHoldTheFieldsPhaseOrAmplitude_data() { addDeviceRows(); }
    void imagesHoldTheFieldsPhaseOrAmplitude() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel({256, 2});
        Field::Single samples;
        for (int index = 0; index < 512; ++index) {
            const auto level = static_cast<float>(index % 256);
            samples.push_back(
                std::polar(level, (level + (index < 256 ? 0.49F : 0.51F)) * static_cast<float>(2 * kPi / 256)));
        }
        Pipeline pipeline(device);
        pipeline.setField(std::make_shared<Field>(Field{parameters.size, 1, samples}));
        const Image phase = std::get<Image>(pipeline.hologram(parameters).levels);
        parameters.flip = Flip::Both;
        const Image flipped = std::get<Image>(pipeline.hologram(parameters).levels);
        parameters.flip = Flip::None;
        parameters.encoding = Encoding::Amplitude;
        const Image amplitude = std::get<Image>(pipeline.hologram(parameters).levels);
        for (int column = 1; column < 256; ++column) {
            QCOMPARE(phase.at(0, 0, column), column);
            QCOMPARE(phase.at(0, 1, column), (column + 1) % 256);
            QCOMPARE(flipped.at(0, 1, 255 - column), column);
            QCOMPARE(amplitude.at(0, 0, column), column);
        }
        QCOMPARE(pipeline.frame(View::Encoded, parameters).at(0, 1, 51), 0.2F);
        QCOMPARE(pipeline.frame(View::Amplitude, parameters).at(0, 1, 51), 51.0F);
        QCOMPARE(pipeline.frame(View::Phase, parameters).at(0, 0, 200), static_cast<float>(200.49 * 2 * kPi / 256));
        parameters.size = {2, 256};
        QVERIFY_THROWS_EXCEPTION(ParameterError, pipeline.hologram(parameters));
    }

    void frameOutlivesItsPipeline_data() { addDeviceRows(); }
    void frameOutlivesItsPipeline() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Frame frame = pipelineFor(device, model()).frame(View::Amplitude, fitted());
        QVERIFY(frame.download() == pipelineFor(device, model()).frame(View::Amplitude, fitted()).download());
    }
};

ZONEPLATE_SUITE(pipeline, PipelineTest)
#include "pipeline_test.moc"
