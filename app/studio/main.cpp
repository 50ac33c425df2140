#include "model/command_line.hpp"
#include "model/text.hpp"
#include "window/main_window.hpp"
#include "zoneplate/cloud/sample_scene.hpp"

#include <QApplication>

#include <iostream>

using namespace zoneplate;
using namespace zoneplate::studio;

namespace {

/// Reads the arguments without a display, so that --help and mistakes are answered anywhere.
Arguments readArguments(int argc, char** argv) {
    const QCoreApplication headless(argc, argv);
    Arguments arguments = parseArguments(QCoreApplication::arguments());
    if (arguments.files.size() > 1) {
        throw Error("one file can be opened at a time");
    }
    return arguments;
}

} // namespace

int main(int argc, char** argv) {
    prepareApplication();
    Arguments arguments;
    try {
        arguments = readArguments(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "zoneplate-studio: " << error.what() << '\n';
        return 2;
    }
    if (!arguments.reply.isEmpty()) {
        std::cout << arguments.reply.toStdString();
        return 0;
    }

    int programOnly = 1; // Qt would take some of the parameters for options of its own.
    const QApplication application(programOnly, argv);
    MainWindow window;
    window.show();
    window.studio().open(arguments.files.isEmpty() ? kSampleSceneName : toPath(arguments.files.front()),
                         arguments.settings);
    return QApplication::exec();
}
