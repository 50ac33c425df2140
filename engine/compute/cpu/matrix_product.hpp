#pragma once

namespace zoneplate::cpu {

/// sums[r][c] += Σ down[k][r] · across[k][c] over k < count, for a side that is a multiple of 32.
/// Uses the widest vectors that the processor has.
void addMatrixProduct(const float* down, const float* across, int count, int side, float* sums);
void addMatrixProduct(const double* down, const double* across, int count, int side, double* sums);

} // namespace zoneplate::cpu
