#include "widgets/encoding_bar.hpp"

#include "widgets/parameter_editor.hpp"
#include "widgets/parts.hpp"
#include "widgets/theme.hpp"
#include "widgets/type_ahead.hpp"

#include <QComboBox>
#include <QHBoxLayout>

namespace zoneplate::studio {

EncodingBar::EncodingBar(Session& session)
    : session_(session), encoding_(ParameterEditor::create(parameterSpec("encoding"))),
      field_(flatButton(tr("Ideal field"), tr("Reconstruct the complex field before encoding, not what the exported "
                                              "image would give. Exported holograms stay the same."))),
      hint_(plainLabel(tr("Haze? Try optimised-phase"), kMuted)) {
    QWidget* list = encoding_->widget();
    list->setObjectName("shownEncoding");
    keepTypeAhead(*qobject_cast<QComboBox*>(list));
    list->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    list->setToolTip(toolTipOf(tr("The encoding of the hologram. The picture shows what the exported image would "
                                  "really give, with the faults of its encoding.")));
    field_->setObjectName("idealField");
    field_->setCheckable(true);
    field_->setAutoRaise(false);
    hint_->setObjectName("hazeHint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    hint_->setToolTip(toolTipOf(tr("The phase encoding drops the amplitude. That puts haze and streaks round a small "
                                   "object, on a real panel too. optimised-phase takes longer, and is clean.")));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(5);
    row->addWidget(list);
    row->addWidget(field_);
    row->addWidget(hint_, 1);
    row->addStretch();

    connect(encoding_, &ParameterEditor::entered, this,
            [this](const QString& name) { session_.set("encoding", name.toStdString()); });
    connect(field_, &QToolButton::clicked, this, &EncodingBar::simulateField);
    connect(&session, &Session::changed, this, &EncodingBar::follow);
    follow();
}

void EncodingBar::follow() {
    const Source& source = session_.source();
    const Parameters& parameters = session_.parameters();
    encoding_->display(QString::fromStdString(session_.conflict() ? session_.settings().text("encoding")
                                                                  : parameterSpec("encoding").format(parameters)));
    field_->setEnabled(!source.savedImage());
    field_->setChecked(
        !source.savedImage() &&
        (parameters.simulate == Simulate::Auto ? source.saved() : parameters.simulate == Simulate::Field));
    showHint();
}

void EncodingBar::simulateField(bool field) {
    if (field == session_.source().saved()) {
        session_.reset("simulate");
    } else {
        session_.set("simulate", field ? "field" : "hologram");
    }
    follow();
}

void EncodingBar::resizeEvent(QResizeEvent* /*event*/) {
    showHint();
}

void EncodingBar::showHint() {
    const bool hazy =
        session_.source().cloud && session_.parameters().encoding == Encoding::Phase && !field_->isChecked();
    hint_->setVisible(hazy && field_->geometry().right() + layout()->spacing() + hint_->sizeHint().width() < width());
}

} // namespace zoneplate::studio
