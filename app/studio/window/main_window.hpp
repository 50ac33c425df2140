#pragma once

#include "model/device_watch.hpp"
#include "model/studio.hpp"
#include "output/live_output.hpp"

#include <QMainWindow>

namespace zoneplate::studio {

class FileMenu;
class ImagePane;
class ScenePane;

/// Arranges the views and docks round one studio, and remembers the arrangement.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Studio& studio() { return studio_; }
    [[nodiscard]] LiveOutput& output() { return output_; }
    [[nodiscard]] ScenePane& scene() const { return *scene_; }
    [[nodiscard]] ImagePane& hologram() const { return *hologram_; }
    [[nodiscard]] ImagePane& reconstruction() const { return *reconstruction_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeDocks();
    void makeEditMenu();
    void makeViewMenu();
    void makeHelpMenu();
    void resetLayout();
    void restorePreferences();
    void requestVisibleViews();
    void showTitle();

    Studio studio_;
    DeviceWatch deviceWatch_;
    LiveOutput output_{studio_, *this};
    ScenePane* scene_;
    ImagePane* hologram_;
    ImagePane* reconstruction_;
    FileMenu* fileMenu_;
    QList<QDockWidget*> docks_;
    bool hologramSeen_ = false;
};

/// Names the program, and asks for what it needs of OpenGL. Call it before the application object is made.
void prepareApplication();

} // namespace zoneplate::studio
