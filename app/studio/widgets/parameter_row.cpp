#include "widgets/parameter_row.hpp"

#include "model/text.hpp"
#include "widgets/beat.hpp"
#include "widgets/parameter_editor.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "zoneplate/core/recipe.hpp"
#include "zoneplate/core/units.hpp"

#include <cmath>

namespace zoneplate::studio {

/// The part of a parameter's range that is worth sliding through, as whole steps.
struct SliderRange {
    std::string_view name;
    double (*value)(const Parameters&);
    double stepsPerUnit;
    int first;
    int last;
};

namespace {

constexpr std::array kSliders{
    SliderRange{"distance", [](const Parameters& parameters) { return parameters.distance; }, 1000, -300, 300},
    SliderRange{"bandwidth", bandwidthOf, 100, 5, 100}};

/// Whether the parameter has any effect, given the others.
bool matters(std::string_view name, const Parameters& parameters) {
    if (name == "efficiency" || name == "iterations") {
        return parameters.encoding == Encoding::OptimisedPhase ||
               (name == "iterations" && parameters.encoding == Encoding::WeightedGs);
    }
    if (name == "frame" || name == "average") {
        return parameters.frames > 1;
    }
    if (name == "depth-kind" || name == "relief") {
        return !parameters.depthMap.empty();
    }
    if (name == "merge") {
        return parameters.wavelengths.size() == 3;
    }
    return name != "viewpoint" || parameters.pupil;
}

/// Whether the source has settled the parameter already.
bool isFixed(const ParameterSpec& spec, const Source& source) {
    if (!source.saved()) {
        return false;
    }
    return (spec.group == "Scene" && spec.name != "distance") || spec.group == "Input" || spec.name == "frames" ||
           (source.savedImage() && (spec.name == "bits" || spec.name == "simulate"));
}

QString describe(const ParameterSpec& spec) {
    return QString::fromStdString(spec.help + "\n\nRange: " + spec.range + "\nDefault: " + spec.format({}) +
                                  "\nOption: --" + spec.name + ' ' + spec.unit);
}

/// The row stands for the name that the engine's messages begin with.
QString withoutName(const ParameterError& error) {
    const QString message = error.what();
    const QString prefix = QString::fromStdString(error.parameter()) + ": ";
    return asSentence(message.startsWith(prefix) ? message.mid(prefix.size()) : message);
}

} // namespace

ParameterRow::ParameterRow(const ParameterSpec& spec, Session& session, QGridLayout& grid)
    : QObject(&grid), spec_(spec), session_(session), label_(plainLabel(QString::fromStdString(spec.label))),
      editor_(ParameterEditor::create(spec)),
      reset_(flatButton("↺", tr("Back to the default, %1").arg(QString::fromStdString(spec.format({}))))),
      complaint_(plainLabel({}, kDanger)) {
    label_->setContentsMargins(0, 0, 6, 0);
    label_->setToolTip(toolTipOf(describe(spec)));
    editor_->widget()->setToolTip(label_->toolTip());
    reset_->setFixedSize(QSize(4, 6) + QSize(1, 1) * reset_->fontMetrics().height());
    reset_->setFocusPolicy(Qt::NoFocus);
    complaint_->setObjectName(QString::fromStdString(spec.name) + "Complaint");
    complaint_->setWordWrap(true);

    if (spec.name == "bandwidth" || spec.name == "carrier") {
        resolved_ = plainLabel({}, kMuted);
        resolved_->setObjectName(QString::fromStdString(spec.name) + "Resolved");
        resolved_->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* inside = new QHBoxLayout(editor_->widget());
        inside->setContentsMargins(0, 0, 6, 0);
        inside->addWidget(resolved_, 0, Qt::AlignRight);
    }

    const int row = grid.rowCount();
    grid.addWidget(label_, row, 0);
    grid.addWidget(editor_->widget(), row, 1);
    grid.addWidget(reset_, row, 2);
    addSlider(grid);
    grid.addWidget(complaint_, grid.rowCount(), 0, 1, 3);

    connect(editor_, &ParameterEditor::entered, this, &ParameterRow::enter);
    connect(editor_, &ParameterEditor::escaped, this, &ParameterRow::restore);
    connect(editor_, &ParameterEditor::typed, this, [this](const QString& text) {
        // A complaint goes as soon as the text is right, but none comes while it is half typed.
        try {
            Settings().set(spec_.name, text.toStdString());
            refusal_.clear();
        } catch (const ParameterError& error) {
            refusal_ = refusal_.isEmpty() ? QString() : withoutName(error);
        }
        showComplaint();
        if (resolved_ != nullptr) {
            resolved_->clear();
        }
    });
    connect(reset_, &QToolButton::clicked, this, [this] { enter({}); });
    connectPaced(session, session, &Session::changed, *this, &ParameterRow::follow);
    connect(&session, &Session::replaced, this, &ParameterRow::restore);
    follow();
}

void ParameterRow::addSlider(QGridLayout& grid) {
    const auto* const range = std::ranges::find(kSliders, spec_.name, &SliderRange::name);
    if (range == kSliders.end()) {
        return;
    }
    range_ = range;
    slider_ = new UndoableSlider(session_);
    slider_->setObjectName(QString::fromStdString(spec_.name) + "Slider");
    slider_->setRange(range->first, range->last);
    ignoreStrayWheel(*slider_);
    grid.addWidget(slider_, grid.rowCount(), 1);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        session_.set(spec_.name, formatNumber(step / range_->stepsPerUnit));
        follow();
    });
}

