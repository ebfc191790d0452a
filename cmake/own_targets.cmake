# Settings for the program, examples, tests and benchmarks. None of them reaches a project that uses the library.

option(ERGM_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  # The library is tuned and measured at -O2, which also compiles sooner.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(ergm_own INTERFACE)
target_link_libraries(ergm_own INTERFACE ergm::ergm $<TARGET_NAME_IF_EXISTS:ergm::igraph>)
target_compile_definitions(ergm_own INTERFACE ERGM_VERSION="${PROJECT_VERSION}"
                                              ERGM_DATA_DIR="${PROJECT_SOURCE_DIR}/examples/data")
target_compile_options(ergm_own INTERFACE -Wall -Wextra -Wpedantic -Wconversion
                                          $<$<BOOL:${ERGM_WARNINGS_AS_ERRORS}>:-Werror>)

# ergm_add_executable(<name> [EXCLUDE_FROM_ALL] <sources>...)
function(ergm_add_executable name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ergm_own)
endfunction()
