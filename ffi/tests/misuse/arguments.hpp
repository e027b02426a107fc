// The arguments of one call, made from its parameters' types and names, so that a new function is
// covered as soon as it is in the header. They also know what the header promises of that call.

#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "../support.h"
#include "structs.hpp"

FudaStatus any_body(FudaTable *table, void *user);

template <class T, class... Others> constexpr bool is_among = (std::is_same_v<T, Others> || ...);

class Arguments {
public:
    explicit Arguments(const char *function) : function_(function) {}

    // An argument of type T, given the type of the one after it.
    template <class T, class Next> T make(std::string_view name) {
        if constexpr (std::is_same_v<T, int32_t>) return number_for(function_, name);
        else if constexpr (std::is_same_v<T, uint32_t>)
            return one_in(4) ? UINT32_MAX : uint32_t(below(name == "step" ? 2 : 256));
        else if constexpr (std::is_integral_v<T>) return std::exchange(length_, {}).value_or(below(8));
        else if constexpr (std::is_same_v<T, FudaBody>) return rarely() ? doom<T>(nullptr) : any_body;
        else if constexpr (std::is_function_v<std::remove_pointer_t<T>>)
            return rarely() ? nullptr : T([](auto, void *) { any_body(nullptr, nullptr); });
        else {
            bool was_doomed = is_doomed_;
            return name == "user" ? nullptr : spoil(name, pointer<std::remove_pointer_t<T>, Next>(name), was_doomed);
        }
    }

    void judge(FudaStatus status) const {
        promise(strcmp(fuda_status_message(status), fuda_status_message(-1)), "its status is a known one");
        promise(status != FUDA_OK || !is_doomed_, "it refuses a wrong argument");
        for (const auto &follow_up : follow_ups_) follow_up(status);
    }

private:
    // What outputs hold before the call.
    static constexpr char unwritten = 0x5A;

    void promise(bool holds, const char *what) const { check(holds, what, function_, 0); }

    template <class T> T doom(T argument) { return is_doomed_ = true, argument; }

    template <class T> T *spoil(std::string_view name, T *pointer, bool was_doomed) {
        static const std::string_view optional[] = {"error",  "refusal", "length",  "count", "size",
                                                    "card",   "link",    "given",   "least", "how",
                                                    "copies", "options", "language"};
        // A session's calls take null for its own rules, for the usual bot, and for nothing to free.
        bool has_default = has(function_, "_free") || (has(function_, "from_save") && name == "rules") ||
                           (has(function_, "hint") && name == "bot");
        if (!one_in(64)) return pointer;
        bool is_read = !length_ || *length_ || name == "memory";
        is_spoilt_ = true;
        if (is_among<std::remove_const_t<T>, char, uint8_t> || !one_in(2)) {
            // Whatever was wrong in the thing pointed at goes with it.
            is_doomed_ =
                was_doomed || (is_read && !has_default && !std::count(std::begin(optional), std::end(optional), name));
            return nullptr;
        }
        is_doomed_ |= is_read;
        return reinterpret_cast<T *>(reinterpret_cast<uintptr_t>(pointer) + 1);
    }

    template <class Pointee, class Next> Pointee *pointer(std::string_view name) {
        using T = std::remove_const_t<Pointee>;
        constexpr bool has_length = is_among<Next, size_t, const uint32_t *>;
        if constexpr (is_among<T, FudaSession, FudaMessage>)
            return has(function_, "_free") ? to_free<T>() : object<T>();
        else if constexpr (is_among<T, FudaRules, FudaSetup, FudaGame, FudaBot, FudaDeck, FudaTable>)
            return object<T>();
        else if constexpr (std::is_same_v<T, FudaRng>) return generator();
        else if constexpr (std::is_void_v<T>) return memory();
        else if constexpr (!std::is_const_v<Pointee> && has_length) return list<T>();
        else if constexpr (!std::is_const_v<Pointee>) return output<T>(name == "seed" ? 32 : 1);
        else if constexpr (is_among<T, char, uint8_t>) return reinterpret_cast<Pointee *>(bytes(name));
        else if constexpr (std::is_integral_v<T>) {
            if (!length_) length_ = rarely() ? below(600) : any_of({1, 0, 2, 3, 5, 7});
            return array_of<T>(*length_, [&](size_t) { return T(number_for(function_, name)); });
        } else {
            if (std::is_same_v<T, FudaSource>) length_ = 1;
            return input<T>();
        }
    }

    template <class T> T *object() {
        static uint64_t nothing;
        if (!one_in(64)) return recall<T *>();
        void *other = recall<FudaGame *>();
        if (std::is_same_v<T, FudaGame>) other = recall<FudaSetup *>();
        // Memory that has been lent again may by now hold an object of the right type.
        return static_cast<T *>(one_in(2) ? other : doom(&nothing));
    }

