# Run by CPack on the staged files: the places where Debian differs from a plain install.
cmake_minimum_required(VERSION 3.18)
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

if(EXISTS ${share}/zsh/site-functions)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

file(GLOB pages ${share}/man/*/*)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)

file(RENAME ${share}/doc/booldiff/LICENSE ${share}/doc/booldiff/copyright)
# CaDiCaL is linked in statically, and its licence asks that its notice go along.
set(notice /usr/share/doc/libcadical-dev/copyright)
if(EXISTS ${notice} AND NOT CaDiCaL IN_LIST CPACK_BOOLDIFF_WITHOUT)
  configure_file(${notice} ${share}/doc/booldiff/copyright.cadical COPYONLY)
endif()
