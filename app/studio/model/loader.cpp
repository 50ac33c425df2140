#include "model/loader.hpp"

#include "model/text.hpp"

namespace zoneplate::studio {

Loader::Loader() {
    thread_.setMaxThreadCount(1);
}

Loader::~Loader() {
    cancel();
}

void Loader::load(const std::filesystem::path& file, const Settings& overrides, OpenAs purpose,
                  std::function<void(const Document&)> take) {
    cancel();
    stop_ = {};
    busy_ = true;
    thread_.start([this, file, overrides, purpose, take = std::move(take), stop = stop_.get_token()] {
        yieldToInterface();
        board_.begin(tr("Opening %1").arg(toText(file.filename())));
        std::function<void()> conclude;
        try {
            const Control control{stop, [this](double share) { board_.advance(share); }};
            control.advance(0);
            conclude = [take, document = openDocument(file, control, overrides, purpose)] { take(document); };
        } catch (const AmbiguousColumns& error) {
            conclude = [this, error, file, overrides] { Q_EMIT ambiguous(error, file, overrides); };
        } catch (const std::exception& error) {
            conclude = [this, cause = explain(error)] { Q_EMIT failed(cause); };
        }
        board_.end();
        QMetaObject::invokeMethod(this, [this, stop, conclude = std::move(conclude)] {
            if (!stop.stop_requested()) {
                busy_ = false;
                conclude();
            }
        });
    });
}

void Loader::cancel() {
    stop_.request_stop();
    busy_ = false;
}

} // namespace zoneplate::studio
