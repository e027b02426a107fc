#!/usr/bin/env bash
# In fuda.hpp, a test of a `Result` does not compile where it could be taken for a test of its value.
#
#   ffi/tests/ambiguous.sh COMPILER
set -euo pipefail

compile() {
    "$compiler" -x c++ -std=c++17 -Iinclude -fsyntax-only - 2>&1 <<<"#include <fuda.hpp>
        void use(fuda::Game &game, fuda::View view, fuda::Bot &bot, fuda::Table table, fuda::Deck &deck) { $1 }"
}

compiler=$1
compile 'if (*view.is_looping() && deck.count().ok() && game.view(0) && !table.finish()) {}
    if (auto answer = *bot.think(game, 0, 100)) {}'
for mistake in 'view.is_looping()' '!table.start_resolving()' 'auto answer = bot.think(game, 0, 100)' \
    'table.answer()' 'deck.count()' 'table.get("flag")' 'table.draw(0, 1) && true'; do
    if errors=$(compile "if ($mistake) {}") || [[ $errors != *'result.ok()'* ]]; then
        echo "not refused for its ambiguity: if ($mistake)" >&2
        exit 1
    fi
done
