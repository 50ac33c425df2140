#include "bench/oracle.hpp"

#include <fftw3.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace zoneplate::bench {
namespace {

using Complex = std::complex<double>;

// The taper has fallen to 1e-10 at this multiple of the band. That can lie beyond Nyquist.
constexpr double kTaperEnd = 1.03;
// The taper's ringing falls to 1e-11 within this many pixels, at a bandwidth of 1.
constexpr double kRingingPixels = 160;

Complex turn(double cycles) {
    return std::polar(1.0, 2 * kPi * cycles);
}

/// exp(ikZ). kZ is about 1e6, so whole wavelengths are taken off first, which fmod does exactly.
Complex axialPhase(double z, double wavelength) {
    return turn(std::fmod(z, wavelength) / wavelength);
}

double xOf(int column, const Channel& channel) {
    return (column - channel.x.centre()) * channel.x.pitch;
}

double yOf(int row, const Channel& channel) {
    return (channel.y.centre() - row) * channel.y.pitch;
}

Plane withCarrier(Plane field, const Channel& channel) {
    if (channel.x.carrier == 0 && channel.y.carrier == 0) {
        return field;
    }
    auto sample = field.begin();
    for (int row = 0; row < channel.y.pixels; ++row) {
        for (int column = 0; column < channel.x.pixels; ++column) {
            *sample++ *= turn(channel.x.carrier * (column - channel.x.centre()) +
                              channel.y.carrier * (channel.y.centre() - row));
        }
    }
    return field;
}

double windowSlope(const Axis& axis, Model model) {
    return model == Model::Fresnel ? axis.sine : axis.sine / std::sqrt(1 - axis.sine * axis.sine);
}

void addToRow(const Source& source, int row, const Channel& channel, Complex* samples) {
    const auto [x, y, z] = source.position;
    const double dy = yOf(row, channel) - y;
    if (std::abs(dy) >= std::abs(z) * windowSlope(channel.y, channel.model)) {
        return;
    }
    const double halfWidth = std::abs(z) * windowSlope(channel.x, channel.model);
    const auto columnAt = [&](double at) {
        return static_cast<int>(std::clamp(channel.x.centre() + at / channel.x.pitch, 0.0, channel.x.pixels - 1.0));
    };
    const Complex weight = source.weight * axialPhase(z, channel.wavelength) / Complex(0, channel.wavelength);
    const int last = columnAt(x + halfWidth + channel.x.pitch);
    for (int column = columnAt(x - halfWidth); column <= last; ++column) {
        const double dx = xOf(column, channel) - x;
        if (std::abs(dx) >= halfWidth) {
            continue;
        }
        const double rho2 = dx * dx + dy * dy;
        if (channel.model == Model::Fresnel) {
            samples[column] += weight / z * turn(rho2 / (2 * z * channel.wavelength));
        } else {
            const double r2 = rho2 + z * z;
            const double extraPath = rho2 / (z + std::copysign(std::sqrt(r2), z)); // R·sign Z − Z, without cancelling.
            samples[column] += weight * (z / r2) * turn(extraPath / channel.wavelength);
        }
    }
}

/// fz − 1/λ, without cancelling.
double sag(double fx, double fy, const Channel& channel) {
    const double lambda = channel.wavelength;
    const double f2 = fx * fx + fy * fy;
    const double cosine = channel.model == Model::Fresnel ? 1 : std::sqrt(1 - lambda * lambda * f2);
    return -lambda * f2 / (1 + cosine);
}

/// The period, in pixels, at which no point's repeated copy lights the panel.
int periodOf(std::span<const Source> sources, const Channel& channel, const Axis& axis, double Vec3::* across) {
    const double cornerSine = kTaperEnd * std::hypot(channel.x.sine, channel.y.sine);
    const double slope = kTaperEnd * axis.sine / std::sqrt(1 - cornerSine * cornerSine);
    double farthestLight = 0;
    for (const auto& [position, weight] : sources) {
        farthestLight = std::max(farthestLight, std::abs(position.*across) + std::abs(position.z) * slope);
    }
    const double period = axis.pixels / 2.0 + farthestLight / axis.pitch + kRingingPixels / axis.bandwidth;
    return (std::max(axis.pixels, static_cast<int>(period)) / 32 + 1) * 32; // Rounded up to a size that is quick.
}

struct Frequency {
    double value;  ///< Cycles a metre.
    double weight; ///< The taper, times the step between frequencies.
};

/// The frequencies in the band that sampling folds onto one bin of the transform.
std::vector<Frequency> frequenciesIn(int bin, int period, const Axis& axis) {
    const double step = 1 / (period * axis.pitch);
    std::vector<Frequency> frequencies;
    for (const int index : {bin, bin - period}) {
        const double nu = std::abs(2 * axis.pitch * index * step / axis.bandwidth);
        if (nu < kTaperEnd) {
            frequencies.push_back({index * step, step * std::erfc((nu - 0.94) / 0.02) / 2});
        }
    }
    return frequencies;
}

/// An inverse transform of one line, in place, which several threads may run at once.
auto lineTransform(int length) {
    const auto samplesOf = [](Plane& line) { return reinterpret_cast<fftw_complex*>(line.data()); };
    Plane example(length);
    const std::shared_ptr<fftw_plan_s> plan(
        fftw_plan_dft_1d(length, samplesOf(example), samplesOf(example), FFTW_BACKWARD, FFTW_ESTIMATE | FFTW_UNALIGNED),
        fftw_destroy_plan);
    return [=](Plane& line) { fftw_execute_dft(plan.get(), samplesOf(line), samplesOf(line)); };
}

} // namespace

