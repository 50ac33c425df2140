#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QTest>

#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

// Models here are in pixels: 200 units wide and centred, which `fit` spreads over 200 of the panel's 250 columns.
namespace {

constexpr int kSide = 250;
constexpr double kPitch = 8e-6;
constexpr Colour kWhite{1, 1, 1};
constexpr Colour kRed{1, 0, 0};
constexpr Colour kGreen{0, 1, 0};

struct Rectangle {
    double left;
    double right;
    double bottom;
    double top;
};

constexpr Rectangle kWhole{-100, 100, -100, 100};
constexpr Rectangle kMiddle{-60, 60, -60, 60};

struct Sheet {
    Rectangle area = kWhole;
    double z = 0;
    Colour colour = kWhite;
    double density = 0.3; ///< Points a pixel, at random.
    double slope = 0;     ///< dz/dy.
    double noise = 0;
};

PointCloud sheets(const std::vector<Sheet>& list) {
    std::mt19937_64 random(list.size());
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(random() >> 11U) * 0x1p-53;
    };
    PointCloud cloud;
    for (const auto& [area, z, colour, density, slope, noise] : list) {
        for (auto left = std::lround(density * (area.right - area.left) * (area.top - area.bottom)); left > 0; --left) {
            const double y = between(area.bottom, area.top);
            cloud.positions.push_back({between(area.left, area.right), y, z + slope * y + between(-noise, noise)});
            cloud.colours.push_back(colour);
        }
    }
    return cloud;
}

Parameters fitted(PhaseMode phase = PhaseMode::Random) {
    Parameters parameters = smallPanel({kSide, kSide});
    parameters.placement = Placement::Fit;
    parameters.distance = 0.004;
    parameters.phase = phase;
    return parameters;
}

/// Plane 0 shows what is red, and plane 1 what is green.
Parameters redAndGreen() {
    Parameters parameters = fitted();
    parameters.wavelengths = {600e-9, 580e-9};
    return parameters;
}

/// The mean intensity of some frames, in focus at the model's z.
Planes<float> picture(Pipeline& pipeline, Parameters parameters, int frames = 1, double z = 0) {
    parameters.focus = parameters.distance - z * parameters.pitch.x;
    parameters.frames = frames;
    return pipeline.frame(View::Reconstruction, parameters).download();
}

struct Light {
    double mean;
    double contrast; ///< The standard deviation over the mean.
};

Light lightIn(const Planes<float>& image, const Rectangle& area, int plane = 0) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (auto y = static_cast<int>(area.bottom); y < area.top; ++y) {
        for (auto x = static_cast<int>(area.left); x < area.right; ++x, ++count) {
            const double value = image.at(plane, kSide / 2 - y, kSide / 2 + x);
            sum += value;
            squares += value * value;
        }
    }
    return {sum / count, std::sqrt(count * squares / (sum * sum) - 1)};
}

double mismatch(double value, double expected) {
    return std::abs(value / expected - 1);
}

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
    void opaqueSheetHidesTheOneBehind_data() { addDeviceRows(); }
    void opaqueSheetHidesTheOneBehind() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline = pipelineFor(device, sheets({{.z = 50, .colour = kRed}, {{-85, 85, -85, 85}, -50, kGreen}}));
        for (const bool solid : {true, false}) {
            for (const double distance : {0.004, -0.004}) {
                Parameters parameters = redAndGreen();
                parameters.surfaces = solid;
                parameters.distance = distance;
                const Planes<float> hiding = picture(pipeline, parameters);
                parameters.occlusion = false;
                const Planes<float> clear = picture(pipeline, parameters);
                ZONEPLATE_AT_MOST(lightIn(hiding, kWhole, 1).mean, 0.002 * lightIn(clear, kWhole, 1).mean);
                ZONEPLATE_AT_MOST(mismatch(lightIn(hiding, kWhole).mean, lightIn(clear, kWhole).mean), 0.02);
                ZONEPLATE_AT_MOST(mismatch(lightIn(clear, kMiddle, 1).mean, lightIn(clear, kMiddle).mean), 0.1);
            }
        }
    }

    void whatTheEdgeOfTheConeSeesIsKeptOnce_data() {
        addDeviceColumn();
        QTest::addColumn<double>("pitch");
        QTest::addColumn<double>("gap");
        addRowsForEachDevice([](const NewRow& row) {
            row("2 degrees") << 8e-6 << 480.0;
            row("17 degrees") << 1e-6 << 60.0;
        });
    }

    /// Either cone looks 18 pixels under each edge of a square.
    void whatTheEdgeOfTheConeSeesIsKeptOnce() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const double, pitch);
        QFETCH(const double, gap);
        Pipeline pipeline =
            pipelineFor(device, sheets({{{-50, 50, -50, 50}, gap / 2, kRed}, {kWhole, -gap / 2, kGreen}}));
        Parameters parameters = redAndGreen();
        parameters.pitch = {pitch, pitch};
        parameters.distance = 0;
        const Planes<float> image = picture(pipeline, parameters, 6, -gap / 2);
        const double open = lightIn(image, {-90, 90, 60, 90}, 1).mean;
        for (const Rectangle& under :
             {Rectangle{-49, -34, -49, 49}, {34, 49, -49, 49}, {-49, 49, -49, -34}, {-49, 49, 34, 49}}) {
            ZONEPLATE_AT_MOST(mismatch(lightIn(image, under, 1).mean, open), 0.1);
        }
        ZONEPLATE_AT_MOST(lightIn(image, {-28, 28, -28, 28}, 1).mean, 0.01 * open);
    }

    void wallThatIsEdgeOnFromTheMiddleIsSeenFromTheSide_data() { addDeviceRows(); }
    void wallThatIsEdgeOnFromTheMiddleIsSeenFromTheSide() {
        ZONEPLATE_FETCH_DEVICE(device);
        PointCloud cloud = sheets({{.z = 100, .colour = kRed}, {.z = 100, .colour = kGreen}});
        for (Vec3& point : std::span(cloud.positions).last(cloud.size() / 2)) {
            point = {point.z, point.y, point.x};
        }
        Pipeline pipeline = pipelineFor(device, cloud);
        Parameters parameters = redAndGreen();
        parameters.pitch = {1e-6, 1e-6};
        parameters.distance = 0;
        parameters.scale = {0.7, 0.7, 0.7};
        const Planes<float> image = picture(pipeline, parameters);
        // The edge of the cone has a slope of 0.31.
        const Rectangle all{-124, 124, -124, 124};
        ZONEPLATE_AT_MOST(mismatch(lightIn(image, all, 1).mean, 0.31 * lightIn(image, all).mean), 0.15);
    }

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

    void loosePointsStaySharpBeforeASurfaceAndAreHiddenBehindIt_data() { addDeviceRows(); }
    void loosePointsStaySharpBeforeASurfaceAndAreHiddenBehindIt() {
        ZONEPLATE_FETCH_DEVICE(device);
        PointCloud cloud = sheets({{.colour = kRed}});
        cloud.positions.insert(cloud.positions.end(), {{30, 20, 40}, {-30, -20, -40}});
        cloud.colours.insert(cloud.colours.end(), 2, kGreen);
        Pipeline pipeline = pipelineFor(device, cloud);
        const Planes<float> image = picture(pipeline, redAndGreen(), 1, 40);
        const double all = 200 * 200 * lightIn(image, kWhole, 1).mean;
        ZONEPLATE_AT_MOST(0.8 * all, image.at(1, kSide / 2 - 20, kSide / 2 + 30));
        QVERIFY(all > 0);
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
