# Defines ergm::igraph, the library with its readers of GraphML, GML, Pajek and DL, if igraph's C library is found.
# Both the build and the installed package run this, so the target follows the machine where ergm is used.
#
# find_package(igraph) is left to the project, which needs it for a static igraph: Debian's package file names
# libraries that its package does not install, and would break the link.
if(TARGET ergm::igraph)
  return()
endif()

if(TARGET igraph::igraph)
  add_library(ergm::igraph INTERFACE IMPORTED GLOBAL)
  target_link_libraries(ergm::igraph INTERFACE igraph::igraph)
else()
  find_path(ERGM_IGRAPH_INCLUDE_DIR igraph.h PATH_SUFFIXES igraph)
  find_library(ERGM_IGRAPH_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}igraph${CMAKE_SHARED_LIBRARY_SUFFIX})
  if(NOT ERGM_IGRAPH_INCLUDE_DIR OR NOT ERGM_IGRAPH_LIBRARY)
    return()
  endif()
  add_library(ergm::igraph INTERFACE IMPORTED GLOBAL)
  target_include_directories(ergm::igraph INTERFACE ${ERGM_IGRAPH_INCLUDE_DIR})
  target_link_libraries(ergm::igraph INTERFACE ${ERGM_IGRAPH_LIBRARY})
endif()
target_link_libraries(ergm::igraph INTERFACE ergm::ergm)
target_compile_definitions(ergm::igraph INTERFACE ERGM_HAS_IGRAPH)
