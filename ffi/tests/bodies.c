// Rule cards and functions written in C.

#include "lab.h"

static FudaStatus play_to_the_end(FudaBody visit, void *user) {
    OK(fuda_rules_bind(rules, "visit", visit, user, &error));
    OK(fuda_setup_set_option(setup, "rounds", 1, &error));
    start();
    return fuda_game_play_randomly(game, &rng, UINT64_MAX, NULL, &error);
}

static void every_body_must_be_bound(void) {
    OK(fuda_rules_load(lab_pack, sizeof lab_pack, rules_memory, sizeof rules_memory, &rules, &error));
    OK(fuda_rules_bind(rules, "visit", do_nothing, NULL, &error));
    OK(fuda_rules_bind(rules, "tax", take_fifth, NULL, &error));
    GIVES(FUDA_ERROR_SETUP, fuda_game_new(setup, game_memory, sizeof game_memory, &game, &error));
    SAME_TEXT(error.message, "the host does not supply `roll`");
    GIVES(FUDA_ERROR_NOT_FOUND, fuda_rules_bind(rules, "bonus", do_nothing, NULL, &error));
}

static FudaStatus ask_four_times(FudaTable *table, void *user) {
    FudaAnswer *answers = user, answer;
    FudaView view;
    uint32_t tag;
    OK(fuda_table_view(table, &view));
    OK(fuda_table_answer(table, &tag, &answer));
    answers[tag] = answer;
    FudaHandle hand[] = {held(&view, 0, 0).handle, held(&view, 0, 1).handle, held(&view, 0, 2).handle};
    const char *choices[] = {"stay", "leave"};
    FudaQuestion questions[] = {
        {.kind = FUDA_PROMPT_NUMBER, .seat = 1, .min = 40, .max = 42, .tag = 1},
        {.kind = FUDA_PROMPT_CHOICE, .choices = choices, .count = 2, .saying = "which", .tag = 2},
        {.kind = FUDA_PROMPT_CARDS, .cards = hand, .count = 3, .min = 2, .max = 2, .tag = 3},
        {.kind = FUDA_PROMPT_ORDER, .cards = hand, .count = 3, .tag = 4},
    };
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_ask(table, &(FudaQuestion){.kind = FUDA_PROMPT_NUMBER, .saying = "wager"}));
    if (tag < 4) return fuda_table_ask(table, &questions[tag]);
    return fuda_table_push(table, "bonus", (const int32_t[]){0, 100}, 2);
}

static void a_body_asks_and_pushes(void) {
    FudaAnswer answers[5];
    OK(play_to_the_end(ask_four_times, answers));
    CHECK(answers[0].kind == FUDA_ANSWER_NONE);
    CHECK(answers[1].kind == FUDA_ANSWER_NUMBER && answers[1].number >= 40 && answers[1].number <= 42);
    CHECK(answers[2].kind == FUDA_ANSWER_CHOICE && answers[2].choice < 2);
    CHECK(answers[3].count == 2 && answers[4].count == 3);
    CHECK(entry("gold", 0).number >= 105);
}

static FudaStatus call_back_in(FudaTable *table, void *user) {
    FudaStep step;
    FudaSeats seats;
    (void)table;
    GIVES(FUDA_ERROR_BUSY, fuda_game_advance(game, 10, &step, NULL));
    GIVES(FUDA_ERROR_BUSY, fuda_view_seats(&views[0], &seats));
    GIVES(FUDA_ERROR_BUSY, fuda_game_close(game));
    ++*(int *)user;
    return FUDA_OK;
}

static void the_game_is_busy_while_a_body_runs(void) {
    int calls = 0;
    OK(play_to_the_end(call_back_in, &calls));
    CHECK(calls == 1);
}

static FudaStatus give_up(FudaTable *table, void *user) {
    if (user) return fuda_table_push(table, user, NULL, 0);
    return fuda_table_destroy(table, 9999);
}

