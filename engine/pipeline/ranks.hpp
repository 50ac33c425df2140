#pragma once

#include "zoneplate/device/device_list.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace zoneplate {

using Bytes = std::vector<std::byte>;

/// What one rank sends another.
struct Letter {
    std::array<std::uint64_t, 4> heading{};
    Bytes body;
};

/// The processes that share a job, and the way between them. The engine knows no MPI: the command line loads an
/// implementation of this from a module when mpirun starts it. It is called from one thread at a time.
class Ranks {
public:
    virtual ~Ranks() = default;

    [[nodiscard]] virtual Seat inJob() const = 0;
    [[nodiscard]] virtual Seat onMachine() const = 0;

    /// Returns at once. Letters to one rank arrive in order.
    virtual void send(int rank, Letter letter) = 0;
    /// Moves on what is being sent, and says whether any is left.
    virtual bool keepSending() = 0;
    /// Nothing, at once, unless a letter is arriving.
    virtual std::optional<Letter> receive() = 0;
};

} // namespace zoneplate
