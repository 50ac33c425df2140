#pragma once

#include "zoneplate/device/device.hpp"

#include <QTest>

#include <functional>

// Runs a test on every device:
//
//     void focuses_data() { test::addDeviceRows(); }
//     void focuses() {
//         ZONEPLATE_FETCH_DEVICE(device);
//         ...
//     }
namespace zoneplate::test {

/// Starts a row for the device at hand, with a name of its own after the device's. Stream the other columns into it.
using NewRow = std::function<QTestData&(const QByteArray& name)>;

/// Adds the column "deviceChoice", which must be the first. Call it before adding other columns.
void addDeviceColumn();

/// Calls `addRows` for the CPU and for each GPU. With no GPU, it adds rows for one, which skip.
void addRowsForEachDevice(const std::function<void(const NewRow&)>& addRows);

/// The column, and one row for each device.
void addDeviceRows();
/// Likewise, without the CPU.
void addGpuRows();

/// The columns "deviceChoice" and "method", and a row for each method on each device.
void addMethodRows();

/// Why a row's device cannot compute; empty if it can.
QByteArray whyUnusable(const QString& choice);

} // namespace zoneplate::test

/// Declares the row's Device under the given name, or skips the row with the reason.
#define ZONEPLATE_FETCH_DEVICE(name)                                                                                   \
    QFETCH(const QString, deviceChoice);                                                                               \
    if (const QByteArray reason = zoneplate::test::whyUnusable(deviceChoice); !reason.isEmpty()) {                     \
        QSKIP(reason.constData());                                                                                     \
    }                                                                                                                  \
    const zoneplate::Device name = zoneplate::selectDevice(deviceChoice.toStdString()).device
