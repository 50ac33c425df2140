#include "support/oracle.hpp"
#include "support/suite.hpp"

#include <QTest>

#include <algorithm>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

Channel channelOf(Size size, Model model, Vec2 carrier = {}) {
    return resolveOptics({.size = size, .wavelengths = {532e-9}, .model = model, .carrier = carrier}).channels[0];
}

} // namespace

class OracleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Two unrelated formulas: they differ by the near-field term 1/kZ that the direct one leaves out.
    void definitionsAgreeAwayFromWindowEdges() {
        const std::vector<Source> sources{{{1e-4, -2e-4, 0.15}, {0.3, 0.4}}, {{-0.7e-4, 0.3e-4, -0.16}, 1}};
        for (const Model model : {Model::RayleighSommerfeld, Model::Fresnel}) {
            const Channel channel = channelOf({65, 48}, model);
            const double error = relativeError(spectralField(sources, channel), directField(sources, channel));
            QVERIFY2(error < (model == Model::Fresnel ? 1e-7 : 1e-6), qPrintable(QString::number(error)));
        }
    }

    void pointOnThePanelLightsItsPixel() {
        const std::vector<Source> sources{{{3 * 8e-6, 5 * 8e-6, 0}}};
        const Plane field = spectralField(sources, channelOf({33, 20}, Model::RayleighSommerfeld));
        const std::complex<double> peak = field[(10 - 5) * 33 + 16 + 3];
        QVERIFY(std::abs(peak * std::pow(8e-6 / 0.94, 2) - 1.0) < 1e-7);
    }

    void directWindowIsASquare() {
        const std::vector<Source> sources{{{0, 0, 10.5 * 8e-6 / (532e-9 / 16e-6)}}};
        const Plane field = directField(sources, channelOf({64, 64}, Model::Fresnel));
        QCOMPARE(std::ssize(field) - std::count(field.begin(), field.end(), 0.0), 21 * 21);
    }

    void carrierTiltsTheWave() {
        const std::vector<Source> sources{{{0, 0, 0.1}}};
        const Plane plain = directField(sources, channelOf({8, 8}, Model::Fresnel));
        const Plane tilted = directField(sources, channelOf({8, 8}, Model::Fresnel, {0, 0.01}));
        const int aboveAxis = 3 * 8 + 4;
        QCOMPARE(std::arg(tilted[aboveAxis] / plain[aboveAxis]), 2 * kPi * std::sin(0.01) * 8e-6 / 532e-9);
    }

    void errorFitsNothingAndFailsOnNonsense() {
        QCOMPARE(relativeError({3.3, 4.4}, {3, 4}), 0.1);
        QCOMPARE(relativeError({-3, -4}, {3, 4}), 2.0);
        QCOMPARE(relativeError({3, std::nan("")}, {3, 4}), kInfinity);
        QCOMPARE(relativeError({3}, {3, 4}), kInfinity);
        QCOMPARE(relativeError({0, 0}, {0, 0}), kInfinity);
    }

    void scenesFollowTheirSeed() {
        QCOMPARE(benchmarkScene("odd").cloud->size(), 300U);
        QVERIFY(benchmarkScene("odd", 7).cloud->positions == benchmarkScene("odd", 7).cloud->positions);
        QVERIFY(benchmarkScene("odd", 7).cloud->positions != benchmarkScene("odd", 8).cloud->positions);
    }
};

ZONEPLATE_SUITE(oracle, OracleTest)
#include "oracle_test.moc"