static void a_failure_is_a_fault_with_a_place(void) {
    GIVES(FUDA_ERROR_FAULT, play_to_the_end(give_up, NULL));
    CHECK(!strcmp(error.rule, "visit") && strstr(error.message, "no such card"));
    GIVES(FUDA_ERROR_FAULT, play_to_the_end(give_up, "nothing"));
    CHECK(strstr(error.message, "the host's code failed"));
    GIVES(FUDA_ERROR_FAULT, play_to_the_end(give_up, "crash"));
    CHECK(!strcmp(error.rule, "crash") && !strcmp(error.file, "lab.fuda") && error.line > 60);
    CHECK(strstr(error.message, "division by zero"));
}

static void a_function_must_set_its_result(void) {
    FudaValue value;
    OK(fuda_rules_bind(rules, "roll", do_nothing, NULL, &error));
    OK(fuda_rules_bind(rules, "tax", do_nothing, NULL, &error));
    start();
    GIVES(FUDA_ERROR_FAULT, fuda_view_entry(&views[0], "due", 1, &value));
    GIVES(FUDA_ERROR_FAULT, play_to_the_end(do_nothing, NULL));
    CHECK(strstr(error.message, "a value is missing"));
}

static FudaStatus rearrange(FudaTable *table, void *user) {
    int32_t deck = id_of(FUDA_KIND_ZONE, "deck"), hand = id_of(FUDA_KIND_ZONE, "hand"), words[16];
    FudaHandle *made = user, drawn;
    size_t count;
    OK(fuda_table_add_card(table, deck, FUDA_NONE, id_of(FUDA_KIND_FACE, "tile:1"), made));
    OK(fuda_table_draw(table, deck, FUDA_NONE, hand, 1, &drawn));
    CHECK(drawn == *made);
    OK(fuda_table_set_face(table, drawn, id_of(FUDA_KIND_FACE, "Fire Imp")));
    OK(fuda_table_move(table, drawn, hand, 1, &(FudaMove){.bottom = 1, .facing = 1}));
    OK(fuda_table_set(table, "marks", drawn, 6));
    OK(fuda_table_card_word(table, drawn, words));
    OK(fuda_table_set(table, "favourite", FUDA_NONE, words[0]));
    OK(fuda_table_cards_words(table, &drawn, 1, words, 16, &count));
    OK(fuda_table_set_words(table, "chosen", FUDA_NONE, words, count));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_set_words(table, "chosen", FUDA_NONE, words, 1));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_set(table, "favourite", FUDA_NONE, 999));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_set_words(table, "tally", FUDA_NONE, (const int32_t[5]){99}, 5));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_say(table, "welcome", (const int32_t[]){9, 3}, 2, FUDA_NONE));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_finish(table, 1 << 2));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_table_move(table, drawn, hand, 0, &(FudaMove){.has_cause = 1, .cause = 2}));
    FudaView view;
    OK(fuda_table_view(table, &view));
    OK(fuda_table_show(table, held(&view, 1, 1).handle, FUDA_NONE));
    OK(fuda_table_set_score(table, 1, 30));
    return fuda_table_finish(table, FUDA_NONE);
}

static void an_edit_changes_the_game(void) {
    FudaHandle made;
    FudaOutcome outcome;
    start();
    settle(game);
    OK(fuda_game_edit(game, rearrange, &made, &error));
    // To seat 0, the cards that show come after the two backs, and have new handles.
    FudaCard bottom = held(&views[0], 1, 2);
    CHECK(held(&views[1], 1, 0).handle == made);
    CHECK(bottom.handle != made && bottom.face_up && bottom.face == id_of(FUDA_KIND_FACE, "Fire Imp"));
    CHECK(held(&views[0], 1, 3).face == id_of(FUDA_KIND_FACE, "3d"));
    CHECK(entry("marks", bottom.handle).number == 6 && entry("favourite", FUDA_NONE).card.handle == bottom.handle);
    CHECK(item(entry("chosen", FUDA_NONE), 0).card.handle == bottom.handle);
    OK(fuda_game_outcome(game, &outcome));
    CHECK(outcome.winners == 2);
}

int main(void) {
    void (*const tests[])(void) = {every_body_must_be_bound,           a_body_asks_and_pushes,
                                   the_game_is_busy_while_a_body_runs, a_failure_is_a_fault_with_a_place,
                                   a_function_must_set_its_result,     an_edit_changes_the_game,
                                   NULL};
    return run_tests(tests);
}
