#include "widgets/parameter_editor.hpp"

#include "model/nudge.hpp"
#include "widgets/display_editor.hpp"
#include "widgets/parts.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace zoneplate::studio {
namespace {

class SwitchEditor : public ParameterEditor {
public:
    explicit SwitchEditor(QCheckBox* box) : ParameterEditor(box), box_(box) {
        connect(box, &QCheckBox::clicked, this, [this](bool on) { Q_EMIT entered(on ? "true" : "false"); });
    }

    void display(const QString& text) override { box_->setChecked(text == "true"); }

private:
    QCheckBox* box_;
};

class ChoiceEditor : public ParameterEditor {
public:
    ChoiceEditor(QComboBox* list, const ParameterSpec& spec) : ParameterEditor(list), list_(list) {
        for (const std::string& choice : spec.choices) {
            list->addItem(QString::fromStdString(choice));
        }
        list->setMaxVisibleItems(list->count());
        ignoreStrayWheel(*list);
        connect(list, &QComboBox::textActivated, this, &ParameterEditor::entered);
    }

    void display(const QString& text) override { list_->setCurrentText(text); }

private:
    QComboBox* list_;
};

class TextEditor : public ParameterEditor {
public:
    TextEditor(QLineEdit* line, const ParameterSpec& spec) : ParameterEditor(line), line_(line) {
        line->setPlaceholderText(QString::fromStdString(spec.unit));
        line->installEventFilter(this);
        connect(line, &QLineEdit::textEdited, this, &ParameterEditor::typed);
        connect(line, &QLineEdit::editingFinished, this, [this] {
            if (line_->isModified()) {
                Q_EMIT entered(line_->text().trimmed());
            }
        });
    }

    void display(const QString& text) override {
        const int cursor = line_->hasFocus() ? line_->cursorPosition() : 0;
        line_->setText(text);
        line_->setCursorPosition(cursor);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const auto* key = dynamic_cast<QKeyEvent*>(event);
        if (key == nullptr) {
            return false;
        }
        if (event->type() == QEvent::ShortcutOverride) {
            // With nothing half typed, undo belongs to the document; with something, Escape belongs here.
            if (line_->isModified() && key->key() == Qt::Key_Escape) {
                event->accept();
                return true;
            }
            return !line_->isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
        }
        return event->type() == QEvent::KeyPress && press(*key);
    }

private:
    bool press(const QKeyEvent& key) {
        if (key.key() == Qt::Key_Escape) {
            Q_EMIT escaped();
            return true;
        }
        if (key.key() != Qt::Key_Up && key.key() != Qt::Key_Down) {
            return false;
        }
        const int steps = (key.key() == Qt::Key_Up ? 1 : -1) * (key.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
        const QString text = nudged(line_->text(), line_->cursorPosition(), steps);
        Q_EMIT entered(text);
        // As typed, since "1.0" shown as "1" would make the next step ten times as large.
        if (!line_->property("invalid").toBool()) {
            display(text);
        }
        return true;
    }

    QLineEdit* line_;
};

} // namespace

ParameterEditor* ParameterEditor::create(const ParameterSpec& spec) {
    ParameterEditor* editor = nullptr;
    if (spec.choices.size() == 2 && std::ranges::count(spec.choices, "true") == 1) {
        editor = new SwitchEditor(new QCheckBox);
    } else if (spec.name == "display") {
        editor = new DisplayEditor(new QComboBox);
    } else if (spec.choices.empty()) {
        editor = new TextEditor(new QLineEdit, spec);
    } else {
        editor = new ChoiceEditor(new QComboBox, spec);
    }
    editor->widget()->setObjectName(QString::fromStdString(spec.name));
    editor->widget()->setAccessibleName(QString::fromStdString(spec.label));
    editor->widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return editor;
}

} // namespace zoneplate::studio
