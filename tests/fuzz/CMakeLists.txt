# cmake -B build-fuzz -DERGM_BUILD_FUZZERS=ON -DERGM_BUILD_PROGRAM=OFF -DCMAKE_CXX_COMPILER=clang++
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "The fuzzers need libFuzzer: pass -DCMAKE_CXX_COMPILER=clang++")
endif()

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  ergm_add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ..)
  target_compile_options(${name} PRIVATE -O1 -gline-tables-only -UNDEBUG ${sanitizers})
  target_link_options(${name} PRIVATE ${sanitizers})
endforeach()
