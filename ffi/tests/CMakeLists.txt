# The tests of the C ABI and of fuda.hpp. `.ci/suites/40-c` runs them under the sanitizers.
enable_language(CXX)
find_package(Threads REQUIRED)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)

function(add_program name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuda::fuda Threads::Threads)
endfunction()

function(add_lab_test name source)
    add_program(${name} ${source})
    fuda_add_game(${name} lab.fuda)
    fuda_add_game(${name} thief.fuda)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

add_program(golden_c golden.c)
add_program(golden_cpp golden.cpp)
add_lab_test(reading reading.c)
add_lab_test(keeping keeping.c)
add_lab_test(bodies bodies.c)
add_lab_test(secrets secrets.c)
add_lab_test(sessions sessions.cpp)
add_lab_test(wrapper wrapper.cpp)
add_lab_test(wrapper_without_exceptions wrapper.cpp)
target_compile_options(wrapper_without_exceptions PRIVATE -fno-exceptions -fno-rtti)
add_program(chains chains.cpp)
add_test(NAME chains COMMAND chains)

set(headers "${CMAKE_CURRENT_BINARY_DIR}/misuse-headers")
add_custom_command(OUTPUT "${headers}/functions.h"
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/misuse/headers.sh" "$<TARGET_FILE:fuda::command>" "${headers}"
    DEPENDS fuda::command "$<TARGET_FILE:fuda::command>" misuse/headers.sh lab.fuda "${fuda_include_dir}/fuda.h"
    VERBATIM)
add_program(misuse "misuse/main.cpp;misuse/calls.cpp;${headers}/functions.h")
target_include_directories(misuse PRIVATE "${headers}")
add_test(NAME misuse COMMAND misuse --seed 1 300)
file(GLOB findings CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/fuzz/findings/c_calls/*")
if(findings)
    add_test(NAME fuzz_findings COMMAND misuse ${findings})
endif()
