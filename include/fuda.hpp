// fuda for C++17: ownership, ranges and string views over fuda.h, which documents every call.
//
// Most programs need only `Session` and `Message`, which come last:
//
//     fuda::Session session = *fuda::Session::from_pack(pack);
//     session.run().check(); // each frame
//     while (fuda::Message message = *session.poll(0)) draw(message);
//
// Nothing here needs exceptions. What can fail returns a `Result`: test it with `ok()`, or take its
// value with `*` or `->`, which throws `fuda::Error` (or, with exceptions off, prints it and aborts) if
// there is none. A setup, a game or a session keeps its rules alive; a view or a value must not outlive its
// game or session. Names are those of fuda.h, but for C++'s keywords. `raw()` gives the C object.

#ifndef FUDA_HPP
#define FUDA_HPP

#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "fuda.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define FUDA_HAS_EXCEPTIONS 1
#endif

namespace fuda {

using Bytes = std::vector<uint8_t>;
using Cards = std::vector<FudaCard>;
using Words = std::vector<int32_t>;

class Error : public std::exception {
public:
    Error(const FudaError &details) : details_(details) {}
    const FudaError &details() const { return details_; }
    const char *what() const noexcept override {
        return details_.message[0] ? details_.message : fuda_status_message(details_.status);
    }

private:
    FudaError details_;
};

// A value, or the error that took its place.
template <class T = std::monostate> class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    bool ok() const { return state_.index() == 0; }
    // The same, unless it could be taken for a test of the value.
    explicit operator bool() const {
        static_assert(!std::is_constructible_v<bool, T>, "write `*result` for the value, or `result.ok()` for success");
        return ok();
    }
    FudaStatus status() const { return ok() ? FudaStatus{FUDA_OK} : error().details().status; }
    // Only for a result that has no value.
    const Error &error() const { return std::get<1>(state_); }

    // Throws or aborts if there is no value.
    void check() const {
        if (ok()) return;
#ifdef FUDA_HAS_EXCEPTIONS
        throw error();
#else
        std::fprintf(stderr, "fuda: %s\n", error().what());
        std::abort();
#endif
    }
    T &operator*() & { return check(), std::get<0>(state_); }
    const T &operator*() const & { return check(), std::get<0>(state_); }
    // By value, so that `for (auto card : *view.cards(zone))` is safe.
    T operator*() && { return std::move(**this); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }

private:
    std::variant<T, Error> state_;
};

// Any string, as one that ends in a zero byte.
class Key {
public:
    Key(std::string_view text) : text_(text) {}
    Key(const std::string &text) : text_(text) {}
    Key(const char *text) : text_(text) {}
    operator const char *() const { return text_.c_str(); }

private:
    std::string text_;
};

// A shared zone, or one seat's part of a zone that each seat has.
struct Place {
    Place(int32_t zone_id, int32_t owner = FUDA_NONE) : zone(zone_id), seat(owner) {}
    Place(const FudaCard &card) : zone(card.zone), seat(card.seat) {}
    int32_t zone, seat;
};

namespace detail {

using Memory = std::unique_ptr<uint64_t[]>;
inline Memory memory(size_t bytes) { return Memory(new uint64_t[(bytes + 7) / 8]); }

// Calls `function` with `arguments`, and with an error to fill if it takes one.
template <class Function, class... Arguments> Result<> call(Function function, Arguments &&...arguments) {
    FudaError error{};
    if constexpr (std::is_invocable_v<Function, Arguments...>) {
        error.status = function(arguments...);
    } else {
        error.status = function(arguments..., &error);
    }
    if (error.status != FUDA_OK) return Error(error);
    return {};
}

// The same, for a function whose next parameter is its result.
template <class Raw, class Wrapped = Raw, class... Arguments> Result<Wrapped> get(Arguments &&...arguments) {
    Raw raw{};
    if (auto done = call(arguments..., &raw); !done) return done.error();
    return Wrapped(raw);
}

// The same, for a function whose next parameters are a buffer, its capacity and a length.
template <class List, class... Arguments> Result<List> list(Arguments &&...arguments) {
    List items;
    size_t count = 1024 / sizeof(typename List::value_type);
    for (;;) {
        items.resize(count + 1);
        auto done = call(arguments..., items.data(), items.size(), &count);
        if (done) {
            items.resize(count);
            return items;
        }
        if (done.status() != FUDA_ERROR_SHORT_BUFFER || count < items.size()) return done.error();
    }
}

} // namespace detail

// A typed value or a message. It is a range of its items.
class Value : public FudaValue {
public:
    Value(const FudaValue &value) : FudaValue(value) {}
    Result<std::string> text(int32_t language = 0) const {
        return detail::list<std::string>(fuda_value_text, this, language);
    }
    Result<Value> item(int32_t index) const { return detail::get<FudaValue, Value>(fuda_value_item, this, index); }
    Result<Cards> cards() const { return detail::list<Cards>(fuda_value_cards, this); }
    bool is(std::string_view wanted) const { return wanted == key; }

    struct Iterator {
        const Value *parent;
        int32_t index;
        Value operator*() const { return *parent->item(index); }
        Iterator &operator++() { return ++index, *this; }
        bool operator!=(const Iterator &other) const { return index != other.index; }
    };
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, count}; }
};

