#pragma once

// The one operation that both methods come down to:
//
//   sumOuterProducts(context, profile, work, tiles, stop)
//
// writes, for each job, a tile of side × side complex values. With x and y the profiles along axis 0 and 1,
//
//   tile[r][c] = gain(1, r) · gain(0, c) · Σ passes Σ entries y[r] · x[c]
//
// Sums run in a fixed order. The side is a multiple of 64 or, on the CPU, of 32.
// A Profile is copied to the device and has:
//
//   static constexpr Arithmetic kArithmetic;
//   struct Term;                              one entry, made ready for its tile; Term{} must add nothing
//   struct Sample;                            what a row or column knows, whatever the entry
//   int passes;                               how many outer products each entry adds
//   Term term(bin, item);
//   const void* storageOf(item);              what term() will read
//   Sample sample(bin, pass, axis, index);
//   Complex<Real> value(term, axis, sample);
//   bool lit(term, axis, sample);             where false, the value counts as zero and need not be finite
//   Real gain(axis, index);                   applied after the sum, in full precision

#ifdef __CUDACC__
#include "zoneplate/compute/cuda/tile_product.cuh"
#else
#include "zoneplate/compute/cpu/tile_product.hpp"
#endif
