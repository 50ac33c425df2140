#include "output/live_output.hpp"

#include "output/screens.hpp"
#include "zoneplate/core/recipe.hpp"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QSettings>
#include <QWidget>

namespace zoneplate::studio {
namespace {

constexpr int kUsualRate = 10;
constexpr int kHighestRate = 60;

} // namespace

LiveOutput::LiveOutput(Studio& studio, QWidget& studioWindow)
    : studio_(studio), studioWindow_(studioWindow), screenName_(QSettings().value("outputScreen").toString()),
      imagesASecond_(std::clamp(QSettings().value("outputRate", kUsualRate).toInt(), 1, kHighestRate)) {
    beat_.setTimerType(Qt::PreciseTimer);
    beat_.setInterval(qRound(1000.0 / imagesASecond_));
    connect(&beat_, &QTimer::timeout, this, [this] {
        turn_ = (turn_ + 1) % video_->images.size();
        window_->display(video_->images[turn_]);
    });
    connect(&studio, &Studio::updated, this, &LiveOutput::follow);
    connect(qGuiApp, &QGuiApplication::screenAdded, this, &LiveOutput::openWindow, Qt::QueuedConnection);
    // At once, as Qt would next move the window to the primary screen.
    connect(qGuiApp, &QGuiApplication::screenRemoved, this, [this](const QScreen* screen) {
        if (screen == screen_) {
            closeWindow();
            QMetaObject::invokeMethod(this, &LiveOutput::openWindow, Qt::QueuedConnection);
        }
    });
    // Hidden and without the keyboard, the studio could no longer be told to close the window.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state != Qt::ApplicationActive && coversStudio()) {
            setOn(false);
        }
    });
}

void LiveOutput::setOn(bool on) {
    if (on && screenName_.isEmpty()) {
        screenName_ = spareScreen();
    }
    on_ = on && !screenName_.isEmpty();
    if (on_) {
        qGuiApp->installEventFilter(this);
        openWindow();
    } else {
        qGuiApp->removeEventFilter(this);
        closeWindow();
        warn({});
        if (on) {
            warn({tr("There is no second screen for the live output. Connect one, or choose one in the Output menu.")});
        }
    }
    Q_EMIT switched(on_);
}

void LiveOutput::showOn(const QString& screenName) {
    if (std::exchange(screenName_, screenName) != screenName) {
        closeWindow();
    }
    QSettings().setValue("outputScreen", screenName);
    setOn(true);
}

void LiveOutput::setPattern(std::optional<TestPattern> pattern) {
    pattern_ = pattern;
    follow();
}

void LiveOutput::setImagesASecond(int rate) {
    imagesASecond_ = rate;
    beat_.setInterval(qRound(1000.0 / rate));
    QSettings().setValue("outputRate", rate);
}

void LiveOutput::openWindow() {
    if (!on_ || window_) {
        return;
    }
    screen_ = screenNamed(screenName_);
    if (screen_ == nullptr) {
        warn({tr("The screen %1 is not connected. The live output waits for it.").arg(screenName_)});
        return;
    }
    window_ = std::make_unique<OutputWindow>(*screen_);
    connect(screen_, &QScreen::geometryChanged, window_.get(), [this] { follow(); });
    follow();
}

void LiveOutput::closeWindow() {
    window_.reset();
    screen_ = nullptr;
    drawn_.reset();
    play(std::make_shared<Video>());
    studio_.setVideoWanted(false);
}

void LiveOutput::follow() {
    if (!window_) {
        return;
    }
    const ScreenMode mode = ScreenMode::of(*screen_);
    if (pattern_) {
        const std::tuple wanted(*pattern_, mode.pixels, recipeOf(studio_.session().parameters().encoding).phasePanel);
        if (std::exchange(drawn_, wanted) != wanted) {
            play(std::make_shared<Video>(Video{{std::apply(drawPattern, wanted)}}));
        }
    } else if (const VideoPtr& video = studio_.outcome()->video) {
        drawn_.reset();
        play(video);
    }

    const bool blank = video_->images.empty();
    QStringList warnings = mode.warnings(blank ? std::nullopt : std::optional(video_->images.front().size()));
    if (!video_->failure.isEmpty()) {
        warnings.prepend(tr("The live output is black: %1").arg(video_->failure));
    }
    warn(warnings);
    studio_.setVideoWanted(!pattern_);
}

void LiveOutput::play(VideoPtr video) {
    video_ = std::move(video);
    const std::vector<QImage>& images = video_->images;
    // An edit keeps the place and the beat, so that a drag does not favour the first frame or colour.
    turn_ = turn_ < images.size() ? turn_ : 0;
    if (images.size() < 2) {
        beat_.stop();
    } else if (!beat_.isActive()) {
        beat_.start();
    }
    if (window_) {
        window_->display(images.empty() ? QImage() : images[turn_]);
    }
}

void LiveOutput::warn(const QStringList& warnings) {
    if (std::exchange(warnings_, warnings) != warnings) {
        Q_EMIT warned(warnings);
    }
}

bool LiveOutput::coversStudio() const {
    return window_ && screen_->geometry().contains(studioWindow_.geometry().center());
}

QString LiveOutput::spareScreen() const {
    const Size panel = studio_.session().parameters().size;
    QString name;
    for (const QScreen* screen : QGuiApplication::screens()) {
        const bool spare = screen != QGuiApplication::primaryScreen() && screen != studioWindow_.screen();
        if (spare && (name.isEmpty() || ScreenMode::of(*screen).pixels == QSize(panel.width, panel.height))) {
            name = screen->name();
        }
    }
    return name;
}

bool LiveOutput::eventFilter(QObject* watched, QEvent* event) {
    if (watched == &studioWindow_ && event->type() == QEvent::Hide && !event->spontaneous()) {
        setOn(false);
    }
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    // Unlike a shortcut, this also works while a dialog or a menu is open, perhaps out of sight.
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key == nullptr ||
        (key->keyCombination() != kLiveOutputKeys && (key->key() != Qt::Key_Escape || !coversStudio()))) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress && !key->isAutoRepeat()) {
        setOn(false);
    }
    return true;
}

} // namespace zoneplate::studio