struct Answer : FudaAnswer {
    Answer(const FudaAnswer &answer = {}) : FudaAnswer(answer) {}
    explicit operator bool() const { return kind != FUDA_ANSWER_NONE; }

    static Answer pick(const std::vector<FudaHandle> &handles) {
        Answer answer;
        answer.kind = FUDA_ANSWER_CARDS;
        // With too many, the count alone has the answer turned down.
        answer.count = handles.size() > FUDA_MAX_ANSWER_CARDS ? FUDA_NONE : static_cast<int32_t>(handles.size());
        for (int32_t i = 0; i < answer.count; i++) answer.cards[i] = handles[static_cast<size_t>(i)];
        return answer;
    }
    static Answer choose(int32_t index, int32_t with_number = 0) {
        return FudaAnswer{FUDA_ANSWER_CHOICE, index, with_number, 0, {}, {}};
    }
    static Answer of_number(int32_t value) { return FudaAnswer{FUDA_ANSWER_NUMBER, 0, value, 0, {}, {}}; }

    Result<std::string> json(int32_t ask = FUDA_NONE) const {
        return detail::list<std::string>(fuda_answer_json, this, ask);
    }
};

// It cannot be copied or moved.
class Rng {
public:
    explicit Rng(uint64_t seed) { fuda_rng_seed_number(&rng_, seed); }
    explicit Rng(const uint8_t (&seed)[32]) { fuda_rng_seed(&rng_, seed); }
    Rng(const Rng &) = delete;
    Rng &operator=(const Rng &) = delete;
    FudaRng *raw() { return &rng_; }

private:
    FudaRng rng_;
};

// A question to one seat. Its functions work until it has been answered.
class Prompt : public FudaPrompt {
public:
    Prompt(const FudaPrompt &prompt) : FudaPrompt(prompt) {}

    Result<Cards> cards() const { return detail::list<Cards>(fuda_prompt_cards, &question.view); }
    Result<std::vector<FudaChoice>> choices() const {
        return detail::list<std::vector<FudaChoice>>(fuda_prompt_choices, &question.view, size_t{0});
    }
    Result<uint64_t> count() const { return detail::get<uint64_t>(fuda_prompt_count, &question.view); }
    Result<Answer> nth(uint64_t index) const {
        return detail::get<FudaAnswer, Answer>(fuda_prompt_nth, &question.view, index);
    }
    Result<Answer> sample(Rng &rng) const {
        return detail::get<FudaAnswer, Answer>(fuda_prompt_sample, &question.view, rng.raw());
    }
    Result<> check(const Answer &answer, FudaRefusal *refusal = nullptr) const {
        return detail::call(fuda_prompt_check, &question.view, &answer, refusal);
    }
    Result<Answer> from_all_seeing(const Answer &answer) const {
        return detail::get<FudaAnswer, Answer>(fuda_prompt_from_all_seeing, &question.view, &answer);
    }
    Result<Answer> to_all_seeing(const Answer &answer) const {
        return detail::get<FudaAnswer, Answer>(fuda_prompt_to_all_seeing, &question.view, &answer);
    }
};

class View : public FudaView {
public:
    View(const FudaView &view) : FudaView(view) {}

    Result<FudaEvent> event() const { return detail::get<FudaEvent>(fuda_view_event, this); }
    Result<FudaSeats> seats() const { return detail::get<FudaSeats>(fuda_view_seats, this); }
    Result<Cards> cards(Place place) const {
        return detail::list<Cards>(fuda_view_cards, this, place.zone, place.seat);
    }
    Result<Words> somewhere_in(Place place) const {
        return detail::list<Words>(fuda_view_somewhere_in, this, place.zone, place.seat);
    }
    Result<FudaCard> card(FudaHandle handle) const { return detail::get<FudaCard>(fuda_view_card, this, handle); }
    Result<Value> entry(Key key, int32_t owner = FUDA_NONE) const {
        return detail::get<FudaValue, Value>(fuda_view_entry, this, key, owner);
    }
    Result<Value> attribute(int32_t face, Key key) const {
        return detail::get<FudaValue, Value>(fuda_view_attribute, this, face, key);
    }
    Result<Value> option(Key key) const { return detail::get<FudaValue, Value>(fuda_view_option, this, key); }
    Result<Words> modules() const { return detail::list<Words>(fuda_view_modules, this); }

    Result<Prompt> prompt() const { return detail::get<FudaPrompt, Prompt>(fuda_view_prompt, this); }
    Result<std::string> record_answer(const Answer &answer) const {
        return detail::list<std::string>(fuda_record_answer, this, &answer);
    }

    Result<std::vector<FudaHappening>> happenings() const {
        return detail::list<std::vector<FudaHappening>>(fuda_view_happenings, this);
    }
    Result<std::vector<FudaLink>> chain(FudaChainPart part = FUDA_CHAIN_LINKS) const {
        return detail::list<std::vector<FudaLink>>(fuda_view_chain, this, part);
    }
    Result<Cards> targets(int32_t index, FudaChainPart part = FUDA_CHAIN_LINKS) const {
        return detail::list<Cards>(fuda_view_targets, this, part, index);
    }
    Result<bool> is_looping() const { return detail::get<int32_t, bool>(fuda_view_is_looping, this); }
    // It fails if the game gives a reason why the seat cannot use the card.
    Result<> why(FudaHandle handle, FudaRefusal *refusal) const {
        return detail::call(fuda_view_why, this, handle, refusal);
    }
};

