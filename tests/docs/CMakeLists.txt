# Every cpp block of the README and the manual is compiled. extract.awk says how to write one.
if(NOT TARGET ergm::igraph OR NOT BOOST_GRAPH_DIR)
  message(WARNING "The manual's code is not checked: it needs igraph and Boost.Graph.")
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_test(NAME docs/extract COMMAND awk -v output=blocks.cpp -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages})
add_test(NAME docs/compile COMMAND ${check_syntax} -w -I${CMAKE_CURRENT_SOURCE_DIR} blocks.cpp COMMAND_EXPAND_LISTS)
set_tests_properties(docs/extract PROPERTIES LABELS compile FIXTURES_SETUP docs_blocks)
set_tests_properties(docs/compile PROPERTIES LABELS compile FIXTURES_REQUIRED docs_blocks)
