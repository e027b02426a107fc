// Listing a pack, setting a game up, reading it and answering it.

#include "lab.h"

static void a_pack_lists_what_it_declares(void) {
    FudaRulesInfo info;
    FudaOptionInfo option;
    FudaZoneInfo zone;
    FudaEntryInfo plan;
    FudaFaceInfo face;
    FudaFunctionInfo tax;
    int32_t number, imp = id_of(FUDA_KIND_FACE, "Fire Imp"), ja = id_of(FUDA_KIND_LANGUAGE, "ja");
    CHECK(fuda_abi_version() == FUDA_ABI_VERSION);
    OK(fuda_rules_info(rules, &info));
    CHECK(info.min_seats == 2 && info.max_seats == 3 && info.card_capacity == 70);
    OK(fuda_rules_count(rules, FUDA_KIND_FACE, &number));
    CHECK(number == 53 + 1 + 3);
    OK(fuda_rules_count(rules, FUDA_KIND_ZONE, &number));
    CHECK(number == 4);
    OK(fuda_rules_name(rules, FUDA_KIND_FACE, imp, ja, text, sizeof text, NULL));
    SAME_TEXT(text, "炎の小鬼");
    OK(fuda_rules_help(rules, FUDA_KIND_GAME, 0, ja, text, sizeof text, NULL));
    SAME_TEXT(text, "For tests.");
    OK(fuda_rules_option(rules, id_of(FUDA_KIND_OPTION, "pace"), &option));
    OK(fuda_rules_name(rules, FUDA_KIND_VARIANT, option.first_variant + 1, 0, text, sizeof text, NULL));
    SAME_TEXT(text, "Fast");
    OK(fuda_rules_zone(rules, id_of(FUDA_KIND_ZONE, "hand"), &zone));
    CHECK(zone.layout == FUDA_LAYOUT_HAND && zone.per_seat && zone.owner_sees && !zone.face_up);
    OK(fuda_rules_entry(rules, id_of(FUDA_KIND_ENTRY, "plan"), &plan));
    CHECK(plan.scope == FUDA_SCOPE_SEAT && plan.visibility == FUDA_VISIBILITY_PRIVATE && !plan.has_name);
    OK(fuda_rules_function(rules, id_of(FUDA_KIND_FUNCTION, "tax"), &tax));
    CHECK(tax.is_host && tax.is_pure && !tax.is_rule && tax.parameter_words == 1);
    OK(fuda_rules_face(rules, imp, &face));
    CHECK(face.color == 0xCC3300 && face.playing_card == FUDA_NONE);
    OK(fuda_rules_face(rules, id_of(FUDA_KIND_FACE, "tile:2"), &face));
    CHECK(face.has_number && face.number == 2);
    OK(fuda_rules_face_attribute(rules, imp, "power", &number));
    CHECK(number == 3);
    GIVES(FUDA_ERROR_NOT_FOUND, fuda_rules_find(rules, FUDA_KIND_ZONE, "moon", &number));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_rules_count(rules, 99, &number));
    GIVES(FUDA_ERROR_UTF8, fuda_rules_find(rules, FUDA_KIND_ZONE, "\xff", &number));
}

static void text_is_cut_between_characters(void) {
    size_t length;
    OK(fuda_rules_name(rules, FUDA_KIND_GAME, 0, 1, NULL, 0, &length));
    CHECK(length == 9);
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_rules_name(rules, FUDA_KIND_GAME, 0, 1, text, 9, &length));
    SAME_TEXT(text, "実験");
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_rules_name(rules, FUDA_KIND_GAME, 0, 1, text, 1, &length));
    CHECK(text[0] == 0 && length == 9);
    OK(fuda_rules_name(rules, FUDA_KIND_GAME, 0, 1, text, 10, NULL));
    SAME_TEXT(text, "実験室");
}

static void a_setup_takes_options_and_deck_lists(void) {
    FudaValue pace;
    size_t count;
    GIVES(FUDA_ERROR_SETUP, fuda_setup_set_seats(setup, 258, &error));
    SAME_TEXT(error.message, "the game is for 2 to 3 seats");
    GIVES(FUDA_ERROR_SETUP, fuda_setup_set_option(setup, "rounds", 10, &error));
    GIVES(FUDA_ERROR_NOT_FOUND, fuda_setup_add_cards(setup, "spare", 1, "Ice Imp", 2, &error));
    SAME_TEXT(error.message, "the game has no card `Ice Imp`");
    OK(fuda_setup_parse_option(setup, "pace", "fast", &error));
    OK(fuda_setup_add_cards(setup, "spare", 1, "Fire Imp", 2, &error));
    start();
    OK(fuda_view_option(&views[0], "pace", &pace));
    CHECK(pace.kind == FUDA_VALUE_ENUM && pace.number == 1);
    SAME_TEXT(pace.key, "fast");
    OK(fuda_view_cards(&views[0], id_of(FUDA_KIND_ZONE, "spare"), 1, NULL, 0, &count));
    CHECK(count == 2);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_view_cards(&views[0], id_of(FUDA_KIND_ZONE, "spare"), 2, NULL, 0, &count));
}

