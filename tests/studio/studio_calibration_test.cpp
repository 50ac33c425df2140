#include "model/figures.hpp"
#include "window_suite.hpp"
#include "zoneplate/display/profile.hpp"

#include <QComboBox>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

class StudioCalibrationTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() { openWindow("sheets.ply", twoSheets(8), smallPanel({{"wavelength", "500nm"}})); }

    void listsThePresetsAndTakesAFile() {
        auto& list = driver_->find<QComboBox>("display");
        QTest::keyClick(&list, Qt::Key_Down);
        QCOMPARE(driver_->setting("display"), displayPresets().begin()->first);
        QCOMPARE(list.currentText().toStdString(), displayPresets().begin()->second.name);

        const std::string head = "format = 1\nname = \"Own\"\n[parameters]\n";
        driver_->willChoose(scratch_.write("own.toml", head + "pitch = \"9um\"\n"));
        QTest::keyClick(&list, Qt::Key_End);
        QCOMPARE(driver_->setting("pitch"), "9um");
        driver_->willChoose(scratch_.write("bad.toml", head + "pitch = \"wide\"\n"));
        QTest::keyClick(&list, Qt::Key_End);
        VERIFY_CONTAINS(driver_->find<QLabel>("displayComplaint").text().toStdString(), "wide");
        QCOMPARE(list.currentText(), "own.toml");
    }

    void foldsRareRowsUnlessTheyAreSet() {
        const auto shown = [&](const char* name) { return !driver_->find<QWidget>(name).isHidden(); };
        driver_->session().set("zernike", "4=20nm");
        QTRY_VERIFY_WITH_TIMEOUT(shown("zernike"), 60'000);
        QVERIFY(shown("stroke") && !shown("flatness"));
        driver_->find<QToolButton>("moreCalibration").click();
        QVERIFY(shown("flatness") && !shown("bounds") && !shown("cut-from"));
        driver_->find<QToolButton>("moreScene").click();
        QVERIFY(shown("bounds") && shown("cut-from"));
    }

    void statesTheIrisForALens() {
        driver_->session().edit(
            smallPanel({{"wavelength", "500nm"}, {"encoding", "optimised-phase"}, {"lens", "200mm"}}), "edit");
        VERIFY_RESULT(*driver_);
        // Half of λ·f / pitch.
        VERIFY_CONTAINS(asText(derivedFigures(driver_->outcome())).toStdString(), "6.25 × 6.25 mm");
    }

    void readoutFollowsTheCalibration() {
        const auto readout = [](const char* name, const char* value, float drive) {
            const Frame frame{
                .view = View::Encoded, .size = {1, 1}, .planes = 1, .samples = std::make_shared<float>(drive)};
            const Settings settings = settingsOf({{"size", "1x1"}, {"wavelength", "500nm"}, {name, value}});
            return Picture(frame, settings.values(), 0).readout({0.5, 0.5}).toStdString();
        };
        VERIFY_CONTAINS(readout("full-turn", "200", 100.0F / 255), "100 (3.142 rad)");
        VERIFY_CONTAINS(readout("bits", "10", 256.0F / 1023), "256 (1.571 rad)");
        VERIFY_CONTAINS(readout("invert", "true", 64.0F / 255), "64 (-1.571 rad)");
    }

    void followsACalibrationFileThatIsEdited() {
        const auto levels = [&] { return driver_->outcome().frames.at(View::Encoded).highest; };
        driver_->window().hologram().setView(View::Encoded);
        driver_->session().set("response", scratch_.write("response.txt", "0 0\n255 6.2\n").string());
        VERIFY_RESULT(*driver_);
        QCOMPARE(levels(), 1.0F);

        scratch_.write("response.txt", "0 0\n255 many\n");
        QTRY_VERIFY_WITH_TIMEOUT(driver_->session().conflict(), 60'000);
        scratch_.write("response.txt", "0 0\n255 12.6\n");
        QTRY_VERIFY_WITH_TIMEOUT(!driver_->session().conflict(), 60'000);
        VERIFY_RESULT(*driver_);
        QCOMPARE(levels(), 127.0F / 255);
    }

    void survivesTheLossOfACalibrationFile() {
        QImage flat(160, 120, QImage::Format_Grayscale8);
        flat.fill(0);
        const std::filesystem::path file = scratch_ / "flat.png";
        QVERIFY(flat.save(file.c_str()));
        driver_->session().set("flatness", file.string());
        VERIFY_RESULT(*driver_);
        std::filesystem::remove(file);
        QVERIFY(!derivedFigures(driver_->outcome()).empty());
        driver_->session().set("seed", "2");
        QVERIFY(driver_->settle());
        VERIFY_CONTAINS(driver_->message(), "flat.png");
    }
};

ZONEPLATE_SUITE(studio_calibration, StudioCalibrationTest)
#include "studio_calibration_test.moc"
