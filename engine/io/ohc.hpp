#pragma once

#include "zoneplate/core/field.hpp"
#include "zoneplate/core/input_file.hpp"
#include "zoneplate/core/settings.hpp"
#include "zoneplate/io/bytes.hpp"

// Openholo's file for complex fields.
namespace zoneplate {

/// Writes float64 real and imaginary parts, with the header that Openholo 3.0 writes.
void writeOhc(const ByteSink& sink, const Field& field, const Parameters& parameters);

struct OhcField {
    Field field;
    Settings settings; ///< The size, pitch and wavelengths in its header.
};

OhcField readOhc(const InputFile& file);

} // namespace zoneplate
