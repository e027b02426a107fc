// Sound games at some point of their play, from which the calls reach deep.

#pragma once

#include "arguments.hpp"
#include "daifugo_pack.h"
#include "duel_pack.h"
#include "holdem_pack.h"
#include "lab_pack.h"

template <class Byte> std::string_view file_of(const Byte *bytes, size_t size) {
    return {reinterpret_cast<const char *>(bytes), size};
}

// Writes a file with `write`, and makes it the first of its kind.
template <class Byte, class Write> bool keep_file(std::string_view kind, Write write) {
    static Byte bytes[40000];
    size_t size;
    if (write(bytes, sizeof bytes, &size)) return false;
    remember_file(kind, file_of(bytes, size));
    return true;
}

inline std::string_view defined_pack() {
    FudaDefinition definition{};
    invent(definition);
    keep_file<uint8_t>("pack", [&](auto... room) { return fuda_define(&definition, room..., nullptr); });
    return stock.files["pack"][0];
}

inline std::string_view compiled_pack() {
    size_t choice = below(32);
    // The larger a game is, the longer it takes.
    if (choice == 31) return file_of(duel_pack, sizeof duel_pack);
    if (choice == 30) return file_of(daifugo_pack, sizeof daifugo_pack);
    if (choice >= 28) return file_of(holdem_pack, sizeof holdem_pack);
    return file_of(lab_pack, sizeof lab_pack);
}

inline FudaStatus start_a_chain(FudaTable *table, void *) {
    FudaHandle card = 0;
    for (int32_t face : {1, 0}) fuda_table_add_card(table, 0, FUDA_NONE, face, &card);
    fuda_table_add_link(table, 0, card, 0, nullptr);
    fuda_table_note(table, 1, card, 0, 0);
    return fuda_table_gather_triggers(table);
}

// Plays some steps at random, and keeps their record and the checkpoints on the way.
inline FudaView play_a_while(FudaGame *game, const FudaSetup *setup) {
    std::string record;
    char text[16000];
    FudaView view;
    FudaAnswer answer;
    FudaStep step;
    OK(fuda_game_view(game, 0, &view));
    if (!fuda_record_begin(setup, one_in(8), text, sizeof text, nullptr)) record = text;
    size_t answers = below(16), events = one_in(3) ? below(20) : SIZE_MAX;
    while (!fuda_game_advance(game, UINT32_MAX, &step, nullptr) && step.kind != FUDA_STEP_OVER) {
        if (step.kind == FUDA_STEP_ASK) {
            OK(fuda_game_view(game, step.seat, &view));
            OK(fuda_prompt_sample(&view, &stock.rng, &answer, &error));
            remember(answer);
            if (!answers--) break;
            OK(fuda_record_answer(&view, &answer, text, sizeof text, nullptr));
            OK(fuda_game_answer(game, step.seat, &answer, nullptr));
            record += text;
        } else {
            auto write = [&](auto... room) { return fuda_game_export(game, room..., nullptr); };
            if ((keep_file<uint8_t>("checkpoint", write) && one_in(8)) || (!answers && !events--)) break;
        }
    }
    stock.files["record"] = {{copy_of(record), record.size()}};
    return view;
}

inline void seat_players(const FudaGame *game) {
    const char *players[] = {"human", "random"};
    FudaSessionOptions options{players, 2, nullptr, 0, nullptr, FUDA_UNDO_OWN, 0, 1, 0, {}};
    FudaSession *session;
    FudaSessionState state;
    FudaMessage *message;
    if (fuda_session_from_game(game, &options, &session, nullptr)) return;
    learn(session);
    for (size_t runs = below(4); runs; runs--) fuda_session_run(session, 1000, 0, &state, nullptr);
    for (size_t polls = below(8); polls && !fuda_session_poll(session, 0, &message); polls--) learn(message);
}

inline void set_a_scene() {
    FudaRules *rules;
    FudaSetup *setup;
    FudaGame *game;
    FudaBot *bot;
    FudaDeck *deck;
    size_t size;
    bool is_defined = one_in(3);
    std::string_view pack = is_defined ? defined_pack() : compiled_pack();
    stock.files["pack"] = {pack};
    const uint8_t *bytes = reinterpret_cast<const uint8_t *>(pack.data());
    // A definition that has been made up may be refused.
    if (fuda_rules_load(bytes, pack.size(), lend(FUDA_RULES_BYTES), FUDA_RULES_BYTES, &rules, nullptr)) return;
    const char *const bodies[] = {"visit", "roll", "tax", "小鬼", ""};
    for (const char *key : bodies) fuda_rules_bind(rules, key, do_nothing, nullptr, nullptr);
    if (bytes == lab_pack) bind_lab(rules);
    OK(fuda_setup_new(rules, lend(FUDA_SETUP_BYTES), FUDA_SETUP_BYTES, &setup));
    OK(fuda_setup_set_seed_number(setup, any_byte()));
    OK(fuda_setup_game_size(setup, &size));
    if (fuda_game_new(setup, lend(size), size, &game, nullptr)) return;
    known<FudaRules *>() = {rules}, known<FudaSetup *>() = {setup}, known<FudaGame *>() = {game};

    if (is_defined) {
        fuda_game_edit(game, start_a_chain, nullptr, nullptr);
        known<FudaView>().resize(1);
        OK(fuda_game_view(game, 0, &known<FudaView>()[0]));
    } else {
        known<FudaView>() = {play_a_while(game, setup)};
    }
    keep_file<uint8_t>("save", [&](auto... room) { return fuda_game_save(game, 0, room...); });
    for (const char *key : {"chosen", "notes"})
        if (FudaValue value; !fuda_view_entry(&known<FudaView>()[0], key, FUDA_NONE, &value)) remember(value);
    OK(fuda_bot_size(game, "search:2", &size, nullptr));
    OK(fuda_bot_new(game, "search:2", 1, lend(size), size, &bot, &error));
    OK(fuda_deck_new_playing_cards(1, 0, lend(FUDA_DECK_BYTES), FUDA_DECK_BYTES, &deck));
    remember(bot), remember(deck);
    if (one_in(2)) seat_players(game);
    for (const char *key : bodies)
        if (!one_in(2)) fuda_rules_bind(rules, key, any_body, nullptr, nullptr);
}
