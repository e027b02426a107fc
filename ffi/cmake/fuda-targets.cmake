# Defines fuda::fuda, fuda::command and fuda_add_game, alike for a build tree and for an install.
# Whoever includes it says where the files are.

if(DEFINED FUDA_SHARED)
    set(fuda_is_shared ${FUDA_SHARED})
else()
    set(fuda_is_shared ${BUILD_SHARED_LIBS})
endif()

if(fuda_is_shared AND FUDA_SHARED_FILE)
    add_library(fuda::fuda SHARED IMPORTED GLOBAL)
    set_target_properties(fuda::fuda PROPERTIES
        IMPORTED_LOCATION "${fuda_runtime_dir}/${FUDA_SHARED_FILE}"
        IMPORTED_SONAME "${FUDA_SHARED_FILE}")
    if(WIN32)
        set_target_properties(fuda::fuda PROPERTIES IMPORTED_IMPLIB "${fuda_library_dir}/${FUDA_LINK_FILE}")
    elseif(APPLE)
        set_target_properties(fuda::fuda PROPERTIES IMPORTED_SONAME "@rpath/${FUDA_SHARED_FILE}")
    endif()
else()
    add_library(fuda::fuda STATIC IMPORTED GLOBAL)
    set_target_properties(fuda::fuda PROPERTIES
        IMPORTED_LOCATION "${fuda_library_dir}/${FUDA_STATIC_FILE}"
        INTERFACE_LINK_LIBRARIES "${FUDA_SYSTEM_LIBRARIES}")
endif()
set_target_properties(fuda::fuda PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${fuda_include_dir}")

add_executable(fuda::command IMPORTED GLOBAL)
set_target_properties(fuda::command PROPERTIES IMPORTED_LOCATION "${fuda_command}")

# fuda_add_game(<target> <game> [NAME <name>] [NATIVE])
#
# Compiles a game whenever it changes, for the target to `#include "<name>_pack.h"`, which defines
# the array <name>_pack. The game is a source file, a folder of them, or a bundled game's name. The
# name defaults to the file's or the folder's. With NATIVE, the game is also compiled into the
# library, which runs that code in place of interpreting the pack.
function(fuda_add_game target game)
    cmake_parse_arguments(PARSE_ARGV 2 arg "NATIVE" "NAME" "")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "fuda_add_game takes one game, not also: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(arg_NATIVE AND NOT TARGET fuda_build_library)
        message(FATAL_ERROR "NATIVE compiles the game into the library, so it needs fuda's source: "
            "use add_subdirectory or FetchContent in place of find_package.")
    endif()
    get_filename_component(path "${game}" ABSOLUTE)
    if(NOT arg_NAME)
        get_filename_component(arg_NAME "${path}" NAME_WLE)
    endif()
    string(MAKE_C_IDENTIFIER "${arg_NAME}_pack" array)

    set(sources "")
    if(IS_DIRECTORY "${path}")
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${path}/*.[fF][uU][dD][aA]")
        set(game "${path}")
    elseif(EXISTS "${path}" OR game MATCHES "[./]")
        set(sources "${path}")
        set(game "${path}")
    endif()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/fuda-games/${target}")
    file(MAKE_DIRECTORY "${folder}")
    # The list changes when a file is taken away, which no remaining file's date would show.
    file(CONFIGURE OUTPUT "${folder}/${array}.sources" CONTENT "@sources@" @ONLY)
    add_custom_command(OUTPUT "${folder}/${array}.h"
        COMMAND fuda::command build "${game}" --c-array ${array} -o "${folder}/${array}.h"
        DEPENDS fuda::command "$<TARGET_FILE:fuda::command>" ${sources} "${folder}/${array}.sources"
        WORKING_DIRECTORY "${folder}"
        COMMENT "Compiling the game ${arg_NAME}" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${array}.h")
    target_include_directories(${target} PRIVATE "${folder}")

    if(arg_NATIVE)
        add_custom_command(OUTPUT "${folder}/${array}.rs"
            COMMAND fuda::command build "${game}" -o "${folder}/${array}.rs"
            DEPENDS fuda::command "$<TARGET_FILE:fuda::command>" ${sources} "${folder}/${array}.sources"
            WORKING_DIRECTORY "${folder}"
            COMMENT "Generating native code for the game ${arg_NAME}" VERBATIM)
        add_custom_target(${target}_${array}_native DEPENDS "${folder}/${array}.rs")
        add_dependencies(fuda_build_library ${target}_${array}_native)
        set_property(TARGET fuda_build_library APPEND PROPERTY FUDA_NATIVE_GAMES "${folder}/${array}.rs")
    endif()
endfunction()