// What a body works on, until it returns.
class Table {
public:
    explicit Table(FudaTable *table) : table_(table) {}
    FudaTable *raw() const { return table_; }

    Result<View> view() const { return detail::get<FudaView, View>(fuda_table_view, table_); }
    Result<Value> argument(int32_t index) const {
        return detail::get<FudaValue, Value>(fuda_table_argument, table_, index);
    }
    Result<> set_result(const Words &result) {
        return detail::call(fuda_table_set_result, table_, result.data(), result.size());
    }
    Result<> ask(const FudaQuestion &question) { return detail::call(fuda_table_ask, table_, &question); }
    Result<> refuse(Key message) { return detail::call(fuda_table_refuse, table_, message); }
    // Empty on the body's first call.
    Result<Answer> answer(uint32_t *tag = nullptr) const {
        uint32_t unwanted;
        return detail::get<FudaAnswer, Answer>(fuda_table_answer, table_, tag ? tag : &unwanted);
    }

    Result<int32_t> get(Key key, int32_t owner = FUDA_NONE) const {
        return detail::get<int32_t>(fuda_table_get, table_, key, owner);
    }
    Result<> set(Key key, int32_t owner, int32_t number) {
        return detail::call(fuda_table_set, table_, key, owner, number);
    }
    Result<Words> words(Key key, int32_t owner = FUDA_NONE) const {
        return detail::list<Words>(fuda_table_words, table_, key, owner);
    }
    Result<> set_words(Key key, int32_t owner, const Words &all) {
        return detail::call(fuda_table_set_words, table_, key, owner, all.data(), all.size());
    }
    Result<int32_t> card_word(FudaHandle card) const {
        return detail::get<int32_t>(fuda_table_card_word, table_, card);
    }
    Result<Words> cards_words(const std::vector<FudaHandle> &cards) const {
        return detail::list<Words>(fuda_table_cards_words, table_, cards.data(), cards.size());
    }
    Result<int32_t> place_word(Place place) const {
        return detail::get<int32_t>(fuda_table_place_word, table_, place.zone, place.seat);
    }
    Result<FudaHandle> add_card(Place to, int32_t face) {
        return detail::get<FudaHandle>(fuda_table_add_card, table_, to.zone, to.seat, face);
    }
    Result<> destroy(FudaHandle card) { return detail::call(fuda_table_destroy, table_, card); }
    Result<> move(FudaHandle card, Place to, const FudaMove &how = {}) {
        return detail::call(fuda_table_move, table_, card, to.zone, to.seat, &how);
    }
    Result<FudaHandle> draw(Place from, Place to) {
        return detail::get<FudaHandle>(fuda_table_draw, table_, from.zone, from.seat, to.zone, to.seat);
    }
    Result<> turn(FudaHandle card, bool face_up) { return detail::call(fuda_table_turn, table_, card, face_up); }
    Result<> show(FudaHandle card, int32_t seats = FUDA_NONE) {
        return detail::call(fuda_table_show, table_, card, seats);
    }
    Result<> set_face(FudaHandle card, int32_t face) { return detail::call(fuda_table_set_face, table_, card, face); }
    Result<> shuffle(Place place) { return detail::call(fuda_table_shuffle, table_, place.zone, place.seat); }
    Result<int32_t> random(int32_t bound) { return detail::get<int32_t>(fuda_table_random, table_, bound); }
    Result<> say(Key message, const Words &arguments = {}, int32_t seats = FUDA_NONE) {
        return detail::call(fuda_table_say, table_, message, arguments.data(), arguments.size(), seats);
    }
    Result<> push(Key rule, const Words &arguments = {}) {
        return detail::call(fuda_table_push, table_, rule, arguments.data(), arguments.size());
    }
    Result<> set_score(int32_t seat, int32_t score) { return detail::call(fuda_table_set_score, table_, seat, score); }
    Result<> finish(int32_t winners = FUDA_NONE) { return detail::call(fuda_table_finish, table_, winners); }

    Result<> note(int32_t cause, FudaHandle card = 0, int32_t seat = FUDA_NONE, int32_t amount = 0) {
        return detail::call(fuda_table_note, table_, cause, card, seat, amount);
    }
    Result<> next_moment() { return detail::call(fuda_table_next_moment, table_); }
    Result<> gather_triggers() { return detail::call(fuda_table_gather_triggers, table_); }
    Result<int32_t> take_trigger(int32_t trigger) {
        return detail::get<int32_t>(fuda_table_take_trigger, table_, trigger);
    }
    Result<> drop_triggers() { return detail::call(fuda_table_drop_triggers, table_); }
    Result<int32_t> add_link(int32_t effect, FudaHandle card, int32_t seat) {
        return detail::get<int32_t>(fuda_table_add_link, table_, effect, card, seat);
    }
    Result<> add_targets(int32_t link, const std::vector<FudaHandle> &cards) {
        return detail::call(fuda_table_add_targets, table_, link, cards.data(), cards.size());
    }
    Result<> negate(int32_t link, FudaNegation how) { return detail::call(fuda_table_negate, table_, link, how); }
    Result<bool> start_resolving() { return detail::get<int32_t, bool>(fuda_table_start_resolving, table_); }
    Result<> remove_link(int32_t link) { return detail::call(fuda_table_remove_link, table_, link); }
    Result<> add_lasting(int32_t effect, FudaHandle source, const std::vector<FudaHandle> &cards = {},
                         int32_t value = 0, int32_t until = FUDA_NONE) {
        return detail::call(fuda_table_add_lasting, table_, effect, source, cards.data(), cards.size(), value, until);
    }
    Result<> end_lasting(int32_t time) { return detail::call(fuda_table_end_lasting, table_, time); }

private:
    FudaTable *table_;
};

