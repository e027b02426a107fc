// Handles in a hidden hand, and the history that a search needs for a hidden number.

#include "support.h"
#include "thief_pack.h"

static uint64_t rules_memory[FUDA_RULES_BYTES / 8], setup_memory[FUDA_SETUP_BYTES / 8];
static uint64_t game_memory[8192], other_memory[8192];
static uint8_t bytes[1 << 16];
static FudaRules *rules;
static FudaSetup *setup;
static FudaGame *game;
static FudaView me, all;
static int32_t hand, joker;

static void start(uint64_t seed) {
    OK(fuda_setup_set_seed_number(setup, seed));
    OK(fuda_game_new(setup, game_memory, sizeof game_memory, &game, &error));
    OK(fuda_game_view(game, 0, &me));
    OK(fuda_game_view(game, FUDA_ALL_SEEING, &all));
}

// Plays on to the next ask, and gives the last event that seat 0 saw.
static FudaEvent settle(void) {
    FudaEvent event = {0};
    for (FudaStep step;;) {
        OK(fuda_game_advance(game, 1000, &step, &error));
        if (step.kind != FUDA_STEP_EVENT) return event;
        OK(fuda_view_event(&me, &event));
        if (event.kind != FUDA_EVENT_MOVED) continue;
        FudaCard card;
        OK(fuda_view_card(&me, event.card.handle, &card));
        CHECK(card.handle == (event.new_handle ? event.new_handle : event.card.handle));
    }
}

static FudaAnswer pick(FudaHandle card) { return (FudaAnswer){.kind = FUDA_ANSWER_CARDS, .count = 1, .cards = {card}}; }

static void a_hidden_hand_is_a_count_of_backs(void) {
    FudaCard backs[3], card;
    FudaValue marks;
    int32_t faces[3];
    size_t count;
    start(1);
    FudaEvent in = settle();
    OK(fuda_view_cards(&me, hand, 1, backs, 3, &count));
    CHECK(count == 3 && in.card.face == joker && in.old_handle == in.card.handle && in.new_handle == backs[2].handle);
    GIVES(FUDA_ERROR_STALE, fuda_view_card(&me, in.old_handle, &card));
    for (int i = 0; i < 3; i++) {
        CHECK(backs[i].remembered == FUDA_NONE);
        GIVES(FUDA_ERROR_HIDDEN, fuda_view_entry(&me, "marks", backs[i].handle, &marks));
    }
    OK(fuda_view_somewhere_in(&me, hand, 1, faces, 3, &count));
    CHECK(count == 1 && faces[0] == joker);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_view_somewhere_in(&me, hand, 2, faces, 3, &count));

    FudaAnswer answer = pick(backs[0].handle);
    OK(fuda_game_answer(game, 0, &answer, NULL));
    FudaEvent out = settle();
    CHECK(out.old_handle == backs[2].handle && out.new_handle == out.card.handle && out.new_handle != in.old_handle);
    CHECK(in.old_position == 0 && in.new_position == FUDA_NONE && out.old_position == FUDA_NONE && out.new_position == 0);
}

static void a_pick_is_by_lot_unless_it_is_translated(void) {
    int jokers = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        FudaCard cards[3];
        FudaAnswer answer, back;
        start(seed);
        FudaAnswer last = pick(settle().new_handle), stale = pick(12345);
        OK(fuda_view_cards(&all, hand, 1, cards, 3, NULL));
        FudaAnswer wanted = pick(cards[2].handle);
        OK(fuda_prompt_to_all_seeing(&me, &last, &back));
        jokers += back.cards[0] == wanted.cards[0];
        GIVES(FUDA_ERROR_STALE, fuda_prompt_from_all_seeing(&me, &stale, &answer));
        OK(fuda_prompt_from_all_seeing(&me, &wanted, &answer));
        OK(fuda_game_answer(game, 0, &answer, NULL));
        CHECK(settle().card.face == joker);
    }
    CHECK(jokers > 8 && jokers < 32);
}

// Whether a game has its history, in which case a search must search.
static int searches(const FudaGame *which) {
    FudaBot *bot;
    FudaAnswer answer;
    size_t size;
    int32_t has_history;
    uint32_t unsearched;
    OK(fuda_bot_size(which, "search:20", &size, NULL));
    void *memory = malloc(size);
    OK(fuda_bot_new(which, "search:20", 3, memory, size, &bot, &error));
    OK(fuda_bot_think(bot, which, 0, UINT32_MAX, &answer, &error));
    OK(fuda_bot_take_unsearched(bot, &unsearched));
    OK(fuda_game_has_history(which, &has_history));
    CHECK(unsearched == !has_history);
    free(memory);
    return has_history;
}

static void the_history_goes_wherever_there_is_room(void) {
    FudaGame *other;
    FudaSaveInfo info;
    size_t size, whole, tight = 3200;
    start(1);
    FudaAnswer answer = pick(settle().new_handle);
    OK(fuda_game_answer(game, 0, &answer, NULL));
    settle();
    CHECK(searches(game));

    OK(fuda_game_size(game, &size));
    OK(fuda_game_copy(game, other_memory, size, &other, &error));
    CHECK(searches(other));
    OK(fuda_game_copy(game, other_memory, tight, &other, &error));
    CHECK(!searches(other));
    OK(fuda_game_new(setup, other_memory, tight, &other, &error));

    OK(fuda_game_save(game, 0, bytes, sizeof bytes, &whole));
    OK(fuda_save_info(bytes, whole, &info, &error));
    OK(fuda_game_restore(rules, bytes, whole, other_memory, info.game_size, &other, &error));
    CHECK(searches(other));
    OK(fuda_game_restore(rules, bytes, whole, other_memory, tight, &other, &error));
    CHECK(!searches(other));

    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_save(game, 0, bytes, 1000, &size));
    CHECK(size == whole);
    OK(fuda_game_save(game, 0, bytes, tight, &size));
    OK(fuda_game_restore(rules, bytes, size, other_memory, sizeof other_memory, &other, &error));
    CHECK(size < tight && !searches(other));
}

static void a_save_of_the_first_release_takes_no_more_memory_than_its_game(void) {
    size_t pack_size, save_size, tight = 3200;
    FudaSaveInfo info;
    char *pack = read_file("../../tests/fixtures/0.1/hearts.pack", &pack_size);
    uint8_t *save = (uint8_t *)read_file("../../tests/fixtures/0.1/hearts.save", &save_size);
    OK(fuda_rules_load((uint8_t *)pack, pack_size, rules_memory, sizeof rules_memory, &rules, &error));
    OK(fuda_save_info(save, save_size, &info, &error));
    CHECK(info.game_size > tight);
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_restore(rules, save, save_size, game_memory, 2000, &game, &error));
    OK(fuda_game_restore(rules, save, save_size, game_memory, tight, &game, &error));
    OK(fuda_game_save(game, 0, bytes, tight, NULL));
    free(pack), free(save);
}

int main(void) {
    OK(fuda_rules_load(thief_pack, sizeof thief_pack, rules_memory, sizeof rules_memory, &rules, &error));
    OK(fuda_rules_find(rules, FUDA_KIND_ZONE, "hand", &hand));
    OK(fuda_rules_find(rules, FUDA_KIND_FACE, "Jk", &joker));
    OK(fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup));
    a_hidden_hand_is_a_count_of_backs();
    a_pick_is_by_lot_unless_it_is_translated();
    the_history_goes_wherever_there_is_room();
    a_save_of_the_first_release_takes_no_more_memory_than_its_game();
    return 0;
}
