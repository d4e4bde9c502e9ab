bd_find_sources(sources)
add_library(booldiff_core STATIC ${sources})
bd_set_warnings(booldiff_core)
target_include_directories(booldiff_core PUBLIC . include)
target_link_libraries(booldiff_core PUBLIC Threads::Threads m)

if(NOT CaDiCaL IN_LIST BOOLDIFF_WITHOUT)
  target_compile_definitions(booldiff_core PUBLIC BD_HAVE_CADICAL)
  target_include_directories(booldiff_core PRIVATE ${CADICAL_INCLUDE_DIR})
  target_link_libraries(booldiff_core PUBLIC ${CADICAL_LIBRARY} stdc++ m)
endif()

include(mask/kernels.cmake)

# libbooldiff is the public folder, with whatever it needs of the core hidden inside.
set_target_properties(booldiff_core PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
set_source_files_properties(public/circuit.c PROPERTIES
  COMPILE_DEFINITIONS BD_LIBRARY_VERSION="${PROJECT_VERSION}")
list(FILTER sources INCLUDE REGEX "^public/")
add_library(booldiff_shared SHARED ${sources})
target_link_libraries(booldiff_shared PRIVATE booldiff_core)
target_link_options(booldiff_shared PRIVATE
  LINKER:--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/public/exports.map)
set_target_properties(booldiff_shared PROPERTIES OUTPUT_NAME booldiff EXPORT_NAME booldiff
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(BOOLDIFF_TESTS)
  add_library(fuzz_replay OBJECT base/tests/fuzz/replay.c)
  target_include_directories(fuzz_replay PRIVATE .)
  bd_add_c_tests(lib_test_support booldiff_core)
endif()
