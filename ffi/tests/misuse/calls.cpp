// Chooses the functions, and makes the calls.

#include "calls.h"

#include "scenes.hpp"

struct Function {
    const char *name;
    std::vector<std::string_view> parameters;
    FudaStatus (*call)(const Function &);
};

template <class... Types, size_t... Index>
FudaStatus invoke(FudaStatus (*code)(Types...), const Function &function, std::index_sequence<Index...>) {
    using Following = std::tuple<Types..., void *>;
    Arguments arguments(function.name);
    // Braces settle the order in which they are made.
    std::tuple<Types...> made{
        arguments.make<Types, std::tuple_element_t<Index + 1, Following>>(function.parameters[Index])...};
    FudaStatus status = std::apply(code, made);
    arguments.judge(status);
    return status;
}

template <class... Types> FudaStatus invoke(FudaStatus (*code)(Types...), const Function &function) {
    return invoke(code, function, std::index_sequence_for<Types...>{});
}

#define FUNCTION(name, ...) {#name, {__VA_ARGS__}, [](const Function &function) { return invoke(name, function); }},
static const std::vector<Function> functions = {
#include "functions.h"
};

static auto statuses = [] {
    std::map<std::string_view, std::map<int32_t, long>> none;
    for (const Function &function : functions) none[function.name];
    return none;
}();

const std::map<std::string_view, std::map<int32_t, long>> &tally() { return statuses; }

// Calls any function that has `part` in its name.
static FudaStatus call_any(std::string_view part) {
    std::vector<const Function *> fitting;
    for (const Function &function : functions)
        if (has(function.name, part)) fitting.push_back(&function);
    const Function &function = *any_of(fitting);
    FudaStatus status = function.call(function);
    statuses[function.name][status]++;
    return status;
}

FudaStatus any_body(FudaTable *table, void *) {
    if (stock.depth > 1) return FUDA_OK;
    // A table, and what was read through it, must not be used once its body has returned.
    auto outside = std::make_tuple(known<FudaTable *>(), known<FudaView>(), known<FudaValue>());
    stock.depth++;
    if (table) remember(table);
    for (size_t calls = below(12); calls; calls--) call_any(one_in(4) ? "" : "fuda_table_");
    stock.depth--;
    std::tie(known<FudaTable *>(), known<FudaView>(), known<FudaValue>()) = outside;
    return rarely() ? any_number() : FUDA_OK;
}

void make_calls(const uint8_t *bytes, size_t size) {
    next_byte = bytes, end_of_bytes = bytes + size;
    stock = {};
    for (const char *kind : {"pack", "save", "checkpoint", "record", "json"}) stock.files[kind] = {""};
    stock.files["request"] = {R"({"choice": 0})", R"({"number": 1, "ask": 1})", R"({"cards": [1]})",
                              R"({"why": 1})",    R"({"catch_up": true})",      R"({"step": 0})",
                              R"({"quit": true})"};
    OK(fuda_rng_seed_number(&stock.rng, 1));
    set_a_scene();
    while (bytes_remain()) {
        // What moves a game on, or runs a body, comes up more often.
        auto favoured = {"game_advance", "game_answer", "game_edit",    "game_play",
                         "fuda_value_",  "bot_think",   "fuda_session_"};
        FudaStatus status = call_any(one_in(4) ? any_of(favoured) : "");
        if (known<FudaRules *>().empty() || (status == FUDA_ERROR_STALE && one_in(8))) set_a_scene();
    }
    for (FudaSession *session : allocated<FudaSession>()) OK(fuda_session_free(session));
    for (FudaMessage *message : allocated<FudaMessage>()) OK(fuda_message_free(message));
}
