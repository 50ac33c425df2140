#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/error.hpp"
#include "zoneplate/core/settings.hpp"

#include <QTest>

#include <numeric>
#include <random>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

constexpr double kFocalLength = 0.2;
constexpr double kHalfField = 532e-9 * kFocalLength / 16e-6;

Parameters behindLens(Size size = {300, 201}) {
    Parameters parameters = smallPanel(size);
    parameters.focalLength = kFocalLength;
    parameters.encoding = Encoding::WeightedGs;
    parameters.simulate = Simulate::Auto;
    return parameters;
}

/// Over the middle half of the field.
std::vector<Source> randomSpots(int count) {
    std::mt19937_64 random(5);
    std::uniform_real_distribution between(-0.5, 0.5);
    std::vector<Source> spots(count);
    for (Source& spot : spots) {
        spot.position = {kHalfField * between(random), kHalfField * between(random), 0.1 * between(random)};
    }
    return spots;
}

Plane waveOf(const Vec3& spot, Size size) {
    Plane wave;
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const int u = column - size.width / 2;
            const int v = size.height / 2 - row;
            const double x = u * 8e-6;
            const double y = v * 8e-6;
            const double path =
                (x * spot.x + y * spot.y) / kFocalLength - spot.z * (x * x + y * y) / (2 * kFocalLength * kFocalLength);
            wave.push_back(std::polar(1.0, 2 * kPi * path / 532e-9));
        }
    }
    return wave;
}

/// The squared panel mean of exp(i·(φ − φ_spot)) for each spot, from the exported image.
std::vector<double> powersOf(const Hologram& hologram, const std::vector<Source>& spots,
                             const std::function<double(int, int)>& beam = {}) {
    const auto& image = std::get<Image>(hologram.levels);
    Plane light;
    for (int pixel = 0; const double level : image.samples) {
        light.push_back(
            std::polar(beam ? beam(pixel % image.size.width, pixel / image.size.width) : 1, -2 * kPi * level / 256));
        ++pixel;
    }
    std::vector<double> powers;
    for (const Source& spot : spots) {
        const Plane wave = waveOf(spot.position, image.size);
        const auto sum = std::inner_product(wave.begin(), wave.end(), light.begin(), std::complex<double>());
        powers.push_back(std::norm(sum / static_cast<double>(wave.size()) / spot.weight));
    }
    return powers;
}

double uniformityOf(const std::vector<double>& powers) {
    const auto [least, most] = std::ranges::minmax(powers);
    return 1 - (most - least) / (most + least);
}

} // namespace

class SpotsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fieldIsTheSumOfTheSpotsWaves_data() { addDeviceRows(); }
    void fieldIsTheSumOfTheSpotsWaves() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = behindLens({150, 131});
        parameters.method = Method::Direct;
        std::vector<Source> spots = randomSpots(300);
        Plane expected(parameters.size.area());
        for (double phase = 0; Source & spot : spots) {
            spot.weight = std::polar(1 + std::sin(phase) / 2, phase);
            phase += 1;
            const Plane wave = waveOf(spot.position, parameters.size);
            std::ranges::transform(expected, wave, expected.begin(),
                                   [&](auto sum, auto part) { return sum + spot.weight * part; });
        }
        Pipeline pipeline = pipelineFor(device, cloudOf(spots));
        for (const double tolerance : {1e-3, 1e-4, 1e-9}) {
            parameters.tolerance = tolerance;
            ZONEPLATE_AT_MOST(relativeError(planeOf(pipeline.field(parameters), 0), expected), tolerance);
        }
    }

    void exportedImageGivesEvenBrightSpots_data() { addDeviceRows(); }
    void exportedImageGivesEvenBrightSpots() {
        ZONEPLATE_FETCH_DEVICE(device);
        const std::vector<Source> spots = randomSpots(150);
        Pipeline pipeline = pipelineFor(device, cloudOf(spots));
        const std::vector<double> powers = powersOf(pipeline.hologram(behindLens()), spots);
        const double efficiency = std::accumulate(powers.begin(), powers.end(), 0.0);
        qInfo("uniformity %.4f, efficiency %.3f", uniformityOf(powers), efficiency);
        ZONEPLATE_AT_MOST(0.99, uniformityOf(powers));
        ZONEPLATE_AT_MOST(0.78, efficiency);

        const std::vector<SpotFigures> rounds = pipeline.quality(behindLens()).front().rounds;
        QCOMPARE(std::ssize(rounds), behindLens().iterations);
        ZONEPLATE_AT_MOST(rounds.front().uniformity, 0.95);
        ZONEPLATE_AT_MOST(std::abs(rounds.back().uniformity - uniformityOf(powers)), 1e-3);
        ZONEPLATE_AT_MOST(std::abs(rounds.back().efficiency - efficiency), 1e-3);
    }

    void latticeKeepsItsWeightsUnderAGaussianBeam_data() { addDeviceRows(); }
    void latticeKeepsItsWeightsUnderAGaussianBeam() {
        ZONEPLATE_FETCH_DEVICE(device);
        std::vector<Source> spots;
        for (const double x : {-2, -1, 0, 1, 2, 3}) {
            for (const double y : {1, 2, 3, 4}) {
                spots.push_back({{x * 7e-4, y * 7e-4, 0}, 1 + y / 4});
            }
        }
        Parameters parameters = behindLens();
        parameters.beam = 160 * 8e-6;
        const auto beam = [](int column, int row) {
            return std::exp(-std::pow(std::hypot(column - 150, row - 100) / 80, 2));
        };
        const double uniformity =
            uniformityOf(powersOf(pipelineFor(device, cloudOf(spots)).hologram(parameters), spots, beam));
        qInfo("uniformity %.4f", uniformity);
        ZONEPLATE_AT_MOST(0.98, uniformity);
    }

    void envelopeOfThePixelsIsDividedOut_data() { addDeviceRows(); }
    void envelopeOfThePixelsIsDividedOut() {
        ZONEPLATE_FETCH_DEVICE(device);
        std::vector<Source> spots = randomSpots(60);
        for (Source& spot : spots) {
            spot.position.z = 0;
        }
        Parameters parameters = behindLens();
        parameters.aperture = 0.95;
        std::vector<double> powers = powersOf(pipelineFor(device, cloudOf(spots)).hologram(parameters), spots);
        ZONEPLATE_AT_MOST(uniformityOf(powers), 0.9);
        const auto envelope = [](double place) {
            const double angle = kPi * 0.95 * place / (2 * kHalfField);
            return std::pow(std::sin(angle) / angle, 2);
        };
        for (std::size_t spot = 0; spot < spots.size(); ++spot) {
            powers[spot] *= envelope(spots[spot].position.x) * envelope(spots[spot].position.y);
        }
        ZONEPLATE_AT_MOST(0.985, uniformityOf(powers));
    }

    void spotOfEveryColourFocusesWhereItWasPut_data() { addDeviceRows(); }
    void spotOfEveryColourFocusesWhereItWasPut() {
        ZONEPLATE_FETCH_DEVICE(device);
        Parameters parameters = behindLens();
        parameters.wavelengths = {450e-9, 600e-9};
        parameters.carrier = Vec2{0.003, -0.002};
        const Vec2 pitch = picturePitch(parameters);
        Pipeline pipeline = pipelineFor(device, cloudOf({{{30 * pitch.x, 21 * pitch.y, 0.05}}}));
        for (const int channel : {0, 1}) {
            parameters.focus = 0.05;
            ZONEPLATE_AT_MOST(
                std::abs(pipeline.frame(View::Reconstruction, parameters).at(channel, 100 - 21, 150 + 30) - 1), 1e-2);
            parameters.focus = -0.05;
            ZONEPLATE_AT_MOST(pipeline.frame(View::Reconstruction, parameters).highest, 0.05);
        }
    }

    void fittedCloudStaysInTheFieldAndOthersAreRefused() {
        Pipeline pipeline = pipelineFor(Device::cpu(), {.positions = {{-3, 2, 900}, {5, -1, -700}, {0, 9, 0}}});
        Parameters parameters = behindLens();
        QVERIFY_THROWS_EXCEPTION(SceneError, pipeline.hologram(parameters));
        parameters.placement = Placement::Fit;
        ZONEPLATE_AT_MOST(0.9, pipeline.quality(parameters).front().rounds.back().uniformity);
        parameters.focalLength.reset();
        QVERIFY_THROWS_EXCEPTION(ParameterError, pipeline.hologram(parameters));
    }

    void aLensBringsItsOwnDefaults() {
        Settings settings;
        settings.set("focal-length", "200mm");
        QCOMPARE(settings.resolve().encoding, Encoding::WeightedGs);
        QCOMPARE(settings.resolve().placement, Placement::Raw);
        settings.set("encoding", "phase");
        QCOMPARE(settings.resolve().encoding, Encoding::Phase);
    }
};

ZONEPLATE_SUITE(spots, SpotsTest)
#include "spots_test.moc"