std::vector<Source> sourcesOf(const PointCloud& cloud) {
    std::vector<Source> sources(cloud.size());
    for (std::size_t index = 0; index < cloud.size(); ++index) {
        const double amplitude = cloud.amplitudes.empty() ? 1 : cloud.amplitudes[index];
        const double phase = cloud.phases.empty() ? 0 : cloud.phases[index];
        sources[index] = {cloud.positions[index], amplitude * std::polar(1.0, phase)};
    }
    return sources;
}

Plane directField(std::span<const Source> sources, const Channel& channel) {
    Plane field(channel.size().area());
    tbb::parallel_for(0, channel.y.pixels, [&](int row) {
        for (const Source& source : sources) {
            addToRow(source, row, channel, &field[static_cast<long>(row) * channel.x.pixels]);
        }
    });
    return withCarrier(std::move(field), channel);
}

Plane spectralField(std::span<const Source> sources, const Channel& channel) {
    // Measured from the top left pixel, with y running down like the rows; the spectrum of a point is even in fy.
    std::vector<Source> shifted;
    for (const auto& [at, weight] : sources) {
        shifted.push_back(
            {{at.x - xOf(0, channel), yOf(0, channel) - at.y, at.z}, weight * axialPhase(at.z, channel.wavelength)});
    }
    const auto spectrumAt = [&](double fx, double fy) {
        const double fz = sag(fx, fy, channel);
        Complex sum = 0;
        for (const auto& [at, weight] : shifted) {
            sum += weight * turn(fz * at.z - fx * at.x - fy * at.y);
        }
        return sum;
    };

    const Size period{periodOf(sources, channel, channel.x, &Vec3::x), periodOf(sources, channel, channel.y, &Vec3::y)};
    std::vector<std::vector<Frequency>> across(period.width);
    for (int bin = 0; bin < period.width; ++bin) {
        across[bin] = frequenciesIn(bin, period.width, channel.x);
    }

    // Only rows in the band, and then only the panel's columns, are transformed: a narrow band has a vast period.
    std::vector<Plane> columns(channel.x.pixels, Plane(period.height));
    const auto transformRow = lineTransform(period.width);
    tbb::parallel_for(0, period.height, [&](int row) {
        for (const Frequency fy : frequenciesIn(row, period.height, channel.y)) {
            Plane line(period.width);
            for (int bin = 0; bin < period.width; ++bin) {
                for (const Frequency fx : across[bin]) {
                    line[bin] += fx.weight * fy.weight * spectrumAt(fx.value, fy.value);
                }
            }
            transformRow(line);
            for (int column = 0; column < channel.x.pixels; ++column) {
                columns[column][row] += line[column];
            }
        }
    });
    const auto transformColumn = lineTransform(period.height);
    Plane field(channel.size().area());
    tbb::parallel_for(0, channel.x.pixels, [&](int column) {
        transformColumn(columns[column]);
        for (long row = 0; row < channel.y.pixels; ++row) {
            field[row * channel.x.pixels + column] = columns[column][row];
        }
    });
    return withCarrier(std::move(field), channel);
}

Plane planeOf(const Field& field, int channel) {
    return std::visit(
        [&](const auto& samples) {
            const auto start = samples.begin() + channel * field.size.area();
            return Plane(start, start + field.size.area());
        },
        field.samples);
}

double relativeError(const Plane& actual, const Plane& expected) {
    if (actual.size() != expected.size()) {
        return kInfinity;
    }
    double difference = 0;
    double power = 0;
    for (std::size_t index = 0; index < actual.size(); ++index) {
        difference += std::norm(actual[index] - expected[index]);
        power += std::norm(expected[index]);
    }
    const double error = std::sqrt(difference / power);
    return std::isnan(error) ? kInfinity : error;
}

double fieldError(const Field& field, std::span<const Source> sources, const Parameters& parameters) {
    const std::vector<Channel> channels = resolveOptics(parameters).channels;
    if (field.size != parameters.size || field.channels != std::ssize(channels)) {
        return kInfinity;
    }
    const auto oracle = parameters.method == Method::Direct ? directField : spectralField;
    double worst = 0;
    for (const Channel& channel : channels) {
        worst = std::max(worst, relativeError(planeOf(field, channel.index), oracle(sources, channel)));
    }
    return worst;
}

} // namespace zoneplate::bench