static void modules_apply_in_their_order(void) {
    int32_t modules[2];
    size_t count;
    OK(fuda_setup_add_rules(setup, "lavish", &error));
    start();
    settle(game);
    CHECK(entry("gold", 0).number == 5 * 2 + 4);
    OK(fuda_setup_switch_module(setup, "richer", 0, &error));
    OK(fuda_setup_switch_module(setup, "richer", 1, &error));
    start();
    settle(game);
    CHECK(entry("gold", 0).number == (5 + 4) * 2);
    OK(fuda_view_modules(&views[0], modules, 2, &count));
    CHECK(count == 2 && modules[1] == id_of(FUDA_KIND_MODULE, "richer"));
    OK(fuda_setup_switch_module(setup, "rich", 0, &error));
    GIVES(FUDA_ERROR_SETUP, fuda_setup_check(setup, &error));
    SAME_TEXT(error.message, "`richer` needs `rich`, which is off");
    CHECK(id_of(FUDA_KIND_RULE_SET, "lavish") == 0);
}

static void memory_is_checked(void) {
    size_t size;
    unsigned least;
    OK(fuda_setup_game_size(setup, &size));
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_new(setup, game_memory, 100, &game, &error));
    CHECK(sscanf(error.message, "the game needs %u bytes of memory", &least) == 1 && least < size);
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_new(setup, game_memory, least - 1, &game, &error));
    OK(fuda_game_new(setup, game_memory, least, &game, &error));
    GIVES(FUDA_ERROR_MISALIGNED, fuda_game_new(setup, (char *)game_memory + 1, size, &game, NULL));
    GIVES(FUDA_ERROR_NULL, fuda_game_new(setup, NULL, size, &game, NULL));
    OK(fuda_game_new(setup, game_memory, size, &game, NULL));
    GIVES(FUDA_ERROR_OVERLAP, fuda_game_copy(game, game_memory, size, &game, NULL));
    GIVES(FUDA_ERROR_OVERLAP, fuda_game_new(setup, setup_memory, size, &game, NULL));
    GIVES(FUDA_ERROR_PACK, fuda_rules_load(lab_pack, 40, other_memory, sizeof other_memory, &rules, &error));
    SAME_TEXT(error.message, "the pack is damaged or cut short");
}

static void stale_things_are_found(void) {
    uint64_t hash;
    start();
    FudaHandle added = reach(FUDA_EVENT_ADDED).card.handle;
    FudaValue welcome = reach(FUDA_EVENT_SAID).value;
    FudaCard card;
    GIVES(FUDA_ERROR_STALE, fuda_view_card(&views[0], added, &card));
    settle(game);
    GIVES(FUDA_ERROR_STALE, fuda_value_text(&welcome, 0, text, sizeof text, NULL));
    memcpy(other_memory, game_memory, sizeof game_memory);
    GIVES(FUDA_ERROR_STALE, fuda_game_hash((FudaGame *)other_memory, &hash));
    GIVES(FUDA_ERROR_STALE, fuda_game_hash((FudaGame *)setup, &hash));
    OK(fuda_game_close(game));
    GIVES(FUDA_ERROR_STALE, fuda_view_card(&views[0], added, &card));
    start();
    OK(fuda_rules_close(rules));
    GIVES(FUDA_ERROR_STALE, fuda_game_hash(game, &hash));
    GIVES(FUDA_ERROR_STALE, fuda_setup_check(setup, NULL));
}

