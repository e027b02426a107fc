// fuda.hpp, built with and without exceptions.

#include <fuda.hpp>

#include "lab_pack.h"
#include "support.h"
#include "thief_pack.h"

// The rules go out of scope here, so the setup and its games must keep them.
static fuda::Setup lab(fuda::Body visit = [](fuda::Table) -> fuda::Result<> { return {}; }) {
    fuda::Rules rules = *fuda::Rules::load(lab_pack);
    bind_lab(rules.raw());
    rules.bind(std::string_view("visitor").substr(0, 5), std::move(visit)).check();
    fuda::Setup setup(rules);
    setup.set_seed(0);
    return setup;
}

static int32_t settle(fuda::Game &game) {
    for (;;)
        if (FudaStep step = *game.advance(); step.kind != FUDA_STEP_EVENT) return step.seat;
}

static void errors_are_values() {
    auto rules = fuda::Rules::load(fuda::Bytes{1, 2, 3});
    CHECK(!rules && rules.status() == FUDA_ERROR_PACK);
    SAME_TEXT(rules.error().what(), "this is not a fuda pack");
    fuda::Game game = *fuda::Game::create(lab());
    fuda::View view = *game.view(0);
    fuda::Game moved = std::move(game);
    CHECK(game.hash().status() == FUDA_ERROR_NULL && view.entry("gold", 0)->number == 5);
    SAME_TEXT(fuda::Bot::create(moved, "oracle", 1).error().what(), "the game has no bot `oracle`");
    std::string diagnostics;
    CHECK(*fuda::compile("lab.fuda", &diagnostics) == fuda::Bytes(std::begin(lab_pack), std::end(lab_pack)));
    CHECK(!fuda::compile("support.h", &diagnostics) && diagnostics.find("support.h:1") != std::string::npos);
}

static void lists_are_ranges() {
    fuda::Game game = *fuda::Game::create(lab());
    settle(game);
    fuda::View view = *game.view(0);
    std::string seen;
    for (const std::string &key : *game.rules().keys(FUDA_KIND_ZONE)) seen += key + " ";
    for (fuda::Value field : *view.entry("notes")->item(0)) seen += field.field + ("=" + *field.text() + " ");
    SAME_TEXT(seen.c_str(), "deck hand spare pile seat=Player 2 rank=9 pace=Fast ");
    CHECK(view.cards(*game.rules().find(FUDA_KIND_ZONE, "deck"))->size() == 46);
    CHECK(*fuda::poker_value({0, 1, 2, 4, FUDA_JOKER}) >> 20 == 7);
}

static void a_prompt_lists_its_answers() {
    fuda::Game game = *fuda::Game::create(lab());
    fuda::Prompt prompt = *game.view(settle(game))->prompt();
    fuda::Rng rng(1);
    CHECK(*prompt.count() == 3 && prompt.choices()->empty() && prompt.nth(2)->cards[0] == prompt.cards()->at(2).handle);
    CHECK(prompt.check(*prompt.sample(rng)) && !prompt.check(fuda::Answer::of_number(1)));
}

static void a_game_is_played_kept_and_undone() {
    int visits = 0;
    fuda::Setup setup = lab([&](fuda::Table table) {
        visits++;
        return table.push("bonus", {table.argument(0)->number, 100});
    });
    fuda::Game game = *fuda::Game::create(setup.set_seed(4));
    fuda::Bot bot = *fuda::Bot::create(game, "random", 2);
    std::string record = *setup.record_begin(true);
    for (int32_t seat; (seat = settle(game)) != FUDA_NONE;) {
        fuda::Answer answer = *bot.think(game, seat);
        record += *game.view(seat)->record_answer(answer);
        game.answer(seat, answer).check();
    }
    CHECK(visits == 2 && game.outcome()->scores[1] > 200);
    CHECK(*fuda::Game::restore(game.rules(), *game.save(false))->hash() == *game.copy()->hash());
    CHECK(fuda::Rules::from_save(*game.save(true))->info()->hash == game.rules().info()->hash);
    std::string damaged = record;
    damaged.insert(damaged.find("\n0 ") + 1, "0 choose nonsense\n");
    CHECK(game.undo(damaged, 2).status() == FUDA_ERROR_RECORD && game.outcome());
    game.undo(record, 2, 2).check();
    fuda::Game again = *fuda::Game::create(setup.set_seed(5));
    again.replay(record).check();
    CHECK(*again.hash() == *game.hash() && game.view(1)->prompt()->kind == FUDA_PROMPT_ORDER);
}

