#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/optics.hpp"

#include <QTest>

using namespace zoneplate;

class OpticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void defaultPanelUsesItsWholeBand() {
        const Optics optics = resolveOptics({});
        QCOMPARE(optics.channels.size(), 3U);
        QCOMPARE(optics.channels[0].x.bandwidth, 1.0);
        QCOMPARE(optics.channels[0].x.sine, 638e-9 / 16e-6);
        QCOMPARE(optics.channels[0].primary, Primary::Red);
        QCOMPARE(optics.channels[1].primary, Primary::Green);
        QCOMPARE(optics.channels[2].primary, Primary::Blue);
        QVERIFY(optics.notices.empty());
    }

    void finePitchIsHeldToThirtyDegrees() {
        const Optics optics = resolveOptics({.pitch = {0.3e-6, 8e-6}, .wavelengths = {600e-9}});
        QCOMPARE(optics.channels[0].x.sine, 0.5);
        QCOMPARE(optics.channels[0].x.bandwidth, 0.5);
        QCOMPARE(optics.channels[0].y.bandwidth, 1.0);
        QCOMPARE(optics.notices.size(), 1U);
    }

    void carrierAndBandStayUnderNyquist() {
        const Optics optics = resolveOptics({.carrier = Vec2{0.01, -0.02}});
        for (const Channel& channel : optics.channels) {
            for (const Axis& axis : {channel.x, channel.y}) {
                QCOMPARE(axis.bandwidth + 2 * std::abs(axis.carrier), 1.0);
            }
        }
        QVERIFY(!optics.notices.empty());
    }

    void carrierBeyondNyquistIsRefused() {
        QVERIFY_THROWS_EXCEPTION(ParameterError, resolveOptics({.carrier = Vec2{0.03, 0}}));
    }
};

ZONEPLATE_SUITE(optics, OpticsTest)
#include "optics_test.moc"
