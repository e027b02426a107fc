// Copies, saves, records, undo, checkpoints and bots.

#include "lab.h"

static uint8_t bytes[1 << 16];

static uint64_t play_out(FudaGame *which) {
    OK(fuda_rng_seed_number(&rng, 5));
    OK(fuda_game_play_randomly(which, &rng, UINT64_MAX, NULL, &error));
    return hash_of(which);
}

static void a_copy_and_a_save_go_on_alike(void) {
    static uint64_t saved_rules_memory[FUDA_RULES_BYTES / 8];
    FudaGame *other;
    FudaRules *saved_rules;
    FudaSaveInfo info;
    size_t size;
    start();
    reach(FUDA_EVENT_SHOWN);
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_save(game, 1, bytes, 100, &size));
    OK(fuda_game_save(game, 1, bytes, size, &size));
    OK(fuda_game_copy(game, other_memory, sizeof other_memory, &other, &error));
    uint64_t midway = hash_of(game), end = play_out(other);
    CHECK(hash_of(game) == midway && midway != end && play_out(game) == end);

    OK(fuda_save_info(bytes, size, &info, &error));
    OK(fuda_rules_load(bytes + info.pack_offset, info.pack_size, saved_rules_memory, FUDA_RULES_BYTES, &saved_rules,
                       &error));
    bind_lab(saved_rules);
    OK(fuda_game_restore(saved_rules, bytes, size, other_memory, info.game_size, &other, &error));
    CHECK(play_out(other) == end);
    GIVES(FUDA_ERROR_SAVE,
          fuda_game_restore(rules, bytes, size - 1, other_memory, sizeof other_memory, &other, &error));
    CHECK(hash_of(other) == end);
}

static void a_record_replays_and_undoes(void) {
    static char record[1 << 16];
    size_t used, length;
    uint64_t before_last = 0;
    FudaRecordInfo info;
    FudaUndone undone;
    OK(fuda_setup_set_seed_number(setup, 11));
    start();
    OK(fuda_record_begin(setup, 1, record, sizeof record, &used));
    for (int32_t seat; (seat = settle(game)) != FUDA_NONE; used += length) {
        FudaAnswer answer;
        before_last = hash_of(game);
        OK(fuda_prompt_sample(&views[seat], &rng, &answer, &error));
        OK(fuda_record_answer(&views[seat], &answer, record + used, sizeof record - used, &length));
        OK(fuda_game_answer(game, seat, &answer, NULL));
    }
    OK(fuda_record_end(game, record + used, sizeof record - used, &length));
    used += length;
    uint64_t end = hash_of(game);

    OK(fuda_record_info(record, used, &info, &error));
    CHECK(info.decisions == 10 && info.game_length == 3 && !memcmp(info.game, "lab", 3));
    OK(fuda_record_pack(record, used, bytes, sizeof bytes, &length, &error));
    CHECK(length == sizeof lab_pack && !memcmp(bytes, lab_pack, length));
    // Another seed, and less memory than the record's stacked cards need.
    OK(fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup));
    OK(fuda_setup_set_seed_number(setup, 12));
    for (length = 8; fuda_game_new(setup, game_memory, length, &game, &error); length += 8)
        CHECK(error.status == FUDA_ERROR_SHORT_BUFFER);
    uint64_t fresh = hash_of(game);
    GIVES(FUDA_ERROR_SHORT_BUFFER, fuda_game_replay(game, record, used, &error));
    CHECK(hash_of(game) == fresh);
    start();
    OK(fuda_game_replay(game, record, used, &error));
    CHECK(hash_of(game) == end);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, fuda_game_undo(game, record, used, 0x10001, &undone, &error));
    OK(fuda_game_undo(game, record, used, 1, &undone, &error));
    CHECK(hash_of(game) == before_last && !strncmp(record + undone.kept, "0 choose show", 13));

    record[used - 2] = record[used - 2] == '0' ? '1' : '0';
    OK(fuda_setup_from_record(setup, record, used, &error));
    OK(fuda_game_restart(game, setup, &error));
    GIVES(FUDA_ERROR_RECORD, fuda_game_replay(game, record, used, &error));
    CHECK(strstr(error.message, "does not reach the hash"));
    FudaReplayed replayed;
    OK(fuda_game_replay_lenient(game, record, used, &replayed, &error));
    CHECK(replayed == FUDA_REPLAYED_DIFFERENT && hash_of(game) == end);

    // Cut in its last answer, it goes on from the one before.
    used = undone.kept + 13;
    OK(fuda_record_info(record, used, &info, &error));
    CHECK(info.decisions == 9 && info.torn_line != 0 && !info.has_closing_hash);
    OK(fuda_game_replay_lenient(game, record, used, &replayed, &error));
    CHECK(replayed == FUDA_REPLAYED_UNCHECKED && hash_of(game) == before_last);
    OK(fuda_record_copy_answers(record, used, (char *)bytes, sizeof bytes, &length, &error));
    CHECK(length > 0 && !memcmp(bytes, record + undone.kept - length, length) && bytes[1] == ' ');
}

static void note_loss(const FudaLoss *loss, void *user) {
    char *list = user;
    if (loss->kind == FUDA_LOSS_CARD)
        sprintf(list + strlen(list), "%.*s in %.*s[%d];", (int)loss->key_length, loss->key, (int)loss->zone_length,
                loss->zone, (int)loss->seat);
    if (loss->kind == FUDA_LOSS_ENTRY) sprintf(list + strlen(list), "%.*s;", (int)loss->key_length, loss->key);
}

