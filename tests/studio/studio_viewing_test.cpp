#include "widgets/theme.hpp"
#include "window_suite.hpp"
#include "zoneplate/core/units.hpp"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QSpinBox>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

class StudioViewingTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() { openWindow("sheets.ply", twoSheets(), smallPanel()); }

    void typingInAnOpenListSearchesIt() {
        auto& list = driver_->find<QComboBox>("shownEncoding");
        list.setFocus();
        list.showPopup();
        QTest::keyClicks(list.view(), "re");
        QTest::keyClick(list.view(), Qt::Key_Return);
        QCOMPARE(driver_->session().settings().text("encoding"), "real");
        QVERIFY(!driver_->session().settings().isSet("exposure"));
    }

    void meritFollowsThePictures() {
        const QLabel& merit = driver_->find<QLabel>("merit");
        driver_->session().set("encoding", "bipolar");
        QCOMPARE(merit.foregroundRole(), kMuted);
        VERIFY_RESULT(*driver_);
        QCOMPARE(merit.foregroundRole(), QPalette::WindowText);
        Pipeline engine(Device::cpu());
        engine.setCloud(driver_->session().source().cloud);
        const double ratio = engine.quality(driver_->session().parameters()).front().signalToNoise;
        VERIFY_CONTAINS(merit.toolTip().toStdString(), QString("ratio %1 dB").arg(ratio, 0, 'f', 1).toStdString());
        VERIFY_CONTAINS(merit.text().toStdString(), "Ideal efficiency");

        driver_->session().set("simulate", "field");
        VERIFY_RESULT(*driver_);
        VERIFY_CONTAINS(merit.text().toStdString(), "before encoding");
    }

    void reconstructionSwitchesTheEncodingAndTheField() {
        auto& list = driver_->find<QComboBox>("shownEncoding");
        auto& field = driver_->find<QToolButton>("idealField");
        QCOMPARE(list.currentText(), "phase");
        QTest::keyClick(&list, Qt::Key_Down);
        QCOMPARE(driver_->setting("encoding"), "amplitude");
        VERIFY_RESULT(*driver_);
        const Planes<float> encoded = seen();
        field.click();
        QCOMPARE(driver_->setting("simulate"), "field");
        VERIFY_RESULT(*driver_);
        QVERIFY(seen() != encoded);
        field.click();
        QVERIFY(!driver_->session().settings().isSet("simulate"));
        driver_->session().history().undo();
        QVERIFY(field.isChecked());
        driver_->session().history().setIndex(0);
        QVERIFY(!field.isChecked());
        QCOMPARE(list.currentText(), "phase");
    }

    void formFollowsADragOnTheBeatAndAtItsEnd() {
        const auto& scale = driver_->find<QLineEdit>("scale");
        driver_->session().beginDrag();
        driver_->session().set("scale", "0.5");
        QCOMPARE(scale.text(), "1");
        QTRY_COMPARE_WITH_TIMEOUT(scale.text(), "0.5", 60'000);
        driver_->session().set("scale", "0.25");
        driver_->session().endDrag();
        QCOMPARE(scale.text(), "0.25");
    }

    void padMovesThePupilAsOneEdit() {
        const Planes<float> before = seen();
        auto& pad = driver_->find<QWidget>("pupilPad");
        Driver::drag(pad, pad.rect().center(), {pad.width() / 2, -pad.height() / 2});
        VERIFY_RESULT(*driver_);
        QCOMPARE(driver_->setting("viewpoint"), "1,1");
        QVERIFY(seen() != before);
        QCOMPARE(driver_->session().history().count(), 1);
        QTest::mouseClick(&pad, Qt::RightButton);
        QCOMPARE(driver_->setting("pupil"), "none");
    }

    void stepsThroughAnExportedSeries() {
        auto& stepper = driver_->find<QSpinBox>("frameStepper");
        QVERIFY(!stepper.isVisible());
        driver_->session().set("frames", "2");
        driver_->session().set("bits", "16");
        driver_->willChoose(scratch_ / "series.tif");
        driver_->trigger("exportHologram");
        VERIFY_RESULT(*driver_);
        driver_->willAnswer(QMessageBox::Discard);
        driver_->studio().open(scratch_ / "series_002.tif");
        VERIFY_RESULT(*driver_);
        VERIFY_CONTAINS(driver_->find<QLabel>("merit").text().toStdString(), "Laser power");
        QVERIFY(stepper.isVisible());
        QCOMPARE(stepper.text(), "Average of 2");

        const auto light = [&] {
            const Planes<float> planes = seen();
            return planes.samples.at(std::ssize(planes.samples) / 2 + 7);
        };
        const float average = light();
        stepper.stepUp();
        VERIFY_RESULT(*driver_);
        const float first = light();
        stepper.stepUp();
        VERIFY_RESULT(*driver_);
        QVERIFY(light() != first);
        QVERIFY(std::abs((first + light()) / 2 / average - 1) < 1e-4);

        driver_->willAnswer(QMessageBox::Discard);
        driver_->studio().open(scratch_ / "sheets.ply");
        VERIFY_RESULT(*driver_);
        QCOMPARE(driver_->setting("carrier"), "auto");
    }

    void scaleBarFollowsTheZoom() {
        ImageCanvas& canvas = driver_->window().reconstruction().canvas();
        const QLabel& bar = driver_->find<QLabel>("scaleBar");
        for (const double zoom : {1, 8}) {
            canvas.zoomTo(zoom);
            QVERIFY(driver_->settle());
            const double pixels = parseLength(bar.text().toStdString()) / 8e-6 * zoom / canvas.devicePixelRatio();
            const QImage drawn = driver_->find<QLabel>("scaleBar").grab().toImage();
            int inked = 0;
            for (int column = 0; column < bar.contentsMargins().left(); ++column) {
                inked +=
                    drawn.pixelColor(column, drawn.height() / 2) == bar.palette().color(QPalette::WindowText) ? 1 : 0;
            }
            QVERIFY2(std::abs(inked - pixels) <= 1, qPrintable(QString("%1, not %2").arg(inked).arg(pixels)));
        }
    }

    void formShowsWhatMatters() {
        QVERIFY(!driver_->find<QWidget>("iterations").isVisible());
        driver_->session().set("encoding", "optimised-phase");
        QVERIFY(driver_->find<QWidget>("iterations").isVisible());
        QCOMPARE(driver_->find<QLabel>("bandwidthResolved").text(), "0.5");
        driver_->type("bandwidth", "0.4");
        QCOMPARE(driver_->find<QLabel>("bandwidthResolved").text(), "");
    }

    void encodedReadoutGivesTheLevelAndItsMeaning() {
        const auto readout = [](Encoding encoding, Bits bits, float drive) {
            const Frame frame{
                .view = View::Encoded, .size = {1, 1}, .planes = 1, .samples = std::make_shared<float>(drive)};
            const Parameters parameters{.size = {1, 1}, .wavelengths = {532e-9}, .encoding = encoding, .bits = bits};
            return Picture(frame, parameters, 0).readout({0.5, 0.5}).toStdString();
        };
        VERIFY_CONTAINS(readout(Encoding::DoublePhase, Bits::Eight, 128.0F / 255), "128 (3.142 rad)");
        VERIFY_CONTAINS(readout(Encoding::Bipolar, Bits::Sixteen, 1), "65535 (amplitude 1.000)");
        VERIFY_CONTAINS(readout(Encoding::Phase, Bits::Float, 0.25F), "0.25 (1.571 rad)");
    }

private:
    [[nodiscard]] Planes<float> seen() const { return driver_->outcome().frames.at(View::Reconstruction).download(); }
};

ZONEPLATE_SUITE(studio_viewing, StudioViewingTest)
#include "studio_viewing_test.moc"