void ParameterRow::follow() {
    const bool chosen = session_.settings().isSet(spec_.name);
    const bool shown =
        session_.settings().isGiven(spec_.name) || (unfolded_ && matters(spec_.name, session_.parameters()));
    label_->setVisible(shown);
    editor_->widget()->setVisible(shown);
    if (QSizePolicy policy = reset_->sizePolicy(); policy.retainSizeWhenHidden() != shown) {
        policy.setRetainSizeWhenHidden(shown);
        reset_->setSizePolicy(policy);
    }
    reset_->setVisible(chosen);
    if (const QPalette::ColorRole role = chosen ? QPalette::WindowText : kMuted; role != label_->foregroundRole()) {
        label_->setForegroundRole(role);
    }
    editor_->widget()->setEnabled(!isFixed(spec_, session_.source()));
    reset_->setEnabled(editor_->widget()->isEnabled());

    // Formatting the resolved value is far quicker than Settings::text(), which reads every setting again.
    const std::string text =
        session_.conflict() ? session_.settings().text(spec_.name) : spec_.format(session_.parameters());
    if (text != shown_) {
        shown_ = text;
        refusal_.clear();
        editor_->display(QString::fromStdString(text));
    }
    if (slider_ != nullptr) {
        const QSignalBlocker blocker(slider_);
        slider_->setValue(static_cast<int>(std::lround(range_->value(session_.parameters()) * range_->stepsPerUnit)));
    }
    if (resolved_ != nullptr) {
        showResolved();
    }
    showComplaint();
}

void ParameterRow::setUnfolded(bool unfolded) {
    unfolded_ = unfolded;
    follow();
}

void ParameterRow::showResolved() {
    const Parameters& parameters = session_.parameters();
    const Vec2 carrier = carrierOf(parameters);
    const QString value = spec_.name == "carrier" ? showAngle(carrier.x) + ", " + showAngle(carrier.y)
                                                  : QString::number(bandwidthOf(parameters), 'g', 3);
    resolved_->setText(shown_ == "auto" ? value : QString());
}

void ParameterRow::enter(const QString& text) {
    try {
        if (text.isEmpty()) {
            session_.reset(spec_.name);
        } else {
            session_.set(spec_.name, text.toStdString());
        }
        restore();
    } catch (const ParameterError& error) {
        refusal_ = withoutName(error);
        showComplaint();
    }
}

void ParameterRow::restore() {
    shown_.reset();
    follow();
}

void ParameterRow::showComplaint() {
    const auto& conflict = session_.conflict();
    const bool blamed = conflict && conflict->parameter() == spec_.name;
    const QString text = refusal_.isEmpty() && blamed ? withoutName(*conflict) : refusal_;
    complaint_->setVisible(!text.isEmpty());
    if (text != complaint_->text()) {
        complaint_->setText(text);
        editor_->widget()->setProperty("invalid", !text.isEmpty());
        editor_->widget()->update();
    }
}

} // namespace zoneplate::studio
