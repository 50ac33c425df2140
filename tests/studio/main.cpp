#include "support/suite.hpp"
#include "window/main_window.hpp"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // The user's own preferences are neither read nor changed.
    const QTemporaryDir preferences;
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(preferences.path()));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    zoneplate::studio::prepareApplication();
    const QApplication application(argc, argv);
    return zoneplate::test::runSuites(argc, argv);
}
