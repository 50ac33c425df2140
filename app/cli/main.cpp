#include "commands.hpp"
#include "launch.hpp"
#include "terminal.hpp"

#include <iostream>
#include <thread>

namespace {

constexpr int kFailure = 1;
constexpr int kBadUsage = 2;

int fail(int status, const char* cause) {
    if (!std::cerr && !std::cerr.bad()) {
        // A later rank failed before it joined the others. If rank 0 did too, that says why and the launcher ends us.
        std::this_thread::sleep_for(std::chrono::seconds(5));
        zoneplate::cli::setSilent(false);
    }
    std::cerr << "zoneplate: " << cause << '\n';
    return status;
}

} // namespace

int main(int argc, char** argv) {
    using namespace zoneplate;
    std::unique_ptr<Ranks> ranks; // MPI ends only after the cause of a failure is printed.
    try {
        cli::watchForInterrupts();
        cli::setSilent(cli::isLaterRank());
        if (const std::optional<cli::Arguments> arguments = cli::parseArguments(argc, argv)) {
            ranks = cli::joinRanks(*arguments);
            Workers::together(ranks.get(), [&arguments](Workers& workers) {
                cli::setSilent(!workers.leads());
                const std::stop_callback onDismissal(workers.dismissal(), cli::interrupt);
                std::cout << cli::run(*arguments, workers);
            });
        }
        return std::cout.flush().bad() ? fail(kFailure, "cannot write to standard output") : 0;
    } catch (const Cancelled& error) {
        const bool isPartWay = dynamic_cast<const cli::CancelledPartWay*>(&error) != nullptr;
        const int status = fail(kFailure, isPartWay ? "cancelled" : "cancelled; no file was changed");
        cli::endIfInterrupted();
        return status;
    } catch (const cli::UsageError& error) {
        return fail(kBadUsage, error.what());
    } catch (const ParameterError& error) {
        return fail(kBadUsage, error.what());
    } catch (const std::bad_alloc&) {
        return fail(kFailure, "there is not enough memory for this job");
    } catch (const std::exception& error) {
        return fail(kFailure, error.what());
    }
}