// A rule card or function written in C++. An error or an exception from it becomes a fault.
using Body = std::function<Result<>(Table)>;

namespace detail {

inline int32_t run_body(FudaTable *table, void *body) noexcept {
#ifdef FUDA_HAS_EXCEPTIONS
    try {
        return (*static_cast<Body *>(body))(Table(table)).status();
    } catch (const Error &error) {
        return error.details().status;
    } catch (...) {
        return FUDA_ERROR_FAULT;
    }
#else
    return (*static_cast<Body *>(body))(Table(table)).status();
#endif
}

} // namespace detail

// A pack that has been checked. Copies share it.
class Rules {
public:
    // Keeps its own copy of the pack.
    static Result<Rules> load(const uint8_t *pack, size_t size) { return load(Bytes(pack, pack + size)); }
    template <size_t Size> static Result<Rules> load(const uint8_t (&pack)[Size]) { return load(pack, Size); }
    static Result<Rules> load(Bytes pack) {
        // A body takes at least as many bytes in the pack as it does here.
        size_t size = FUDA_RULES_BYTES + pack.size();
        auto state = std::make_shared<State>(State{std::move(pack), detail::memory(size), {}, nullptr});
        auto done = detail::call(fuda_rules_load, state->pack.data(), state->pack.size(), state->owner.get(), size,
                                 &state->rules);
        if (!done) return done.error();
        return Rules(std::move(state));
    }
    // The pack that a record or a save holds.
    static Result<Rules> from_record(std::string_view record) {
        auto pack = detail::list<Bytes>(fuda_record_pack, record.data(), record.size());
        return pack ? load(std::move(*pack)) : pack.error();
    }
    static Result<Rules> from_save(const Bytes &save) {
        auto info = detail::get<FudaSaveInfo>(fuda_save_info, save.data(), save.size());
        return info ? load(save.data() + info->pack_offset, info->pack_size) : info.error();
    }
    FudaRules *raw() const { return state_ ? state_->rules : nullptr; }

    Result<> close() { return detail::call(fuda_rules_close, raw()); }
    Result<> bind(Key key, Body body) {
        return detail::call(fuda_rules_bind, raw(), key, detail::run_body,
                            &state_->bodies.emplace_back(std::move(body)));
    }

    Result<FudaRulesInfo> info() const { return detail::get<FudaRulesInfo>(fuda_rules_info, raw()); }
    Result<int32_t> count(FudaKind kind) const { return detail::get<int32_t>(fuda_rules_count, raw(), kind); }
    Result<int32_t> find(FudaKind kind, Key key) const {
        return detail::get<int32_t>(fuda_rules_find, raw(), kind, key);
    }
    Result<std::string> key(FudaKind kind, int32_t id) const {
        return detail::list<std::string>(fuda_rules_key, raw(), kind, id);
    }
    Result<std::string> name(FudaKind kind, int32_t id, int32_t language = 0) const {
        return detail::list<std::string>(fuda_rules_name, raw(), kind, id, language);
    }
    Result<std::string> help(FudaKind kind, int32_t id, int32_t language = 0) const {
        return detail::list<std::string>(fuda_rules_help, raw(), kind, id, language);
    }
    // The keys of a kind, in the order of their IDs.
    Result<std::vector<std::string>> keys(FudaKind kind) const {
        auto total = count(kind);
        if (!total.ok()) return total.error();
        std::vector<std::string> all;
        for (int32_t id = 0; id < *total; id++) all.push_back(*key(kind, id));
        return all;
    }
    Result<FudaOptionInfo> option(int32_t id) const {
        return detail::get<FudaOptionInfo>(fuda_rules_option, raw(), id);
    }
    Result<FudaZoneInfo> zone(int32_t id) const { return detail::get<FudaZoneInfo>(fuda_rules_zone, raw(), id); }
    Result<FudaEntryInfo> entry(int32_t id) const { return detail::get<FudaEntryInfo>(fuda_rules_entry, raw(), id); }
    Result<FudaFaceInfo> face(int32_t id) const { return detail::get<FudaFaceInfo>(fuda_rules_face, raw(), id); }
    Result<int32_t> face_attribute(int32_t face_id, Key key) const {
        return detail::get<int32_t>(fuda_rules_face_attribute, raw(), face_id, key);
    }
    Result<FudaFunctionInfo> function(int32_t id) const {
        return detail::get<FudaFunctionInfo>(fuda_rules_function, raw(), id);
    }
    Result<FudaEffectInfo> effect(int32_t id) const {
        return detail::get<FudaEffectInfo>(fuda_rules_effect, raw(), id);
    }
    Result<Words> effects(int32_t face_id) const { return detail::list<Words>(fuda_rules_effects, raw(), face_id); }

private:
    friend class Session;
    struct State {
        Bytes pack;
        // What `rules` lies in.
        std::shared_ptr<void> owner;
        std::list<Body> bodies;
        FudaRules *rules;
    };
    explicit Rules(std::shared_ptr<State> state) : state_(std::move(state)) {}
    std::shared_ptr<State> state_;
};