static void a_setup_is_read_and_dealt_again() {
    fuda::Setup setup = lab();
    setup.add_rules("lavish").check();
    CHECK(*setup.seats() == 2 && *setup.option("rich.extra") == 4 && setup.modules()->size() == 2);
    fuda::Game game = *fuda::Game::create(setup), other = *game.copy();
    other.reseed({9}).check();
    game.restart(setup.set_seed(9)).check();
    settle(game), settle(other);
    CHECK(setup.seed()->at(0) == 9 && *game.hash() == *other.hash());
    CHECK(game.rules().function(game.running_rules()->at(0))->is_rule);
    CHECK(*game.rules().key(FUDA_KIND_FUNCTION, game.pushed_rules()->at(0)) == "camp");
    CHECK(fuda::Bot::create(game, "random", 1)->take_fault() && game.close());
    GIVES(FUDA_ERROR_STALE, game.hash().status());
    CHECK(fuda::abi_version() == FUDA_ABI_VERSION && fuda::poker_best_five({0, 1, 2, 4, 9, 13})->size() == 5);
}

static void events_tell_positions_and_rule_cards() {
    fuda::Game game = *fuda::Game::create(lab());
    game.set_trace(true).check();
    fuda::View all = *game.view(FUDA_ALL_SEEING);
    CHECK(game.advance() && all.event()->kind == FUDA_EVENT_STARTED);
    while (all.event()->kind != FUDA_EVENT_MOVED) game.advance().check();
    CHECK(all.event()->old_position == 51 && all.event()->new_position == 0);
}

static void a_checkpoint_is_taken_up() {
    fuda::Setup setup = lab();
    fuda::Game game = *fuda::Game::create(setup);
    game.edit([](fuda::Table table) { return table.set("gold", 1, 77); }).check();
    while (game.view(0)->event()->kind != FUDA_EVENT_CHECKPOINT) game.advance().check();
    std::vector<fuda::Loss> losses;
    fuda::Game resumed = *fuda::Game::import_checkpoint(setup, *game.export_checkpoint(), losses);
    CHECK(losses.empty() && resumed.view(0)->entry("gold", 1)->number == 77);
}

static void cards_go_in_as_words() {
    fuda::Game game = *fuda::Game::create(lab());
    settle(game);
    FudaHandle card = game.view(0)->prompt()->cards()->at(0).handle;
    game.edit([&](fuda::Table table) {
            CHECK(*table.place_word({1, 0}) != *table.place_word({1, 1}));
            GIVES(FUDA_ERROR_OUT_OF_RANGE, table.refuse("wager").status());
            table.set("favourite", FUDA_NONE, *table.card_word(card)).check();
            return table.set_words("chosen", FUDA_NONE, *table.cards_words({card}));
        }).check();
    CHECK(game.view(0)->entry("favourite")->card.handle == card);
    CHECK(game.view(0)->entry("chosen")->cards()->at(0).handle == card);
}

static fuda::Setup compiled(const std::string &text) {
    FudaSource source{"long.fuda", text.data(), text.size(), {}};
    fuda::Bytes pack(1 << 14);
    size_t size;
    OK(fuda_compile(&source, 1, nullptr, nullptr, pack.data(), pack.size(), &size, &error));
    return fuda::Setup(*fuda::Rules::load(pack.data(), size));
}

static void a_record_goes_on_under_changed_rules() {
    auto paying = [](const std::string &rate) {
        return compiled("game bet { seats 1 }\nfirst rule start { let won = " + rate +
                        " * ask 0 number 1..999; set_score(0, won); finish(score: [won + ask 0 number 1..9]) }");
    };
    fuda::Setup old = paying("2"), patched = paying("3");
    fuda::Game game = *fuda::Game::create(old), again = *fuda::Game::create(patched);
    std::string record = *old.record_begin(false) + "0 number 250\n";
    CHECK(*game.replay_lenient(record) == FUDA_REPLAYED_UNCHECKED);
    record += *game.record_end();
    CHECK(*game.replay_lenient(record) == FUDA_REPLAYED_SAME && fuda::record_info(record)->has_closing_hash);
    CHECK(again.replay(record).status() == FUDA_ERROR_RECORD);
    CHECK(*again.replay_lenient(record) == FUDA_REPLAYED_DIFFERENT);
    record = *patched.record_begin(false) + *fuda::record_copy_answers(record) + "0 number 1\n";
    again.replay(record).check();
    CHECK(again.outcome()->scores[0] == 751);
}

