#include "widgets/panels.hpp"
#include "window_suite.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/core/parameter_table.hpp"

#include <QClipboard>
#include <QDockWidget>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

class StudioEditingTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() { openWindow("sheets.ply", twoSheets(), smallPanel()); }

    void formHasEveryParameter() {
        for (const ParameterSpec& spec : parameterTable()) {
            const QWidget& editor = driver_->find<QWidget>(QString::fromStdString(spec.name));
            VERIFY_CONTAINS(editor.toolTip().toStdString(), "--" + spec.name);
        }
    }

    void undoesAndRedoesFromTheForm() {
        const Planes<float> before = driver_->outcome().frames.at(View::Phase).download();
        driver_->type("pitch", "6 um");
        VERIFY_RESULT(*driver_);
        QCOMPARE(driver_->find<QLineEdit>("pitch").text(), "6um");
        QVERIFY(driver_->outcome().frames.at(View::Phase).download() != before);
        QVERIFY(driver_->window().isWindowModified());

        driver_->press(QKeySequence::Undo);
        VERIFY_RESULT(*driver_);
        QCOMPARE(driver_->find<QLineEdit>("pitch").text(), "8um");
        QVERIFY(driver_->outcome().frames.at(View::Phase).download() == before);
        QVERIFY(!driver_->window().isWindowModified());

        driver_->press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(driver_->setting("pitch"), "6um");
    }

    void refusesAnImpossibleValueInPlace() {
        driver_->type("wavelength", "532");
        const QLabel& complaint = driver_->find<QLabel>("wavelengthComplaint");
        QVERIFY(complaint.isVisible());
        VERIFY_CONTAINS(complaint.text().toStdString(), "532nm");
        QVERIFY(!driver_->session().isModified());

        driver_->press(Qt::Key_Escape);
        QVERIFY(!complaint.isVisible());
        QCOMPARE(driver_->find<QLineEdit>("wavelength").text(), "638nm,520nm,450nm");
    }

    void keepsValuesThatALaterEditCompletes() {
        driver_->type("planes", "3");
        VERIFY_CONTAINS(driver_->find<QLabel>("planesComplaint").text().toStdString(), "focus-to");
        QVERIFY(!driver_->find<QAction>("exportHologram").isEnabled());
        driver_->type("focus-to", "12mm");
        VERIFY_RESULT(*driver_);
        QCOMPARE(driver_->session().parameters().planes, 3);
        QCOMPARE(driver_->message(), "");
    }

    void objectFollowsThePointerAndIsUndoneInOneStep() {
        const SceneCanvas& scene = driver_->window().scene().canvas();
        const QPointF before = scene.objectOutline().center();
        driver_->dragObject({15, -10});
        VERIFY_RESULT(*driver_);
        QVERIFY((scene.objectOutline().center() - before - QPointF(15, -10)).manhattanLength() < 1);
        const Vec3 offset = driver_->session().parameters().offset;
        QVERIFY(offset.x > 0 && offset.y > 0 && offset.z == 0);
        QCOMPARE(driver_->session().history().count(), 1);

        driver_->dragObject({15, 0}, Qt::ShiftModifier);
        QVERIFY(driver_->session().parameters().distance > 0.01);
        driver_->press(Qt::Key_S);
        driver_->dragObject({0, -30});
        QVERIFY(driver_->session().parameters().scale.x > 1.1);
        QCOMPARE(driver_->session().history().count(), 3);
    }

    void lookingRoundEditsNothing() {
        SceneCanvas& scene = driver_->window().scene().canvas();
        const Camera before = scene.camera();
        Driver::drag(scene, {4, 4}, {30, 10});
        QVERIFY(scene.camera().yaw != before.yaw);
        Driver::drag(scene, scene.objectOutline().center().toPoint(), {20, 0}, Qt::MiddleButton);
        QVERIFY(scene.camera().target != before.target);
        QVERIFY(!driver_->session().isModified());
    }

    void aSliderDragIsOneStep() {
        auto& slider = driver_->find<QSlider>("focusSlider");
        Driver::drag(slider, {slider.width() / 4, slider.height() / 2}, {slider.width() / 2, 0});
        VERIFY_RESULT(*driver_);
        QVERIFY(driver_->outcome().focus.value() > 0.0105);
        QCOMPARE(driver_->session().history().count(), 1);
    }

    void clickFocusesOnWhatIsThere() {
        ImageCanvas& canvas = driver_->window().reconstruction().canvas();
        const Box bounds = driver_->outcome().scene.value().bounds;
        const std::uint64_t hologram = driver_->outcome().hologram;
        for (const auto& [across, depth] : {std::pair{0.25, bounds.min.z}, {0.75, bounds.max.z}}) {
            const QRectF image = canvas.viewport().outline();
            const QPointF place(image.left() + across * image.width(), image.center().y());
            QTest::mouseClick(&canvas, Qt::LeftButton, {}, (place / canvas.devicePixelRatio()).toPoint());
            VERIFY_RESULT(*driver_);
            QVERIFY(std::abs(driver_->outcome().focus.value() - depth) < 1e-5);
        }
        QCOMPARE(driver_->outcome().hologram, hologram);
    }

    void computesOnlyTheViewsThatAreSeen() {
        driver_->window().hologram().setView(View::Spectrum);
        VERIFY_RESULT(*driver_);
        QVERIFY(driver_->outcome().request.views == (std::set{View::Spectrum, View::Reconstruction}));
        auto& hologram = driver_->find<QDockWidget>("Hologram");
        hologram.close();
        VERIFY_RESULT(*driver_);
        QVERIFY(driver_->outcome().request.views == std::set{View::Reconstruction});

        hologram.show();
        VERIFY_RESULT(*driver_);
        auto& scene = driver_->find<QDockWidget>("Scene");
        driver_->window().tabifyDockWidget(&hologram, &scene);
        scene.raise();
        QTRY_VERIFY(driver_->outcome().request.views == std::set{View::Reconstruction});
    }

    void panelsCopyTheirFactsAsText() {
        const auto copied = [](const Panel& panel) {
            panel.findChild<QPushButton*>()->click();
            return QGuiApplication::clipboard()->text();
        };
        // 2·asin(520 nm / 16 µm), and 520 nm / (520 nm / 16 µm)².
        const QString figures = copied(driver_->find<FiguresPanel>());
        VERIFY_CONTAINS(figures.toStdString(), "520 nm: 3.72°");
        VERIFY_CONTAINS(figures.toStdString(), "520 nm: 492 µm");
        VERIFY_CONTAINS(figures.toStdString(), "Points: 1,152");
        const QString device = QString::fromStdString(driver_->outcome().device.value().name());
        QTRY_VERIFY_WITH_TIMEOUT(copied(driver_->find<DevicePanel>()).contains(device), 30'000);
        QTRY_VERIFY_WITH_TIMEOUT(copied(driver_->find<ActivityPanel>()).contains("Memory"), 30'000);
        VERIFY_CONTAINS(copied(driver_->find<ActivityPanel>()).toStdString(), "Reconstruction: ");
    }

    void remembersLayoutAndThemeAndResetsTheLayout() {
        driver_->find<QDockWidget>("Scene").close();
        driver_->trigger("light");
        QVERIFY(driver_->window().close());
        driver_.emplace(Driver::Preferences::Kept);
        QVERIFY(!driver_->find<QDockWidget>("Scene").isVisible());
        QVERIFY(driver_->window().palette().color(QPalette::Window).lightness() > 200);
        driver_->trigger("resetLayout");
        QVERIFY(driver_->find<QDockWidget>("Scene").isVisible());
    }

    void opensTheShortcutSheet() {
        driver_->press(Qt::Key_F1);
        QVERIFY(driver_->find<QDialog>("shortcutSheet").isVisible());
    }
};

ZONEPLATE_SUITE(studio_editing, StudioEditingTest)
#include "studio_editing_test.moc"
