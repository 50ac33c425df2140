#include "support/clouds.hpp"
#include "support/devices.hpp"
#include "support/suite.hpp"
#include "zoneplate/core/parameter_table.hpp"
#include "zoneplate/core/recipe.hpp"

#include <QTest>

#include <numeric>

using namespace zoneplate;
using namespace zoneplate::test;

namespace {

constexpr Size kPanel{192, 160};

/// A sheet with a point on every pixel, in linear light 1 : 0.3 : 0.1.
PointCloud brownSheet(int columns, int rows, double depth) {
    PointCloud cloud;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            cloud.positions.push_back({(column - columns / 2.0) * 8e-6, (row - rows / 2.0) * 8e-6, depth});
            cloud.colours.push_back({1, 0.5838F, 0.3492F});
        }
    }
    return cloud;
}

/// The light behind an ideal panel that shows the exported image.
Plane lightOf(const Hologram& hologram, Encoding encoding) {
    const auto& image = std::get<Image>(hologram.levels);
    Plane light;
    for (const double level : image.samples) {
        light.push_back(recipeOf(encoding).phasePanel ? std::polar(1.0, 2 * kPi * level / 256) : level / 255);
    }
    return light;
}

/// What a lens shows inside the iris: a plain Fourier sum, sampled twice as finely as the panel resolves.
Plane behindIris(const Plane& light, const Channel& channel, bool upperHalfOnly) {
    const auto frequencies = [](const Axis& axis, double lowest, double gap) {
        std::vector<double> inside;
        for (int bin = -axis.pixels; bin < axis.pixels; ++bin) {
            const double share = bin / (axis.pixels * axis.bandwidth);
            if (share > lowest && share < 1 && std::abs(share) >= gap) {
                inside.push_back(axis.carrier + bin / (2.0 * axis.pixels));
            }
        }
        return inside;
    };
    const auto wave = [](double cyclesPerPixel, int pixels) {
        Plane samples;
        for (int pixel = 0; pixel < pixels; ++pixel) {
            samples.push_back(std::polar(1.0, -2 * kPi * cyclesPerPixel * pixel));
        }
        return samples;
    };
    const double gap = upperHalfOnly ? kSidebandGap : 0;
    std::vector<Plane> upward;
    for (const double fy : frequencies(channel.y, upperHalfOnly ? 0 : -1, gap)) {
        upward.push_back(wave(-fy, channel.y.pixels));
    }
    Plane spectrum;
    for (const double fx : frequencies(channel.x, -1, gap)) {
        const Plane across = wave(fx, channel.x.pixels);
        Plane rows;
        for (auto row = light.begin(); row != light.end(); row += channel.x.pixels) {
            rows.push_back(std::inner_product(across.begin(), across.end(), row, std::complex<double>()));
        }
        for (const Plane& up : upward) {
            spectrum.push_back(std::inner_product(up.begin(), up.end(), rows.begin(), std::complex<double>()));
        }
    }
    return spectrum;
}

Quality compare(const Plane& wanted, const Plane& given, Size size) {
    std::complex<double> cross = 0;
    double wantedEnergy = 0;
    double givenEnergy = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        cross += std::conj(wanted[index]) * given[index];
        wantedEnergy += std::norm(wanted[index]);
        givenEnergy += std::norm(given[index]);
    }
    const double signal = std::norm(cross) / wantedEnergy;
    return {10 * std::log10(signal / (givenEnergy - signal)), signal / (4 * std::pow(size.area(), 2))};
}

void addEncodingRows() {
    addDeviceColumn();
    QTest::addColumn<Encoding>("encoding");
    QTest::addColumn<double>("leastDecibels");
    addRowsForEachDevice([](const NewRow& row) {
        // On so small a panel, the zero order's diffraction at the edges sets the limit of the linear encodings.
        const std::array floors{4.0, 30.0, 17.0, 17.0, 40.0, 21.0, 35.0, 24.0, 14.0, 20.0, 3.5, 13.0, 35.0};
        const std::vector<std::string>& names = parameterSpec("encoding").choices;
        for (std::size_t index = 0; index < floors.size(); ++index) {
            row(names[index].c_str()) << static_cast<Encoding>(index) << floors.at(index);
        }
    });
}

