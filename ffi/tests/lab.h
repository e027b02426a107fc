// A fresh game of lab.fuda for each test, and short ways to read and play it.

#ifndef LAB_H
#define LAB_H

#include "lab_pack.h"
#include "support.h"

static uint64_t rules_memory[FUDA_RULES_BYTES / 8], setup_memory[FUDA_SETUP_BYTES / 8];
static uint64_t game_memory[8192], other_memory[8192];
static FudaRules *rules;
static FudaSetup *setup;
static FudaGame *game;
static FudaView views[2];
static FudaRng rng;
static char text[256];

// Seat 0 holds As Kh 2c, and seat 1 holds 3d 4d 5d.
static inline void set_up(void) {
    const char *deal[] = {"As", "Kh", "2c", "3d", "4d", "5d"};
    OK(fuda_rules_load(lab_pack, sizeof lab_pack, rules_memory, sizeof rules_memory, &rules, &error));
    bind_lab(rules);
    OK(fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup));
    OK(fuda_setup_set_seed_number(setup, 0));
    for (int i = 0; i < 6; i++) OK(fuda_setup_stack_card(setup, "deck", FUDA_NONE, deal[i], &error));
    OK(fuda_rng_seed_number(&rng, 1));
}

static inline void start(void) {
    OK(fuda_game_new(setup, game_memory, sizeof game_memory, &game, &error));
    for (int seat = 0; seat < 2; seat++) OK(fuda_game_view(game, seat, &views[seat]));
}

// Plays on to the next ask and gives its seat, or FUDA_NONE at the end.
static inline int32_t settle(FudaGame *which) {
    FudaStep step;
    do OK(fuda_game_advance(which, 3, &step, &error));
    while (step.kind == FUDA_STEP_EVENT || step.kind == FUDA_STEP_PAUSED);
    return step.seat;
}

// Answers at random until seat 0 sees an event of this kind.
static inline FudaEvent reach(FudaEventKind kind) {
    for (;;) {
        FudaStep step;
        FudaEvent event;
        OK(fuda_game_advance(game, 1000, &step, &error));
        CHECK(step.kind != FUDA_STEP_OVER);
        if (step.kind == FUDA_STEP_ASK) OK(fuda_game_answer_randomly(game, step.seat, &rng, &error));
        OK(fuda_view_event(&views[0], &event));
        if (step.kind == FUDA_STEP_EVENT && event.kind == kind) return event;
    }
}

static inline int32_t id_of(FudaKind kind, const char *key) {
    int32_t id;
    OK(fuda_rules_find(rules, kind, key, &id));
    return id;
}

static inline const char *words_of(const FudaValue *value, int32_t language) {
    OK(fuda_value_text(value, language, text, sizeof text, NULL));
    return text;
}

static inline FudaValue entry(const char *key, int32_t owner) {
    FudaValue value;
    OK(fuda_view_entry(&views[0], key, owner, &value));
    return value;
}

static inline FudaValue item(FudaValue value, int32_t index) {
    OK(fuda_value_item(&value, index, &value));
    return value;
}

static inline FudaCard held(const FudaView *view, int32_t seat, size_t index) {
    FudaCard cards[8];
    size_t count;
    OK(fuda_view_cards(view, id_of(FUDA_KIND_ZONE, "hand"), seat, cards, 8, &count));
    CHECK(index < count);
    return cards[index];
}

static inline uint64_t hash_of(const FudaGame *which) {
    uint64_t hash;
    OK(fuda_game_hash(which, &hash));
    return hash;
}

static inline int run_tests(void (*const *tests)(void)) {
    for (; *tests; tests++) {
        set_up();
        (*tests)();
    }
    (void)other_memory;
    return 0;
}

#endif
