#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/core/image.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"

// NumPy arrays of shape (wavelengths, H, W).
namespace zoneplate {

void writeNpy(const ByteSink& sink, const Field& field);
void writeNpy(const ByteSink& sink, const Planes<float>& planes);

/// Reads complex64 or complex128, in C or Fortran order. Shape (H, W) is one wavelength.
Field readNpyField(const InputFile& file);
/// Reads float32 likewise.
Planes<float> readNpyPlanes(const InputFile& file);

} // namespace zoneplate
