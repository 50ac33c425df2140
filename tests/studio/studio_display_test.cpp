#include "driver.hpp"
#include "gl/gl.hpp"
#include "model/text.hpp"
#include "support/devices.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/cloud/sample_scene.hpp"

#include <QScreen>

using namespace zoneplate;
using namespace zoneplate::studio;
using namespace zoneplate::test;

namespace {

/// The part of the view that the image covers, as it was drawn.
QImage readBack(ImageCanvas& canvas) {
    return canvas.readBack().copy(canvas.viewport().outline().toRect());
}

/// Empty if every pixel is within `tolerance` of the expected colour; otherwise says where they differ.
QByteArray mismatch(const QImage& shown, Size size, int tolerance, const std::function<QRgb(int, int)>& expectedAt) {
    if (shown.size() != QSize(size.width, size.height)) {
        return QString("the image is %1x%2").arg(shown.width()).arg(shown.height()).toUtf8();
    }
    int count = 0;
    QString first;
    for (int index = 0; index < size.area(); ++index) {
        const auto [row, column] = std::div(index, size.width);
        const QRgb got = shown.pixel(column, row);
        const QRgb expected = expectedAt(row, column);
        const auto differs = [&](int (*part)(QRgb)) { return std::abs(part(got) - part(expected)) > tolerance; };
        if ((differs(qRed) || differs(qGreen) || differs(qBlue)) && count++ == 0) {
            first = QString("at %1,%2 it shows %3, not %4").arg(column).arg(row).arg(got, 0, 16).arg(expected, 0, 16);
        }
    }
    return count == 0 ? QByteArray() : QString("%1 pixels differ; %2").arg(count).arg(first).toUtf8();
}

QByteArray mismatch(const QImage& shown, const Image& image, int tolerance) {
    return mismatch(shown, image.size, tolerance, [&](int row, int column) {
        const auto level = [&](int plane) { return image.at(std::min(plane, image.count - 1), row, column); };
        return qRgb(level(0), level(1), level(2));
    });
}

/// A pipeline of the test's own, given what the window was given.
Pipeline engineFor(const Driver& driver, Device device) {
    Pipeline pipeline(device);
    pipeline.setCloud(driver.session().source().cloud);
    return pipeline;
}

/// Shows stripes of 0 and `high`, one pixel wide, at half their size.
QImage shrunkStripes(View view, float high, float white) {
    constexpr Size kSize{360, 240};
    const auto samples = std::make_shared<std::vector<float>>(kSize.area());
    for (std::size_t index = 0; index < samples->size(); index += 2) {
        (*samples)[index] = high;
    }
    const Frame frame{.view = view, .size = kSize, .planes = 1, .samples{samples, samples->data()}, .white = white};
    ImageCanvas canvas;
    canvas.setMinimumSize(1, 1);
    canvas.resize(QSize(kSize.width, kSize.height) / (2 * canvas.devicePixelRatio()));
    canvas.show();
    canvas.setPicture({frame, {.size = kSize, .wavelengths{520e-9}}, 0}, {kSize.width, kSize.height}, 1);
    const bool drawn = QTest::qWaitForWindowExposed(&canvas) && QTest::qWaitFor([&] { return canvas.settled(); });
    return drawn ? readBack(canvas) : QImage();
}

} // namespace

class StudioDisplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsTheEnginesPixels_data() {
        addDeviceColumn();
        QTest::addColumn<QString>("wavelengths");
        addRowsForEachDevice([](const NewRow& row) {
            row("colour") << "638nm,520nm,450nm";
            row("grey") << "520nm";
        });
    }

    void showsTheEnginesPixels() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const QString, wavelengths);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"size", "161x119"},
                                                           {"device", deviceChoice.toStdString()},
                                                           {"wavelength", wavelengths.toStdString()}}));
        ImageCanvas& reconstruction = driver.window().reconstruction().canvas();
        ImageCanvas& hologram = driver.window().hologram().canvas();
        driver.window().hologram().setView(View::Encoded);
        VERIFY_RESULT(driver);
        reconstruction.zoomTo(1);
        hologram.zoomTo(1);

        // The second round goes into the textures that the first registered.
        for (const char* exposure : {"0", "1.5"}) {
            driver.type("exposure", exposure);
            driver.type("rotation", QString("0,%1,0").arg(exposure));
            VERIFY_RESULT(driver);
            const Parameters& parameters = driver.session().parameters();
            Pipeline engine = engineFor(driver, device);
            const Frame frame = engine.frame(View::Reconstruction, parameters);
            const Image picture = engine.picture(frame, frame.white * std::exp2(-parameters.exposure), parameters);
            QVERIFY(std::ranges::max(picture.samples) > 200);
            QCOMPARE(mismatch(readBack(reconstruction), picture, 1), "");
            QCOMPARE(mismatch(readBack(hologram), std::get<Image>(engine.hologram(parameters).levels), 0), "");
        }

        const Transfer transfer = reconstruction.transfer().value();
        const bool possible = device.isCuda() && openGlRenderer().contains("NVIDIA");
        QVERIFY2(transfer.interop == possible, qPrintable("interop is off because " + transfer.obstacle));
        QTRY_VERIFY(driver.find<QLabel>("transfer").text().contains(possible ? "interop" : "through the host"));

        // What the X server shows is what was drawn.
        const QImage drawn = readBack(reconstruction);
        const QPoint corner = reconstruction.mapTo(&driver.window(), QPoint()) * reconstruction.devicePixelRatio() +
                              reconstruction.viewport().outline().topLeft().toPoint();
        const auto onScreen = [&] {
            return driver.window().screen()->grabWindow(driver.window().winId()).toImage().copy({corner, drawn.size()});
        };
        const auto drawnAt = [&](int row, int column) { return drawn.pixel(column, row); };
        QTRY_COMPARE(mismatch(onScreen(), {drawn.width(), drawn.height()}, 0, drawnAt), "");
    }

    void mapsPhaseAndAmplitudeToColours_data() { addDeviceRows(); }

    void mapsPhaseAndAmplitudeToColours() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", deviceChoice.toStdString()}}));
        ImagePane& pane = driver.window().hologram();
        for (const auto& [view, map] :
             {std::pair{View::Phase, ColourMap::Cyclic}, {View::Amplitude, ColourMap::Ember}}) {
            pane.setView(view);
            pane.findChild<QComboBox*>("channel")->setCurrentText("520 nm");
            VERIFY_RESULT(driver);
            pane.canvas().zoomTo(1);
            VERIFY_RESULT(driver);
            const Frame frame = engineFor(driver, device).frame(view, driver.session().parameters());
            const Planes<float> values = frame.download();
            const QImage& ramp = colourRamp(map);
            const auto expected = [&](int row, int column) {
                return ramp.pixel(std::lround(255 * std::min(values.at(1, row, column) / frame.white, 1.0F)), 0);
            };
            // A value on the edge between two of the ramp's steps may take either.
            QCOMPARE(mismatch(readBack(pane.canvas()), frame.size, 6, expected), "");
        }
    }

    void shrinksInLinearLight() {
        // Half of white's light is sRGB 188, where a mean of the colours would be 128.
        QCOMPARE(mismatch(shrunkStripes(View::Reconstruction, 3, 3), {180, 120}, 1,
                          [](int, int) { return qRgb(188, 188, 188); }),
                 "");
        const QRgb rootMeanSquare = colourRamp(ColourMap::Ember).pixel(std::lround(255 / std::numbers::sqrt2), 0);
        QCOMPARE(
            mismatch(shrunkStripes(View::Amplitude, 3, 3), {180, 120}, 1, [&](int, int) { return rootMeanSquare; }),
            "");
    }

    void neverAveragesPhasesAsNumbers() {
        // 0 and just under 2π are the same phase; their mean would be the opposite one.
        const QRgb zero = colourRamp(ColourMap::Cyclic).pixel(0, 0);
        QCOMPARE(mismatch(shrunkStripes(View::Phase, 6.283F, 1), {180, 120}, 1, [&](int, int) { return zero; }), "");
    }

    void readsOutThePixelUnderThePointer_data() { addDeviceRows(); }

    void readsOutThePixelUnderThePointer() {
        ZONEPLATE_FETCH_DEVICE(device);
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel({{"device", deviceChoice.toStdString()}}));
        VERIFY_RESULT(driver);
        ImageCanvas& canvas = driver.window().hologram().canvas();
        canvas.zoomTo(8);
        const QPointF place = canvas.viewport().outline().topLeft() + 8 * QPointF(83.5, 58.5);
        // Qt drops a move to where the previous row left the pointer.
        QTest::mouseMove(driver.window().windowHandle(), QPoint(1, 1));
        QTest::mouseMove(driver.window().windowHandle(),
                         canvas.mapTo(&driver.window(), (place / canvas.devicePixelRatio()).toPoint()));
        const float phase = engineFor(driver, device).frame(View::Phase, driver.session().parameters()).at(0, 58, 83);
        QCOMPARE(canvas.findChild<QLabel*>("readout")->text(),
                 QString("Pixel 83, 58  ·  24, 16 µm\nPhase  %1 rad").arg(phase, 0, 'f', 3));
    }

    void marksAndCountsPointsOutOfReach() {
        Driver driver;
        driver.studio().open(kSampleSceneName, smallPanel());
        VERIFY_RESULT(driver);
        SceneCanvas& scene = driver.window().scene().canvas();
        const auto markedPixels = [&] {
            const QImage image = scene.readBack().convertToFormat(QImage::Format_RGB32);
            const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
            return std::count(pixels, pixels + image.width() * image.height(), scene.palette().color(kDanger).rgb());
        };
        QCOMPARE(markedPixels(), 0);
        QVERIFY(!driver.find<QLabel>("reach").isVisible());

        driver.type("offset", "3mm,0,0");
        VERIFY_STATE(driver.settle(), driver);
        const std::size_t points = driver.session().source().cloud->size();
        QCOMPARE(driver.find<QLabel>("reach").text(), "Out of reach: " + showCount(points));
        QVERIFY(markedPixels() > 0);
    }
};

ZONEPLATE_SUITE(studio_display, StudioDisplayTest)
#include "studio_display_test.moc"
