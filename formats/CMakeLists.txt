bd_find_sources(sources)
add_library(booldiff_formats STATIC ${sources})
bd_set_warnings(booldiff_formats)
target_include_directories(booldiff_formats PUBLIC .)
target_link_libraries(booldiff_formats PUBLIC booldiff_core PRIVATE cjson)

if(NOT zlib IN_LIST BOOLDIFF_WITHOUT)
  target_compile_definitions(booldiff_formats PUBLIC BD_HAVE_ZLIB)
  target_link_libraries(booldiff_formats PRIVATE ZLIB::ZLIB)
endif()

if(BOOLDIFF_TESTS)
  bd_add_c_tests(formats_test_support booldiff_formats lib_test_support)
endif()
