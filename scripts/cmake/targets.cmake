# How source files become targets and tests.

# Sets `result` to the C files below the current folder, leaving out tests.
function(bd_find_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(FILTER sources EXCLUDE REGEX "(^|/)tests/")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# What the product is held to, beyond the warnings that its tests get too.
function(bd_set_warnings target)
  target_compile_options(${target} PRIVATE -Wconversion -Wshadow -Wstrict-prototypes
    -Wmissing-prototypes)
endfunction()

# lib/eval/tests/lanes_test.c is the test lib.eval.lanes.
function(bd_test_name result path)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "tests/|_test\\.(c|py)$" "" name ${name})
  string(REPLACE "/" "." name ${name})
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# The test `name` is the command in `ARGN`, which runs the target `program`. Status 77 means
# skipped. A test with "thread" in its name also runs under ThreadSanitizer, for which it is enough
# to build the target `threaded_tests`.
function(bd_register_test name program)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  if(name MATCHES "thread")
    set_tests_properties(${name} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${program})
  endif()
endfunction()

# Each tests/fuzz/NAME_fuzz.c below the current folder is the program fuzz.NAME. With BOOLDIFF_FUZZ
# it is a libFuzzer; otherwise it is a test that replays the inputs kept in testdata/fuzz/NAME.
function(bd_add_fuzzers support)
  file(GLOB_RECURSE harnesses CONFIGURE_DEPENDS *_fuzz.c)
  foreach(path ${harnesses})
    string(REGEX REPLACE ".*/(.*)_fuzz\\.c$" "\\1" name ${path})
    add_executable(fuzz.${name} ${path})
    target_link_libraries(fuzz.${name} PRIVATE ${support})
    set_target_properties(fuzz.${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
    if(BOOLDIFF_FUZZ)
      target_link_options(fuzz.${name} PRIVATE -fsanitize=fuzzer)
    else()
      target_link_libraries(fuzz.${name} PRIVATE fuzz_replay)
      bd_register_test(fuzz.${name} fuzz.${name} fuzz.${name} testdata/fuzz/${name})
    endif()
  endforeach()
endfunction()

# Below the current folder, each tests/*_test.c is a test program, and the other C files directly
# in tests/ folders make up the library `support`, which those programs link with `ARGN`.
function(bd_add_c_tests support)
  file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers INCLUDE REGEX "/tests/[^/]*$")
  set(programs ${helpers})
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  list(FILTER programs INCLUDE REGEX "_test\\.c$")
  if(helpers)
    add_library(${support} STATIC ${helpers})
    target_link_libraries(${support} PUBLIC ${ARGN})
  else()
    add_library(${support} INTERFACE)
    target_link_libraries(${support} INTERFACE ${ARGN})
  endif()
  foreach(path ${programs})
    bd_test_name(name ${path})
    add_executable(${name} ${path})
    target_link_libraries(${name} PRIVATE ${support})
    bd_register_test(${name} ${name} ${name})
  endforeach()
  bd_add_fuzzers(${support})
endfunction()

# Each tests/*_test.py below `folder` runs the program named by $BOOLDIFF. $BOOLDIFF_WITHOUT lists
# the optional libraries that it lacks.
function(bd_add_python_tests folder)
  file(GLOB_RECURSE programs CONFIGURE_DEPENDS ${folder}/*_test.py)
  list(JOIN BOOLDIFF_WITHOUT " " without)
  foreach(path ${programs})
    bd_test_name(name ${path})
    bd_register_test(${name} booldiff ${CMAKE_COMMAND} -E env BOOLDIFF=$<TARGET_FILE:booldiff>
      BOOLDIFF_SANITIZE=${BOOLDIFF_SANITIZE} "BOOLDIFF_WITHOUT=${without}"
      PYTHONPATH=${PROJECT_SOURCE_DIR}/cmd/tests ${Python3_EXECUTABLE} -B ${path})
    set_property(TEST ${name} APPEND PROPERTY LABELS command)
  endforeach()
endfunction()
