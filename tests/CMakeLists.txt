# Labels: `run` for tests that run compiled code, `compile` for those that call the compiler, and `slow` for those
# that tests/run leaves to CI.

find_package(Catch2 REQUIRED)
find_package(Boost QUIET)
find_path(BOOST_GRAPH_DIR boost/graph/adjacency_list.hpp HINTS ${Boost_INCLUDE_DIRS})

add_library(ergm_test_support INTERFACE)
target_include_directories(ergm_test_support INTERFACE .)
target_compile_definitions(ergm_test_support INTERFACE ERGM_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(ergm_test_support INTERFACE ergm_own Catch2::Catch2WithMain
                                                  $<TARGET_NAME_IF_EXISTS:Boost::headers>
                                                  $<TARGET_NAME_IF_EXISTS:nlohmann_json::nlohmann_json>)

# Drops from a list the files that need an optional library which is absent.
function(ergm_keep_available list)
  if(NOT TARGET ergm::igraph)
    list(FILTER ${list} EXCLUDE REGEX "(igraph|read_network)[^/]*$")
  endif()
  if(NOT BOOST_GRAPH_DIR)
    list(FILTER ${list} EXCLUDE REGEX "boost[^/]*$")
  endif()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
ergm_keep_available(sources)
if(TARGET ergm_program)
  find_package(nlohmann_json REQUIRED)
  target_compile_definitions(ergm_test_support INTERFACE ERGM_PROGRAM="$<TARGET_FILE:ergm_program>")
else()
  list(FILTER sources EXCLUDE REGEX "^cli/")
endif()

# Every translation unit pays for Catch2, Eigen and the estimators that it calls, so there are only a few.
set(batches "sampling|estimation|numeric|core" "analysis|cli" "io|interop" ".*")
set(threaded_sources "")
foreach(source IN LISTS sources)
  foreach(layers IN LISTS batches)
    if(source MATCHES "^(${layers})/")
      list(FIND batches ${layers} batch)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP batch${batch})
      break()
    endif()
  endforeach()
  cmake_path(GET source STEM stem)
  string(REGEX REPLACE "_test.cpp$" "" name ${source})
  add_test(NAME ${name} COMMAND ergm_tests --filenames-as-tags "[#${stem}]${ERGM_TEST_FILTER}")
  set_tests_properties(${name} PROPERTIES LABELS run TIMEOUT 900)
  if(NOT ERGM_TEST_FILTER)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
  endif()
  file(STRINGS ${source} threaded REGEX "\\[threads\\]")
  if(threaded AND NOT source MATCHES "^cli/")
    list(APPEND threaded_sources ${source})
  endif()
endforeach()

add_executable(ergm_tests ${sources})
set_target_properties(ergm_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(ergm_tests PRIVATE ergm_test_support)
if(TARGET ergm_program)
  add_dependencies(ergm_tests ergm_program)
endif()

# Only the files with tests tagged [threads], for ThreadSanitizer.
add_executable(ergm_threaded_tests EXCLUDE_FROM_ALL ${threaded_sources})
set_target_properties(ergm_threaded_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(ergm_threaded_tests PRIVATE ergm_test_support)

file(GLOB examples ${PROJECT_SOURCE_DIR}/examples/*.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_test(NAME examples/${name} COMMAND ${name})
  set_tests_properties(examples/${name} PROPERTIES LABELS run)
endforeach()

# The command that checks a file without making code for it.
set(includes "$<TARGET_PROPERTY:ergm_tests,INCLUDE_DIRECTORIES>")
set(system_includes "$<FILTER:${includes},EXCLUDE,^/usr/include$|^${PROJECT_SOURCE_DIR}/(include|tests)>")
set(check_syntax ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include
                 "-isystem$<JOIN:${system_includes},$<SEMICOLON>-isystem>")

add_subdirectory(compile_errors)
add_subdirectory(docs)
add_subdirectory(packaging)
