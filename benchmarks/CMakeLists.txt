find_package(CLI11 REQUIRED)
find_package(benchmark REQUIRED)

# Each file here is a program of its own.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET ergm::igraph)
  list(FILTER programs EXCLUDE REGEX "reading.cpp$")
endif()
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  ergm_add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE benchmark::benchmark CLI11::CLI11)
endforeach()

# The benchmarks that fit models share one translation unit, so that the estimators are compiled once.
file(GLOB suite CONFIGURE_DEPENDS suite/*.cpp)
ergm_add_executable(suite ${suite})
set_target_properties(suite PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(suite PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(suite PRIVATE ERGM_PEER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/suite/peer.R")
target_link_libraries(suite PRIVATE CLI11::CLI11)

file(GLOB timed_sources compile_time/*.cpp)
foreach(source IN LISTS timed_sources)
  cmake_path(GET source STEM name)
  ergm_add_executable(compile_time_${name} EXCLUDE_FROM_ALL ${source})
endforeach()
