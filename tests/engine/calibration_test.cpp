#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/core/settings.hpp"
#include "zoneplate/display/calibration_files.hpp"
#include "zoneplate/display/wavefront.hpp"
#include "zoneplate/encoding/iris.hpp"
#include "zoneplate/io/bmp.hpp"
#include "zoneplate/pipeline/pipeline.hpp"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

using Levels8 = std::vector<std::uint8_t>;

Parameters with(const Settings::Values& values) {
    Settings settings;
    settings.set("wavelength", "500nm");
    for (const auto& [name, text] : values) {
        settings.set(name, text);
    }
    return settings.resolve();
}

std::string refusalOf(const Settings::Values& values) {
    try {
        with(values);
    } catch (const ParameterError& error) {
        return error.what();
    }
    return "accepted";
}

/// For one row of pixels with these phases, at every wavelength.
Levels8 levelsFor(Device device, const std::vector<double>& turns, Parameters parameters) {
    parameters.size = {static_cast<int>(turns.size()), 1};
    const int channels = static_cast<int>(parameters.wavelengths.size());
    Field::Single samples;
    for (std::size_t index = 0; index < channels * turns.size(); ++index) {
        samples.emplace_back(std::polar(1.0, 2 * kPi * turns[index % turns.size()]));
    }
    Pipeline pipeline(device);
    pipeline.setField(std::make_shared<Field>(Field{parameters.size, channels, samples}));
    return std::get<Image>(pipeline.hologram(parameters).levels).samples;
}

/// The peak of a lone point's reconstruction, and where it is.
std::pair<float, long> focusOf(Device device, Settings::Values values) {
    values.insert({{"size", "128x96"}, {"placement", "raw"}, {"bandwidth", "0.25"}});
    Pipeline pipeline(device);
    pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{.positions = {{80e-6, 40e-6, 0.08}}}));
    const std::vector<float> intensity = pipeline.frame(View::Reconstruction, with(values)).download().samples;
    const auto peak = std::ranges::max_element(intensity);
    return {*peak, peak - intensity.begin()};
}

