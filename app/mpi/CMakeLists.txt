option(ZONEPLATE_MPI "Build the module that lets mpirun spread a job, where MPI is installed" ON)
if(ZONEPLATE_MPI)
    set(MPI_CXX_SKIP_MPICXX ON)
    find_package(MPI QUIET COMPONENTS CXX)
endif()
if(NOT ZONEPLATE_MPI OR NOT MPI_CXX_FOUND)
    message(STATUS "Zoneplate: building without MPI (ZONEPLATE_MPI is off, or MPI is not installed)")
    return()
endif()

# The command line looks for it in ../lib/zoneplate, from its own folder.
add_library(zoneplate_mpi MODULE mpi_ranks.cpp)
set_target_properties(zoneplate_mpi PROPERTIES
    PREFIX "" OUTPUT_NAME mpi LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/zoneplate)
target_include_directories(zoneplate_mpi PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(zoneplate_mpi PRIVATE MPI::MPI_CXX)
add_dependencies(zoneplate zoneplate_mpi)
install(TARGETS zoneplate_mpi LIBRARY DESTINATION lib/zoneplate COMPONENT mpi)
