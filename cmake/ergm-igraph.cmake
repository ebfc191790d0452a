# Defines ergm::igraph, the library with its readers of GraphML, GML, Pajek and DL, if igraph's C library is found.
# Both the build and the installed package run this, so the target follows the machine where ergm is used.
if(NOT TARGET igraph::igraph)
  find_package(igraph QUIET CONFIG)
endif()
if(TARGET igraph::igraph AND NOT TARGET ergm::igraph)
  add_library(ergm::igraph INTERFACE IMPORTED)
  target_link_libraries(ergm::igraph INTERFACE ergm::ergm igraph::igraph)
  target_compile_definitions(ergm::igraph INTERFACE ERGM_HAS_IGRAPH)
  if(NOT CMAKE_FIND_PACKAGE_NAME)
    set_target_properties(ergm::igraph PROPERTIES IMPORTED_GLOBAL TRUE)
  endif()
endif()
