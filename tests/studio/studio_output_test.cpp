#include "model/workbench.hpp"
#include "output/screens.hpp"
#include "window_suite.hpp"

#include <QDialog>
#include <QProcess>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

constexpr int kPatience = 60'000;

/// In device pixels. Where the scale does not divide them, Qt's own figure can be half a pixel too large.
QSize screenSize() {
    const QScreen& screen = *QGuiApplication::primaryScreen();
    const QSizeF size = QSizeF(screen.size()) * screen.devicePixelRatio();
    return {static_cast<int>(size.width()), static_cast<int>(size.height())};
}

bool xrandr(const QString& arguments) {
    return QProcess::execute("xrandr", arguments.split(' ')) == 0;
}

} // namespace

class StudioOutputTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() { openWindow("sheets.ply", twoSheets(8), smallPanel()); }

    void screenEqualsTheExportedFileAfterEveryEdit() {
        QVERIFY(!driver_->outcome().video);
        cover();
        QVERIFY(shows(exported().front()));
        VERIFY_CONTAINS(driver_->message(), "fills only its top left");

        const std::string whole = std::to_string(screenSize().width()) + 'x' + std::to_string(screenSize().height());
        driver_->session().edit(smallPanel({{"size", whole}, {"wavelength", "532nm"}}), "edit");
        QVERIFY(shows(exported().front()));
        QVERIFY(driver_->message().find("pixels and the live output") == std::string::npos);
        QCOMPARE(driver_->message().find("is scaled to") != std::string::npos, qGuiApp->devicePixelRatio() != 1);
    }

    void takesNoPreviewAndIsKeptWhileOnlyTheViewChanges() {
        Workbench bench;
        Request request{driver_->session().source(), driver_->session().parameters(), {View::Reconstruction}, true};
        QVERIFY(!bench.compute(request, true, {}).video);
        const VideoPtr video = bench.compute(request, false, {}).video;
        QVERIFY(video);
        request.parameters.focus = 0.011;
        QVERIFY(bench.compute(request, false, {}).video == video);
        request.parameters.flip = Flip::Both;
        QVERIFY(bench.compute(request, false, {}).video->images != video->images);
    }

    void playsFramesAndColoursInTurn() {
        driver_->session().edit(smallPanel({{"frames", "2"}, {"merge", "false"}}), "edit");
        cover();
        const std::vector<QImage> files = exported();
        QCOMPARE(files.size(), 6U);
        VERIFY_RESULT(*driver_);
        QVERIFY(driver_->outcome().video->images == files);
        for (const QImage& file : files) {
            QVERIFY(shows(file));
        }
    }

    void goesBlackWhereTheLevelsDoNotFit() {
        cover();
        QVERIFY(shows(exported().front()));
        driver_->session().set("bits", "16");
        VERIFY_RESULT(*driver_);
        VERIFY_CONTAINS(driver_->message(), "The live output is black");
        QImage black(screenSize(), QImage::Format_RGB32);
        black.fill(Qt::black);
        QVERIFY(shows(black));
    }

    void showsTestPatterns() {
        cover();
        const auto pattern = [](auto level) {
            QImage image(screenSize(), QImage::Format_RGB32);
            for (int y = 0; y < image.height(); ++y) {
                for (int x = 0; x < image.width(); ++x) {
                    image.setPixel(x, y, 0xff000000U + 0x010101U * level(x, y));
                }
            }
            return image;
        };
        driver_->trigger("outputCheckerboard");
        QVERIFY(shows(pattern([](int x, int y) { return x % 2 == y % 2 ? 0 : 128; })));
        driver_->trigger("outputGrating");
        QVERIFY(shows(pattern([](int x, int /*y*/) { return 16 * x % 256; })));
        driver_->trigger("outputHologram");
        QVERIFY(shows(exported().front()));
        const QImage ramp = drawPattern(TestPattern::Ramp, {512, 1}, true);
        QCOMPARE(qGray(ramp.pixel(3, 0)), 1);
        QCOMPARE(qGray(ramp.pixel(511, 0)), 255);
    }

    void leavesTheKeyboardToTheStudioWhichCanCloseIt() {
        driver_->press(kLiveOutputKeys);
        QVERIFY(!output().isOn());
        VERIFY_CONTAINS(driver_->message(), "no second screen");

        cover();
        QCOMPARE(output().window()->cursor().shape(), Qt::BlankCursor);
        QTest::mouseClick(output().window(), Qt::LeftButton);
        QVERIFY(driver_->window().isActiveWindow());
        driver_->press(Qt::Key_Escape);
        QVERIFY(output().window() == nullptr);
        VERIFY_RESULT(*driver_);
        QVERIFY(!driver_->outcome().video);
        QCOMPARE(driver_->message(), "");

        driver_->press(kLiveOutputKeys);
        QVERIFY(output().window() != nullptr);
        QDialog dialog(&driver_->window());
        dialog.open();
        QTest::keyClick(&dialog, Qt::Key_L, Qt::ControlModifier);
        QVERIFY(!driver_->find<QAction>("liveOutput").isChecked());
        dialog.reject();

        cover();
        QVERIFY(driver_->window().close());
        QVERIFY(output().window() == nullptr);
    }

    void waitsForAScreenThatIsUnplugged() {
        // Only the virtual display's one output has this name, so a real desktop is never rearranged.
        if (QGuiApplication::primaryScreen()->name() != "screen" ||
            !xrandr("--setmonitor *desk 900/238x768/203+0+0 screen")) {
            QSKIP("It needs Xvfb and xrandr.");
        }
        const auto restore = qScopeGuard([] { xrandr("--delmonitor desk"); });
        const QString plugIn = "--setmonitor panel 160/42x120/32+1200+0 none";
        const QImage file = exported().front();
        QVERIFY(xrandr(plugIn));
        QTRY_VERIFY_WITH_TIMEOUT(screenNamed("panel") != nullptr, kPatience);
        output().setOn(true);
        QCOMPARE(output().screenName(), "panel");
        QVERIFY(shows(file));
        QCOMPARE(output().window()->position(), QPoint(1200, 0));

        QVERIFY(xrandr("--delmonitor panel"));
        QTRY_VERIFY_WITH_TIMEOUT(driver_->message().find("panel is not connected") != std::string::npos, kPatience);
        QVERIFY(output().isOn() && output().window() == nullptr);

        QVERIFY(xrandr(plugIn));
        QTRY_VERIFY_WITH_TIMEOUT(output().window() != nullptr, kPatience);
        QVERIFY(shows(file));
        QCOMPARE(output().window()->position(), QPoint(1200, 0));
        QVERIFY(xrandr("--delmonitor panel"));
    }

    void warnsOfEachFaultOfAMode() {
        const QSize panel(1920, 1080);
        const auto warnings = [&](const ScreenMode& mode) { return mode.warnings(panel).join(' ').toStdString(); };
        QCOMPARE(warnings({"DP-1", panel}), "");
        VERIFY_CONTAINS(warnings({"DP-1", {1919, 1080}}), "is cut off");
        VERIFY_CONTAINS(warnings({"DP-1", panel, 1.25}), "125%");
        VERIFY_CONTAINS(warnings({"DP-1", panel, 1, 16}), "16 bits");
    }

