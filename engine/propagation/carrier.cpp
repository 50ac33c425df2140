#include "zoneplate/propagation/carrier.hpp"

#include "zoneplate/compute/loops.hpp"
#include "zoneplate/compute/phase.hpp"

namespace zoneplate::ZONEPLATE_BACKEND {

void applyCarrier(Context& context, const FieldPlane& field, const Channel& channel, int sign) {
    if (channel.x.carrier == 0 && channel.y.carrier == 0) {
        return;
    }
    forEachCell(context, channel.size(), [=] ZONEPLATE_KERNEL(int column, int row) {
        const double turns = sign * wrapped(channel.x.carrier * (column - channel.x.centre()) +
                                            channel.y.carrier * (channel.y.centre() - row));
        const long cell = field.cell(column, row);
        if (field.precise) {
            field.precise[cell] = field.precise[cell] * phasor(turns);
            field.samples[cell] = field.precise[cell].as<float>();
        } else {
            field.samples[cell].set(field.samples[cell] * phasor(static_cast<float>(turns)));
        }
    });
}

} // namespace zoneplate::ZONEPLATE_BACKEND
