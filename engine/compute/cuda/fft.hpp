#pragma once

#include "zoneplate/compute/context.hpp"

#include <list>

namespace zoneplate::cuda {

/// Transforms on cuFFT, with the recently used plans kept and their work areas taken from the context.
class Fft {
public:
    Fft();
    Fft(const Fft&) = delete;
    Fft& operator=(const Fft&) = delete;
    ~Fft();

    void transform(Context& context, ComplexF* grids, Size size, long count, Direction direction);

private:
    class Plan;
    std::list<Plan> plans_; ///< Most recently used first.
};

} // namespace zoneplate::cuda
