#include "driver.hpp"

#include "gl/gl.hpp"
#include "model/text.hpp"
#include "widgets/message_bar.hpp"

#include <QAbstractButton>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>

namespace zoneplate::test {
namespace {

constexpr int kPatienceMilliseconds = 120'000;

} // namespace

Settings settingsOf(SettingList values) {
    Settings settings;
    for (const auto& [name, text] : values) {
        settings.set(name, text);
    }
    return settings;
}

Settings smallPanel(SettingList more) {
    Settings settings = settingsOf({{"size", "160x120"}, {"distance", "10mm"}});
    settings.overrideWith(settingsOf(more));
    return settings;
}

Settings slowPanel() {
    return settingsOf({{"size", "1600x1200"}, {"device", "cpu"}});
}

std::string twoSheets(int pointsASide) {
    QByteArray text = "ply\nformat ascii 1.0\nelement vertex " + QByteArray::number(2 * pointsASide * pointsASide) +
                      "\nproperty float x\nproperty float y\nproperty float z\n"
                      "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
    for (int index = 0; index < pointsASide * pointsASide; ++index) {
        const std::div_t place = std::div(index, pointsASide);
        const double x = place.rem / (pointsASide - 1.0);
        const QByteArray y = ' ' + QByteArray::number(place.quot / (pointsASide - 1.0));
        text +=
            QByteArray::number(x - 1.2) + y + " 1 255 40 40\n" + QByteArray::number(x + 0.2) + y + " -1 40 255 40\n";
    }
    return text.toStdString();
}

Driver::Driver(Preferences preferences) {
    if (preferences == Preferences::Fresh) {
        QSettings().clear();
    }
    window_ = std::make_unique<studio::MainWindow>();
    window_->show();
    window_->activateWindow();
    if (!QTest::qWaitForWindowExposed(window_.get()) || !QTest::qWaitForWindowActive(window_.get())) {
        qWarning("The window did not appear, or did not get the focus.");
    }
    QObject::connect(&dialogWatch_, &QTimer::timeout, [this] { answerDialog(); });
    dialogWatch_.start(20);
}

std::string Driver::message() const {
    return find<studio::MessageBar>().text().toStdString();
}

bool Driver::settle() const {
    // Twice in a row, as one event may start what the next finishes.
    int quiet = 0;
    return QTest::qWaitFor(
        [&] {
            const bool idle = !studio().busy() && window_->hologram().canvas().settled() &&
                              window_->reconstruction().canvas().settled();
            quiet = idle ? quiet + 1 : 0;
            return quiet >= 2;
        },
        kPatienceMilliseconds);
}

bool Driver::showsResult() const {
    const auto shows = [this](const studio::ImagePane& pane) {
        const auto frame = outcome().frames.find(pane.view());
        return !pane.isVisible() || (frame != outcome().frames.end() && pane.canvas().failure().isEmpty() &&
                                     pane.canvas().picture().frame.samples == frame->second.samples);
    };
    return settle() && studio().problem().isEmpty() && !outcome().preview &&
           outcome().request.parameters == session().parameters() && outcome().request.source == session().source() &&
           shows(window_->hologram()) && shows(window_->reconstruction());
}

bool Driver::reaches(const QString& activity) const {
    return QTest::qWaitFor([&] { return studio().activity().value_or(studio::Activity{}).name.startsWith(activity); },
                           kPatienceMilliseconds);
}

QByteArray Driver::state() const {
    QString text;
    QDebug(&text) << "message" << message().c_str() << "| busy" << studio().busy() << "| preview" << outcome().preview
                  << "| frames" << outcome().frames.size() << "| current"
                  << (outcome().request.parameters == session().parameters()) << "| unanswered" << answers_.size()
                  << "| unexpected dialog" << unexpected_ << "| active" << window_->isActiveWindow() << "| views"
                  << window_->scene().canvas().failure() << window_->hologram().canvas().failure()
                  << window_->reconstruction().canvas().failure() << "| OpenGL" << studio::openGlRenderer();
    return text.toUtf8();
}

void Driver::type(const char* parameter, const QString& text) const {
    auto& line = find<QLineEdit>(parameter);
    line.setFocus();
    line.selectAll();
    QTest::keyClicks(&line, text);
    QTest::keyClick(&line, Qt::Key_Return);
}

void Driver::press(const QKeySequence& keys) const {
    window_->activateWindow();
    if (QTest::qWaitForWindowActive(window_.get())) {
        QTest::keySequence(window_->windowHandle(), keys);
    }
}

void Driver::trigger(const char* action) const {
    find<QAction>(action).trigger();
}

void Driver::drag(QWidget& widget, QPoint from, QPoint travel, Qt::MouseButton button,
                  Qt::KeyboardModifiers modifiers) {
    constexpr int kSteps = 5;
    QWindow* window = widget.window()->windowHandle();
    const QPoint start = widget.mapTo(widget.window(), from);
    QTest::mousePress(window, button, modifiers, start);
    for (int step = 1; step <= kSteps; ++step) {
        QTest::mouseMove(window, start + travel * step / kSteps);
    }
    QTest::mouseRelease(window, button, modifiers, start + travel);
}

void Driver::dragObject(QPoint travel, Qt::KeyboardModifiers modifiers) const {
    studio::SceneCanvas& scene = window_->scene().canvas();
    drag(scene, scene.objectOutline().center().toPoint(), travel, Qt::LeftButton, modifiers);
}

void Driver::willChoose(const std::filesystem::path& file) {
    answers_.emplace_back(studio::toText(file));
}

void Driver::willAnswer(QMessageBox::StandardButton button) {
    answers_.emplace_back(button);
}

void Driver::answerDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr) {
        return;
    }
    auto* box = qobject_cast<QMessageBox*>(dialog);
    if (answers_.empty() || (box == nullptr) != std::holds_alternative<QString>(answers_.front())) {
        unexpected_ = box != nullptr ? box->text() : dialog->windowTitle();
        dialog->reject();
        return;
    }
    const auto answer = answers_.front();
    answers_.pop_front();
    // Queued, so that the watch goes on if this opens a further dialog.
    if (box != nullptr) {
        QMetaObject::invokeMethod(box->button(std::get<QMessageBox::StandardButton>(answer)), "click",
                                  Qt::QueuedConnection);
    } else {
        const QString name = dialog->inherits("QFileDialog") ? "fileNameEdit" : QString();
        dialog->findChild<QLineEdit*>(name)->setText(std::get<QString>(answer));
        QMetaObject::invokeMethod(dialog, "accept", Qt::QueuedConnection);
    }
}

} // namespace zoneplate::test
