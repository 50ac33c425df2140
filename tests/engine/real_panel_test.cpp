#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"

#include <QTest>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

constexpr Size kPanel{256, 192};

/// The light behind the modelled panel when it shows these levels in every row.
Plane lightOf(Device device, const Parameters& parameters, const std::vector<std::uint8_t>& period) {
    Image image{kPanel, 1};
    for (long pixel = 0; pixel < kPanel.area(); ++pixel) {
        image.samples.push_back(period[pixel % period.size()]);
    }
    Pipeline pipeline(device);
    pipeline.setRecording({std::make_shared<const Hologram>(Hologram{image, {1}})});
    return planeOf(pipeline.field(parameters), 0);
}

/// The share of the light in the first order of a grating of this period, away from the panel's edges.
double firstOrderOf(const Plane& light, int period) {
    std::complex<double> sum = 0;
    for (int column = 64; column < 192; ++column) {
        sum += light[96L * kPanel.width + column] * std::polar(1.0 / 128, -2 * kPi * column / period);
    }
    return std::norm(sum);
}

} // namespace

class RealPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void beamAndZeroOrderAddUp_data() { addDeviceRows(); }
    void beamAndZeroOrderAddUp() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel(kPanel);
        parameters.beam = 100 * 8e-6;
        parameters.zeroOrder = 0.36;
        const Plane light = lightOf(device, parameters, {64});
        const std::complex<double> middle = light[96L * kPanel.width + 128];
        ZONEPLATE_AT_MOST(std::abs(middle / std::abs(middle) - std::complex(0.6, 0.8)), 1e-5);
        ZONEPLATE_AT_MOST(std::abs(std::norm(light[96L * kPanel.width + 178] / middle) - std::exp(-2)), 1e-5);
        // A Gaussian of radius w holds π·w²/2 times its peak.
        ZONEPLATE_AT_MOST(std::abs(std::norm(middle) * kPi * 50 * 50 / 2 / kPanel.area() - 1), 1e-3);
    }

    /// The reference blurs the phase of a four-step blazed grating on a fine grid.
    void blazedGratingLosesWhatTheorySays_data() { addDeviceRows(); }
    void blazedGratingLosesWhatTheorySays() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = smallPanel(kPanel);
        const std::vector<std::uint8_t> steps{0, 64, 128, 192};
        ZONEPLATE_AT_MOST(std::abs(firstOrderOf(lightOf(device, parameters, steps), 4) - 1), 1e-4);
        parameters.aperture = 1;
        ZONEPLATE_AT_MOST(std::abs(firstOrderOf(lightOf(device, parameters, steps), 4) - 8 / (kPi * kPi)), 2e-3);

        parameters.crosstalk = 0.25;
        std::complex<double> order = 0;
        for (int sample = 0; sample < 400; ++sample) {
            const double x = (sample + 0.5) / 100 - 0.5;
            double turns = 0;
            for (int pixel = -4; pixel < 8; ++pixel) {
                const auto below = [&](double edge) { return std::erf((edge - x) / (0.25 * std::numbers::sqrt2)) / 2; };
                turns += (pixel + 4) % 4 / 4.0 * (below(pixel + 0.5) - below(pixel - 0.5));
            }
            order += std::polar(1.0 / 400, 2 * kPi * (turns - x / 4));
        }
        const double modelled = firstOrderOf(lightOf(device, parameters, steps), 4);
        qInfo("%.4f against %.4f", modelled, std::norm(order));
        ZONEPLATE_AT_MOST(std::abs(modelled - std::norm(order)), 0.01);
    }

    void optimisedPhaseStillBeatsPlainPhase_data() {
        addDeviceColumn();
        QTest::addColumn<double>("crosstalk");
        QTest::addColumn<double>("leastGain");
        addRowsForEachDevice([](const NewRow& row) {
            row("beam, aperture and zero order") << 0.0 << 25.0;
            row("and crosstalk") << 0.25 << 10.0;
        });
    }

    void optimisedPhaseStillBeatsPlainPhase() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const double, crosstalk);
        QFETCH(const double, leastGain);
        Parameters parameters = smallPanel({256, 256});
        parameters.bandwidth = 0.5;
        parameters.beam = 300 * 8e-6;
        parameters.aperture = 0.95;
        parameters.zeroOrder = 0.002;
        parameters.crosstalk = crosstalk;
        Pipeline pipeline = pipelineFor(device, *benchmarkScene("straddle", 1, 20'000).cloud);
        const Quality plain = pipeline.quality(parameters).front();
        parameters.encoding = Encoding::OptimisedPhase;
        const Quality optimised = pipeline.quality(parameters).front();
        qInfo("%.1f dB at %.3f, against %.1f dB", optimised.signalToNoise, optimised.efficiency, plain.signalToNoise);
        ZONEPLATE_AT_MOST(plain.signalToNoise + leastGain, optimised.signalToNoise);
    }
};

ZONEPLATE_SUITE(real_panel, RealPanelTest)
#include "real_panel_test.moc"