class Setup {
public:
    explicit Setup(Rules rules) : rules_(std::move(rules)), memory_(detail::memory(FUDA_SETUP_BYTES)) {
        fuda_setup_new(rules_.raw(), memory_.get(), FUDA_SETUP_BYTES, &setup_);
    }
    // Null once it has been moved from, which every call reports.
    FudaSetup *raw() const { return memory_ ? setup_ : nullptr; }
    const Rules &rules() const { return rules_; }

    Setup &set_seed(const uint8_t (&seed)[32]) { return fuda_setup_set_seed(raw(), seed), *this; }
    Setup &set_seed(uint64_t number) { return fuda_setup_set_seed_number(raw(), number), *this; }
    Setup &clear_rules() { return fuda_setup_clear_rules(raw()), *this; }
    Result<> set_seats(int32_t seats) { return detail::call(fuda_setup_set_seats, raw(), seats); }
    Result<> set_option(Key key, int32_t value) { return detail::call(fuda_setup_set_option, raw(), key, value); }
    Result<> parse_option(Key key, Key text) { return detail::call(fuda_setup_parse_option, raw(), key, text); }
    Result<> add_rules(Key key) { return detail::call(fuda_setup_add_rules, raw(), key); }
    Result<> switch_module(Key key, bool on) { return detail::call(fuda_setup_switch_module, raw(), key, on); }
    Result<> add_cards(Key zone, int32_t seat, Key face, int32_t count) {
        return detail::call(fuda_setup_add_cards, raw(), zone, seat, face, count);
    }
    Result<> stack_card(Key zone, int32_t seat, Key face) {
        return detail::call(fuda_setup_stack_card, raw(), zone, seat, face);
    }
    Result<> check() const { return detail::call(fuda_setup_check, raw()); }
    Result<int32_t> seats() const { return detail::get<int32_t>(fuda_setup_seats, raw()); }
    Result<int32_t> option(Key key) const { return detail::get<int32_t>(fuda_setup_option, raw(), key); }
    Result<Words> modules() const { return detail::list<Words>(fuda_setup_modules, raw()); }
    Result<std::array<uint8_t, 32>> seed() const {
        std::array<uint8_t, 32> bytes{};
        if (auto done = detail::call(fuda_setup_seed, raw(), bytes.data()); !done) return done.error();
        return bytes;
    }
    Result<> from_record(std::string_view record) {
        return detail::call(fuda_setup_from_record, raw(), record.data(), record.size());
    }
    Result<> from_checkpoint(const Bytes &bytes) {
        return detail::call(fuda_setup_from_checkpoint, raw(), bytes.data(), bytes.size());
    }
    Result<std::string> record_begin(bool with_pack) const {
        return detail::list<std::string>(fuda_record_begin, raw(), with_pack);
    }

private:
    Rules rules_;
    detail::Memory memory_;
    FudaSetup *setup_ = nullptr;
};

// A `FudaLoss` that owns its keys.
struct Loss {
    FudaLossKind kind;
    std::string key, zone;
    int32_t seat;
};

// Moving a game keeps its views good.
class Game {
public:
    static Result<Game> create(const Setup &setup) {
        auto size = detail::get<size_t>(fuda_setup_game_size, setup.raw());
        return make(setup.rules(), for_long_game(setup.rules(), size), fuda_game_new, setup.raw());
    }
    static Result<Game> restore(const Rules &rules, const Bytes &save) {
        auto info = detail::get<FudaSaveInfo>(fuda_save_info, save.data(), save.size());
        if (!info) return info.error();
        auto size = for_long_game(rules, size_t{info->game_size});
        return make(rules, size, fuda_game_restore, rules.raw(), save.data(), save.size());
    }
    // Adds to `losses` all that the setup's rules have no place for.
    static Result<Game> import_checkpoint(const Setup &setup, const Bytes &checkpoint, std::vector<Loss> &losses) {
        FudaLossListener keep = [](const FudaLoss *loss, void *all) noexcept {
            static_cast<std::vector<Loss> *>(all)->push_back(
                {loss->kind, {loss->key, loss->key_length}, {loss->zone, loss->zone_length}, loss->seat});
        };
        auto size = for_long_game(setup.rules(), detail::get<size_t>(fuda_setup_game_size, setup.raw()));
        return make(setup.rules(), size, fuda_game_import, setup.raw(), checkpoint.data(), checkpoint.size(), keep,
                    &losses);
    }
    Result<Game> copy() const {
        return make(rules_, detail::get<size_t>(fuda_game_size, raw()), fuda_game_copy, raw());
    }
    // Null once it has been moved from, which every call reports.
    FudaGame *raw() const { return memory_ ? game_ : nullptr; }
    const Rules &rules() const { return rules_; }

