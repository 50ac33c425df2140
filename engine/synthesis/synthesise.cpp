#include "zoneplate/synthesis/synthesise.hpp"

#include "zoneplate/propagation/brightness.hpp"
#include "zoneplate/propagation/carrier.hpp"
#include "zoneplate/synthesis/methods.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {
namespace {

// Below this tolerance, adding batches up in float32 would show.
constexpr double kLeastSingleTolerance = 1e-5;

/// One wavelength's progress toward its tolerance. The tolerance is relative to the light on the panel, which is only
/// known afterwards: where points cancel or just graze the panel, the sum is made again with a tighter plan.
struct Attempt {
    double tolerance;
    bool settled = false;
    Contribution sum;
    double energy = 0;

    void judge(double wanted) {
        settled = sum.errorEnergy <= wanted * wanted * energy || sum.tightest || !std::isfinite(energy);
        // The light may itself be mostly error, so the step is bounded on both sides.
        tolerance *= std::clamp(0.7 * wanted * std::sqrt(energy / (sum.errorEnergy + 1e-300)), 1e-3, 0.5);
    }
};

} // namespace

Synthesis synthesise(Context& context, PointSource& cloud, const Transform& transform, const Parameters& parameters,
                     const Optics& optics, const Control& control) {
    const auto withoutLens = parameters.method == Method::Direct ? addDirect : addSpectral;
    const auto method = parameters.focalLength ? addSpots : withoutLens;
    const Size size = optics.channels.front().size();
    const long pixels = size.area();
    const int channels = static_cast<int>(optics.channels.size());
    DeviceField field{size, channels};
    field.samples = context.allocate<ComplexF>(field.count());
    if (parameters.tolerance < kLeastSingleTolerance) {
        field.precise = context.allocate<ComplexD>(field.count());
    }

    std::vector<Attempt> attempts(channels, Attempt{parameters.tolerance});
    for (std::vector<Channel> open = optics.channels; !open.empty();) {
        for (const Channel& channel : open) {
            const FieldPlane plane = field.plane(channel.index);
            context.clearBytes(plane.samples, pixels * sizeof(ComplexF));
            if (plane.precise != nullptr) {
                context.clearBytes(plane.precise, pixels * sizeof(ComplexD));
            }
            attempts[channel.index].sum = {};
        }
        cloud.forEachBatch(context, [&](const PointBatch& points) {
            const auto count = static_cast<double>(points.count);
            const Control batch =
                control.step(static_cast<double>(points.first) / count, static_cast<double>(cloud.size()) / count);
            for (std::size_t step = 0; step < open.size(); ++step) {
                const Channel& channel = open[step];
                Attempt& attempt = attempts[channel.index];
                const MethodJob job{emittersOf(points, transform, parameters, channel), channel, attempt.tolerance,
                                    field.plane(channel.index), parameters.focalLength.value_or(0)};
                attempt.sum +=
                    method(context, job, batch.step(static_cast<double>(step), static_cast<double>(open.size())));
            }
        });
        for (const Channel& channel : open) {
            attempts[channel.index].energy =
                brightnessOfField(context, field.plane(channel.index).samples, pixels).energy;
            attempts[channel.index].judge(parameters.tolerance);
        }
        std::erase_if(open, [&](const Channel& channel) { return attempts[channel.index].settled; });
    }
    control.advance(1);

    Synthesis result{std::move(field)};
    for (const Channel& channel : optics.channels) {
        const Attempt& attempt = attempts[channel.index];
        applyCarrier(context, result.field.plane(channel.index), channel, 1);
        result.plan = result.plan.empty() ? attempt.sum.plan : result.plan;
        result.light.push_back({attempt.sum.points, attempt.energy, attempt.sum.errorEnergy});
    }
    if (!optics.channels.front().isWindow()) {
        checkLight(result.light, parameters);
    }
    return result;
}

} // namespace zoneplate::ZONEPLATE_BACKEND
