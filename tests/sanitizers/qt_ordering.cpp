// Qt's libraries are not instrumented and lock with futexes, so ThreadSanitizer cannot see that what one thread hands
// to another through them comes in order. The linker sends the studio's calls here (see CMakeLists.txt), to tell it.

#include <QThreadPool>
#include <sanitizer/tsan_interface.h>

#include <functional>
#include <memory>

using Job = std::function<void()>;
using Slot = QtPrivate::QSlotObjectBase;

bool realInvoke(QObject*, Slot*, Qt::ConnectionType, void*) asm("__real_" ZONEPLATE_INVOKE);
bool wrappedInvoke(QObject*, Slot*, Qt::ConnectionType, void*) asm("__wrap_" ZONEPLATE_INVOKE);
void realStart(QThreadPool*, Job, int) asm("__real_" ZONEPLATE_START);
void wrappedStart(QThreadPool*, Job, int) asm("__wrap_" ZONEPLATE_START);
void realDestroy(QThreadPool*) asm("__real_" ZONEPLATE_DESTROY);
void wrappedDestroy(QThreadPool*) asm("__wrap_" ZONEPLATE_DESTROY);

bool wrappedInvoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) {
    const auto run = [receiver, slot, result] {
        __tsan_acquire(slot);
        void* arguments[]{result};
        slot->call(receiver, arguments);
        slot->destroyIfLastRef();
    };
    Slot* const ordered = new QtPrivate::QFunctorSlotObjectWithNoArgs<decltype(run), void>(run);
    __tsan_release(slot);
    return realInvoke(receiver, ordered, type, nullptr);
}

void wrappedStart(QThreadPool* pool, Job job, int priority) {
    Job* const held = std::make_unique<Job>(std::move(job)).release();
    __tsan_release(pool);
    const auto run = [pool, held] {
        __tsan_acquire(pool);
        (*std::unique_ptr<Job>(held))();
        __tsan_release(pool);
    };
    realStart(pool, run, priority);
}

void wrappedDestroy(QThreadPool* pool) {
    realDestroy(pool);
    __tsan_acquire(pool);
}