    Result<> restart(const Setup &setup) { return detail::call(fuda_game_restart, raw(), setup.raw()); }
    Result<> close() { return detail::call(fuda_game_close, raw()); }
    Result<FudaStep> advance(uint32_t fuel = UINT32_MAX) {
        return detail::get<FudaStep>(fuda_game_advance, raw(), fuel);
    }
    Result<View> view(int32_t seat) const { return detail::get<FudaView, View>(fuda_game_view, raw(), seat); }
    Result<> answer(int32_t seat, const Answer &given, FudaRefusal *refusal = nullptr) {
        return detail::call(fuda_game_answer, raw(), seat, &given, refusal);
    }
    Result<> answer_randomly(int32_t seat, Rng &rng) {
        return detail::call(fuda_game_answer_randomly, raw(), seat, rng.raw());
    }
    Result<uint64_t> play_randomly(Rng &rng, uint64_t limit = UINT64_MAX) {
        return detail::get<uint64_t>(fuda_game_play_randomly, raw(), rng.raw(), limit);
    }
    Result<FudaOutcome> outcome() const { return detail::get<FudaOutcome>(fuda_game_outcome, raw()); }
    Result<> set_events(bool on) { return detail::call(fuda_game_set_events, raw(), on); }
    Result<> set_trace(bool on) { return detail::call(fuda_game_set_trace, raw(), on); }
    Result<Words> running_rules() const { return detail::list<Words>(fuda_game_running_rules, raw()); }
    Result<Words> pushed_rules() const { return detail::list<Words>(fuda_game_pushed_rules, raw()); }
    Result<> reseed(const uint8_t (&seed)[32]) { return detail::call(fuda_game_reseed, raw(), seed); }
    Result<> redeal(int32_t seat, Rng &rng) { return detail::call(fuda_game_redeal, raw(), seat, rng.raw()); }
    Result<> edit(Body body) { return detail::call(fuda_game_edit, raw(), detail::run_body, &body); }

    Result<uint64_t> hash() const { return detail::get<uint64_t>(fuda_game_hash, raw()); }
    Result<bool> has_history() const { return detail::get<int32_t, bool>(fuda_game_has_history, raw()); }
    Result<Bytes> save(bool with_pack) const {
        // It is measured first, as a shorter buffer might be filled without the history.
        auto size = detail::get<size_t>(fuda_game_save, raw(), with_pack, nullptr, size_t{0});
        if (!size.ok()) return size.error();
        Bytes bytes(*size);
        if (auto done = detail::call(fuda_game_save, raw(), with_pack, bytes.data(), bytes.size(), nullptr); !done)
            return done.error();
        return bytes;
    }
    Result<Bytes> export_checkpoint() const { return detail::list<Bytes>(fuda_game_export, raw()); }
    Result<std::string> record_end() const { return detail::list<std::string>(fuda_record_end, raw()); }
    Result<> replay(std::string_view record) {
        return detail::call(fuda_game_replay, raw(), record.data(), record.size());
    }
    // For rules that may have changed. To go on recording, see `record_copy_answers`.
    Result<FudaReplayed> replay_lenient(std::string_view record) {
        return detail::get<FudaReplayed>(fuda_game_replay_lenient, raw(), record.data(), record.size());
    }
    // Cuts the record too, and marks it if need be. It tries a copy first, so a failure changes neither.
    // `people` has a bit for each seat that no bot plays. With several, an undo that revealed anything is refused.
    Result<FudaUndone> undo(std::string &record, int32_t seats, uint32_t people = UINT32_MAX) {
        auto trial = copy();
        if (!trial) return trial.error();
        auto undone = detail::get<FudaUndone>(fuda_game_undo, trial->raw(), record.data(), record.size(), seats);
        people &= (1u << view(FUDA_SPECTATOR)->seats()->count) - 1;
        if (undone && undone->revealed && (people & (people - 1)))
            return Error({FUDA_ERROR_REFUSED, FUDA_NONE, 0, {}, "someone may have learnt something since", {}, {}});
        if (undone) undone = detail::get<FudaUndone>(fuda_game_undo, raw(), record.data(), record.size(), seats);
        if (undone) record.replace(undone->kept, std::string::npos, undone->revealed ? FUDA_UNDO_MARK : "");
        return undone;
    }

private:
    Game(Rules rules, size_t size) : rules_(std::move(rules)), memory_(detail::memory(size)) {}
    static Result<size_t> for_long_game(const Rules &rules, Result<size_t> size) {
        auto info = rules.info();
        if (size.ok() && info && info->keeps_history) *size += FUDA_LONG_HISTORY_BYTES;
        return size;
    }
    template <class... Arguments>
    static Result<Game> make(const Rules &rules, Result<size_t> size, Arguments &&...arguments) {
        if (!size.ok()) return size.error();
        Game game(rules, *size);
        if (auto done = detail::call(arguments..., game.memory_.get(), *size, &game.game_); !done) return done.error();
        return game;
    }
    Rules rules_;
    detail::Memory memory_;
    FudaGame *game_ = nullptr;
};

inline Result<FudaRecordInfo> record_info(std::string_view record) {
    return detail::get<FudaRecordInfo>(fuda_record_info, record.data(), record.size());
}
// After `Setup::record_begin`, these make a record that can be added to, whatever hashes or torn line it had.
inline Result<std::string> record_copy_answers(std::string_view record) {
    return detail::list<std::string>(fuda_record_copy_answers, record.data(), record.size());
}

