// The only code that links MPI. It is a module, so that the command line starts where MPI is not installed.
#include "zoneplate/pipeline/ranks.hpp"

#include <mpi.h>

#include <algorithm>
#include <list>
#include <memory>

namespace zoneplate {
namespace {

constexpr int kEnvelopeTag = 1;
constexpr int kBodyTag = 2;
/// MPI counts in ints.
constexpr std::size_t kPiece = std::size_t{1} << 30;

struct Envelope {
    decltype(Letter::heading) heading;
    std::size_t size;
};

Seat seatIn(MPI_Comm group) {
    Seat seat;
    MPI_Comm_rank(group, &seat.index);
    MPI_Comm_size(group, &seat.count);
    return seat;
}

int pieceAt(std::size_t offset, const Bytes& body) {
    return static_cast<int>(std::min(kPiece, body.size() - offset));
}

/// No call returns an error: MPI's default handler prints the cause and ends every rank.
class MpiRanks final : public Ranks {
public:
    explicit MpiRanks(int job) {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        MPI_Comm_split(MPI_COMM_WORLD, job, 0, &team_);
        inJob_ = seatIn(team_);
        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        onMachine_ = seatIn(machine);
        MPI_Comm_free(&machine);
    }

    ~MpiRanks() override {
        MPI_Comm_free(&team_);
        MPI_Finalize();
    }

    [[nodiscard]] Seat inJob() const override { return inJob_; }
    [[nodiscard]] Seat onMachine() const override { return onMachine_; }

    void send(int rank, Letter letter) override {
        const Envelope envelope{letter.heading, letter.body.size()};
        Sending& sending = sendings_.emplace_back(Sending{envelope, std::move(letter.body)});
        MPI_Isend(&sending.envelope, sizeof(Envelope), MPI_BYTE, rank, kEnvelopeTag, team_,
                  &sending.requests.emplace_back());
        for (std::size_t offset = 0; offset < sending.body.size(); offset += kPiece) {
            MPI_Isend(&sending.body[offset], pieceAt(offset, sending.body), MPI_BYTE, rank, kBodyTag, team_,
                      &sending.requests.emplace_back());
        }
    }

    bool keepSending() override {
        std::erase_if(sendings_, [](Sending& sending) {
            int isSent = 0;
            MPI_Testall(static_cast<int>(sending.requests.size()), sending.requests.data(), &isSent,
                        MPI_STATUSES_IGNORE);
            return isSent != 0;
        });
        return !sendings_.empty();
    }

    std::optional<Letter> receive() override {
        int isWaiting = 0;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, kEnvelopeTag, team_, &isWaiting, &status);
        if (isWaiting == 0) {
            return std::nullopt;
        }
        Envelope envelope{};
        MPI_Recv(&envelope, sizeof(Envelope), MPI_BYTE, status.MPI_SOURCE, kEnvelopeTag, team_, MPI_STATUS_IGNORE);
        Letter letter{envelope.heading, Bytes(envelope.size)};
        for (std::size_t offset = 0; offset < envelope.size; offset += kPiece) {
            MPI_Recv(&letter.body[offset], pieceAt(offset, letter.body), MPI_BYTE, status.MPI_SOURCE, kBodyTag, team_,
                     MPI_STATUS_IGNORE);
        }
        return letter;
    }

private:
    struct Sending {
        Envelope envelope;
        Bytes body;
        std::vector<MPI_Request> requests;
    };

    MPI_Comm team_ = MPI_COMM_NULL;
    Seat inJob_;
    Seat onMachine_;
    std::list<Sending> sendings_;
};

} // namespace
} // namespace zoneplate

/// Ranks that give the same `job`, 0 or more, work together.
extern "C" void zoneplateJoinRanks(int job, std::unique_ptr<zoneplate::Ranks>& ranks) {
    ranks = std::make_unique<zoneplate::MpiRanks>(job);
}
