# Each file here must fail to compile, with the message that its first line gives.
file(GLOB mistakes CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS mistakes)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} expected LIMIT_COUNT 1)
  string(REGEX REPLACE "^// Expected: " "" expected "${expected}")
  add_test(NAME compile_errors/${name} COMMAND ${check_syntax} ${source} COMMAND_EXPAND_LISTS)
  set_tests_properties(compile_errors/${name} PROPERTIES LABELS compile
                       PASS_REGULAR_EXPRESSION "error: static.assert[^\n]*${expected}")
endforeach()
