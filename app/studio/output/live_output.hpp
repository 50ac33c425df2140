#pragma once

#include "model/studio.hpp"
#include "output/output_window.hpp"
#include "output/test_pattern.hpp"

#include <QTimer>

namespace zoneplate::studio {

inline constexpr QKeyCombination kLiveOutputKeys = Qt::CTRL | Qt::Key_L;

/// Keeps a modulator that is connected as a screen showing the studio's hologram, or a test pattern.
class LiveOutput : public QObject {
    Q_OBJECT

public:
    LiveOutput(Studio& studio, QWidget& studioWindow);

    /// It stays on while its screen is unplugged, and waits for that screen.
    [[nodiscard]] bool isOn() const { return on_; }
    void setOn(bool on);
    /// Empty until a screen has been chosen, in this run or an earlier one.
    [[nodiscard]] const QString& screenName() const { return screenName_; }
    void showOn(const QString& screenName);
    /// With none, the hologram is shown.
    void setPattern(std::optional<TestPattern> pattern);
    [[nodiscard]] int imagesASecond() const { return imagesASecond_; }
    void setImagesASecond(int rate);

    /// Null while nothing is shown.
    [[nodiscard]] OutputWindow* window() const { return window_.get(); }

Q_SIGNALS:
    void switched(bool on);
    /// These replace the earlier ones.
    void warned(const QStringList& warnings);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openWindow();
    void closeWindow();
    void follow();
    void play(VideoPtr video);
    void warn(const QStringList& warnings);
    [[nodiscard]] bool coversStudio() const;
    [[nodiscard]] QString spareScreen() const;

    Studio& studio_;
    QWidget& studioWindow_;
    bool on_ = false;
    QString screenName_;
    std::optional<TestPattern> pattern_;
    std::optional<std::tuple<TestPattern, QSize, bool>> drawn_; ///< What the video is, if it is a pattern.
    VideoPtr video_ = std::make_shared<Video>();
    std::size_t turn_ = 0;
    int imagesASecond_ = 0;
    QStringList warnings_;
    QTimer beat_;
    QScreen* screen_ = nullptr; ///< The window's.
    std::unique_ptr<OutputWindow> window_;
};

} // namespace zoneplate::studio
