#include "zoneplate/pipeline/stage_inputs.hpp"

#include "zoneplate/core/recipe.hpp"

namespace zoneplate {
namespace {

template <class... Members>
StageInputs without(Parameters parameters, Members... members) {
    const Parameters defaults;
    ((parameters.*members = defaults.*members), ...);
    return parameters;
}

using P = Parameters;

} // namespace

StageInputs reconstructionInputs(const Parameters& parameters) {
    return without(parameters, &P::merge, &P::packing, &P::lens, &P::focusTo, &P::planes, &P::exposure, &P::scaleBar,
                   &P::device);
}

StageInputs hologramInputs(const Parameters& parameters) {
    return without(reconstructionInputs(parameters), &P::frames, &P::focus, &P::simulate, &P::average, &P::pupil,
                   &P::viewpoint);
}

StageInputs fieldInputs(const Parameters& parameters) {
    StageInputs inputs =
        without(hologramInputs(parameters), &P::frame, &P::encoding, &P::bits, &P::levels, &P::aperture, &P::crosstalk,
                &P::beam, &P::zeroOrder, &P::efficiency, &P::iterations, &P::flip, &P::fullTurn, &P::stroke,
                &P::response, &P::heights, &P::designWavelength, &P::invert, &P::aberration);
    // The encoding reaches the field only through its defaults.
    inputs.bandwidth = bandwidthOf(parameters);
    inputs.carrier = carrierOf(parameters);
    inputs.phase = phaseModeOf(parameters);
    return inputs;
}

} // namespace zoneplate
