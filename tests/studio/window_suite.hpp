#pragma once

#include "driver.hpp"

#include <optional>

namespace zoneplate::test {

/// The base of a suite whose tests each get a window of their own. Its init() calls openWindow().
class WindowSuite : public QObject {
    Q_OBJECT

protected:
    void openWindow(const std::filesystem::path& name, std::string_view content, const Settings& settings) {
        driver_.emplace();
        driver_->studio().open(scratch_.write(name, content), settings);
        VERIFY_RESULT(*driver_);
    }

    Scratch scratch_;
    std::optional<Driver> driver_;

private Q_SLOTS:
    void cleanup() { driver_.reset(); }
};

} // namespace zoneplate::test