/// An amplitude image holds a scene only if that lies in the panel with one phase, and double phase needs a smooth
/// field.
std::pair<Parameters, PointCloud> sheetFor(Encoding encoding, int columns, int rows) {
    Parameters parameters = smallPanel(kPanel);
    parameters.encoding = encoding;
    parameters.simulate = Simulate::Auto;
    parameters.phase =
        encoding == Encoding::Amplitude || encoding == Encoding::DoublePhase ? PhaseMode::Zero : PhaseMode::Random;
    return {parameters, brownSheet(columns, rows, encoding == Encoding::Amplitude ? 0 : 0.005)};
}

double energyOf(const Planes<float>& image, int plane) {
    double sum = 0;
    for (int row = 50; row < 110; ++row) {
        for (int column = 60; column < 132; ++column) {
            sum += image.at(plane, row, column);
        }
    }
    return sum;
}

} // namespace

class EncodingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void decodesOpticallyToTheField_data() { addEncodingRows(); }
    void decodesOpticallyToTheField() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Encoding, encoding);
        QFETCH(const double, leastDecibels);
        const auto [parameters, cloud] = sheetFor(encoding, 170, 140);
        Pipeline pipeline = pipelineFor(device, cloud);
        const Channel channel = resolveOptics(parameters).channels.front();
        const bool sideband = recipeOf(encoding).iris == Recipe::Iris::UpperHalfOfBand;
        const Quality decoded =
            compare(behindIris(planeOf(pipeline.field(parameters), 0), channel, sideband),
                    behindIris(lightOf(pipeline.hologram(parameters), encoding), channel, sideband), kPanel);
        qInfo("%.1f dB at %.2g%%, bandwidth %.2f", decoded.signalToNoise, 100 * decoded.efficiency,
              channel.x.bandwidth);
        ZONEPLATE_AT_MOST(leastDecibels, decoded.signalToNoise);

        const Quality reported = pipeline.quality(parameters).front();
        ZONEPLATE_AT_MOST(std::abs(reported.signalToNoise - decoded.signalToNoise), 0.3);
        ZONEPLATE_AT_MOST(std::abs(reported.efficiency / decoded.efficiency - 1), 0.01);
    }

    void patchKeepsItsColour_data() { addEncodingRows(); }
    void patchKeepsItsColour() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Encoding, encoding);
        auto [parameters, cloud] = sheetFor(encoding, 150, 120);
        parameters.wavelengths = {638e-9, 520e-9, 450e-9};
        parameters.frames = 8;
        QVERIFY(resolveOptics(parameters).notices.empty());
        const Planes<float> image = pipelineFor(device, cloud).frame(View::Reconstruction, parameters).download();
        const double green = energyOf(image, 1) / energyOf(image, 0);
        const double blue = energyOf(image, 2) / energyOf(image, 0);
        qInfo("1 : %.3f : %.3f", green, blue);
        ZONEPLATE_AT_MOST(std::abs(green / 0.3 - 1), 0.15);
        ZONEPLATE_AT_MOST(std::abs(blue / 0.1 - 1), 0.15);
    }

    void savedHologramReconstructsAsBeforeSaving_data() { addDeviceRows(); }
    void savedHologramReconstructsAsBeforeSaving() {
        ZONEPLATE_FETCH_DEVICE(device);
        auto [parameters, cloud] = sheetFor(Encoding::Phase, 60, 40);
        parameters.wavelengths = {638e-9, 450e-9};
        parameters.frames = 2;
        parameters.flip = Flip::Vertical;
        parameters.focus = 0.005;
        for (const auto& [encoding, bits] : {std::pair{Encoding::Phase, Bits::Eight},
                                             {Encoding::Burckhardt, Bits::Sixteen},
                                             {Encoding::DoublePhase, Bits::Float}}) {
            parameters.encoding = encoding;
            parameters.bits = bits;
            Pipeline pipeline = pipelineFor(device, cloud);
            const Planes<float> before = pipeline.frame(View::Reconstruction, parameters).download();
            Recording frames;
            for (Parameters one = parameters; one.frame <= 2; ++one.frame) {
                frames.emplace_back(std::make_shared<const Hologram>(pipeline.hologram(one)));
            }
            pipeline.setRecording(frames);
            QVERIFY(pipeline.frame(View::Reconstruction, parameters).download() == before);
            QVERIFY(pipeline.hologram(parameters).levels == std::get<1>(frames[0])->levels);
            QVERIFY(pipeline.quality(parameters).empty());
        }
    }

    void burckhardtCellsHoldTheTextbookValues() {
        Parameters parameters = smallPanel({6, 1});
        parameters.encoding = Encoding::Burckhardt;
        const double carrier = resolveOptics(parameters).channels[0].x.carrier;
        QCOMPARE(carrier, 1.0 / 3);
        // At 30° the factors are cos 30° + sin 30°/√3 and 2·sin 30°/√3; the first is the largest that there can be.
        Field::Single samples;
        for (int column = 0; column < 6; ++column) {
            samples.emplace_back(std::polar(1.0, kPi / 6 + 2 * kPi * carrier * column));
        }
        Pipeline pipeline(Device::cpu());
        pipeline.setField(std::make_shared<Field>(Field{parameters.size, 1, samples}));
        const Image image = std::get<Image>(pipeline.hologram(parameters).levels);
        QCOMPARE(image.samples[0], 255);
        QCOMPARE(image.samples[1], 0);
        ZONEPLATE_AT_MOST(std::abs(image.samples[2] - 127.5), 0.5);
    }

    void usersChoicesOutrankTheEncodings() {
        Parameters parameters{.bandwidth = 0.2, .carrier = Vec2{0.01, 0}, .encoding = Encoding::Real};
        const Channel channel = resolveOptics(parameters).channels.front();
        QCOMPARE(channel.x.bandwidth, 0.2);
        QCOMPARE(channel.y.carrier, 0.0);
        parameters.bandwidth.reset();
        const Channel parted = resolveOptics(parameters).channels.front();
        ZONEPLATE_AT_MOST(parted.x.bandwidth / 2, parted.x.carrier);
    }

    void compactObjectGetsALowerEfficiencyAndFarLessNoise_data() { addDeviceRows(); }
    void compactObjectGetsALowerEfficiencyAndFarLessNoise() {
        ZONEPLATE_FETCH_DEVICE(device);
        auto [parameters, cloud] = sheetFor(Encoding::OptimisedPhase, 50, 60);
        Pipeline pipeline = pipelineFor(device, cloud);
        const Quality optimised = pipeline.quality(parameters).front();
        parameters.encoding = Encoding::Phase;
        parameters.bandwidth = 0.5;
        ZONEPLATE_AT_MOST(pipeline.quality(parameters).front().signalToNoise + 20, optimised.signalToNoise);
        ZONEPLATE_AT_MOST(optimised.efficiency, 0.1);
    }

    void darkChannelNeedsNoLaser_data() { addEncodingRows(); }
    void darkChannelNeedsNoLaser() {
        ZONEPLATE_FETCH_DEVICE(device);
        QFETCH(const Encoding, encoding);
        Parameters parameters = smallPanel({33, 17});
        parameters.wavelengths = {638e-9, 450e-9};
        parameters.encoding = encoding;
        parameters.simulate = Simulate::Hologram;
        const Frame frame = pipelineFor(device, {.positions = {{0, 0, 0.002}}, .colours = {{1, 0, 0}}})
                                .frame(View::Reconstruction, parameters);
        QVERIFY(frame.at(0, 8, 16) > 0 && std::isfinite(frame.white));
        QCOMPARE(frame.at(1, 8, 16), 0.0F);
    }
};

ZONEPLATE_SUITE(encoding, EncodingTest)
#include "encoding_test.moc"
