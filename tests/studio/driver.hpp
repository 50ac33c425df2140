#pragma once

#include "support/scratch.hpp"
#include "support/suite.hpp"
#include "widgets/image_pane.hpp"
#include "widgets/scene_pane.hpp"
#include "window/main_window.hpp"

#include <QMessageBox>
#include <QTest>

namespace zoneplate::test {

using SettingList = std::initializer_list<std::pair<const char*, std::string>>;

Settings settingsOf(SettingList values);
/// A panel that computes in a moment, with `more` on top.
Settings smallPanel(SettingList more = {});
/// A panel that keeps the CPU busy for a second or so.
Settings slowPanel();

/// An ASCII PLY of two square sheets of points: red at the left and near, green at the right and far.
std::string twoSheets(int pointsASide = 24);

/// Works the real window as a user would.
class Driver {
public:
    enum class Preferences : std::uint8_t { Fresh, Kept };

    explicit Driver(Preferences preferences = Preferences::Fresh);

    [[nodiscard]] studio::MainWindow& window() const { return *window_; }
    [[nodiscard]] studio::Studio& studio() const { return window_->studio(); }
    [[nodiscard]] studio::Session& session() const { return studio().session(); }
    [[nodiscard]] const studio::Outcome& outcome() const { return *studio().outcome(); }
    [[nodiscard]] std::string setting(const char* name) const { return session().settings().text(name); }
    /// What the message bar says.
    [[nodiscard]] std::string message() const;

    /// Throws if the window has no such part.
    template <class Part>
    [[nodiscard]] Part& find(const QString& name = {}) const {
        Part* part = window_->findChild<Part*>(name);
        return part != nullptr ? *part : throw std::runtime_error("the window has no " + name.toStdString());
    }

    /// Waits until nothing is being loaded, computed or drawn.
    [[nodiscard]] bool settle() const;
    /// Waits, and tells whether both image views then show the full result of the present settings.
    [[nodiscard]] bool showsResult() const;
    /// Waits until the worker is in the middle of a job whose name begins so.
    [[nodiscard]] bool reaches(const QString& activity) const;
    /// For the messages of failed tests.
    [[nodiscard]] QByteArray state() const;

    /// Types over a parameter in the form, and presses Enter.
    void type(const char* parameter, const QString& text) const;
    void press(const QKeySequence& keys) const;
    void trigger(const char* action) const;
    static void drag(QWidget& widget, QPoint from, QPoint travel, Qt::MouseButton button = Qt::LeftButton,
                     Qt::KeyboardModifiers modifiers = {});
    void dragObject(QPoint travel, Qt::KeyboardModifiers modifiers = {}) const;

    /// These queue the answers to the dialogs that are about to open.
    void willChoose(const std::filesystem::path& file);
    void willAnswer(QMessageBox::StandardButton button);
    [[nodiscard]] bool allAnswered() const { return answers_.empty() && unexpected_.isEmpty(); }

    /// Destroys the window, as the program does when it has been closed.
    void destroy() { window_.reset(); }

private:
    void answerDialog();

    std::unique_ptr<studio::MainWindow> window_;
    std::deque<std::variant<QString, QMessageBox::StandardButton>> answers_;
    QString unexpected_;
    QTimer dialogWatch_;
};

} // namespace zoneplate::test

#define VERIFY_RESULT(driver) VERIFY_STATE((driver).showsResult(), driver)

/// Like QVERIFY, and on failure describes the window as it is afterwards.
#define VERIFY_STATE(condition, driver)                                                                                \
    do {                                                                                                               \
        const bool held = (condition);                                                                                 \
        QVERIFY2(held, (#condition ": " + (driver).state()).constData());                                              \
    } while (false)
