cmake_minimum_required(VERSION 3.25)
project(PointsToImage LANGUAGES CXX)

find_package(Zoneplate 0.2 REQUIRED)

add_executable(points_to_image main.cpp)
target_link_libraries(points_to_image PRIVATE Zoneplate::engine)
