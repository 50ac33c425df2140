#include "zoneplate/encoding/panel.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

Panel panelFor(Context& /*context*/, const Parameters& parameters, const Channel& channel) {
    return {channel, Levels(parameters)};
}

} // namespace zoneplate::ZONEPLATE_BACKEND