static void a_view_shows_only_what_its_seat_may_know(void) {
    FudaEvent theirs;
    FudaView all;
    FudaValue plan;
    start();
    FudaEvent mine = reach(FUDA_EVENT_MOVED);
    OK(fuda_view_event(&views[1], &theirs));
    CHECK(mine.card.face == id_of(FUDA_KIND_FACE, "As") && theirs.card.face == FUDA_NONE);
    CHECK(mine.zone == id_of(FUDA_KIND_ZONE, "deck") && mine.seat == FUDA_NONE && mine.card.seat == 0);
    SAME_TEXT(mine.value.key, "dealt");
    settle(game);
    OK(fuda_game_view(game, FUDA_ALL_SEEING, &all));
    CHECK(held(&views[0], 1, 0).face == FUDA_NONE && held(&all, 1, 0).face == id_of(FUDA_KIND_FACE, "3d"));
    CHECK(entry("plan", 0).number == 7);
    GIVES(FUDA_ERROR_HIDDEN, fuda_view_entry(&views[0], "plan", 1, &plan));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_game_view(game, 2, &all));
}

static void values_open_up(void) {
    start();
    FudaValue welcome = reach(FUDA_EVENT_SAID).value;
    SAME_TEXT(welcome.key, "welcome");
    SAME_TEXT(words_of(&welcome, 0), "Player 1 has 3 cards.");
    SAME_TEXT(words_of(&welcome, 1), "プレイヤー1の手札は3枚です。");
    CHECK(welcome.count == 2 && item(welcome, 0).kind == FUDA_VALUE_SEAT && item(welcome, 1).number == 3);
    SAME_TEXT(item(welcome, 1).field, "");
    FudaValue pace = item(item(entry("notes", FUDA_NONE), 0), 2);
    SAME_TEXT(pace.field, "pace");
    SAME_TEXT(words_of(&pace, 0), "Fast");
    CHECK(item(entry("tally", FUDA_NONE), 1).number == 4);
    CHECK(entry("favourite", FUDA_NONE).kind == FUDA_VALUE_NONE);
    CHECK(entry("wealth", 1).number == 10 && entry("due", 1).number == 1);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_value_item(&welcome, 2, &pace));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_value_text(&welcome, 2, text, sizeof text, NULL));
}

static FudaStatus show_to_all(FudaTable *table, void *card) {
    return fuda_table_show(table, *(FudaHandle *)card, FUDA_NONE);
}

static void wrong_answers_get_reasons(void) {
    FudaRefusal refusal;
    start();
    settle(game);
    uint64_t before = hash_of(game);
    FudaAnswer answer = {.kind = FUDA_ANSWER_CARDS, .count = 1, .cards = {held(&views[0], 1, 0).handle}};
    GIVES(FUDA_ERROR_REFUSED, fuda_game_answer(game, 0, &answer, &refusal));
    CHECK(refusal.reason == FUDA_REASON_NOT_OFFERED);
    SAME_TEXT(words_of(&refusal.text, 0), "That cannot be chosen now.");
    FudaHandle theirs = held(&views[1], 1, 0).handle;
    OK(fuda_game_edit(game, show_to_all, &theirs, &error));
    settle(game);
    answer.cards[0] = held(&views[0], 1, 2).handle;
    GIVES(FUDA_ERROR_REFUSED, fuda_game_answer(game, 0, &answer, &refusal));
    SAME_TEXT(words_of(&refusal.text, 0), "3♦ is not yours.");
    GIVES(FUDA_ERROR_OUT_OF_TURN, fuda_game_answer(game, 1, &answer, &refusal));
    SAME_TEXT(words_of(&refusal.text, 1), "あなたの番ではありません。");
    answer.count = 0;
    GIVES(FUDA_ERROR_REFUSED, fuda_prompt_check(&views[0], &answer, &refusal));
    CHECK(refusal.reason == FUDA_REASON_WRONG_COUNT && refusal.min == 1 && refusal.max == 1);
    answer.reserved[3] = 1;
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_game_answer(game, 0, &answer, NULL));
    CHECK(hash_of(game) == before);
}

static FudaPrompt next_prompt(FudaPromptKind kind, uint64_t answers) {
    FudaPrompt prompt;
    uint64_t count;
    const FudaView *view = &views[settle(game)];
    OK(fuda_view_prompt(view, &prompt));
    OK(fuda_prompt_count(view, &count, &error));
    CHECK(prompt.kind == kind && (count == answers || answers == 0));
    return prompt;
}