    // Using what has been freed is the one mistake that the library cannot catch, so all that may lead
    // into it is forgotten. A callback cannot do that for the calls around it, and frees nothing.
    template <class T> T *to_free() {
        static uint64_t nothing;
        if (stock.depth || one_in(8)) return doom(reinterpret_cast<T *>(&nothing));
        T *item = recall<T *>();
        follow_ups_.push_back([=](FudaStatus status) {
            if (status != FUDA_OK || is_spoilt_ || !item) return;
            auto &all = allocated<T>();
            all.erase(std::find(all.begin(), all.end(), item));
            if constexpr (std::is_same_v<T, FudaSession>) stock.lists = {};
            else known<T *>().clear();
        });
        return item;
    }

    FudaRng *generator() {
        // Seeding lends the generator's memory again, and an outer call may be using it.
        if (has(function_, "fuda_rng_")) return stock.depth ? room_for<FudaRng>(1) : &stock.rng;
        return rarely() ? doom(&stock.unseeded_rng) : &stock.rng;
    }

    void *memory() {
        // The same goes for any memory that is not new.
        if (!stock.depth && !known<Site>().empty() && one_in(8)) {
            Site site = recall<Site>();
            return length_ = site.size, site.memory;
        }
        length_ = any_size(32000);
        return lend(*length_);
    }

    // Ample, or just what an earlier call asked for, or just short of that.
    static size_t any_size(size_t ample) {
        if (!one_in(3)) return ample;
        size_t size = any_of<size_t>({recall<size_t>(), any_byte(), FUDA_RULES_BYTES, FUDA_SETUP_BYTES, 0});
        return std::min(size - (size && one_in(4)), ample);
    }

    const char *bytes(std::string_view name) {
        if (name == "seed") return array_of<char>(32, [](size_t i) { return char(i ? 0 : any_byte()); });
        if (name == "json" && has(function_, "request") && !one_in(4)) name = "request";
        if (name == "save" && has(function_, "session") && !one_in(4)) name = "record";
        if (!stock.files.count(name)) return rarely() ? doom("\xff\xfe") : key_for(function_, name);
        std::string_view file = any_of(stock.files[name]);
        if (one_in(8)) {
            file = file.substr(0, one_in(2) ? below(file.size()) : file.size());
            char *damaged = copy_of(file);
            if (size_t at = below(file.size()); at < file.size()) damaged[at] = char(any_byte());
            file = {damaged, file.size()};
        }
        return length_ = file.size(), file.data();
    }

    template <class T> T *input() {
        T *item = room_for<T>(1);
        invent(*item = T{});
        if constexpr (!is_among<T, FudaView, FudaValue>)
            if (one_in(64)) item->reserved[below(std::size(item->reserved))] = doom(1);
        return item;
    }

    // A call that fails leaves its outputs alone, but for those that tell why and how much room it needs.
    template <class T> T *output(size_t count) {
        T *item = static_cast<T *>(memset(room_for<T>(count), unwritten, count * sizeof(T)));
        if constexpr (std::is_same_v<T, size_t>) count_ = item;
        follow_ups_.push_back([=](FudaStatus status) {
            const char *start = reinterpret_cast<const char *>(item);
            bool is_written = size_t(std::count(start, start + sizeof(T), unwritten)) != sizeof(T);
            if constexpr (std::is_same_v<T, FudaError>) {
                promise(is_written == (status != FUDA_OK) || is_spoilt_, "it fills its error just when it fails");
                if (is_written) promise(item->status == status && item->message[0], "its error tells the cause");
            } else if (is_written) {
                bool is_refused = status == FUDA_ERROR_REFUSED || status == FUDA_ERROR_OUT_OF_TURN;
                bool tells_why = std::is_same_v<T, FudaRefusal> && is_refused;
                bool tells_room = std::is_same_v<T, size_t> && status == FUDA_ERROR_SHORT_BUFFER;
                promise(status == FUDA_OK || tells_why || tells_room, "a failure leaves its outputs alone");
                learn(*item);
            }
        });
        return item;
    }

    template <class T> T *list() {
        size_t capacity = *(length_ = sizeof(T) == 1 ? any_size(40000) : any_of({6, 0, 1, 2, 60}));
        T *items = room_for<T>(capacity);
        follow_ups_.push_back([=](FudaStatus status) {
            if (is_spoilt_ || !count_ || status != FUDA_OK) return;
            promise(*count_ + std::is_same_v<T, char> <= capacity, "a success fits its buffer");
            if constexpr (std::is_same_v<T, char>) promise(items[*count_] == 0, "a text ends in a zero byte");
            else if constexpr (std::is_same_v<T, uint8_t>) keep_file({reinterpret_cast<char *>(items), *count_});
            else if (*count_) learn(items[below(*count_)]);
        });
        return items;
    }

    void keep_file(std::string_view file) const {
        remember_file(has(function_, "save") ? "save" : has(function_, "export") ? "checkpoint" : "pack", file);
    }

    const char *function_;
    // Of the last pointer, until the parameter after it has taken it.
    std::optional<size_t> length_;
    const size_t *count_ = nullptr;
    bool is_doomed_ = false, is_spoilt_ = false;
    std::vector<std::function<void(FudaStatus)>> follow_ups_;
};
