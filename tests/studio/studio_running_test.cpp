#include "driver.hpp"
#include "support/devices.hpp"
#include "zoneplate/cloud/sample_scene.hpp"

#include <QDockWidget>

#include <malloc.h>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

/// Bytes that this process has allocated and not freed, or that are in use on a GPU.
double memoryInUse(Device device) {
    if (device.isCuda()) {
        return static_cast<double>(device.totalMemory() - device.freeMemory());
    }
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

void chooseDevice(const Driver& driver, const QString& choice) {
    auto& list = driver.find<QComboBox>("deviceChoice");
    if (QTest::qWaitFor([&] { return list.findData(choice) >= 0; }, 30'000)) {
        list.setCurrentIndex(list.findData(choice));
        Q_EMIT list.activated(list.currentIndex());
    }
}

} // namespace

// What happens to the window while work is under way.
class StudioRunningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void docksFloatAndReturnMidRun_data() { addDeviceRows(); }

    void docksFloatAndReturnMidRun() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", deviceChoice.toStdString()}}));
        VERIFY_RESULT(driver);
        ImageCanvas& canvas = driver.window().hologram().canvas();
        const auto pixels = [&] {
            canvas.zoomTo(1);
            return driver.settle() ? canvas.readBack().copy(canvas.viewport().outline().toRect()) : QImage();
        };
        const QImage docked = pixels();
        const Transfer transfer = canvas.transfer().value();
        for (const bool floating : {true, false, true, false}) {
            driver.session().set("seed", "2");
            QTest::qWait(1);
            for (const char* name : {"Scene", "Hologram"}) {
                driver.find<QDockWidget>(name).setFloating(floating);
            }
            QVERIFY(QTest::qWaitForWindowExposed(canvas.window()));
            driver.session().set("seed", "1");
            VERIFY_RESULT(driver);
            QCOMPARE(pixels(), docked);
            QVERIFY2(canvas.transfer() == transfer, qPrintable(canvas.transfer().value_or(Transfer{}).obstacle));
        }
        QVERIFY(driver.outcome().device == device);
    }

    void theNewestSizeWins_data() { addDeviceRows(); }

    void theNewestSizeWins() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", deviceChoice.toStdString()}}));
        VERIFY_RESULT(driver);
        for (const char* size : {"1920x1080", "333x777", "1x1", "2048x64", "200x100"}) {
            driver.type("size", size);
            driver.window().resize(driver.window().size() - QSize(16, 8));
            QTest::qWait(15);
        }
        VERIFY_RESULT(driver);
        QVERIFY(driver.window().reconstruction().canvas().picture().frame.size == (Size{200, 100}));
        QVERIFY(driver.outcome().device == device);
    }

    void deviceChangesMidRun_data() { addGpuRows(); }

    void deviceChangesMidRun() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, slowPanel());
        QVERIFY(driver.reaches("Computing"));
        for (const QString& choice : {deviceChoice, QString("cpu"), deviceChoice, QString("cpu"), deviceChoice}) {
            chooseDevice(driver, choice);
            QTest::qWait(200);
        }
        VERIFY_RESULT(driver);
        const Picture& picture = driver.window().reconstruction().canvas().picture();
        QVERIFY(picture.frame.device == device);
        chooseDevice(driver, "cpu");
        VERIFY_RESULT(driver);
        QVERIFY(picture.frame.device == Device::cpu());
    }

    void aMissingDeviceIsExplained() {
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", "999"}}));
        VERIFY_STATE(driver.settle(), driver);
        VERIFY_CONTAINS(driver.message(), "999");
        chooseDevice(driver, "cpu");
        VERIFY_RESULT(driver);
    }

    void survivesRunningOutOfMemory_data() { addDeviceRows(); }

    void survivesRunningOutOfMemory() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", deviceChoice.toStdString()}}));
        VERIFY_RESULT(driver);
        const Planes<float> before = driver.outcome().frames.at(View::Reconstruction).download();
        driver.type("memory", "1MB");
        VERIFY_STATE(driver.settle(), driver);
        VERIFY_CONTAINS(driver.message(), "memory");
        QCOMPARE(driver.window().reconstruction().findChild<QLabel*>("state")->text(), "Out of date");

        driver.press(QKeySequence::Undo);
        VERIFY_RESULT(driver);
        QCOMPARE(driver.message(), "");
        QVERIFY(driver.outcome().frames.at(View::Reconstruction).download() == before);
        QVERIFY(driver.outcome().device == device);
    }

    void leaksNothingWhenClosedMidRun_data() { addDeviceRows(); }

    void leaksNothingWhenClosedMidRun() {
        ZONEPLATE_FETCH_DEVICE(device);
        // A plane of this panel takes 4 MB. The first rounds fill the caches of Qt and of the drivers.
        std::vector<double> inUse;
        for (int round = 0; round < 5; ++round) {
            Driver driver;
            driver.studio().open(
                kSampleSceneName,
                smallPanel({{"size", "1024x1024"}, {"wavelength", "520nm"}, {"device", deviceChoice.toStdString()}}));
            VERIFY_RESULT(driver);
            const std::weak_ptr cloud = driver.session().source().cloud;
            const std::weak_ptr frame = driver.outcome().frames.at(View::Reconstruction).samples;
            driver.find<QDockWidget>("Hologram").setFloating(true);
            driver.session().set("memory", "1MB");
            VERIFY_STATE(driver.settle(), driver);
            driver.session().reset("memory");
            driver.session().set("size", "2048x2048");
            driver.session().history().setClean();
            QTest::qWait(5 * round);
            QVERIFY(driver.window().close());
            driver.destroy();
            QVERIFY(cloud.expired() && frame.expired());
            inUse.push_back(memoryInUse(device));
        }
        QString figures;
        QDebug(&figures) << "bytes in use after each round:" << inUse;
        QVERIFY2(std::min(inUse[4] - inUse[3], inUse[3] - inUse[2]) < 3e6, qPrintable(figures));
    }

    void aSlowDragShowsMarkedPreviewsAndThenTheFullResult() {
        Driver driver;
        driver.studio().open(kSampleSceneName, slowPanel());
        const QLabel& state = *driver.window().reconstruction().findChild<QLabel*>("state");
        QTRY_COMPARE_WITH_TIMEOUT(state.text(), "Quick preview", 60'000);

        // The requests never pause, and results must come all the same.
        std::set<std::uint64_t> painted;
        const QObject scope;
        connect(&driver.window().reconstruction().canvas(), &ImageCanvas::painted, &scope,
                [&](std::uint64_t hologram) { painted.insert(hologram); });
        for (int step = 0; painted.size() < 4 && step < 5000; ++step) {
            driver.session().set("rotation", "0," + std::to_string(step % 360) + ",0");
            QTest::qWait(5);
        }
        QCOMPARE(painted.size(), 4U);
        VERIFY_RESULT(driver);
        QVERIFY(!state.isVisible());
        QVERIFY(driver.outcome().frames.at(View::Reconstruction).size == driver.session().parameters().size);
    }

    void anExportIsFullAndOutlivesNewerRequests() {
        const Scratch scratch;
        Driver driver;
        driver.studio().open(kSampleSceneName, slowPanel());
        QTRY_VERIFY_WITH_TIMEOUT(driver.outcome().preview, 60'000);
        const Project asked = driver.session().project();
        driver.studio().exportTo(Export::Kind::Hologram, scratch / "studio.png");
        driver.type("size", "64x64");
        driver.willAnswer(QMessageBox::Cancel);
        QVERIFY(!driver.window().close());
        VERIFY_RESULT(driver);

        Pipeline engine(Device::cpu());
        engine.setCloud(driver.session().source().cloud);
        exportHologram(engine, asked, scratch / "engine.png");
        QVERIFY(scratch.read("studio.png") == scratch.read("engine.png"));
    }

    void longWorkCanBeCancelled() {
        const Scratch scratch;
        Driver driver;
        Settings endless = slowPanel();
        endless.overrideWith(settingsOf({{"focus-to", "200mm"}, {"planes", "1000"}}));
        driver.studio().open(kSampleSceneName, endless);
        QVERIFY(driver.reaches("Computing"));
        driver.studio().cancel();
        VERIFY_STATE(driver.settle(), driver);
        VERIFY_CONTAINS(driver.message(), "Cancelled");
        driver.press(Qt::Key_F5);
        VERIFY_RESULT(driver);

        driver.studio().exportTo(Export::Kind::Reconstruction, scratch / "sweep.png");
        auto& cancel = driver.find<QToolButton>("cancel");
        QTRY_VERIFY(cancel.isVisible());
        QTest::mouseClick(&cancel, Qt::LeftButton);
        VERIFY_RESULT(driver);
        VERIFY_CONTAINS(driver.message(), "not exported");
        QCOMPARE(scratch.listing(), "");
    }
};

ZONEPLATE_SUITE(studio_running, StudioRunningTest)
#include "studio_running_test.moc"