static void every_kind_of_prompt_can_be_answered(void) {
    FudaAnswer answer;
    FudaChoice choices[3];
    FudaCard cards[3];
    FudaOutcome outcome;
    size_t count;
    OK(fuda_setup_set_option(setup, "rounds", 1, &error));
    start();
    FudaPrompt prompt = next_prompt(FUDA_PROMPT_CARDS, 3);
    SAME_TEXT(words_of(&prompt.question, 0), "Which card?");
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_prompt_cards(&views[0], cards, 2, &count));
    CHECK(count == 3);
    OK(fuda_prompt_nth(&views[0], 1, &answer, &error));
    OK(fuda_game_answer(game, 0, &answer, NULL));

    CHECK(next_prompt(FUDA_PROMPT_NUMBER, 0).min == 1);
    CHECK(entry("favourite", FUDA_NONE).card.handle == cards[1].handle && entry("marks", cards[1].handle).number == 1);
    OK(fuda_game_answer(game, 1, &(FudaAnswer){.kind = FUDA_ANSWER_NUMBER, .number = 2}, NULL));

    next_prompt(FUDA_PROMPT_CHOICE, 4);
    OK(fuda_prompt_choices(&views[0], 1, choices, 3, &count, &error));
    CHECK(count == 1 && choices[0].index == 1 && choices[0].has_number && choices[0].max == 3);
    SAME_TEXT(words_of(&choices[0].text, 0), "wager out of 5");
    OK(fuda_game_answer(game, 0, &(FudaAnswer){.kind = FUDA_ANSWER_CHOICE, .choice = 1, .number = 3}, NULL));

    next_prompt(FUDA_PROMPT_ORDER, 6);
    OK(fuda_prompt_nth(&views[1], 5, &answer, &error));
    OK(fuda_game_answer(game, 1, &answer, NULL));

    next_prompt(FUDA_PROMPT_COMBINATION, 3);
    CHECK(held(&views[1], 1, 0).face == id_of(FUDA_KIND_FACE, "5d"));
    OK(fuda_prompt_choices(&views[0], 0, choices, 3, &count, &error));
    FudaValue shown = item(choices[2].text, 0);
    OK(fuda_value_cards(&shown, cards, 3, &count));
    CHECK(count == 1 && cards[0].face == id_of(FUDA_KIND_FACE, "2c"));
    OK(fuda_game_answer(game, 0, &(FudaAnswer){.kind = FUDA_ANSWER_CARDS, .count = 1, .cards = {cards[0].handle}},
                        NULL));

    GIVES(FUDA_ERROR_OUT_OF_TURN, fuda_game_outcome(game, &outcome));
    CHECK(settle(game) == FUDA_NONE);
    OK(fuda_game_outcome(game, &outcome));
    CHECK(outcome.winners == 1 && outcome.scores[0] == 8 && outcome.scores[1] == 7);
}

static void decks_and_poker_stand_alone(void) {
    FudaDeck *deck;
    int32_t drawn[54], seen[53] = {0}, value, kings[] = {48, 49, 34, 19, 4, 9, 21}, best[5];
    size_t count;
    OK(fuda_deck_new_playing_cards(1, 2, other_memory, sizeof other_memory, &deck));
    OK(fuda_deck_draw(deck, &rng, drawn, 50));
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_deck_draw(deck, &rng, drawn, 5));
    OK(fuda_deck_draw(deck, &rng, drawn + 50, 4));
    for (int i = 0; i < 54; i++) seen[drawn[i]]++;
    for (int i = 0; i < 53; i++) CHECK(seen[i] == (i == FUDA_JOKER ? 2 : 1));
    OK(fuda_deck_new(kings, (const uint32_t[]){4, 3}, 2, other_memory, sizeof other_memory, &deck));
    OK(fuda_deck_count(deck, &count));
    CHECK(count == 7);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_deck_new_playing_cards(INT32_MAX, 0, other_memory, sizeof other_memory, &deck));

    OK(fuda_poker_value(kings, 7, &value));
    CHECK(value == 0x1D9650);
    OK(fuda_poker_name(kings, 7, text, sizeof text, NULL));
    SAME_TEXT(text, "pair of kings");
    OK(fuda_poker_best_five(kings, 7, best, 5, &count));
    CHECK(count == 5 && !memcmp(best, (const int32_t[]){48, 49, 34, 21, 19}, sizeof best));
    kings[0] = 53;
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_poker_value(kings, 7, &value));
}

int main(void) {
    void (*const tests[])(void) = {a_pack_lists_what_it_declares,
                                   text_is_cut_between_characters,
                                   a_setup_takes_options_and_deck_lists,
                                   modules_apply_in_their_order,
                                   memory_is_checked,
                                   stale_things_are_found,
                                   a_view_shows_only_what_its_seat_may_know,
                                   values_open_up,
                                   wrong_answers_get_reasons,
                                   every_kind_of_prompt_can_be_answered,
                                   decks_and_poker_stand_alone,
                                   NULL};
    return run_tests(tests);
}
