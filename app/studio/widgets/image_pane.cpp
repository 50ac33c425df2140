#include "widgets/image_pane.hpp"

#include "model/text.hpp"
#include "widgets/colour_bar.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "widgets/type_ahead.hpp"
#include "zoneplate/core/units.hpp"

#include <QAction>

namespace zoneplate::studio {

ImagePane::ImagePane(Studio& studio, const std::vector<View>& views)
    : studio_(studio), colourBar_(new ColourBar), state_(new Badge(*canvas_, Qt::AlignLeft | Qt::AlignTop, kWarning)),
      zoom_(new Badge(*canvas_, Qt::AlignRight | Qt::AlignTop, kMuted)) {
    state_->setObjectName("state");
    auto* picture = new QHBoxLayout;
    picture->addWidget(canvas_);
    picture->addWidget(colourBar_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls(views));
    layout->addLayout(picture, 1);

    keepTypeAhead(*views_);
    keepTypeAhead(*channels_);
    const auto addKey = [this](const QList<QKeySequence>& keys, auto act) {
        QAction* action = addAction({}, this, act);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    };
    addKey({Qt::Key_Plus, Qt::Key_Equal}, [this] { canvas_->zoomTo(canvas_->viewport().zoom() * 2); });
    addKey({Qt::Key_Minus}, [this] { canvas_->zoomTo(canvas_->viewport().zoom() / 2); });
    addKey({Qt::Key_E}, [this] { exposure_->stepUp(); });
    addKey({Qt::SHIFT | Qt::Key_E}, [this] { exposure_->stepDown(); });
    addKey({Qt::Key_C}, [this] { channels_->setCurrentIndex((channels_->currentIndex() + 1) % channels_->count()); });

    connect(&studio, &Studio::updated, this, &ImagePane::showOutcome);
    connect(&studio, &Studio::failed, this, &ImagePane::showOutcome);
    connect(&studio.session(), &Session::replaced, this, &ImagePane::showOutcome);
    connect(&studio.session(), &Session::changed, this, &ImagePane::applyExposure);
    connect(canvas_, &ImageCanvas::zoomChanged, this, &ImagePane::showZoom, Qt::QueuedConnection);
    connect(channels_, &QComboBox::currentIndexChanged, this, &ImagePane::showPicture);
    connect(views_, &QComboBox::currentIndexChanged, this, [this] {
        exposure_->setValue(0);
        listChannels(wavelengths_);
        showOutcome();
        Q_EMIT viewChanged();
    });
    connect(exposure_, &QDoubleSpinBox::valueChanged, this, [this](double stops) {
        // The reconstruction's exposure is a parameter, since exported pictures have it too.
        if (view() == View::Reconstruction) {
            studio_.session().set("exposure", formatNumber(stops));
        }
        applyExposure();
    });
    listChannels(studio.session().parameters().wavelengths);
    applyExposure();
}

QLayout* ImagePane::makeControls(const std::vector<View>& views) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, views.size() > 1 ? 0 : 5, 6, 5);
    row->setSpacing(5);
    for (const View view : views) {
        views_->addItem(viewName(view), static_cast<int>(view));
    }
    views_->setObjectName("view");
    views_->setToolTip(toolTipOf(tr("Phase, Amplitude and Spectrum are of the complex field, before encoding. Encoded "
                                    "is the image for the panel.")));
    row->addWidget(views_);
    if (views.size() == 1) {
        views_->hide();
        QLabel* title = plainLabel(viewName(views.front()));
        QFont bold = title->font();
        bold.setBold(true);
        title->setFont(bold);
        title->setContentsMargins(2, 0, 10, 0);
        row->addWidget(title);
    }
    channels_->setObjectName("channel");
    channels_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    channels_->setToolTip(toolTipOf(tr("The wavelength to show (C)")));
    row->addWidget(channels_);

    exposure_->setRange(-20, 20);
    exposure_->setDecimals(1);
    exposure_->setSingleStep(0.5);
    exposure_->setSuffix(" EV");
    exposure_->setLocale(QLocale::c());
    exposure_->setKeyboardTracking(false);
    exposure_->setToolTip(toolTipOf(tr("Exposure, in stops (E, Shift+E)")));
    row->addWidget(exposure_);
    row->addLayout(tools_, 1);
    row->addStretch();

    QToolButton* fit = actionButton(*this, tr("Fit"), tr("Show the whole image"), Qt::Key_F);
    QToolButton* actual =
        actionButton(*this, "1:1", tr("Show one pixel of the panel on each of the screen"), Qt::Key_1);
    connect(fit, &QToolButton::triggered, canvas_, &ImageCanvas::fit);
    connect(actual, &QToolButton::triggered, this, [this] { canvas_->zoomTo(1); });
    row->addWidget(fit);
    row->addWidget(actual);
    return row;
}

