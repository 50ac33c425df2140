#include "driver.hpp"
#include "model/command_line.hpp"
#include "model/nudge.hpp"
#include "model/preview.hpp"
#include "model/text.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/scene/placement.hpp"

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

Box boundsOf(const PointCloud& cloud) {
    Box bounds;
    for (const Vec3& position : cloud.positions) {
        bounds.include(position);
    }
    return bounds;
}

} // namespace

// The logic behind the widgets.
class StudioModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void turningCarriesTheNearSideWithThePointer_data() {
        QTest::addColumn<QString>("placement");
        QTest::addColumn<QString>("rotation");
        for (const char* placement : {"fit", "raw"}) {
            for (const char* rotation : {"0,0,0", "30,-70,110", "10,90,0"}) {
                QTest::addRow("%s %s", placement, rotation) << placement << rotation;
            }
        }
    }

    void turningCarriesTheNearSideWithThePointer() {
        QFETCH(const QString, placement);
        QFETCH(const QString, rotation);
        const Settings before =
            settingsOf({{"placement", placement.toStdString()}, {"rotation", rotation.toStdString()}});
        const Box bounds{{-1, -1, -1}, {1, 1, 1}};
        const Transform start = placementTransform(bounds, before.resolve());
        // A rotation's inverse is its transpose, so this is the model's direction that faces the viewer.
        const Vec3 nearSide = (-1 / dot(start.rowZ, start.rowZ)) * start.rowZ;
        const ObjectDrag drag{.tool = Tool::Turn, .start = before.resolve()};
        for (const QPointF travel : {QPointF(25, 0), QPointF(0, 25)}) {
            const Transform end = placementTransform(bounds, drag.applied(before, travel).resolve());
            const Vec3 moved = end(nearSide) - start(nearSide);
            QVERIFY(std::abs(moved.x - std::sin(travel.x() * kRadiansPerPixel)) < 4e-3);
            QVERIFY(std::abs(moved.y + std::sin(travel.y() * kRadiansPerPixel)) < 4e-3);
        }
    }

    void draggedValuesReadWell() {
        const ObjectDrag drag{.camera{.metresPerPixel = 1.23456e-4}};
        QCOMPARE(drag.applied({}, {10, -3}).text("offset"), "1.23mm,370um,0");
        QVERIFY(drag.applied({}, {}) == Settings());
    }

    void zoomingKeepsWhatIsUnderThePointer() {
        Viewport viewport;
        viewport.setView({500, 400});
        viewport.setImage({1920, 1080}, 1);
        QCOMPARE(viewport.outline().width(), 500.0);
        const QPointF before = viewport.share({100, 150});
        viewport.zoomTo(4, {100, 150});
        QVERIFY((viewport.share({100, 150}) - before).manhattanLength() < 3e-3);

        Camera camera{.yaw = 1, .pitch = 0.3, .view{500, 400}};
        const QPointF anchor = camera.project({0.01, 0.002, -0.003});
        camera.zoom(3, anchor);
        QVERIFY((camera.project({0.01, 0.002, -0.003}) - anchor).manhattanLength() < 1e-6);
    }

    void previewIsPlacedAsTheFullSceneIs() {
        const PointCloud cloud = sampleScene();
        const PointCloud thinned = previewCloud(cloud);
        QVERIFY(thinned.size() < cloud.size());
        QCOMPARE(thinned.colours.size(), thinned.size());
        QVERIFY(boundsOf(thinned) == boundsOf(cloud));

        const Parameters full = settingsOf({{"size", "1921x1079"}, {"carrier", "1deg"}}).resolve();
        const Parameters preview = previewParameters(full);
        validate(preview);
        QVERIFY(preview.size.area() < full.size.area() / 8);
        QCOMPARE(preview.size.width * preview.pitch.x, full.size.width * full.pitch.x);
        QCOMPARE(preview.size.height * preview.pitch.y, full.size.height * full.pitch.y);
    }

    void nudgesTheNumberAtTheCursor() {
        QCOMPARE(nudged("1.5mm,0,-2mm", 2, 1), "1.6mm,0,-2mm");
        QCOMPARE(nudged("1.5mm,0,-2mm", 7, -1), "1.5mm,-1,-2mm");
        QCOMPARE(nudged("1920x1080", 9, 10), "1920x1090");
        QCOMPARE(nudged("-0.1", 0, 1), "0.0");
        QCOMPARE(nudged("1e-5", 4, 1), "2e-5");
        QCOMPARE(nudged("auto", 0, 1), "auto");
    }

    void readsArguments() {
        const Arguments arguments = parseArguments({"studio", "--distance", "-50mm", "a.ply", "--size=64x48"});
        QCOMPARE(arguments.files, QStringList{"a.ply"});
        QVERIFY(arguments.settings == settingsOf({{"distance", "-50mm"}, {"size", "64x48"}}));
    }

    void showsValuesWithUnits() {
        QCOMPARE(showLength(6.328e-7, 5), "632.8 nm");
        QCOMPARE(showLengths({0.01536, 0.00864}), "15.4 × 8.64 mm");
        QCOMPARE(showCount(1'234'567), "1,234,567");
        QCOMPARE(asSentence("scan.ply: cut off"), "scan.ply: cut off");
    }
};

ZONEPLATE_SUITE(studio_model, StudioModelTest)
#include "studio_model_test.moc"
