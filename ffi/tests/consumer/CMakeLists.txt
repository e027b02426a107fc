# A project outside the tree, which gets fuda in the WAY that it is told.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(WAY STREQUAL "subdirectory")
    add_subdirectory("${FROM}" fuda)
elseif(WAY STREQUAL "git")
    include(FetchContent)
    FetchContent_Declare(fuda GIT_REPOSITORY "${FROM}" GIT_TAG "${TAG}")
    FetchContent_MakeAvailable(fuda)
else()
    find_package(fuda 0.1 REQUIRED PATHS "${FROM}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()

add_executable(rule_card rule_card.c)
target_link_libraries(rule_card PRIVATE fuda::fuda)
fuda_add_game(rule_card market.fuda ${NATIVE})
