#include "window/file_menu.hpp"

#include "model/command_line.hpp"
#include "model/text.hpp"
#include "window/columns_dialog.hpp"
#include "zoneplate/cloud/sample_scene.hpp"
#include "zoneplate/io/packing.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

namespace zoneplate::studio {
namespace {

constexpr qsizetype kRecentFiles = 10;

QMessageBox::StandardButton ask(QWidget& window, const QString& question, QMessageBox::StandardButtons answers) {
    QMessageBox box(QMessageBox::Question, QApplication::applicationDisplayName(), question, answers, &window);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

/// Only those that can hold the depth.
QStringList hologramFormats(const Parameters& parameters) {
    const Bits bits = keepsLevels(parameters.packing) ? storageOf(parameters.bits) : Bits::Eight;
    const QString whole = bits == Bits::Eight ? "8-bit" : "16-bit";
    const QString depth = bits == Bits::Float ? "float" : whole;
    QStringList formats;
    if (bits != Bits::Float) {
        formats << FileMenu::tr("Encoded hologram, %1 PNG (*.png)").arg(depth);
    }
    formats << FileMenu::tr("Encoded hologram, %1 TIFF (*.tif)").arg(depth);
    if (bits == Bits::Eight) {
        formats << FileMenu::tr("Encoded hologram, 8-bit BMP (*.bmp)");
    }
    if (bits != Bits::Float) {
        formats << FileMenu::tr("Encoded hologram, table of levels (*.csv)");
    }
    return formats << FileMenu::tr("Complex field, NumPy (*.npy)") << FileMenu::tr("Complex field, Openholo (*.ohc)");
}

QStringList reconstructionFormats(Bits bits) {
    return {FileMenu::tr("Picture, PNG (*.png)"),
            bits == Bits::Float ? FileMenu::tr("Intensity, float TIFF (*.tif)") : FileMenu::tr("Picture, TIFF (*.tif)"),
            FileMenu::tr("Picture, BMP (*.bmp)"), FileMenu::tr("Intensity, NumPy (*.npy)")};
}

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

QString lastFolder() {
    return QSettings().value("folder", QDir::currentPath()).toString();
}

} // namespace

FileMenu::FileMenu(Studio& studio, QWidget& window) : QMenu(tr("&File"), &window), studio_(studio), window_(window) {
    const auto add = [this](const char* name, const QString& text, const QKeySequence& keys, auto act) {
        QAction* action = addAction(text, keys, this, act);
        action->setObjectName(name);
        return action;
    };
    add("open", tr("&Open…"), QKeySequence::Open, [this] { open(OpenAs::Scene); });
    add("openHologram", tr("Open an image as a holo&gram…"), {}, [this] { open(OpenAs::Hologram); });
    recent_ = addMenu(tr("Open &recent"));
    recent_->setObjectName("recent");
    add("openSample", tr("Open the sa&mple scene"), {}, [this] { studio_.open(kSampleSceneName); });
    add("reload", tr("Re&load"), Qt::Key_F5, [this] { studio_.reload(); });
    QAction* watch = add("reloadOnChange", tr("Reload on c&hange"), {}, [this](bool enabled) {
        QSettings().setValue("reloadOnChange", enabled);
        studio_.setReloadOnChange(enabled);
    });
    watch->setCheckable(true);
    watch->setChecked(QSettings().value("reloadOnChange", true).toBool());
    studio.setReloadOnChange(watch->isChecked());

    addSeparator();
    const QList saving{add("save", tr("&Save project"), QKeySequence::Save, [this] { save(); }),
                       add("saveAs", tr("Save project &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs(); })};
    addSeparator();
    const QList exporting{add("exportHologram", tr("&Export hologram…"), Qt::CTRL | Qt::Key_E,
                              [this] { exportAs(Export::Kind::Hologram); }),
                          add("exportReconstruction", tr("Export reco&nstruction…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
                              [this] { exportAs(Export::Kind::Reconstruction); }),
                          add("copyCommand", tr("&Copy the command line"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] {
                              finishTyping();
                              const QString command =
                                  equivalentCommand(studio_.session().source(), studio_.session().settings());
                              QApplication::clipboard()->setText(command);
                              Q_EMIT announced(tr("Copied: %1").arg(command));
                          })};
    addSeparator();
    add("quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { window_.close(); });

    const auto enable = [this, saving, exporting] {
        const Session& session = studio_.session();
        for (QAction* action : saving + exporting) {
            action->setEnabled(!session.source().empty() && !session.conflict());
        }
    };
    enable();
    connect(&studio.session(), &Session::changed, this, enable);
    connect(&studio, &Studio::opened, this, [this](const QString& file) { remember(file); });
    studio.setDiscardGuard([this] { return mayDiscard(); });
    studio.setColumnChooser(
        [this](const QString& name, const auto& table) { return askForColumns(window_, name, table); });
    listRecent(recentFiles());
}

bool FileMenu::mayClose() {
    finishTyping();
    const QString question = tr("An export has not finished. Quit and abandon it?");
    if (studio_.exporting() && ask(window_, question, QMessageBox::Abort | QMessageBox::Cancel) != QMessageBox::Abort) {
        return false;
    }
    return !studio_.session().isModified() || mayDiscard();
}

bool FileMenu::mayDiscard() {
    const Session& session = studio_.session();
    const QString question =
        session.projectFile().empty() ? tr("Save the changes to %1 as a project?") : tr("Save the changes to %1?");
    const auto answer =
        ask(window_, question.arg(session.title()), QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileMenu::open(OpenAs purpose) {
    const auto patterns = [](const std::vector<std::string>& extensions) {
        QStringList list;
        for (const std::string& extension : extensions) {
            list << "*." + QString::fromStdString(extension) << "*." + QString::fromStdString(extension).toUpper();
        }
        return list.join(' ');
    };
    const QString clouds = patterns(cloudExtensions());
    const QString projects = patterns({"toml", "xml", "config"});
    QStringList filters{tr("Holograms (%1)").arg(patterns({"png", "tif", "tiff", "bmp", "npy", "ohc"})),
                        tr("All files (*)")};
    if (purpose != OpenAs::Hologram) {
        filters =
            QStringList{tr("Everything that opens (%1 %2 %3)").arg(clouds, projects, patterns({"ohc", "tif", "tiff"})),
                        tr("Clouds, meshes and pictures (%1)").arg(clouds), tr("Projects (%1)").arg(projects)} +
            filters;
    }
    const QString title =
        purpose == OpenAs::Hologram ? tr("Open a hologram") : tr("Open a cloud, a project or a hologram");
    const QString file = QFileDialog::getOpenFileName(&window_, title, lastFolder(), filters.join(";;"), nullptr,
                                                      QFileDialog::HideNameFilterDetails);
    if (!file.isEmpty()) {
        studio_.open(toPath(file), {}, purpose);
    }
}

bool FileMenu::save() {
    const std::filesystem::path& file = studio_.session().projectFile();
    const QString question = tr("%1 has been changed by another program. Replace those changes?");
    if (studio_.session().projectFileChanged() && ask(window_, question.arg(toText(file.filename())),
                                                      QMessageBox::Yes | QMessageBox::Cancel) != QMessageBox::Yes) {
        return false;
    }
    return file.empty() ? saveAs() : saveTo(toText(file));
}

bool FileMenu::saveAs() {
    const QString file = askWhereToWrite(tr("Save project"), {}, {tr("Zoneplate project (*.toml)")});
    return !file.isEmpty() && saveTo(file);
}

bool FileMenu::saveTo(const QString& file) {
    finishTyping();
    try {
        if (const auto& conflict = studio_.session().conflict()) {
            throw ParameterError(*conflict); // Such a project might not open again.
        }
        studio_.session().save(toPath(file));
    } catch (const std::exception& error) {
        Q_EMIT failed(tr("The project was not saved: %1").arg(explain(error)));
        return false;
    }
    remember(file);
    Q_EMIT announced(tr("Saved %1").arg(file));
    return true;
}

void FileMenu::exportAs(Export::Kind kind) {
    finishTyping();
    const Bits bits = studio_.session().parameters().bits;
    const QString file =
        kind == Export::Kind::Hologram
            ? askWhereToWrite(tr("Export hologram"), "-hologram", hologramFormats(studio_.session().parameters()))
            : askWhereToWrite(tr("Export reconstruction"), "-reconstruction", reconstructionFormats(bits));
    if (!file.isEmpty() && mayOverwriteParts(kind, toPath(file))) {
        studio_.exportTo(kind, toPath(file));
    }
}

bool FileMenu::mayOverwriteParts(Export::Kind kind, const std::filesystem::path& file) {
    const Parameters& parameters = studio_.session().parameters();
    std::vector<std::filesystem::path> parts;
    try {
        parts =
            kind == Export::Kind::Hologram ? hologramFiles(file, parameters) : reconstructionFiles(file, parameters);
    } catch (const Error& error) {
        Q_EMIT failed(error.what());
        return false;
    }
    std::erase_if(parts, [](const std::filesystem::path& part) { return !QFileInfo::exists(toText(part)); });
    if (parts.empty() || parts.front() == file) {
        return true;
    }
    const QString first = toText(parts.front().filename());
    const QString question = parts.size() == 1
                                 ? tr("This export also writes %1, which exists. Replace it?").arg(first)
                                 : tr("This export would replace %1 files, the first being %2. Replace them?")
                                       .arg(QString::number(parts.size()), first);
    return ask(window_, question, QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes;
}

QString FileMenu::askWhereToWrite(const QString& title, const QString& name, const QStringList& filters) {
    QFileDialog dialog(&window_, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffix = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffix);
    useSuffix(filters.front());
    const Session& session = studio_.session();
    const bool sample = session.projectFile().empty() && session.source().file == kSampleSceneName;
    const QString stem = sample ? "sample" : QFileInfo(session.title()).completeBaseName();
    dialog.selectFile(stem + name + '.' + dialog.defaultSuffix());
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    const QString file = dialog.selectedFiles().value(0);
    QSettings().setValue("folder", QFileInfo(file).absolutePath());
    return file;
}

void FileMenu::finishTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

void FileMenu::remember(const QString& file) {
    if (file.isEmpty() || toPath(file) == kSampleSceneName) {
        return;
    }
    writer_.waitForDone();
    QStringList files = recentFiles();
    files.removeAll(file);
    files.prepend(file);
    files = files.mid(0, kRecentFiles);
    listRecent(files);
    writer_.start([files] {
        QSettings settings;
        settings.setValue("recent", files);
        settings.setValue("folder", QFileInfo(files.front()).absolutePath());
    });
}

void FileMenu::listRecent(const QStringList& files) {
    recent_->clear();
    for (const QString& file : files) {
        recent_->addAction(QString(file).replace('&', "&&"), this, [this, file] { studio_.open(toPath(file)); });
    }
    recent_->setEnabled(!recent_->isEmpty());
}

} // namespace zoneplate::studio
