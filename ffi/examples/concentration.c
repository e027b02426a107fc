// Concentration for one, in a terminal. Type the number of a card to turn it up.
//
//     concentration [SEED]

#include <fuda.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "concentration_pack.h" // written by fuda_add_game

static uint64_t rules_memory[FUDA_RULES_BYTES / 8], setup_memory[FUDA_SETUP_BYTES / 8];
static uint64_t game_memory[4096]; // ample: fuda_setup_game_size tells what it takes
static FudaRules *rules;
static FudaError error;

static void check(FudaStatus status) {
    if (status == FUDA_OK) return;
    fprintf(stderr, "%s\n", error.message[0] ? error.message : fuda_status_message(status));
    exit(1);
}

static void say(const FudaValue *message) {
    char line[200];
    check(fuda_value_text(message, 0, line, sizeof line, NULL));
    puts(line);
}

static void take_turn(FudaGame *game, const FudaView *me) {
    FudaCard cards[52];
    size_t count, chosen;
    int32_t table;
    check(fuda_rules_find(rules, FUDA_KIND_ZONE, "table", &table));
    check(fuda_view_cards(me, table, FUDA_NONE, cards, 52, &count));
    for (size_t i = 0; i < count; i++) {
        char face[8] = "##";
        if (cards[i].face != FUDA_NONE)
            check(fuda_rules_key(rules, FUDA_KIND_FACE, cards[i].face, face, sizeof face, NULL));
        printf("%2zu:%s%c", i, face, i % 13 == 12 || i + 1 == count ? '\n' : ' ');
    }
    if (scanf("%zu", &chosen) != 1) exit(0);

    FudaAnswer answer = {.kind = FUDA_ANSWER_CARDS, .count = 1};
    FudaRefusal refusal;
    if (chosen < count) answer.cards[0] = cards[chosen].handle;
    if (fuda_game_answer(game, 0, &answer, &refusal) == FUDA_ERROR_REFUSED) say(&refusal.text);
}

int main(int argc, char **argv) {
    FudaSetup *setup;
    FudaGame *game;
    FudaView me;
    check(fuda_rules_load(concentration_pack, sizeof concentration_pack, rules_memory, sizeof rules_memory, &rules,
                          &error));
    check(fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup));
    check(fuda_setup_set_seats(setup, 1, &error));
    if (argc > 1) check(fuda_setup_set_seed_number(setup, strtoull(argv[1], NULL, 10)));
    check(fuda_game_new(setup, game_memory, sizeof game_memory, &game, &error));
    check(fuda_game_view(game, 0, &me));

    FudaStep step;
    do {
        FudaEvent event;
        check(fuda_game_advance(game, 10000, &step, &error));
        if (step.kind == FUDA_STEP_ASK) take_turn(game, &me);
        if (step.kind != FUDA_STEP_EVENT) continue;
        check(fuda_view_event(&me, &event));
        if (event.kind == FUDA_EVENT_SAID) say(&event.value);
    } while (step.kind != FUDA_STEP_OVER);

    uint64_t hash;
    check(fuda_game_hash(game, &hash));
    printf("hash %016" PRIx64 "\n", hash);
    return 0;
}
