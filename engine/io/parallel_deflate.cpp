#include "zoneplate/io/parallel_deflate.hpp"

#include "zoneplate/compute/cpu/threads.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace zoneplate {
namespace {

constexpr long kPiecesAtOnce = 64;
/// Deflate with a window of 32 KiB, at the quickest level.
constexpr std::array<unsigned char, 2> kZlibHeader{0x78, 0x01};
/// For the empty block that brings a piece to a whole byte, which deflateBound() does not count.
constexpr std::size_t kFlushBytes = 16;

struct Deflated {
    std::vector<unsigned char> bytes;
    uLong checksum = 0; ///< Of the plain bytes.
    long plainSize = 0;
};

Deflated deflatePiece(std::vector<unsigned char>& plain, bool compress, bool isLast) {
    z_stream stream{};
    // A negative window leaves out the header and the checksum.
    if (deflateInit2(&stream, compress ? Z_BEST_SPEED : Z_NO_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_streamp)> owner(&stream, deflateEnd);
    Deflated piece{std::vector<unsigned char>(deflateBound(&stream, plain.size()) + kFlushBytes),
                   adler32_z(1, plain.data(), plain.size()), std::ssize(plain)};
    stream.next_in = plain.data();
    stream.avail_in = plain.size();
    stream.next_out = piece.bytes.data();
    stream.avail_out = piece.bytes.size();
    deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH);
    if (stream.avail_in != 0 || stream.avail_out == 0) {
        throw std::length_error("zlib needed more room than it had asked for");
    }
    piece.bytes.resize(stream.total_out);
    return piece;
}

} // namespace

void deflateInParallel(const ByteSink& sink, long pieces, bool compress, const PieceSource& source) {
    uLong checksum = 1;
    for (long first = 0; first < pieces; first += kPiecesAtOnce) {
        std::vector<Deflated> batch(std::min(kPiecesAtOnce, pieces - first));
        cpu::inParallel(std::ssize(batch), 1, [&](long index, long /*end*/) {
            std::vector<unsigned char> plain;
            source(first + index, plain);
            batch[index] = deflatePiece(plain, compress, first + index + 1 == pieces);
        });
        for (long index = first; Deflated & piece : batch) {
            checksum = adler32_combine(checksum, piece.checksum, piece.plainSize);
            if (index == 0) {
                piece.bytes.insert(piece.bytes.begin(), kZlibHeader.begin(), kZlibHeader.end());
            }
            if (++index == pieces) {
                for (const int shift : {24, 16, 8, 0}) {
                    piece.bytes.push_back(static_cast<unsigned char>(checksum >> shift));
                }
            }
            putAll(sink, piece.bytes);
        }
    }
}

} // namespace zoneplate
