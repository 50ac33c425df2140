#include "program.hpp"

#include "zoneplate/core/npy_header.hpp"
#include "zoneplate/io/png.hpp"
#include "zoneplate/io/saved_hologram.hpp"

#include <QCoreApplication>
#include <QFileInfo>
#include <QStandardPaths>

namespace zoneplate::test {

Workspace::Workspace() {
    write("points.ply", "ply\nformat ascii 1.0\nelement vertex 3\n"
                        "property double x\nproperty double y\nproperty double z\n"
                        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
                        "-160e-6 80e-6 0.012 255 255 255\n"
                        "200e-6 -40e-6 0.010 153 51 0\n"
                        "0 -120e-6 0.014 0 51 102\n");
}

void Workspace::start(QProcess& process, const QString& arguments, int ranks) const {
    process.setWorkingDirectory(path().c_str());
    QStringList words;
    if (ranks > 0) {
        words = QProcess::splitCommand("mpirun --allow-run-as-root --oversubscribe --bind-to none --host localhost "
                                       "--mca pml ob1 --mca btl self,vader -n " +
                                       QString::number(ranks));
    }
    words << QCoreApplication::applicationDirPath() + "/../../bin/zoneplate" << QProcess::splitCommand(arguments);
    process.start(words.front(), words.mid(1));
}

Outcome Workspace::run(const QString& arguments, int ranks) const {
    QProcess process;
    start(process, arguments, ranks);
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string Workspace::succeed(const QString& arguments) const {
    const Outcome outcome = run(arguments);
    if (outcome.status != 0) {
        qWarning("%s: status %d: %s", qPrintable(arguments), outcome.status, outcome.errors.c_str());
        throw std::runtime_error(outcome.errors);
    }
    return outcome.output;
}

bool canRunRanks() {
    return !QStandardPaths::findExecutable("mpirun").isEmpty() &&
           QFileInfo::exists(QCoreApplication::applicationDirPath() + "/../../lib/zoneplate/mpi.so");
}

Field fieldIn(const std::filesystem::path& file) {
    return std::get<Field>(readHologram(file).frames.at(0));
}

Image pngIn(const std::filesystem::path& file) {
    return std::get<Image>(readPng(InputFile(file)).raster);
}

Planes<float> intensityIn(const std::filesystem::path& file) {
    const InputFile input(file);
    const NpyHeader header = readNpyHeader(input);
    if (header.descriptor != "<f4" || header.fortranOrder || header.shape.size() != 3) {
        input.fail("this is not float32 of shape (wavelengths, H, W)");
    }
    const auto axis = [&](std::size_t index) { return static_cast<int>(header.shape[index]); };
    Planes<float> planes{{axis(2), axis(1)}, axis(0)};
    planes.samples.resize(planes.size.area() * planes.count);
    input.read(header.dataOffset, std::as_writable_bytes(std::span(planes.samples)));
    return planes;
}

long brightestPixel(const Planes<float>& planes, int plane) {
    return std::max_element(planes.plane(plane), planes.plane(plane + 1)) - planes.plane(plane);
}

} // namespace zoneplate::test
