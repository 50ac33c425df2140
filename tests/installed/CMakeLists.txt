foreach(check library fetched desktop shells)
    add_test(NAME installed_${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${check} ${PROJECT_BINARY_DIR})
    set_tests_properties(installed_${check} PROPERTIES TIMEOUT 600 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER}
                                                       SKIP_RETURN_CODE 77)
endforeach()