private:
    [[nodiscard]] LiveOutput& output() const { return driver_->window().output(); }

    void cover() const {
        auto& screens = driver_->find<QMenu>("outputScreens");
        Q_EMIT screens.aboutToShow();
        screens.actions().front()->trigger();
    }

    /// The exported images, in the order of their writing, as Qt reads them.
    [[nodiscard]] std::vector<QImage> exported() const {
        std::vector<QImage> images;
        const QObject watch;
        connect(&driver_->studio(), &Studio::exported, &watch, [&](const QStringList& files) {
            for (const QString& file : files.filter(".png")) {
                images.push_back(QImage(file).convertToFormat(QImage::Format_RGB32));
            }
        });
        driver_->studio().exportTo(Export::Kind::Hologram, scratch_ / "hologram.png");
        return driver_->settle() && !images.empty() ? images : std::vector<QImage>(1);
    }

    /// Waits until the X server has these pixels at the top left of the output's screen.
    [[nodiscard]] bool shows(const QImage& image) const {
        const auto grabbed = [&] {
            const QImage all = screenNamed(output().screenName())->grabWindow(output().window()->winId()).toImage();
            return all.copy(image.rect()).convertToFormat(QImage::Format_RGB32);
        };
        return !image.isNull() && QTest::qWaitFor([&] { return grabbed() == image; }, kPatience);
    }
};

ZONEPLATE_SUITE(studio_output, StudioOutputTest)
#include "studio_output_test.moc"