View ImagePane::view() const {
    return static_cast<View>(views_->currentData().toInt());
}

void ImagePane::setView(View view) {
    views_->setCurrentIndex(std::max(0, views_->findData(static_cast<int>(view))));
}

void ImagePane::addControls(QWidget* controls) {
    layout()->addWidget(controls);
}

void ImagePane::listChannels(const std::vector<double>& wavelengths) {
    const QSignalBlocker blocker(channels_);
    const QVariant chosen = channels_->currentIndex() > 0 ? channels_->currentData() : QVariant();
    wavelengths_ = wavelengths;
    channels_->clear();
    if (wavelengths.size() > 1 && view() != View::Phase) {
        channels_->addItem(tr("All"), kAllChannels);
    }
    for (int index = 0; const double wavelength : wavelengths) {
        channels_->addItem(showLength(wavelength, 5), index++);
    }
    channels_->setCurrentIndex(std::max(0, channels_->findData(chosen)));
}

void ImagePane::showOutcome() {
    const OutcomePtr& outcome = studio_.outcome();
    if (outcome->frames.contains(view()) && outcome != shown_) {
        shown_ = outcome;
        if (wavelengths_ != outcome->request.parameters.wavelengths) {
            listChannels(outcome->request.parameters.wavelengths);
        }
        showPicture();
    } else if (shown_ && (!shown_->frames.contains(view()) || !outcome->request.views.contains(view()) ||
                          shown_->request.source.file != outcome->request.source.file)) {
        shown_.reset();
        showPicture();
    }

    const bool failed = !studio_.problem().isEmpty();
    QStringList marks;
    if (shown_ && shown_->preview) {
        marks << tr("Quick preview");
    }
    if (shown_ && failed) {
        marks << tr("Out of date");
    }
    state_->display(marks.join("  ·  "));
    if (studio_.session().source().empty()) {
        canvas_->setPlaceholder(view() == View::Reconstruction ? tr("Open a file, or drop one here.") : QString());
    } else {
        canvas_->setPlaceholder(shown_ || failed ? QString() : tr("Computing…"));
    }
}

void ImagePane::showPicture() {
    if (shown_ && shown_->frames.contains(view())) {
        const Parameters& parameters = shown_->request.parameters;
        canvas_->setPicture({shown_->frames.at(view()), parameters, channels_->currentData().toInt()},
                            {parameters.size.width, parameters.size.height}, shown_->hologram);
    } else {
        canvas_->setPicture({}, {}, 0);
    }
    applyExposure();
}

void ImagePane::applyExposure() {
    double stops = exposure_->value();
    if (view() == View::Reconstruction) {
        stops = studio_.session().parameters().exposure;
        if (stops != exposure_->value()) {
            const QSignalBlocker blocker(exposure_);
            exposure_->setValue(stops);
        }
    }
    const bool fixedScale = view() == View::Phase || view() == View::Encoded;
    exposure_->setEnabled(!fixedScale);
    stops = fixedScale ? 0 : stops;
    canvas_->setExposure(stops);
    colourBar_->display(canvas_->picture(), stops);
}

void ImagePane::showZoom() {
    const Viewport& viewport = canvas_->viewport();
    zoom_->display(viewport.fitted() ? QString() : QString::number(std::lround(100 * viewport.zoom())) + '%');
}

} // namespace zoneplate::studio
