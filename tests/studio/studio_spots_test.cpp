#include "model/figures.hpp"
#include "model/scene_guides.hpp"
#include "window_suite.hpp"

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

// At 500 nm behind 160 mm, the field is 10 mm square, and a picture's pixel 62.5 × 83.3 µm.
class StudioSpotsTest : public WindowSuite {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        openWindow("spots.xyz", "2e-3 1e-3 0\n-1e-3 0 0.2\n0 -2e-3 -0.2\n",
                   smallPanel({{"wavelength", "500nm"}, {"focal-length", "160mm"}}));
    }

    void statesUniformityAndPlotsTheRounds() {
        const QLabel& merit = driver_->find<QLabel>("merit");
        VERIFY_CONTAINS(merit.text().toStdString(), "Ideal uniformity ");
        QVERIFY(driver_->find<QWidget>("convergence").isVisible());
        QVERIFY(!driver_->find<QWidget>("iterations").isHidden());
        driver_->session().set("beam", "2mm");
        VERIFY_RESULT(*driver_);
        VERIFY_CONTAINS(merit.text().toStdString(), "Modelled efficiency ");
        driver_->session().edit(smallPanel(), "edit");
        VERIFY_RESULT(*driver_);
        VERIFY_CONTAINS(merit.text().toStdString(), "Ideal SNR");
        QVERIFY(!driver_->find<QWidget>("convergence").isVisible());
    }

    void readsASpotWhereItWasAskedFor() {
        const Picture& picture = driver_->window().reconstruction().canvas().picture();
        const std::vector<float> light = picture.frame.download().samples;
        const std::div_t peak = std::div(static_cast<int>(std::ranges::max_element(light) - light.begin()), 160);
        const Vec2 place = picture.place({(peak.rem + 0.5) / 160, (peak.quot + 0.5) / 120});
        QCOMPARE(place.x, 2e-3);
        QCOMPARE(place.y, 1e-3);
        QCOMPARE(driver_->window().hologram().canvas().picture().pitch.x, 8e-6);
        VERIFY_CONTAINS(asText(derivedFigures(driver_->outcome())).toStdString(), "62.5 × 83.3 µm");
    }

    void sceneShowsTheFieldAndMarksSpotsBeyondIt() {
        const auto lost = [&] { return driver_->outcome().scene.value_or(SceneStatistics{}).pointsOutOfReach; };
        const Parameters parameters = driver_->session().parameters();
        const SceneGuides guides(parameters, driver_->outcome().points->corners(parameters), 0.0, {});
        QCOMPARE(guides.outline.front().x, -5e-3);
        QCOMPARE(lost(), 0U);
        driver_->session().set("offset", "3.5mm,0,0");
        QVERIFY(driver_->settle());
        QCOMPARE(lost(), 1U);
    }
};

ZONEPLATE_SUITE(studio_spots, StudioSpotsTest)
#include "studio_spots_test.moc"
