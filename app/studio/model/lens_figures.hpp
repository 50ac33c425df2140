#pragma once

#include "model/facts.hpp"
#include "zoneplate/core/optics.hpp"

namespace zoneplate::studio {

/// The panel, the field that spots can lie in, their size and their depth of focus. There must be a `focal-length`.
Facts spotFigures(const Parameters& parameters);

/// The iris that the encoding needs behind the `lens`; nothing where it needs none.
Facts irisFigures(const Parameters& parameters);

/// λ / NA² behind a lens, with the aperture of the panel's longer side.
double spotDepth(const Parameters& parameters, double wavelength);

} // namespace zoneplate::studio
