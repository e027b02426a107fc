// Numbers and keys that are likely to mean something in the game at hand, by a parameter's name.

#pragma once

#include <algorithm>

#include "stock.hpp"

inline bool has(std::string_view name, std::string_view part) { return name.find(part) != name.npos; }

inline int32_t any_id(FudaKind kind) {
    int32_t count = 0;
    fuda_rules_count(recall<FudaRules *>(), kind, &count);
    return int32_t(below(size_t(count)));
}

inline FudaHandle any_handle() {
    FudaView view = recall<FudaView>();
    if (stock.depth) fuda_table_view(recall<FudaTable *>(), &view);
    int32_t first = any_id(FUDA_KIND_ZONE), owner = int32_t(below(2));
    for (int32_t zone = first; zone >= 0; zone--) {
        for (int32_t seat : {FUDA_NONE, owner}) {
            FudaCard cards[8];
            size_t count = 0;
            fuda_view_cards(&view, zone, seat, cards, 8, &count);
            if (count) return cards[below(std::min<size_t>(count, 8))].handle;
        }
    }
    return 0;
}

inline int32_t number_for(std::string_view function, std::string_view name) {
    if (one_in(8)) return any_number();
    if (has(function, "poker")) return int32_t(below(FUDA_JOKER + 1));
    if (has(name, "card") || name == "handle" || name == "source") return any_handle();
    if (name == "owner") return one_in(4) ? any_handle() : any_of({FUDA_NONE, 0, 1});
    if (name == "seat" && !stock.depth && !one_in(2)) return recall<FudaView>().seat;
    if (has(name, "seat") && !has(name, "seats")) return any_of({0, FUDA_NONE, 1});
    if (has(name, "zone")) return any_id(FUDA_KIND_ZONE);
    if (name == "face") return any_id(FUDA_KIND_FACE);
    if (name == "effect") return any_id(FUDA_KIND_EFFECT);
    if (name == "kind") return int32_t(below(FUDA_KIND_EFFECT + 1));
    return int32_t(below(3));
}

inline FudaKind kind_for(std::string_view function, std::string_view name) {
    static const std::pair<std::string_view, FudaKind> hints[] = {
        {"zone", FUDA_KIND_ZONE},           {"message", FUDA_KIND_MESSAGE}, {"option", FUDA_KIND_OPTION},
        {"attribute", FUDA_KIND_ATTRIBUTE}, {"face", FUDA_KIND_FACE},       {"module", FUDA_KIND_MODULE},
        {"add_rules", FUDA_KIND_RULE_SET},  {"rule", FUDA_KIND_FUNCTION},
    };
    for (std::string_view words : {name, function})
        for (auto [hint, kind] : hints)
            if (has(words, hint)) return kind;
    return FUDA_KIND_ENTRY;
}

// It is always UTF-8.
inline const char *key_for(std::string_view function, std::string_view name) {
    if (rarely() || name == "text") return any_of({"2", "true", "fast", "", "-99999999999", "小鬼", "tile:0"});
    // Not `search`, whose own budget would take most of the time.
    if (name == "language") return any_of({"ja", "en", "fr_FR.UTF-8", "x"});
    if (has(function, "bot") || name == "bot") return any_of({"random", "search:2", "steady", "eager", "search:0"});
    if (has(function, "bind") && !one_in(4)) return any_of({"visit", "roll", "tax"});
    FudaKind kind = one_in(16) ? FudaKind(below(FUDA_KIND_EFFECT + 1)) : kind_for(function, name);
    char key[200] = "";
    fuda_rules_key(recall<FudaRules *>(), kind, any_id(kind), key, sizeof key, nullptr);
    return copy_of({key, strlen(key) + 1});
}
