# The names that Qt 6.4 gives QMetaObject::invokeMethod(), QThreadPool::start() and ~QThreadPool().
set(invoke _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
set(start _ZN11QThreadPool5startESt8functionIFvvEEi)
set(destroy _ZN11QThreadPoolD1Ev)

add_library(qt_ordering OBJECT qt_ordering.cpp)
target_link_libraries(qt_ordering PRIVATE Qt6::Core)
target_compile_options(qt_ordering PRIVATE -fno-sanitize=thread)
target_compile_definitions(qt_ordering PRIVATE
    ZONEPLATE_INVOKE="${invoke}" ZONEPLATE_START="${start}" ZONEPLATE_DESTROY="${destroy}")
target_link_options(qt_ordering INTERFACE LINKER:--wrap=${invoke},--wrap=${start},--wrap=${destroy})
target_link_libraries(studio_tests PRIVATE qt_ordering)
