// The structs that a caller fills in.

#pragma once

#include "guesses.hpp"

// Mostly the sound value.
inline int32_t usually(int32_t sound) { return one_in(16) ? any_number() : sound; }

template <class T, class Make> T *array_of(size_t count, Make make) {
    T *items = room_for<T>(count);
    for (size_t i = 0; i < count; i++) items[i] = make(i);
    return items;
}

inline void invent(FudaView &view) {
    view = recall<FudaView>();
    if (one_in(8)) view.seat = any_number();
    if (rarely()) view.opaque[below(3)] = any_number();
}

inline void invent(FudaValue &value) {
    value = recall<FudaValue>();
    while (one_in(8)) value.opaque[below(20)] = any_number();
}

inline void invent(FudaAnswer &answer) {
    answer = recall<FudaAnswer>();
    if (one_in(8)) answer.cards[below(2)] = any_handle();
    while (one_in(4)) {
        int32_t *field = any_of({&answer.kind, &answer.count, &answer.number, &answer.choice, &answer.cards[0]});
        *field = any_number();
    }
}

inline void invent(FudaQuestion &question) {
    auto key_or_null = [](const char *name) { return one_in(4) ? key_for("", name) : nullptr; };
    question.count = rarely() ? below(30) : 1 + below(3);
    question.kind = usually(FUDA_PROMPT_CARDS + int32_t(below(4)));
    if (question.kind == FUDA_PROMPT_CHOICE)
        question.choices = array_of<const char *>(question.count, [](size_t) { return key_for("", "message"); });
    else question.cards = array_of<FudaHandle>(question.count, [](size_t) { return usually(any_handle()); });
    question.saying = key_or_null("message");
    question.refusing = key_or_null("message");
    question.reason = key_or_null("rule");
    for (int32_t *field : {&question.seat, &question.min, &question.max}) *field = usually(!one_in(4));
    question.tag = uint32_t(usually(0));
}

inline void invent(FudaMove &move) { move = {any_number(), any_number(), any_number(), any_number(), {}}; }

inline void invent(FudaSessionOptions &options) {
    static const char *const players[] = {"human", "random", "search:2", "oracle", "\xff", nullptr};
    static const char *const names[] = {"Ann", "小鬼", "", "two\nlines", "\xff", nullptr};
    options.players = array_of<const char *>(options.player_count = rarely() ? below(20) : 1 + below(2),
                                             [](size_t) { return players[below(rarely() ? 6 : 3)]; });
    options.names = array_of<const char *>(options.name_count = rarely() ? below(20) : below(3),
                                           [](size_t i) { return names[rarely() ? below(6) : i % 3]; });
    options.language = one_in(2) ? key_for("", "language") : nullptr;
    options.undo = usually(int32_t(below(3)));
    options.time_limit = uint32_t(usually(0));
    // With no limit, the usual bot's own budget would take most of the time.
    options.think_limit = 1;
    options.trace = one_in(8);
}

inline void invent(FudaSource &source) {
    std::string_view text = "game 札 { seats 1 }\nfirst rule a {}";
    if (one_in(4)) text = text.substr(0, below(text.size()));
    source = {"made_up.fuda", copy_of(text), text.size(), {}};
}

inline void invent(FudaDefinition &game) {
    static const char *const keys[] = {"visit", "roll", "tax", "小鬼", "", "\xff", nullptr};
    auto key = [](size_t index) { return keys[rarely() ? below(7) : index % 4]; };
    auto count = [] { return rarely() ? below(40) : 2; };
    game.key = key(0);
    game.zones = array_of<FudaZoneDef>(game.zone_count = count(), [&](size_t i) {
        return FudaZoneDef{key(i), usually(0), one_in(4), usually(1), usually(0), {}};
    });
    game.faces = array_of<const char *>(game.face_count = count(), key);
    game.effects = array_of<FudaEffectDef>(game.effect_count = count(), [&](size_t i) {
        uint32_t zones = uint32_t(usually(3)), causes = uint32_t(usually(7));
        int32_t timing = usually(int32_t(below(4)));
        return FudaEffectDef{key(i), usually(i > 0), timing, usually(1), zones, 3, causes, usually(FUDA_WATCH_ANY), {}};
    });
    game.rules = array_of<const char *>(game.rule_count = count(), key);
    game.seats = usually(2);
    game.cards = usually(0);
}