class Bot {
public:
    static Result<Bot> create(const Game &game, Key name, uint64_t seed) {
        size_t size = 0;
        // If this fails, so does the next call, and with the better message.
        fuda_bot_size(game.raw(), name, &size, nullptr);
        Bot bot(size);
        if (auto done = detail::call(fuda_bot_new, game.raw(), name, seed, bot.memory_.get(), size, &bot.bot_); !done)
            return done.error();
        return bot;
    }
    FudaBot *raw() const { return memory_ ? bot_ : nullptr; }

    // The answer is empty if the fuel ran out.
    Result<Answer> think(const Game &game, int32_t seat, uint32_t fuel = UINT32_MAX) {
        return detail::get<FudaAnswer, Answer>(fuda_bot_think, raw(), game.raw(), seat, fuel);
    }
    void hurry() { fuda_bot_hurry(raw()); }
    Result<> take_fault() { return detail::call(fuda_bot_take_fault, raw()); }
    Result<uint32_t> take_unsearched() { return detail::get<uint32_t>(fuda_bot_take_unsearched, raw()); }

private:
    explicit Bot(size_t size) : memory_(detail::memory(size)) {}
    detail::Memory memory_;
    FudaBot *bot_ = nullptr;
};

// Cards to draw, with no game around them.
class Deck {
public:
    static Result<Deck> create(const Words &cards) { return make(fuda_deck_new, cards.data(), nullptr, cards.size()); }
    static Result<Deck> playing_cards(int32_t packs = 1, int32_t jokers = 0) {
        return make(fuda_deck_new_playing_cards, packs, jokers);
    }
    FudaDeck *raw() const { return memory_ ? deck_ : nullptr; }

    Result<size_t> count() const { return detail::get<size_t>(fuda_deck_count, raw()); }
    Result<Words> draw(Rng &rng, size_t count) {
        Words cards(count > FUDA_MAX_DECK_CARDS ? FUDA_MAX_DECK_CARDS + 1 : count);
        if (auto done = detail::call(fuda_deck_draw, raw(), rng.raw(), cards.data(), cards.size()); !done)
            return done.error();
        return cards;
    }

private:
    Deck() = default;
    template <class... Arguments> static Result<Deck> make(Arguments &&...arguments) {
        Deck deck;
        if (auto done = detail::call(arguments..., deck.memory_.get(), size_t{FUDA_DECK_BYTES}, &deck.deck_); !done)
            return done.error();
        return deck;
    }
    detail::Memory memory_ = detail::memory(FUDA_DECK_BYTES);
    FudaDeck *deck_ = nullptr;
};

// Compiles a source file or folder. `diagnostics` gets the errors and warnings, drawn as text.
inline Result<Bytes> compile(Key path, std::string *diagnostics = nullptr) {
    FudaSource source{path, nullptr, 0, {}};
    std::string heard;
    FudaDiagnosticListener hear = [](const FudaDiagnostic *one, void *all) noexcept {
        static_cast<std::string *>(all)->append(one->rendered) += "\n\n";
    };
    Bytes pack(size_t{1} << 20);
    for (size_t size = 0;; pack.resize(size), heard.clear()) {
        auto done = detail::call(fuda_compile, &source, size_t{1}, hear, &heard, pack.data(), pack.size(), &size);
        if (diagnostics) *diagnostics = heard;
        if (done) return Bytes(pack.data(), pack.data() + size);
        if (done.status() != FUDA_ERROR_SHORT_BUFFER) return done.error();
    }
}

// The pack of a game that has no rule language.
inline Result<Bytes> define(const FudaDefinition &definition) { return detail::list<Bytes>(fuda_define, &definition); }

inline Result<int32_t> poker_value(const Words &cards) {
    return detail::get<int32_t>(fuda_poker_value, cards.data(), cards.size());
}
inline Result<std::string> poker_name(const Words &cards) {
    return detail::list<std::string>(fuda_poker_name, cards.data(), cards.size());
}
inline Result<Words> poker_best_five(const Words &cards) {
    return detail::list<Words>(fuda_poker_best_five, cards.data(), cards.size());
}

inline uint32_t abi_version() { return fuda_abi_version(); }

// Some items of a message, as a range.
template <class T> struct Span {
    const T *items;
    size_t count;
    const T *begin() const { return items; }
    const T *end() const { return items + count; }
    size_t size() const { return count; }
    bool empty() const { return count == 0; }
    const T &operator[](size_t index) const { return items[index]; }
};

inline Span<FudaMessageCard> cards(const FudaMessagePlace &place) { return {place.cards, place.card_count}; }

// A `FudaMessage`, whose fields `->` reaches, or none. Copies share it, and it lasts as long as any does.
class Message {
public:
    Message() = default;
    static Result<Message> parse(std::string_view json) {
        return detail::get<FudaMessage *, Message>(fuda_message_parse, json.data(), json.size());
    }
    // Takes it over.
    explicit Message(FudaMessage *message) {
        if (message) message_.reset(message, fuda_message_free);
    }
    explicit operator bool() const { return message_ != nullptr; }
    const FudaMessage *raw() const { return message_.get(); }
    const FudaMessage *operator->() const { return raw(); }

