# What `cmake --install` puts where, and the Debian package of the same.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/puyocheck)
install(TARGETS puyocheck_library EXPORT puyocheck FILE_SET HEADERS)
install(EXPORT puyocheck NAMESPACE puyocheck:: FILE puyocheckConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(puyocheckConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/puyocheckConfigVersion.cmake DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)
if(NOT PUYOCHECK_PROGRAM)
  return()
endif()

install(TARGETS puyocheck)
install(FILES README.md README.ko.md CHANGELOG.md TYPE DOC)
# The notices of the libraries that are built into the program.
foreach(package libasm-java libcmark-dev libpcre2-dev libutf8proc-dev)
  find_file(PUYOCHECK_NOTICE_${package} copyright PATHS /usr/share/doc/${package} NO_DEFAULT_PATH)
  if(NOT PUYOCHECK_NOTICE_${package})
    message(WARNING "No licence notice of ${package} will be installed: see docs/install.md")
    continue()
  endif()
  file(REAL_PATH ${PUYOCHECK_NOTICE_${package}} notice)
  install(FILES ${notice} TYPE DOC RENAME copyright.${package})
endforeach()
# With the files that the manual's commands use.
install(DIRECTORY docs TYPE DOC)
install(FILES corpus/examples.txt corpus/suite.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/corpus)
install(DIRECTORY corpus/variants DESTINATION ${CMAKE_INSTALL_DOCDIR}/corpus)
install(DIRECTORY corpus/submissions/right corpus/submissions/wrong
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/corpus/submissions)
if(TARGET puyocheck_manual)
  install(FILES ${PROJECT_BINARY_DIR}/puyocheck.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/puyocheck.bash RENAME puyocheck
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${PROJECT_BINARY_DIR}/puyocheck.zsh RENAME _puyocheck
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The puyocheck authors")
set(CPACK_PACKAGE_DESCRIPTION "Tells whether a solver is right and, if not, on how small a board and why.
It comes with a small C++ library of the game's rules.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# grade and fuzz compile what they are given; `puyocheck doctor` says what the others add.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, gcc, binutils, libarchive13")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclang-rt-19-dev, libclang-19-dev, python3, default-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-19-dev, libcadical-dev, pypy3, nodejs, rustc, golang-go, kotlin")
include(CPack)
