#pragma once

#include "zoneplate/io/bytes.hpp"

#include <vector>

namespace zoneplate {

/// Appends the bytes of one piece to an empty vector. It is called from several threads at once.
using PieceSource = std::function<void(long piece, std::vector<unsigned char>& bytes)>;

/// Makes one zlib stream of pieces that are compressed on all cores, and gives it to the sink a piece at a time. Only
/// runs of one byte are looked for. The stream does not depend on the number of threads.
void deflateInParallel(const ByteSink& sink, long pieces, bool compress, const PieceSource& source);

} // namespace zoneplate