std::string bmpOf(const Image& image) {
    return bytesOf([&](const ByteSink& sink) { writeBmp(sink, image, {8e-6, 8e-6}); });
}

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void levelsFollowTheCalibration_data() { addDeviceRows(); }
    void levelsFollowTheCalibration() {
        ZONEPLATE_FETCH_DEVICE(device);
        Scratch scratch;
        const auto levels = [&](const Settings::Values& values) {
            return levelsFor(device, {0, 0.25, 0.6, 0.999}, with(values));
        };
        QCOMPARE(levels({}), Levels8({0, 64, 154, 0}));
        QCOMPARE(levels({{"invert", "true"}}), Levels8({0, 192, 102, 0}));
        QCOMPARE(levels({{"wavelength", "690nm,500nm"}, {"full-turn", "160@500nm,220@690nm"}}),
                 Levels8({0, 55, 132, 0, 0, 40, 96, 0}));
        // A turn takes 255 · 2/2.9 = 175.9 levels.
        QCOMPARE(levels({{"stroke", "2.9pi"}}), Levels8({0, 44, 106, 0}));
        // A stroke of half a turn has nothing nearer to 0.6 than its end.
        QCOMPARE(levels({{"stroke", "1pi"}}).at(2), 255);
        const std::string table = "\xEF\xBB\xBFgrey,phase\r\n0,0\r\n100,1.570796\r\n200,6.283185\r\n255,7\r\n";
        QCOMPARE(levels({{"response", scratch.write("table.csv", table)}}), Levels8({0, 100, 147, 0}));
        // Levels 7 and 12 are at 0.173 and 0.599 turn, and at half the wavelength level 6 is at 0.226.
        QCOMPARE(levels({{"display", "ti-plm-0.67"}}), Levels8({0, 7, 12, 0}));
        QCOMPARE(levels({{"display", "ti-plm-0.67"}, {"design-wavelength", "1000nm"}}).at(1), 6);
        QCOMPARE(levelsFor(device, {0, 0.5}, with({{"encoding", "binary"}, {"bits", "1"}, {"invert", "true"}})),
                 Levels8({0, 1}));
    }

    void flatnessIsAddedOnceToTheExportedImage_data() { addDeviceRows(); }
    void flatnessIsAddedOnceToTheExportedImage() {
        ZONEPLATE_FETCH_DEVICE(device);
        Scratch scratch;
        const std::string file = scratch.write("CAL_500nm.bmp", bmpOf({{3, 1}, 1, {10, 20, 250}}));
        const auto levels = [&](Settings::Values values) {
            values.insert({{"size", "3x1"}, {"flatness", scratch / "CAL_{nm}nm.bmp"}});
            return levelsFor(device, {0.25, 0, 0.5}, with(values));
        };
        QCOMPARE(levels({}), Levels8({74, 20, 122}));
        QCOMPARE(levels({{"flip", "horizontal"}}), Levels8({138, 20, 58}));
        QCOMPARE(levels({{"invert", "true"}}), Levels8({202, 20, 122}));
        QCOMPARE(levels({{"full-turn", "128"}}), Levels8({37, 10, 61}));

        const Parameters parameters = with({{"size", "3x1"}, {"flatness", file}});
        const auto first = flatnessFor(parameters, 500e-9);
        QVERIFY(flatnessFor(parameters, 500e-9) == first);
    }

    void zernikeTermsAreNolls() {
        // The radius is 50 pixels, so the point is at x = 0.6, y = 0.4.
        const Parameters parameters{.size = {80, 60}};
        const double r = std::hypot(0.6, 0.4);
        const double angle = std::atan2(0.4, 0.6);
        const Zernike expected{{1, 1},
                               {2, 1.2},
                               {3, 0.8},
                               {4, std::numbers::sqrt3 * (2 * r * r - 1)},
                               {5, std::sqrt(6) * r * r * std::sin(2 * angle)},
                               {6, std::sqrt(6) * r * r * std::cos(2 * angle)},
                               {7, std::sqrt(8) * (3 * r * r - 2) * r * std::sin(angle)},
                               {10, std::sqrt(8) * std::pow(r, 3) * std::cos(3 * angle)},
                               {11, std::sqrt(5) * (6 * std::pow(r, 4) - 6 * r * r + 1)},
                               {13, std::sqrt(10) * (4 * r * r - 3) * r * r * std::sin(2 * angle)},
                               {36, 4 * std::pow(r, 7) * std::cos(7 * angle)}};
        for (const auto& [noll, turns] : expected) {
            QCOMPARE(Wavefront(parameters, 1e-6).addZernike({{noll, 1e-6}}).turnsAt(70, 10), turns);
        }
    }

    void knownAberrationIsUndoneByItsCorrection_data() { addDeviceRows(); }
    void knownAberrationIsUndoneByItsCorrection() {
        ZONEPLATE_FETCH_DEVICE(device);
        for (const char* encoding : {"phase", "double-phase", "optimised-phase", "bipolar", "diffused-binary"}) {
            Settings::Values values{{"encoding", encoding}};
            const auto [clean, place] = focusOf(device, values);
            values["aberration"] = "4=150nm,6=-200nm,7=60nm";
            ZONEPLATE_AT_MOST(focusOf(device, values).first, 0.4 * clean);
            values["zernike"] = "4=-150nm,6=200nm,7=-60nm";
            const auto [corrected, placeCorrected] = focusOf(device, values);
            ZONEPLATE_AT_MOST(std::abs(corrected / clean - 1), 0.05);
            QCOMPARE(placeCorrected, place);
        }
    }

    void lensTermConvergesAndLeavesTheImageInFocus_data() { addDeviceRows(); }
    void lensTermConvergesAndLeavesTheImageInFocus() {
        ZONEPLATE_FETCH_DEVICE(device);
        const auto [clean, place] = focusOf(device, {});
        const auto [withLens, placeWithLens] = focusOf(device, {{"lens-term", "100mm"}});
        ZONEPLATE_AT_MOST(std::abs(withLens / clean - 1), 0.02);
        QCOMPARE(placeWithLens, place);

        // Shown on a panel without the term, a lens of 80 mm makes light from 80 mm behind it parallel.
        Parameters parameters = with({{"size", "32x32"}, {"placement", "raw"}, {"lens-term", "80mm"}});
        Pipeline pipeline(device);
        pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{.positions = {{0, 0, 0.08}}}));
        const Levels8 levels = std::get<Image>(pipeline.hologram(parameters).levels).samples;
        ZONEPLATE_AT_MOST(std::abs(std::remainder(levels[0] - levels[16 * 32 + 16], 256)), 2);
    }

    void optimiserKeepsToTheCalibratedLevels_data() { addDeviceRows(); }
    void optimiserKeepsToTheCalibratedLevels() {
        ZONEPLATE_FETCH_DEVICE(device);
        Pipeline pipeline(device);
        pipeline.setCloud(std::make_shared<PointCloud>(PointCloud{.positions = {{0, 0, 0.08}}}));
        const auto decibels = [&](Settings::Values values) {
            values.insert(
                {{"size", "64x48"}, {"placement", "raw"}, {"encoding", "optimised-phase"}, {"crosstalk", "0.25"}});
            return pipeline.quality(with(values)).at(0).signalToNoise;
        };
        ZONEPLATE_AT_MOST(decibels({}) - decibels({{"invert", "true"}, {"full-turn", "200"}}), 3);
    }

    void slopesLowerTheBandOrAreRefused() {
        // At the edge, 960 pixels out, the slope is 960 · (8 µm)² / (500 nm · 1 m) = 0.12288 cycles a pixel.
        const Optics optics = resolveOptics(with({{"lens-term", "1m"}}));
        QCOMPARE(static_cast<float>(optics.channels[0].x.bandwidth), 1 - 2 * 0.12288F);
        VERIFY_CONTAINS(optics.notices.at(0), "lens term");
        VERIFY_CONTAINS(refusalOf({{"lens-term", "200mm"}}), "lens-term: the pattern would alias");
        VERIFY_CONTAINS(refusalOf({{"lens-term", "500mm"}, {"carrier", "1deg"}}), "would alias");
        VERIFY_CONTAINS(refusalOf({{"zernike", "11=50um"}}), "zernike: the pattern would alias");

        Scratch scratch;
        Image ramp{{64, 1}, 1};
        for (int column = 0; column < 64; ++column) {
            ramp.samples.push_back(column * 32 % 256);
        }
        const Parameters tilted = with({{"size", "64x1"}, {"flatness", scratch.write("ramp.bmp", bmpOf(ramp))}});
        QCOMPARE(resolveOptics(tilted).channels[0].x.bandwidth, 0.75);
    }

    void irisIsInMetres() {
        // The whole band spans f·λ/p = 12.5 mm.
        const IrisOpening iris =
            irisOpenings(with({{"lens", "200mm"}, {"bandwidth", "0.4"}, {"carrier", "0.5deg"}})).at(0);
        QCOMPARE(iris.size.x, 5e-3);
        QCOMPARE(iris.size.y, 5e-3);
        QCOMPARE(iris.centre.x, 0.2 * std::sin(kPi / 360));
        const IrisOpening sideband = irisOpenings(with({{"lens", "200mm"}, {"encoding", "ssb"}})).at(0);
        QCOMPARE(sideband.size.y, 6e-3);
        QCOMPARE(sideband.centre.y, 3.25e-3);
        QCOMPARE(sideband.strip, 0.5e-3);
    }

    void wrongFilesAreRefusedWithTheReason() {
        Scratch scratch;
        const auto refusal = [&](const char* name, const char* file, const std::string& bytes) {
            return refusalOf({{"size", "2x1"}, {name, scratch.write(file, bytes)}});
        };
        VERIFY_CONTAINS(refusal("flatness", "a.bmp", bmpOf({{1, 2}, 1, {0, 0}})), "1x2 pixels, and the panel 2x1");
        VERIFY_CONTAINS(refusal("flatness", "b.bmp", bmpOf({{2, 1}, 3, {0, 0, 0, 0, 0, 9}})), "must be grey");
        VERIFY_CONTAINS(refusal("flatness", "c.bmp", "text"), "not a BMP");
        VERIFY_CONTAINS(refusal("flatness", "d.txt", "text"), "must be a .bmp");
        VERIFY_CONTAINS(refusal("flatness", "e.csv", "1,2\n"), "header Y/X");
        VERIFY_CONTAINS(refusal("flatness", "f.csv", "Y/X,0,1\n0,5\n"), "line 2: the row has 1 levels");
        VERIFY_CONTAINS(refusal("flatness", "g.csv", "Y/X,0,1\n0,5,1024\n"), "0 to 1023");
        VERIFY_CONTAINS(refusal("response", "h.txt", "0 0\n255 360\n"), "must be radians");
        VERIFY_CONTAINS(refusal("response", "i.txt", "0;0,0\n255;6,2\n"), "line 1: expected a grey level");
        VERIFY_CONTAINS(refusal("response", "j.txt", "0 0\n1023 6.3\n"), "end at 1023, and the panel's at 255");
        VERIFY_CONTAINS(refusal("response", "k.txt", "0 0\n9 1\n9 6\n"), "line 3: the grey levels must rise");
        VERIFY_CONTAINS(refusal("response", "l.txt", "0 0\n200 6.2\n210 0.2\n255 1\n"), "level 210; unwrap");
        VERIFY_CONTAINS(refusal("response", "m.lut", "0 0\n255 6\n"), "a second time");
        VERIFY_CONTAINS(refusal("display", "n.toml", "format = 2\n"), "reads format 1");
        VERIFY_CONTAINS(refusal("display", "o.toml", "format = 1\n[parameters]\npich = 8e-6\n"), "line 3");
        VERIFY_CONTAINS(refusalOf({{"flatness", scratch / "a.bmp"}, {"wavelength", "500nm,600nm"}}), "write {nm}");
        VERIFY_CONTAINS(refusalOf({{"full-turn", "218@690nm"}}), "no value for 500nm");
        VERIFY_CONTAINS(refusalOf({{"full-turn", "218"}, {"stroke", "2pi"}}), "only one of");
    }
};

ZONEPLATE_SUITE(calibration, CalibrationTest)
#include "calibration_test.moc"
