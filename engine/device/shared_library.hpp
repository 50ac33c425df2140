#pragma once

#include <dlfcn.h>

#include <string>

namespace zoneplate {

/// Private. A library that may be missing. It stays loaded for the life of the process, because NVIDIA's libraries
/// have exit handlers and threads of their own.
class SharedLibrary {
public:
    explicit SharedLibrary(const std::string& name) : handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) {}

    [[nodiscard]] bool isLoaded() const { return handle_ != nullptr; }

    /// Null if the library or the function is missing.
    template <class Function>
    [[nodiscard]] Function* find(const char* name) const {
        return isLoaded() ? reinterpret_cast<Function*>(dlsym(handle_, name)) : nullptr;
    }

private:
    void* handle_;
};

} // namespace zoneplate