static void long_keys_come_whole() {
    std::string key;
    for (int i = 0; i < 200; i++) key += "札";
    std::string rest = " { seats 1 }\nfirst rule start { push camp }\ncheckpoint rule camp { finish() }\n";
    fuda::Setup setup = compiled("game " + key + rest + "var " + key + ": Int");
    std::string record = *setup.record_begin(false);
    FudaRecordInfo info;
    OK(fuda_record_info(record.data(), record.size(), &info, &error));
    CHECK(std::string_view(info.game, info.game_length) == key);

    fuda::Game game = *fuda::Game::create(setup);
    game.advance().check();
    std::vector<fuda::Loss> losses;
    fuda::Game::import_checkpoint(compiled("game " + key + rest), *game.export_checkpoint(), losses).check();
    CHECK(losses.size() == 1 && losses[0].kind == FUDA_LOSS_ENTRY && losses[0].key == key && losses[0].zone.empty());
}

static void a_deck_stands_alone() {
    fuda::Rng rng(1);
    fuda::Deck deck = *fuda::Deck::create({7, 7, 7});
    CHECK(*deck.draw(rng, 2) == fuda::Words({7, 7}) && !deck.draw(rng, 2) && *deck.count() == 1);
    CHECK(*fuda::Deck::playing_cards(2, 1)->count() == 106);
}

static void secrets_are_kept_through_a_long_game() {
    fuda::Setup setup(*fuda::Rules::load(thief_pack));
    setup.set_seed(1).set_option("guesses", 9999).check();
    fuda::Game game = *fuda::Game::create(setup);
    settle(game);
    fuda::View me = *game.view(0);
    fuda::Place theirs(*game.rules().find(FUDA_KIND_ZONE, "hand"), 1);
    FudaCard joker = game.view(FUDA_ALL_SEEING)->cards(theirs)->back();
    CHECK(*me.somewhere_in(theirs) == fuda::Words{joker.face});
    fuda::Answer answer = *me.prompt()->from_all_seeing(fuda::Answer::pick({joker.handle}));
    CHECK(answer.cards[0] != joker.handle && me.prompt()->to_all_seeing(answer)->cards[0] == joker.handle);
    fuda::Bot bot = *fuda::Bot::create(game, "search:20", 1);
    bot.think(game, 0).check();
    CHECK(*bot.take_unsearched() == 0);

    fuda::Rng rng(1);
    game.play_randomly(rng, 5000).check();
    fuda::Game restored = *fuda::Game::restore(game.rules(), *game.copy()->save(false));
    restored.play_randomly(rng, 4500).check();
    CHECK(*restored.has_history());
}

#ifdef FUDA_HAS_EXCEPTIONS
static void an_exception_becomes_a_fault() {
    fuda::Rng rng(1);
    fuda::Game game = *fuda::Game::create(lab([](fuda::Table) -> fuda::Result<> { throw 1; }));
    try {
        game.play_randomly(rng).check();
        CHECK(!"it should have thrown");
    } catch (const fuda::Error &thrown) {
        SAME_TEXT(thrown.details().rule, "visit");
    }
}
#endif

int main() {
    errors_are_values();
    lists_are_ranges();
    a_prompt_lists_its_answers();
    a_game_is_played_kept_and_undone();
    a_setup_is_read_and_dealt_again();
    events_tell_positions_and_rule_cards();
    a_checkpoint_is_taken_up();
    a_record_goes_on_under_changed_rules();
    cards_go_in_as_words();
    long_keys_come_whole();
    a_deck_stands_alone();
    secrets_are_kept_through_a_long_game();
#ifdef FUDA_HAS_EXCEPTIONS
    an_exception_becomes_a_fault();
#endif
}
