find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(zoneplate-baseline main.cpp)
set_target_properties(zoneplate-baseline PROPERTIES AUTOMOC OFF)
target_link_libraries(zoneplate-baseline PRIVATE zoneplate_oracle CLI11::CLI11 fmt::fmt)
