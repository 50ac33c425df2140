#include "widgets/status_bar.hpp"

#include "model/text.hpp"
#include "widgets/beat.hpp"
#include "widgets/image_canvas.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"

namespace zoneplate::studio {
namespace {

using namespace std::chrono_literals;

// Work that is over sooner than this would only make the bar flicker.
constexpr auto kShortWork = 250ms;
constexpr auto kAnnouncementTime = 8s;
constexpr std::size_t kSlowestRateShown = 3;

} // namespace

StatusBar::StatusBar(Studio& studio, const DeviceWatch& watch, ImageCanvas& reconstruction)
    : studio_(studio), reconstruction_(reconstruction), activity_(plainLabel()),
      cancel_(flatButton(tr("Cancel"), tr("Stop this work (Esc)"))), rate_(plainLabel({}, kMuted)),
      transfer_(plainLabel({}, kMuted)), device_(plainLabel()) {
    setSizeGripEnabled(false);
    activity_->setMinimumWidth(1);
    transfer_->setObjectName("transfer");
    cancel_->setObjectName("cancel");
    progress_->setTextVisible(false);
    progress_->setFixedSize(140, 8);
    setMinimumHeight(cancel_->sizeHint().height() + 6);
    for (QWidget* widget : std::initializer_list<QWidget*>{activity_, progress_, cancel_}) {
        addWidget(widget);
    }
    for (QLabel* label : {rate_, transfer_, device_}) {
        addPermanentWidget(label);
    }
    for (QLabel* label : {activity_, rate_, transfer_, device_}) {
        label->setContentsMargins(8, 0, 8, 0);
    }

    connect(cancel_, &QToolButton::clicked, &studio, &Studio::cancel);
    connect(&watch, &DeviceWatch::described, device_, [this](const QString& name) { device_->setText(name); });
    connect(&studio, &Studio::exported, this,
            [this](const QStringList& files) { announce(tr("Exported %1").arg(files.join(", "))); });
    connect(&reconstruction, &ImageCanvas::painted, this, [this](std::uint64_t hologram) {
        if (std::exchange(lastHologram_, hologram) != hologram) {
            paints_.push_back(Clock::now());
        }
    });
    poll();
}

void StatusBar::poll() {
    showActivity();
    showRate();
    showTransfer();
    onNextBeat(*this, &StatusBar::poll);
}

void StatusBar::announce(const QString& text) {
    announcement_ = text;
    announced_ = Clock::now();
    showActivity();
}

void StatusBar::showActivity() {
    const std::optional<Activity> activity = studio_.activity();
    const bool lengthy = activity && Clock::now() - activity->start > kShortWork;
    progress_->setVisible(lengthy);
    cancel_->setVisible(lengthy);
    if (lengthy) {
        activity_->setText(activity->name);
        progress_->setValue(static_cast<int>(100 * activity->share));
    } else {
        activity_->setText(Clock::now() - announced_ < kAnnouncementTime ? announcement_ : QString());
    }
}

void StatusBar::showRate() {
    std::erase_if(paints_, [now = Clock::now()](Clock::time_point paint) { return now - paint > 1s; });
    const Outcome& outcome = *studio_.outcome();
    if (paints_.size() >= kSlowestRateShown) {
        rate_->setText(
            (outcome.preview ? tr("%1 previews a second") : tr("%1 holograms a second")).arg(paints_.size()));
    } else {
        rate_->setText(outcome.frames.empty() || outcome.preview
                           ? QString()
                           : tr("Updated in %1").arg(showDuration(outcome.milliseconds)));
    }
}

void StatusBar::showTransfer() {
    if (const std::optional<Transfer> transfer = reconstruction_.transfer()) {
        transfer_->setText(transfer->interop ? tr("CUDA–OpenGL interop")
                                             : tr("Uploading through the host: %1").arg(transfer->obstacle));
    }
}

} // namespace zoneplate::studio
