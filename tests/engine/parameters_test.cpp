#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/settings.hpp"
#include "zoneplate/core/units.hpp"

#include <QTest>

#include <random>

using namespace zoneplate;

class ParametersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unitsRoundNothing() {
        QVERIFY(parseLength("8um") == 8e-6);
        QVERIFY(parseLength("3.74 \u00b5m") == 3.74e-6);
        QVERIFY(parseLength("+6.38E2NM") == 638e-9);
        QVERIFY(parseLength("-.1") == -0.1);
        QVERIFY(parseAngle("180") == kPi);
        QVERIFY(parseAngle("2.5mrad") == 2.5e-3);
        QCOMPARE(parseBytes("1.1GB"), 1'100'000'000U);
        QCOMPARE(parseBytes("512 MiB"), 512U << 20);
        QCOMPARE(describeBytes(1'234'567'890), "1.23 GB");
        QCOMPARE(describeBytes(999'999), "1 MB");
    }

    void everyValueReadsBackExactly() {
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> unit(-1, 1);
        for (int i = 0; i < 3000; ++i) {
            const double value = unit(random) * std::pow(10, 14 * unit(random));
            QVERIFY(parseNumber(formatNumber(value)) == value);
            QVERIFY(parseLength(formatLength(value)) == value);
            QVERIFY(parseAngle(formatAngle(value)) == value);
            const std::size_t bytes = (random() >> 44) << (i % 32);
            QCOMPARE(parseBytes(formatBytes(bytes)), bytes);
        }
    }

    void defaultsLookTyped() {
        const Settings settings;
        QCOMPARE(settings.text("pitch"), "8um");
        QCOMPARE(settings.text("wavelength"), "638nm,520nm,450nm");
        QCOMPARE(settings.text("distance"), "100mm");
        QCOMPARE(settings.text("scale"), "1");
        QCOMPARE(settings.text("focus"), "auto");
        QVERIFY(settings.resolve() == Parameters{});
    }

    void everyParameterReachesItsField() {
        const Settings::Values typed{{"size", "640x480"},
                                     {"pitch", "8umx6um"},
                                     {"wavelength", "532nm,1.55um"},
                                     {"placement", "raw"},
                                     {"distance", "-50mm"},
                                     {"scale", "1,2,-3"},
                                     {"rotation", "180deg,0,0"},
                                     {"offset", "1mm,0,-2m"},
                                     {"phase", "zero"},
                                     {"seed", "18446744073709551615"},
                                     {"method", "direct"},
                                     {"model", "fresnel"},
                                     {"bandwidth", "0.5"},
                                     {"tolerance", "1e-9"},
                                     {"carrier", "0,0.5deg"},
                                     {"encoding", "amplitude"},
                                     {"flip", "horizontal"},
                                     {"merge", "false"},
                                     {"focus", "-40mm"},
                                     {"focus-to", "-60mm"},
                                     {"planes", "3"},
                                     {"exposure", "-1.5"},
                                     {"device", "2"},
                                     {"memory", "2GiB"}};
        Settings settings;
        for (const auto& [name, text] : typed) {
            settings.set(name, text);
        }
        QVERIFY(settings.chosen() == typed);
        const Parameters expected{.size = {640, 480},
                                  .pitch = {8e-6, 6e-6},
                                  .wavelengths = {532e-9, 1550e-9},
                                  .placement = Placement::Raw,
                                  .distance = -0.05,
                                  .scale = {1, 2, -3},
                                  .rotation = {kPi, 0, 0},
                                  .offset = {1e-3, 0, -2},
                                  .phase = PhaseMode::Zero,
                                  .seed = ~0UL,
                                  .method = Method::Direct,
                                  .model = Model::Fresnel,
                                  .bandwidth = 0.5,
                                  .tolerance = 1e-9,
                                  .carrier = Vec2{0, kPi / 360},
                                  .encoding = Encoding::Amplitude,
                                  .flip = Flip::Horizontal,
                                  .merge = false,
                                  .focus = -0.04,
                                  .focusTo = -0.06,
                                  .planes = 3,
                                  .exposure = -1.5,
                                  .device = "2",
                                  .memory = 2UL << 30};
        QVERIFY(settings.resolve() == expected);
    }

    void settingsRememberWhatWasChosen() {
        Settings settings;
        settings.set("pitch", "8e-6x8e-6");
        QVERIFY(settings.isSet("pitch"));
        QCOMPARE(settings.text("pitch"), "8um");
        QVERIFY_THROWS_EXCEPTION(ParameterError, settings.set("pitch", "wide"));
        QCOMPARE(settings.text("pitch"), "8um");

        Settings flags;
        flags.set("pitch", "4um");
        flags.set("focus-to", "0.2");
        settings.overrideWith(flags);
        QCOMPARE(settings.text("pitch"), "4um");
        QCOMPARE(settings.resolve().planes, 5);
        settings.unset("focus-to");
        QCOMPARE(settings.resolve().planes, 1);
    }

    void mistakesNameTheirCause_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const char* text, const char* cause) {
            QTest::addRow("%s %s: %s", name, text, cause) << name << text << cause;
        };
        row("wavelength", "532", "a bare number is metres");
        row("wavelength", "532", "did you mean 532nm?");
        row("wavelength", "0.532", "did you mean 0.532um?");
        row("wavelength", "532nm,", "'' is not a length");
        row("wavelenght", "532nm", "did you mean 'wavelength'?");
        row("focus_to", "1mm", "did you mean 'focus-to'?");
        row("pitch", "8", "did you mean 8um?");
        row("pitch", "-8um", "outside the range 100nm to 1mm");
        row("distance", "100", "did you mean 100mm?");
        row("distance", "0,1", "not a length");
        row("distance", "nan", "not a length");
        row("distance", "1e999", "not a length");
        row("size", "1920", "such as 1920x1080");
        row("size", "0x10", "outside the range");
        row("scale", "0,5", "one value or three");
        row("model", "fresnell", "did you mean 'fresnel'?");
        row("tolerance", "1e-6", "spectral method goes down to 1e-5");
        row("tolerance", "1e-10", "outside the range 1e-9 to 0.1");
        row("carrier", "5", "would alias");
        row("planes", "4", "needs focus-to");
        row("seed", "-1", "not a whole number");
        row("device", "gpu", "the number of a GPU");
        row("memory", "2", "such as 2GB");
        row("memory", "0.5", "such as 2GB");
    }

    void mistakesNameTheirCause() {
        QFETCH(const QString, name);
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        try {
            Settings settings;
            settings.set(name.toStdString(), text.toStdString());
            std::ignore = settings.resolve();
            QFAIL("accepted");
        } catch (const ParameterError& error) {
            QCOMPARE(error.parameter(), name.toStdString());
            QVERIFY2(QString(error.what()).contains(cause), error.what());
        }
    }

    void valuesSetInCodeAreCheckedToo() {
        QVERIFY_THROWS_EXCEPTION(ParameterError, validate({.size = {-4, 4}}));
        QVERIFY_THROWS_EXCEPTION(ParameterError, validate({.wavelengths = {}}));
        QVERIFY_THROWS_EXCEPTION(ParameterError, validate({.distance = std::nan("")}));
        QVERIFY_THROWS_EXCEPTION(ParameterError, validate({.rotation = {kInfinity, 0, 0}}));
    }
};

ZONEPLATE_SUITE(parameters, ParametersTest)
#include "parameters_test.moc"
