# Copy this folder to start a project of your own. It needs an installed fuda or a release archive:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=where/fuda/is && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(fuda_examples C CXX)

if(NOT TARGET fuda::fuda)
    find_package(fuda REQUIRED)
endif()

add_executable(hearts hearts.c)
target_link_libraries(hearts PRIVATE fuda::fuda)
fuda_add_game(hearts hearts)

if(UNIX)
    add_executable(two_processes two_processes.c)
    target_link_libraries(two_processes PRIVATE fuda::fuda)
    fuda_add_game(two_processes hearts)
endif()

add_executable(concentration concentration.c)
target_link_libraries(concentration PRIVATE fuda::fuda)
fuda_add_game(concentration concentration)

add_executable(rule_card rule_card.c)
target_link_libraries(rule_card PRIVATE fuda::fuda)
fuda_add_game(rule_card market.fuda)

add_executable(chain chain.c)
target_link_libraries(chain PRIVATE fuda::fuda)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(SDL IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf)
endif()
# Any font will do that has the four suits.
find_file(HOLDEM_FONT NAMES DejaVuSans-Bold.ttf "Arial Bold.ttf" arialbd.ttf NO_CMAKE_FIND_ROOT_PATH PATHS
    /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF /usr/share/fonts/dejavu-sans-fonts
    /System/Library/Fonts/Supplemental "$ENV{WINDIR}/Fonts")
if(SDL_FOUND AND HOLDEM_FONT)
    add_executable(holdem_window window/main.cpp)
    target_compile_features(holdem_window PRIVATE cxx_std_17)
    target_compile_definitions(holdem_window PRIVATE FONT="${HOLDEM_FONT}")
    target_link_libraries(holdem_window PRIVATE fuda::fuda PkgConfig::SDL)
    fuda_add_game(holdem_window holdem)
else()
    message(WARNING "Leaving out holdem_window: it needs SDL2, SDL2_ttf and a font in HOLDEM_FONT.")
endif()
