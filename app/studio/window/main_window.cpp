#include "window/main_window.hpp"

#include "gl/gl.hpp"
#include "model/text.hpp"
#include "output/output_menu.hpp"
#include "widgets/encoding_bar.hpp"
#include "widgets/focus_bar.hpp"
#include "widgets/frame_stepper.hpp"
#include "widgets/image_pane.hpp"
#include "widgets/merit_label.hpp"
#include "widgets/message_bar.hpp"
#include "widgets/panels.hpp"
#include "widgets/parameter_form.hpp"
#include "widgets/pupil_pad.hpp"
#include "widgets/scale_bar.hpp"
#include "widgets/scene_pane.hpp"
#include "widgets/status_bar.hpp"
#include "widgets/theme.hpp"
#include "window/file_menu.hpp"
#include "window/shortcut_sheet.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace zoneplate::studio {
namespace {

constexpr QSize kRoomySize{1600, 960};
constexpr int kLayoutVersion = 1;

enum Dock : std::uint8_t { ParametersDock, SceneDock, HologramDock, FiguresDock, DeviceDock, ActivityDock };

Theme savedTheme() {
    return QSettings().value("theme") == "light" ? Theme::Light : Theme::Dark;
}

void addViewingControls(ImagePane& reconstruction, Studio& studio) {
    auto* controls = new QWidget;
    auto* grid = new QGridLayout(controls);
    grid->setContentsMargins(0, 2, 6, 0);
    grid->setSpacing(0);
    grid->addWidget(new FocusBar(studio, reconstruction.canvas()), 0, 0);
    grid->addWidget(new MeritLabel(studio), 1, 0);
    grid->addWidget(new PupilPad(studio.session()), 0, 1, 2, 1);
    reconstruction.addControls(controls);
    reconstruction.addTool(new FrameStepper(studio.session()));
    reconstruction.addTool(new EncodingBar(studio.session()), 1);
    new ScaleBar(reconstruction.canvas());
}

QString droppedFile(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

void prepareApplication() {
    QCoreApplication::setOrganizationName("zoneplate");
    QCoreApplication::setApplicationName("zoneplate-studio");
    QGuiApplication::setApplicationDisplayName("Zoneplate Studio");
    requestOpenGl();
}

MainWindow::MainWindow()
    : scene_(new ScenePane(studio_)),
      hologram_(new ImagePane(studio_, {View::Phase, View::Amplitude, View::Spectrum, View::Encoded})),
      reconstruction_(new ImagePane(studio_, {View::Reconstruction})), fileMenu_(new FileMenu(studio_, *this)) {
    applyTheme(savedTheme());
    setWindowIcon(QIcon(":/zoneplate.png"));
    setAcceptDrops(true);

    auto* messages = new MessageBar(studio_);
    auto* status = new StatusBar(studio_, deviceWatch_, reconstruction_->canvas());
    addViewingControls(*reconstruction_, studio_);
    setCentralWidget(new QWidget);
    auto* centre = new QVBoxLayout(centralWidget());
    centre->setContentsMargins({});
    centre->setSpacing(0);
    centre->addWidget(messages);
    centre->addWidget(reconstruction_, 1);
    setStatusBar(status);
    makeDocks();
    menuBar()->addMenu(fileMenu_);
    makeEditMenu();
    makeViewMenu();
    addOutputMenu(*menuBar(), output_);
    makeHelpMenu();

    connect(fileMenu_, &FileMenu::announced, status, &StatusBar::announce);
    connect(fileMenu_, &FileMenu::failed, messages, &MessageBar::report);
    connect(&output_, &LiveOutput::warned, messages, &MessageBar::setOutputWarnings);
    connect(hologram_, &ImagePane::viewChanged, this, &MainWindow::requestVisibleViews);
    // Unlike isVisible(), this also tells when the dock is behind another's tab.
    connect(docks_[HologramDock], &QDockWidget::visibilityChanged, this, [this](bool seen) {
        hologramSeen_ = seen;
        // Queued, as a dock that floats is hidden for a moment.
        QMetaObject::invokeMethod(this, &MainWindow::requestVisibleViews, Qt::QueuedConnection);
    });
    connect(&studio_, &Studio::updated, this, [this] {
        if (const Outcome& outcome = *studio_.outcome(); outcome.device || !outcome.failure.isEmpty()) {
            deviceWatch_.follow(outcome.device.value_or(Device::cpu()));
        }
    });
    Session& session = studio_.session();
    connect(&session, &Session::replaced, this, &MainWindow::showTitle);
    connect(&session, &Session::saved, this, &MainWindow::showTitle);
    connect(&session.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    showTitle();
    restorePreferences();
    requestVisibleViews();
    reconstruction_->canvas().setFocus();
}

MainWindow::~MainWindow() {
    // The widgets refer to the studio, which as a member would otherwise go first.
    qDeleteAll(docks_);
    delete statusBar();
    delete centralWidget();
}

void MainWindow::makeDocks() {
    const auto add = [this](const QString& title, QWidget* content) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(title);
        dock->setWidget(content);
        docks_ << dock;
    };
    add("Parameters", makeParameterForm(studio_.session()));
    add("Scene", scene_);
    add("Hologram", hologram_);
    add("Figures", new FiguresPanel(studio_));
    add("Device", new DevicePanel(studio_, deviceWatch_));
    add("Activity", new ActivityPanel(studio_, deviceWatch_));
    setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void MainWindow::makeEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    Session& session = studio_.session();
    QAction* undo = session.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = session.history().createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    menu->addActions({undo, redo});
    menu->addSeparator();
    menu->addAction(tr("Reset the &object's pose"), Qt::CTRL | Qt::Key_0, this, [&session] {
        Settings settings = session.settings();
        for (const char* name : {"scale", "rotation", "offset"}) {
            settings.unset(name);
        }
        session.edit(settings, tr("reset of the pose"));
    });
    menu->addAction(tr("Reset &all parameters"), this, [&session] { session.edit({}, tr("reset of all parameters")); });
    menu->addSeparator();
    menu->addAction(tr("&Cancel the running work"), Qt::Key_Escape, &studio_, &Studio::cancel);
}

void MainWindow::makeViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    for (int key = Qt::Key_1; QDockWidget * dock : docks_) {
        dock->toggleViewAction()->setShortcut(Qt::CTRL | static_cast<Qt::Key>(key++));
        menu->addAction(dock->toggleViewAction());
    }
    menu->addAction(tr("&Reset the layout"), this, &MainWindow::resetLayout)->setObjectName("resetLayout");
    menu->addAction(tr("&Full screen"), Qt::Key_F11, this,
                    [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    menu->addSeparator();
    auto* themes = new QActionGroup(this);
    const auto addTheme = [&](Theme theme, const QString& name, const QString& text) {
        QAction* action = themes->addAction(menu->addAction(text, this, [theme, name] {
            QSettings().setValue("theme", name);
            applyTheme(theme);
        }));
        action->setObjectName(name);
        action->setCheckable(true);
        action->setChecked(theme == savedTheme());
    };
    addTheme(Theme::Dark, "dark", tr("&Dark theme"));
    addTheme(Theme::Light, "light", tr("&Light theme"));
}

void MainWindow::makeHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Keys and mouse"), Qt::Key_F1, this, [this] { showShortcutSheet(*this); });
    menu->addAction(tr("&About"), this, [this] {
        QMessageBox::about(this, tr("About"),
                           tr("Zoneplate Studio %1\nHolograms from point clouds.").arg(ZONEPLATE_VERSION));
    });
}

void MainWindow::resetLayout() {
    for (QDockWidget* dock : docks_) {
        dock->setFloating(false);
    }
    addDockWidget(Qt::LeftDockWidgetArea, docks_[ParametersDock]);
    addDockWidget(Qt::TopDockWidgetArea, docks_[SceneDock]);
    addDockWidget(Qt::TopDockWidgetArea, docks_[HologramDock]);
    addDockWidget(Qt::RightDockWidgetArea, docks_[FiguresDock]);
    tabifyDockWidget(docks_[FiguresDock], docks_[DeviceDock]);
    tabifyDockWidget(docks_[DeviceDock], docks_[ActivityDock]);
    for (QDockWidget* dock : docks_) {
        dock->show();
    }
    docks_[FiguresDock]->raise();

    const int letter = fontMetrics().averageCharWidth();
    const int left = 48 * letter;
    const int right = 40 * letter;
    const int middle = width() - left - right;
    resizeDocks(docks_.first(DeviceDock), {left, middle * 46 / 100, middle * 54 / 100, right}, Qt::Horizontal);
    resizeDocks({docks_[SceneDock]}, {height() * 35 / 100}, Qt::Vertical);
}

void MainWindow::restorePreferences() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("geometry").toByteArray())) {
        resize(kRoomySize.boundedTo(screen()->availableSize()));
    }
    resetLayout();
    restoreState(settings.value("layout").toByteArray(), kLayoutVersion);
    hologram_->setView(static_cast<View>(settings.value("hologramView").toInt()));
}

void MainWindow::requestVisibleViews() {
    std::set views{View::Reconstruction};
    if (hologramSeen_) {
        views.insert(hologram_->view());
    }
    studio_.setViews(views);
}

void MainWindow::showTitle() {
    const Session& session = studio_.session();
    setWindowTitle(session.source().empty() ? "[*]" : session.title().replace("[*]", "[*][*]") + " [*]");
    setWindowModified(session.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(fileMenu_->mayClose());
    if (event->isAccepted()) {
        QSettings settings;
        settings.setValue("geometry", saveGeometry());
        settings.setValue("layout", saveState(kLayoutVersion));
        settings.setValue("hologramView", static_cast<int>(hologram_->view()));
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        event->setDropAction(Qt::CopyAction); // After a move, a file manager would delete the file.
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    studio_.open(toPath(droppedFile(*event)));
}

} // namespace zoneplate::studio
