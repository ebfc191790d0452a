include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/ergm)

install(TARGETS ergm EXPORT ergm-targets)
install(DIRECTORY include/ergm TYPE INCLUDE)
install(EXPORT ergm-targets NAMESPACE ergm:: DESTINATION ${package_dir})
write_basic_package_version_file(ergm-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/ergm-config.cmake cmake/ergm-igraph.cmake ${PROJECT_BINARY_DIR}/ergm-config-version.cmake
        DESTINATION ${package_dir})

install(DIRECTORY examples/data DESTINATION ${CMAKE_INSTALL_DATADIR}/ergm)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)
if(TARGET ergm_program)
  install(TARGETS ergm_program)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
