#pragma once

// Parallel loops for stages. Bodies are ZONEPLATE_KERNEL lambdas that capture by value.
//
//   forEach(context, count, [=](long index) {…})
//   forEachCell(context, size, [=](int column, int row) {…})
//   reduce<Total>(context, count, [=](Total& total, long index) {…})
//
// Keep such lambdas out of headers that several sources include: nvcc gives each source its own host-side wrapper, and
// the program crashes when the linker mixes them.
//
// Iterations must be independent. A Total starts as Total{}, and has `void merge(const Total&)`. reduce() waits for
// its result, and merges in an order that depends on the count alone.

#ifdef __CUDACC__
#include "zoneplate/compute/cuda/loops.cuh"
#else
#include "zoneplate/compute/cpu/loops.hpp"
#endif
