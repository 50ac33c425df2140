# Installing has the components `programs`, `development`, `mpi`, and `bundle`, which only the archive takes.
include(GNUInstallDirs)
set(bundle_folder lib/zoneplate)

include(Programs.cmake)
include(Library.cmake)
include(Packages.cmake)