    bool is(std::string_view wanted) const { return message_ && wanted == raw()->key; }
    Span<FudaLabel> labels() const { return span(&FudaMessage::labels, &FudaMessage::label_count); }
    Span<const char *> names() const { return span(&FudaMessage::names, &FudaMessage::name_count); }
    Span<FudaMessagePlace> places() const { return span(&FudaMessage::places, &FudaMessage::place_count); }
    Span<FudaMessageFact> facts() const { return span(&FudaMessage::facts, &FudaMessage::fact_count); }
    Span<FudaMessageCard> cards() const { return span(&FudaMessage::cards, &FudaMessage::card_count); }
    Span<FudaMessageChoice> choices() const { return span(&FudaMessage::choices, &FudaMessage::choice_count); }

private:
    template <class T> Span<T> span(const T *FudaMessage::*items, size_t FudaMessage::*count) const {
        return message_ ? Span<T>{raw()->*items, raw()->*count} : Span<T>{nullptr, 0};
    }
    std::shared_ptr<const FudaMessage> message_;
};

// A `FudaSessionOptions` that owns its strings. Times are in milliseconds.
struct SessionOptions {
    std::vector<std::string> players{}, names{};
    std::string language = "en";
    FudaUndoPolicy undo = FUDA_UNDO_OWN;
    uint32_t time_limit = 0, think_limit = 0;
    bool trace = false;
};

// A game with its players. Moving it keeps its views good.
class Session {
public:
    template <class Pack> static Result<Session> from_pack(const Pack &pack, const SessionOptions &options = {}) {
        return make({}, options, fuda_session_from_pack, std::data(pack), std::size(pack));
    }
    static Result<Session> create(const Setup &setup, const SessionOptions &options = {}) {
        return make(setup.rules(), options, fuda_session_new, setup.raw());
    }
    // With no rules, it plays under the pack that the save holds.
    static Result<Session> from_save(const Bytes &save, std::optional<Rules> rules = {},
                                     const SessionOptions &options = {}) {
        return make(rules, options, fuda_session_from_save, save.data(), save.size(), rules ? rules->raw() : nullptr);
    }
    static Result<Session> from_game(const Game &game, const SessionOptions &options = {}) {
        return make(game.rules(), options, fuda_session_from_game, game.raw());
    }
    Session(Session &&) = default;
    Session &operator=(Session &&) = default;
    // Null once it has been moved from, which every call reports.
    FudaSession *raw() const { return session_.get(); }

    Result<FudaSessionState> run(uint32_t fuel = 1000, uint32_t elapsed = 0) {
        return detail::get<FudaSessionState>(fuda_session_run, raw(), fuel, elapsed);
    }
    // The message is empty if the stream has none.
    Result<Message> poll(int32_t seat) { return detail::get<FudaMessage *, Message>(fuda_session_poll, raw(), seat); }
    Result<> watch(int32_t seat) { return detail::call(fuda_session_watch, raw(), seat, nullptr); }
    Result<> watch(int32_t seat, Key language) { return detail::call(fuda_session_watch, raw(), seat, language); }

    Result<> answer(int32_t seat, const Answer &given) {
        return detail::call(fuda_session_answer, raw(), seat, &given);
    }
    Result<> undo(int32_t seat) { return detail::call(fuda_session_undo, raw(), seat); }
    Result<> hint(int32_t seat, Key bot = "default") { return detail::call(fuda_session_hint, raw(), seat, bot); }
    Result<> resign(int32_t seat) { return detail::call(fuda_session_resign, raw(), seat); }
    Result<> step(int32_t seat, uint32_t answers) { return detail::call(fuda_session_step, raw(), seat, answers); }
    Result<> request(int32_t seat, std::string_view json) {
        return detail::call(fuda_session_request, raw(), seat, json.data(), json.size());
    }

    Result<Bytes> save(bool with_pack = true) const { return detail::list<Bytes>(fuda_session_save, raw(), with_pack); }
    Result<> take_bot_fault() { return detail::call(fuda_session_take_bot_fault, raw()); }
    Result<View> view(int32_t seat) const { return detail::get<FudaView, View>(fuda_session_view, raw(), seat); }
    Result<Rules> rules() const {
        auto loaded = detail::get<const FudaRules *>(fuda_session_rules, raw());
        if (!loaded.ok()) return loaded.error();
        if (rules_) return *rules_;
        return Rules(std::make_shared<Rules::State>(Rules::State{{}, session_, {}, const_cast<FudaRules *>(*loaded)}));
    }

private:
    Session(std::optional<Rules> rules, FudaSession *session)
        : rules_(std::move(rules)), session_(session, fuda_session_free) {}
    template <class... Arguments>
    static Result<Session> make(const std::optional<Rules> &rules, const SessionOptions &given,
                                Arguments &&...arguments) {
        std::vector<const char *> players, names;
        for (const std::string &player : given.players) players.push_back(player.c_str());
        for (const std::string &name : given.names) names.push_back(name.c_str());
        FudaSessionOptions options{
            players.data(), players.size(),   names.data(),      names.size(), given.language.c_str(),
            given.undo,     given.time_limit, given.think_limit, given.trace,  {}};
        auto session = detail::get<FudaSession *>(arguments..., &options);
        if (!session.ok()) return session.error();
        return Session(rules, *session);
    }
    // Empty if the session has loaded its own.
    std::optional<Rules> rules_;
    std::shared_ptr<FudaSession> session_;
};

} // namespace fuda

#endif // FUDA_HPP
