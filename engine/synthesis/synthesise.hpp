#pragma once

#include "zoneplate/compute/target.hpp"
#include "zoneplate/core/control.hpp"
#include "zoneplate/core/optics.hpp"
#include "zoneplate/propagation/device_field.hpp"
#include "zoneplate/scene/device_cloud.hpp"
#include "zoneplate/synthesis/light_balance.hpp"

#include <string>

namespace zoneplate {

struct Synthesis {
    DeviceField field;
    std::string plan;
    std::vector<LightBalance> light; ///< For each wavelength.
};

namespace ZONEPLATE_BACKEND {

/// The field of a placed cloud, within the tolerance, on the panel or the window that `optics` describes.
/// A whole panel has passed checkLight(). A window may be dark, so its caller checks the sum of all windows.
Synthesis synthesise(Context& context, PointSource& cloud, const Transform& transform, const Parameters& parameters,
                     const Optics& optics, const Control& control);

} // namespace ZONEPLATE_BACKEND
} // namespace zoneplate
