#pragma once

#include "zoneplate/compute/context.hpp"

#include <map>
#include <memory>
#include <tuple>

struct fftwf_plan_s; // NOLINT(readability-identifier-naming): FFTW's name

namespace zoneplate::cpu {

/// Threaded 2-D transforms on FFTW, whose bytes do not depend on the number of threads.
class Fft {
public:
    void transform(ComplexF* grid, Size size, Direction direction);
    void transformTiles(ComplexF* tiles, int side, long count, Direction direction);

private:
    struct DestroyPlan {
        void operator()(fftwf_plan_s* plan) const;
    };

    /// For a line (out of place) if `size.height` is 1, else for a tile (in place).
    fftwf_plan_s* plan(Size size, Direction direction);

    std::map<std::tuple<int, int, Direction>, std::unique_ptr<fftwf_plan_s, DestroyPlan>> plans_;
};

} // namespace zoneplate::cpu
