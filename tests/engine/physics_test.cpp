#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QTest>

#include <numeric>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

struct Spot {
    int column;
    int row;
    float intensity;
};

Planes<float> focusAt(Pipeline& pipeline, Parameters parameters, double depth) {
    parameters.focus = depth;
    return pipeline.frame(View::Reconstruction, parameters).download();
}

Spot brightest(const Planes<float>& image) {
    const float* peak = std::max_element(image.plane(0), image.plane(1));
    const auto index = static_cast<int>(peak - image.plane(0));
    return {index % image.size.width, index / image.size.width, *peak};
}

double energyOf(const Planes<float>& image, int plane = 0) {
    return std::accumulate(image.plane(plane), image.plane(plane + 1), 0.0);
}

} // namespace

class PhysicsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pointRefocusesWhereItWasPut_data() {
        addDeviceColumn();
        QTest::addColumn<double>("depth");
        QTest::addColumn<Method>("method");
        addRowsForEachDevice([](const NewRow& row) {
            row("behind, spectral") << 0.02 << Method::Spectral;
            row("in front, spectral") << -0.02 << Method::Spectral;
            row("behind, direct") << 0.02 << Method::Direct;
            row("in front, direct") << -0.02 << Method::Direct;
        });
    }

    void pointRefocusesWhereItWasPut() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const double, depth);
        QFETCH(const Method, method);
        Parameters parameters = smallPanel({321, 256});
        parameters.method = method;
        Pipeline pipeline = pipelineFor(device, cloudOf({{{30 * 8e-6, 20 * 8e-6, depth}}}));
        for (const Vec2 carrier : {Vec2{}, Vec2{0.01, -0.005}}) {
            parameters.carrier = carrier;
            const Spot spot = brightest(focusAt(pipeline, parameters, depth));
            QCOMPARE(spot.column, 160 + 30);
            QCOMPARE(spot.row, 128 - 20);
            for (const double wrong : {depth * 0.95, depth * 1.05, -depth}) {
                ZONEPLATE_AT_MOST(brightest(focusAt(pipeline, parameters, wrong)).intensity, 0.6 * spot.intensity);
            }
        }
    }

    /// A marker at the model's upper right and near the viewer, and one at its lower left and far away.
    void fittedModelIsUprightUnmirroredAndNearSideNearest_data() { addDeviceRows(); }
    void fittedModelIsUprightUnmirroredAndNearSideNearest() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel({400, 400});
        parameters.placement = Placement::Fit;
        Pipeline pipeline = pipelineFor(device, {.positions = {{502, 1001, 14}, {498, 999, 6}}});
        const double halfDepth = 0.8 * 400 * 8e-6;
        for (const double distance : {0.012, -0.012}) {
            parameters.distance = distance;
            // The viewer is on the side of negative z.
            const Spot nearest = brightest(focusAt(pipeline, parameters, distance - halfDepth));
            QCOMPARE(nearest.column, 200 + 160);
            QCOMPARE(nearest.row, 200 - 80);
            const Spot farthest = brightest(focusAt(pipeline, parameters, distance + halfDepth));
            QCOMPARE(farthest.column, 200 - 160);
            QCOMPARE(farthest.row, 200 + 80);
            QCOMPARE(pipeline.focus(parameters), distance);
        }
    }

    /// Light that converges beside the panel must leave the picture, as it does on a panel with a wide dark border.
    void reconstructionDoesNotWrapRound_data() { addDeviceRows(); }
    void reconstructionDoesNotWrapRound() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Parameters small = smallPanel({96, 64});
        const Parameters large = smallPanel({1200, 1200});
        for (const double depth : {0.004, 0.03, -0.25}) {
            Pipeline pipeline =
                pipelineFor(device, cloudOf({{{0, 0, depth}}, {{0.025 * depth, -0.02 * depth, depth}, 3}}));
            const Plane field = planeOf(pipeline.field(small), 0);
            const Planes<float> image = focusAt(pipeline, small, depth);
            Field::Single bordered(large.size.area());
            for (long pixel = 0; pixel < small.size.area(); ++pixel) {
                bordered[pixel / 96 * 1200 + pixel % 96] = field[pixel];
            }
            pipeline.setField(std::make_shared<Field>(Field{large.size, 1, bordered}));
            const Planes<float> expected = focusAt(pipeline, large, depth);
            float difference = 0;
            for (int pixel = 0; pixel < small.size.area(); ++pixel) {
                difference =
                    std::max(difference, std::abs(image.samples[pixel] - expected.at(0, pixel / 96, pixel % 96)));
            }
            ZONEPLATE_AT_MOST(difference, 1e-3 * brightest(image).intensity);
        }
    }

    /// Far away, the padding leaves out light that misses; the focus must still be as bright as the panel allows.
    void distantFocusHasTheIntensityOfDiffractionTheory_data() { addDeviceRows(); }
    void distantFocusHasTheIntensityOfDiffractionTheory() {
        ZONEPLATE_FETCH_DEVICE(device);
        const Parameters parameters = smallPanel({128, 96});
        for (const double depth : {0.2, 2.0, -9.0}) {
            Pipeline pipeline = pipelineFor(device, cloudOf({{{0, 0, depth}}}));
            const double amplitude = 128 * 96 * 8e-6 * 8e-6 / std::pow(532e-9 * depth, 2);
            ZONEPLATE_AT_MOST(
                std::abs(focusAt(pipeline, parameters, depth).at(0, 48, 64) / (amplitude * amplitude) - 1), 3e-3);
        }
    }

    void lightFollowsLinearColour_data() { addDeviceRows(); }
    void lightFollowsLinearColour() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel();
        parameters.wavelengths = {450e-9, 638e-9, 520e-9};
        Pipeline pipeline = pipelineFor(device, {.positions = {{0, 0, 0.005}}, .colours = {{1, 0.5F, 0}}});
        const Planes<float> image = focusAt(pipeline, parameters, 0.005);
        QCOMPARE(energyOf(image, 0), 0.0);
        // sRGB 0.5 is 21.4% of the light of white.
        ZONEPLATE_AT_MOST(std::abs(energyOf(image, 2) / energyOf(image, 1) - 0.214), 1e-3);

        const Frame frame = pipeline.frame(View::Reconstruction, parameters);
        const Image picture = pipeline.picture(frame, frame.at(1, 64, 96), parameters);
        QCOMPARE(picture.at(0, 64, 96), 255);
        ZONEPLATE_AT_MOST(std::abs(picture.at(1, 64, 96) - 127.5), 0.5);
        QCOMPARE(picture.at(2, 64, 96), 0);
    }

    /// Seen from the right, what lies behind the plane of focus moves to the right; and likewise upward.
    void pupilShowsParallaxAndDepthOfField_data() { addDeviceRows(); }
    void pupilShowsParallaxAndDepthOfField() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel({256, 256});
        Pipeline pipeline = pipelineFor(device, cloudOf({{{0, 0, 0.02}}}));
        const auto sharpness = [&] {
            return brightest(focusAt(pipeline, parameters, 0.015)).intensity /
                   brightest(focusAt(pipeline, parameters, 0.02)).intensity;
        };
        ZONEPLATE_AT_MOST(sharpness(), 0.01);
        parameters.pupil = 0.15;
        ZONEPLATE_AT_MOST(0.8, sharpness());

        parameters.viewpoint = {1, 0.5};
        const double pixelsAtEdge = 0.005 * 0.94 * 0.85 * 532e-9 / 16e-6 / 8e-6;
        const Spot spot = brightest(focusAt(pipeline, parameters, 0.015));
        ZONEPLATE_AT_MOST(std::abs(spot.column - 128 - pixelsAtEdge), 0.6);
        ZONEPLATE_AT_MOST(std::abs(128 - spot.row - pixelsAtEdge / 2), 0.6);
    }

    void carrierMovesTheSpectrumUpAndRight_data() { addDeviceRows(); }
    void carrierMovesTheSpectrumUpAndRight() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel({65, 64});
        parameters.carrier = Vec2{std::asin(10 * 532e-9 / (65 * 8e-6)), std::asin(5 * 532e-9 / (64 * 8e-6))};
        Pipeline pipeline = pipelineFor(device, cloudOf({{{0, 0, 3}}}));
        const Spot spot = brightest(pipeline.frame(View::Spectrum, parameters).download());
        QCOMPARE(spot.column, 32 + 10);
        QCOMPARE(spot.row, 32 - 5);
    }
};

ZONEPLATE_SUITE(physics, PhysicsTest)
#include "physics_test.moc"
