#include "support/devices.hpp"

#include "zoneplate/core/error.hpp"
#include "zoneplate/core/parameters.hpp"

#include <algorithm>

namespace zoneplate::test {
namespace {

NewRow rowsOf(const QByteArray& label, const QString& choice) {
    return [=](const QByteArray& name) -> QTestData& {
        const QByteArray tag = name.isEmpty() ? label : label + '/' + name;
        return QTest::newRow(tag.constData()) << choice;
    };
}

void addRowsForEachGpu(const std::function<void(const NewRow&)>& addRows) {
    for (int id = 0; id < std::max(1, Device::count()); ++id) {
        addRows(rowsOf("gpu" + QByteArray::number(id), QString::number(id)));
    }
}

void addPlainRow(const NewRow& newRow) {
    newRow({});
}

} // namespace

void addDeviceColumn() {
    QTest::addColumn<QString>("deviceChoice");
}

void addRowsForEachDevice(const std::function<void(const NewRow&)>& addRows) {
    addRows(rowsOf("cpu", "cpu"));
    addRowsForEachGpu(addRows);
}

void addDeviceRows() {
    addDeviceColumn();
    addRowsForEachDevice(addPlainRow);
}

void addGpuRows() {
    addDeviceColumn();
    addRowsForEachGpu(addPlainRow);
}

void addMethodRows() {
    addDeviceColumn();
    QTest::addColumn<Method>("method");
    addRowsForEachDevice([](const NewRow& row) {
        row("spectral") << Method::Spectral;
        row("direct") << Method::Direct;
    });
}

QByteArray whyUnusable(const QString& choice) {
    try {
        selectDevice(choice.toStdString());
        return {};
    } catch (const DeviceError& error) {
        return error.what();
    }
}

} // namespace zoneplate::test
