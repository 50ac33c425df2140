#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace zoneplate {

/// The base of everything the engine throws. The message names the cause and can be shown to a user as it is.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file is missing, unreadable, malformed or cannot be written. The message names the file and the place.
class FileError : public Error {
public:
    using Error::Error;
};

/// A parameter is unknown, out of range, or impossible together with the others.
class ParameterError : public Error {
public:
    ParameterError(std::string parameter, const std::string& message)
        : Error(message), parameter_(std::move(parameter)) {}

    /// The name of the parameter to change, such as "wavelength".
    [[nodiscard]] const std::string& parameter() const noexcept { return parameter_; }

private:
    std::string parameter_;
};

/// The scene cannot be computed as asked: no light reaches the panel, or the tolerance cannot be kept.
class SceneError : public Error {
public:
    using Error::Error;
};

/// A device does not exist, or a call to it failed.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// The job needs more memory than the device or the budget has. The pipeline stays usable.
class OutOfMemoryError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// The caller asked to stop. The pipeline stays usable.
class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

} // namespace zoneplate
