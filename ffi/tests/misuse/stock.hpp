// What earlier calls have given, to pass to later ones.

#pragma once

#include <fuda.h>

#include <cstring>
#include <map>
#include <memory>
#include <string_view>
#include <tuple>

#include "dice.hpp"

// Memory that has been lent to an object.
struct Site {
    void *memory;
    size_t size;
};

template <class... Types> using Lists = std::tuple<std::vector<Types>...>;

struct Stock {
    Lists<FudaRules *, FudaSetup *, FudaGame *, FudaBot *, FudaDeck *, FudaTable *, FudaSession *, FudaMessage *,
          FudaView, FudaValue, FudaAnswer, Site, size_t>
        lists;
    // Packs, saves, checkpoints, records and JSON, under the name of the parameter that takes them.
    std::map<std::string_view, std::vector<std::string_view>> files;
    std::vector<std::unique_ptr<char[]>> blocks;
    Lists<FudaSession *, FudaMessage *> allocated;
    FudaRng rng{}, unseeded_rng{};
    // How many callbacks are running.
    int depth = 0;
};

inline Stock stock;

template <class T> std::vector<T> &known() { return std::get<std::vector<T>>(stock.lists); }
// All that the library has allocated, and that has yet to be freed.
template <class T> std::vector<T *> &allocated() { return std::get<std::vector<T *>>(stock.allocated); }

// The newest comes first, and old ones are forgotten, so that most are still good.
template <class T> void remember(const T &item) {
    known<T>().insert(known<T>().begin(), item);
    if (known<T>().size() > 4) known<T>().pop_back();
}

template <class T> T recall() { return known<T>().empty() ? T{} : one_in(2) ? any_of(known<T>()) : known<T>()[0]; }

// A heap block of just that size, for the sanitizers and valgrind to watch. It lasts as long as the stock.
template <class T> T *room_for(size_t count) {
    return reinterpret_cast<T *>(stock.blocks.emplace_back(new char[count * sizeof(T)]).get());
}

inline char *copy_of(std::string_view bytes) {
    char *copy = room_for<char>(bytes.size());
    bytes.copy(copy, bytes.size());
    return copy;
}

inline void remember_file(std::string_view kind, std::string_view file) {
    stock.files[kind].insert(stock.files[kind].begin(), {copy_of(file), file.size()});
}

inline void *lend(size_t size) {
    remember(Site{room_for<char>(size), size});
    return known<Site>()[0].memory;
}

template <class T> void learn(const T &) {}
template <class T> void learn(T *const &object) { remember(object); }
inline void learn(FudaSession *const &session) { remember(allocated<FudaSession>().emplace_back(session)); }
inline void learn(const FudaRules *const &rules) { remember(const_cast<FudaRules *>(rules)); }
inline void learn(FudaMessage *const &message) {
    if (!message) return;
    remember(allocated<FudaMessage>().emplace_back(message));
    remember_file("json", {message->json, message->json_length});
    if (message->answer.kind) remember(message->answer);
}
inline void learn(const size_t &size) { remember(size); }
inline void learn(const FudaView &view) { remember(view); }
inline void learn(const FudaValue &value) { remember(value); }
inline void learn(const FudaAnswer &answer) { remember(answer); }
inline void learn(const FudaEvent &event) { remember(event.value); }
inline void learn(const FudaPrompt &prompt) { remember(prompt.question); }
inline void learn(const FudaChoice &choice) { remember(choice.text); }
inline void learn(const FudaRefusal &refusal) { remember(refusal.text); }
inline void learn(const FudaHappening &happening) { remember(happening.cause); }
inline void learn(const FudaLink &link) { learn(link.happening); }