static void progress_outlives_a_patch(void) {
    const char source[] = "game lab { seats 2; option rounds: 1..9 = 5 }\n use decks\n"
                          "zone spare: pile, per seat\n zone deck: deck\n zone hand: hand, per seat\n"
                          "var luck: Int = 13\n var round: Int\n var gold: Int per seat\n"
                          "first rule start { push camp }\n checkpoint rule camp { finish(score: gold) }";
    static uint8_t patch[1 << 14];
    char losses[256] = "";
    size_t size, patch_size;
    FudaOutcome outcome;
    OK(fuda_setup_add_cards(setup, "spare", 1, "Fire Imp", 1, &error));
    start();
    GIVES(FUDA_ERROR_OUT_OF_TURN, fuda_game_export(game, bytes, sizeof bytes, &size, &error));
    reach(FUDA_EVENT_CHECKPOINT);
    reach(FUDA_EVENT_CHECKPOINT);
    int32_t gold = entry("gold", 1).number;
    OK(fuda_game_export(game, bytes, sizeof bytes, &size, &error));

    OK(fuda_compile(&(FudaSource){"patch.fuda", source, sizeof source - 1, {0}}, 1, NULL, NULL, patch, sizeof patch,
                    &patch_size, &error));
    OK(fuda_rules_load(patch, patch_size, rules_memory, sizeof rules_memory, &rules, &error));
    GIVES(FUDA_ERROR_STALE, fuda_game_outcome(game, &outcome));
    OK(fuda_setup_new(rules, setup_memory, sizeof setup_memory, &setup));
    OK(fuda_setup_from_checkpoint(setup, bytes, size, &error));
    OK(fuda_game_import(setup, bytes, size, note_loss, losses, game_memory, sizeof game_memory, &game, &error));
    SAME_TEXT(losses, "Fire Imp in spare[1];plan;marks;notes;favourite;chosen;tally;");
    CHECK(entry("round", FUDA_NONE).number == 1 && entry("luck", FUDA_NONE).number == 13);
    CHECK(held(&views[0], 0, 1).face == id_of(FUDA_KIND_FACE, "Kh"));
    CHECK(settle(game) == FUDA_NONE);
    OK(fuda_game_outcome(game, &outcome));
    CHECK(gold > 5 && outcome.scores[1] == gold);
}

static void note_diagnostic(const FudaDiagnostic *diagnostic, void *user) {
    CHECK(diagnostic->is_error && strstr(diagnostic->rendered, "gould += 1"));
    sprintf(user, "%s:%d:%d %s", diagnostic->file, (int)diagnostic->line, (int)diagnostic->column, diagnostic->help);
}

static void the_compiler_points_at_mistakes(void) {
    const char source[] = "game g { seats 1 }\nvar gold: Int\nfirst rule start { gould += 1 }";
    size_t size;
    FudaSource sources[] = {{"g.fuda", source, sizeof source - 1, {0}}, {"lab.fuda", NULL, 0, {0}}, {"absent.fuda", NULL, 0, {0}}};
    GIVES(FUDA_ERROR_COMPILE, fuda_compile(sources, 1, note_diagnostic, text, bytes, sizeof bytes, &size, &error));
    SAME_TEXT(text, "g.fuda:3:20 did you mean `gold`?");
    CHECK(!strncmp(error.message, "g.fuda:3:20: ", 13));
    OK(fuda_compile(sources + 1, 1, NULL, NULL, bytes, sizeof bytes, &size, &error));
    CHECK(size == sizeof lab_pack && !memcmp(bytes, lab_pack, size));
    GIVES(FUDA_ERROR_COMPILE, fuda_compile(sources + 2, 1, NULL, NULL, bytes, sizeof bytes, &size, &error));
    CHECK(strstr(error.message, "absent.fuda"));
}

static void a_bot_thinks_in_slices(void) {
    FudaBot *bot;
    FudaAnswer whole, sliced;
    size_t size;
    int calls = 0;
    start();
    settle(game);
    GIVES(FUDA_ERROR_NOT_FOUND, fuda_bot_size(game, "oracle", &size, NULL));
    OK(fuda_bot_size(game, "search:50", &size, NULL));
    void *memory = malloc(size);
    OK(fuda_bot_new(game, "search:50", 3, memory, size, &bot, &error));
    GIVES(FUDA_ERROR_OUT_OF_TURN, fuda_bot_think(bot, game, 1, 10, &whole, &error));
    OK(fuda_bot_think(bot, game, 0, UINT32_MAX, &whole, &error));
    OK(fuda_bot_new(game, "search:50", 3, memory, size, &bot, &error));
    do OK(fuda_bot_think(bot, game, 0, 10, &sliced, &error));
    while (++calls && sliced.kind == FUDA_ANSWER_NONE);
    CHECK(calls > 5 && !memcmp(&whole, &sliced, sizeof whole));
    OK(fuda_bot_take_fault(bot, &error));
    OK(fuda_game_answer(game, 0, &whole, NULL));
    free(memory);
}

int main(void) {
    void (*const tests[])(void) = {a_copy_and_a_save_go_on_alike, a_record_replays_and_undoes,
                                   progress_outlives_a_patch,     the_compiler_points_at_mistakes,
                                   a_bot_thinks_in_slices,        NULL};
    return run_tests(tests);
}
