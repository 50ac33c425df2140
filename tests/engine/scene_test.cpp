#include "sheets.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

Parameters untreated(Parameters parameters) {
    parameters.occlusion = parameters.surfaces = parameters.shading = false;
    return parameters;
}

void addPhaseRows() {
    addDeviceColumn();
    QTest::addColumn<PhaseMode>("phase");
    addRowsForEachDevice([](const NewRow& row) {
        row("random") << PhaseMode::Random;
        row("smooth") << PhaseMode::Smooth;
    });
}

/// Too little for the scenes here to go in one piece. A GPU also needs work areas for its transforms.
std::size_t tightBudget(Device device) {
    return device.isCuda() ? 22'000'000 : 16'000'000;
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void modelSmallerThanACellStillShines_data() { addDeviceRows(); }
    void modelSmallerThanACellStillShines() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, sheets({{}}));
        Parameters parameters = fitted();
        for (const double scale : {1e-4, 0.0}) {
            parameters.scale = {scale, scale, scale};
            QVERIFY(picture(pipeline, parameters).at(0, kSide / 2, kSide / 2) > 0);
        }
    }

    void brightnessFollowsColourAndNotDensity_data() { addPhaseRows(); }
    void brightnessFollowsColourAndNotDensity() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const PhaseMode, phase);
        const Colour grey{0.5F, 0.5F, 0.5F};
        Pipeline pipeline = pipelineFor(device, sheets({{{-100, -40, -100, 100}, 0, kWhite, 0.15, 1.2},
                                                        {{-30, 30, -100, 100}, 0, kWhite, 1.35, -0.4},
                                                        {{40, 100, -100, 100}, 0, grey, 0.3}}));
        const Planes<float> image = picture(pipeline, fitted(phase), 2);
        const double dense = lightIn(image, {-20, 20, -80, 80}).mean;
        ZONEPLATE_AT_MOST(mismatch(lightIn(image, {-90, -50, -80, 80}).mean, dense), 0.04);
        ZONEPLATE_AT_MOST(mismatch(lightIn(image, {50, 90, -80, 80}).mean, 0.214 * dense), 0.04);
    }

    void contrastFallsAsTheRootOfTheFrames_data() { addDeviceRows(); }
    void contrastFallsAsTheRootOfTheFrames() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, sheets({{}}));
        const double single = lightIn(picture(pipeline, fitted()), kMiddle).contrast;
        ZONEPLATE_AT_MOST(single, 1);
        for (const int frames : {4, 16}) {
            const double contrast = lightIn(picture(pipeline, fitted(), frames), kMiddle).contrast;
            ZONEPLATE_AT_MOST(mismatch(contrast, single / std::sqrt(frames)), 0.08);
        }
    }

    void smoothSheetHasNoHolesAndEndsWhereItsPointsDo_data() { addDeviceRows(); }
    void smoothSheetHasNoHolesAndEndsWhereItsPointsDo() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const Sheet& sheet :
             {Sheet{}, Sheet{.density = 6}, Sheet{.slope = 0.5}, Sheet{.density = 1, .noise = 1.5}}) {
            Pipeline pipeline = pipelineFor(device, sheets({sheet}));
            const Planes<float> image = picture(pipeline, fitted(PhaseMode::Smooth));
            const Light inside = lightIn(image, {-90, 90, -90, 90});
            ZONEPLATE_AT_MOST(inside.contrast, 0.03);
            const double side = 240 * std::sqrt(lightIn(image, {-120, 120, -120, 120}).mean / inside.mean);
            ZONEPLATE_AT_MOST(std::abs(side - 200) / 2, 0.2 + sheet.noise + 1 / std::sqrt(sheet.density));
        }
    }

    void noSeamOpensWhereTheDensityJumps_data() { addDeviceRows(); }
    void noSeamOpensWhereTheDensityJumps() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, sheets({{.area = {-100, 0, -100, 100}, .density = 0.1},
                                                        {.area = {0, 100, -100, 100}, .density = 0.9}}));
        const Planes<float> image = picture(pipeline, fitted(PhaseMode::Smooth));
        const double dense = lightIn(image, {10, 90, -90, 90}).mean;
        ZONEPLATE_AT_MOST(mismatch(lightIn(image, {-90, -10, -90, 90}).mean, dense), 0.005);
        ZONEPLATE_AT_MOST(mismatch(lightIn(image, {-5, 3, -90, 90}).mean, dense), 0.01);
    }

    void cloudsWithoutSurfacesAndUnfittedOnesStayAsTheyAre_data() { addDeviceRows(); }
    void cloudsWithoutSurfacesAndUnfittedOnesStayAsTheyAre() {
        ZONEPLATE_FETCH_DEVICE(device);
        PointCloud wires;
        for (int step = 0; step < 500; ++step) {
            for (const double a : {0, 500}) {
                for (const double b : {0, 500}) {
                    wires.positions.insert(wires.positions.end(),
                                           {{1. * step, a, b}, {a, 1. * step, b}, {a, b, 1. * step}});
                }
            }
        }
        const PointCloud stars = sheets({{.density = 0.015}});
        const PointCloud volume = sheets({{.density = 1, .noise = 60}});
        for (const PointCloud& cloud : {wires, stars, volume}) {
            Pipeline pipeline = pipelineFor(device, cloud);
            QVERIFY(pipeline.field(fitted()).samples == pipeline.field(untreated(fitted())).samples);
        }
        Pipeline pipeline = pipelineFor(device, sheets({{}, {.z = 50}}));
        for (const Placement placement : {Placement::Raw, Placement::Openholo}) {
            Parameters parameters = fitted();
            parameters.placement = placement;
            parameters.scale = {kPitch, kPitch, kPitch};
            QVERIFY(pipeline.field(parameters).samples == pipeline.field(untreated(parameters)).samples);
        }
    }

    /// With a hundred points to a cell, the blob would be a hundred times as bright as the surface, or far more.
    void crowdedLoosePointsDoNotGlowBesideASurface_data() { addPhaseRows(); }
    void crowdedLoosePointsDoNotGlowBesideASurface() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const PhaseMode, phase);
        const Rectangle blob{39, 42, -1, 2};
        Pipeline pipeline = pipelineFor(
            device,
            sheets({{{-100, 0, -100, 100}}, {.area = blob, .density = 100, .noise = 1.5}, {{90, 100, -100, 100}}}));
        const Planes<float> image = picture(pipeline, fitted(phase), 4);
        const double ratio = lightIn(image, blob).mean / lightIn(image, {-90, -10, -90, 90}).mean;
        // It is three cells deep. Their light adds in power, or in amplitude where the phase is smooth.
        ZONEPLATE_AT_MOST(mismatch(ratio, phase == PhaseMode::Smooth ? 9 : 3), 0.7);
    }

    void modelWithoutColourIsLitFromTheUpperLeft_data() { addDeviceRows(); }
    void modelWithoutColourIsLitFromTheUpperLeft() {
        ZONEPLATE_FETCH_DEVICE(device);
        PointCloud ball;
        for (int point = 0; point < 20'000; ++point) {
            const double z = (point + 0.5) / 10'000 - 1;
            const double angle = 2 * kPi * std::numbers::phi * point;
            ball.positions.push_back(
                {std::sqrt(1 - z * z) * std::cos(angle), std::sqrt(1 - z * z) * std::sin(angle), z});
        }
        Pipeline pipeline = pipelineFor(device, ball);
        Parameters parameters = fitted(PhaseMode::Smooth);
        parameters.rotation = {0.3, 2, 1};
        const auto ratio = [&] {
            const Planes<float> image = picture(pipeline, parameters);
            return lightIn(image, {30, 50, -50, -30}).mean / lightIn(image, {-50, -30, 30, 50}).mean;
        };
        ZONEPLATE_AT_MOST(ratio(), 0.2);
        ball.colours.resize(ball.size());
        QVERIFY(pipelineFor(device, ball).field(parameters).samples == pipeline.field(parameters).samples);
        parameters.shading = false;
        ZONEPLATE_AT_MOST(mismatch(ratio(), 1), 0.02);
    }

    void surfaceBesideThePanelStillShinesOnIt_data() { addDeviceRows(); }
    void surfaceBesideThePanelStillShinesOnIt() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, sheets({{}}));
        Parameters parameters = fitted();
        parameters.distance = 0.2;
        const auto onPanel = [&] {
            parameters.focus = 0;
            return lightIn(pipeline.frame(View::Reconstruction, parameters).download(), kWhole).mean;
        };
        const double facing = onPanel();
        parameters.offset.x = 400 * kPitch;
        ZONEPLATE_AT_MOST(mismatch(onPanel(), facing), 0.15);
    }

    void fieldIsTheSameOnEveryDeviceAndRunAndInBatches_data() { addPhaseRows(); }
    void fieldIsTheSameOnEveryDeviceAndRunAndInBatches() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const PhaseMode, phase);
        const PointCloud cloud = sheets({{kMiddle, 100}, {.z = -100, .slope = 0.3}});
        Parameters parameters = fitted(phase);
        Pipeline pipeline = pipelineFor(device, cloud);
        const Field field = pipeline.field(parameters);
        QVERIFY(pipelineFor(device, cloud).field(parameters).samples == field.samples);
        // A sample on the very edge of a disc may fall either way, and one in 40,000 makes 0.005.
        ZONEPLATE_AT_MOST(
            relativeError(planeOf(field, 0), planeOf(pipelineFor(Device::cpu(), cloud).field(parameters), 0)), 0.02);
        parameters.memory = tightBudget(device);
        ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(parameters), 0), planeOf(field, 0)),
                          2 * parameters.tolerance);
        ZONEPLATE_AT_MOST(pipeline.report().peakMemory, parameters.memory);
    }

    void cloudTooLargeForTheBudgetIsThinnedWithoutHoles_data() { addDeviceRows(); }
    void cloudTooLargeForTheBudgetIsThinnedWithoutHoles() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = fitted(PhaseMode::Smooth);
        parameters.memory = tightBudget(device);
        Pipeline pipeline = pipelineFor(device, sheets({{.density = 10}}));
        ZONEPLATE_AT_MOST(lightIn(picture(pipeline, parameters), {-90, 90, -90, 90}).contrast, 0.03);
        ZONEPLATE_AT_MOST(pipeline.report().peakMemory, parameters.memory);
    }
};

ZONEPLATE_SUITE(scene, SceneTest)
#include "scene_test.moc"
