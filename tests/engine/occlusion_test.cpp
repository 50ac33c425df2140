#include "sheets.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

class OcclusionTest : public QObject {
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
};

ZONEPLATE_SUITE(occlusion, OcclusionTest)
#include "occlusion_test.moc"
