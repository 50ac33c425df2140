#pragma once

#include "model/session.hpp"

#include <QTimer>
#include <QWidget>

// While only OpenGL views change, Qt composes the window from textures that it has. One changed label makes it paint
// and upload the window's image as well, which takes longer than a hologram does on a GPU. So during a drag the other
// widgets change together, on a beat, and the repaints in between are cheap.
namespace zoneplate::studio {

/// The timer of the next beat, which this starts if need be. There are at most eight a second.
QTimer& nextBeat();

/// Calls the slot once on the next beat, however often it is asked for.
template <class Receiver>
void onNextBeat(Receiver& receiver, void (Receiver::*slot)()) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): Qt documents that the two can be combined.
    const auto once = static_cast<Qt::ConnectionType>(Qt::SingleShotConnection | Qt::UniqueConnection);
    QObject::connect(&nextBeat(), &QTimer::timeout, &receiver, slot, once);
}

/// Like connect(), except that during a drag the slot is called only on the beat and at the end.
template <class Sender, class Receiver>
void connectPaced(const Session& session, const Sender& sender, void (Sender::*signal)(), Receiver& receiver,
                  void (Receiver::*slot)()) {
    QObject::connect(&sender, signal, &receiver, [&session, &receiver, slot] {
        if (session.dragging()) {
            onNextBeat(receiver, slot);
        } else {
            (receiver.*slot)();
        }
    });
    QObject::connect(&session, &Session::dragEnded, &receiver, slot, Qt::UniqueConnection);
}

/// Like update(), but on the next beat.
void updateSoon(QWidget& widget);

} // namespace zoneplate::studio
