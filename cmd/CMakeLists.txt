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

# The same program, with faults that the tests can switch on.
if(BOOLDIFF_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(booldiff-faulty main.c tests/fault_injection.c)
  target_link_libraries(booldiff-faulty PRIVATE booldiff_commands)
  target_link_options(booldiff-faulty PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc
    LINKER:--wrap=free,--wrap=open64,--wrap=fsync)
  set_target_properties(booldiff-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(BOOLDIFF_TESTS AND Python3_FOUND)
  bd_add_python_tests(tests)
endif()
