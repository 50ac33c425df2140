#pragma once

// The one operation that both methods come down to:
//
//   sumOuterProducts(context, profile, jobs, side, tiles, stop)
//
// writes, for each job, a tile of side × side complex values:
//
//   tile[r][c] = gain(0, c) · gain(1, r) · Σ passes Σ entries down(term, sample(pass, 1, r)) · across(term,
//   sample(pass, 0, c))
//
// Sums run in a fixed order. `side` is a multiple of 64 or, with Arithmetic::Half or on the CPU, also 96.
// A Profile is copied to the device and has:
//
//   static constexpr Arithmetic kArithmetic;
//   static constexpr int kFixedSide;          the only side that it uses with Arithmetic::Half, or 0
//   struct Term;                              one entry, made ready for its tile; Term{} must add nothing
//   struct Sample;                            what a row or column knows, whatever the entry
//   int passes;                               how many outer products each entry adds
//   Term term(bin, entry);
//   Sample sample(pass, axis, index);
//   Complex<Real> across(term, sample), down(term, sample);
//   Real gain(axis, index);                   applied after the sum, in full precision

#ifdef __CUDACC__
#include "zoneplate/compute/cuda/tile_product.cuh"
#else
#include "zoneplate/compute/cpu/tile_product.hpp"
#endif
