bd_find_sources(sources)
list(REMOVE_ITEM sources main.c)
add_library(booldiff_commands STATIC ${sources})
bd_set_warnings(booldiff_commands)
target_include_directories(booldiff_commands PUBLIC .)
target_compile_definitions(booldiff_commands PRIVATE BD_PROGRAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(booldiff_commands PUBLIC booldiff_formats)

add_executable(booldiff main.c)
bd_set_warnings(booldiff)
target_link_libraries(booldiff PRIVATE booldiff_commands)
set_target_properties(booldiff PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The same program, and a user of the library, with faults that the tests can switch on.
if(BOOLDIFF_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(booldiff-faulty main.c tests/fault_injection.c)
  add_executable(library-client-faulty tests/library_client.c tests/fault_injection.c)
  foreach(program booldiff-faulty library-client-faulty)
    target_link_libraries(${program} PRIVATE booldiff_commands)
    target_link_options(${program} PRIVATE
      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc
      LINKER:--wrap=free,--wrap=open64,--wrap=fsync)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  endforeach()
endif()

if(BOOLDIFF_TESTS AND Python3_FOUND)
  bd_add_python_tests(tests)
endif()
