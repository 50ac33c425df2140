#include "widgets/type_ahead.hpp"

#include <QAbstractItemView>
#include <QComboBox>
#include <QKeyEvent>

namespace zoneplate::studio {
namespace {

class LetterKeeper : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const QString text = static_cast<QKeyEvent*>(event)->text();
        const bool typed = !text.isEmpty() && text.front().isPrint();
        if (typed) {
            event->accept();
        }
        return typed;
    }
};

} // namespace

void keepTypeAhead(QComboBox& list) {
    list.view()->installEventFilter(new LetterKeeper(&list));
}

} // namespace zoneplate::studio
