#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/core/image.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/io/bytes.hpp"

#include <optional>

// NumPy arrays of shape (wavelengths, H, W).
namespace zoneplate {

void writeNpy(const ByteSink& sink, const Field& field);
void writeNpy(const ByteSink& sink, const Planes<float>& planes);

/// All that comes before the samples of a field: complex128 if it is `precise`, and otherwise complex64.
std::string npyFieldHeader(Size size, int channels, bool precise);

/// The pixels and the planes, without reading them.
std::pair<Size, int> readNpyShape(const InputFile& file);
/// Reads complex64 or complex128, in C or Fortran order. Shape (H, W) is one wavelength.
/// Of a window, which must lie within the field, no more is read than it holds.
Field readNpyField(const InputFile& file, const std::optional<Window>& window = {});

} // namespace zoneplate
