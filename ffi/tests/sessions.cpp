// Sessions and their messages, through fuda.hpp. What a session does is tested with its crate; this
// checks what reaches C, against the engine's own views.

#include <fuda.hpp>
#include <sstream>

#include "lab_pack.h"
#include "support.h"
#include "thief_pack.h"

using Messages = std::vector<fuda::Message>;

static fuda::Setup lab(fuda::Body visit = [](fuda::Table) -> fuda::Result<> { return {}; }) {
    fuda::Rules rules = *fuda::Rules::load(lab_pack);
    bind_lab(rules.raw());
    rules.bind("visit", std::move(visit)).check();
    fuda::Setup setup(rules);
    setup.set_seed(4);
    return setup;
}

static fuda::SessionOptions two_people() { return {{"human", "human"}, {"Ann", "Bo"}}; }

// Runs until the session needs something, and takes a seat's messages.
static Messages settle(fuda::Session &session, int32_t seat = 0) {
    Messages all;
    while (*session.run() == FUDA_SESSION_BUSY) {
    }
    while (fuda::Message message = *session.poll(seat)) all.push_back(message);
    return all;
}

static fuda::Answer first_answer(const fuda::Message &ask) {
    if (ask->prompt == FUDA_PROMPT_NUMBER) return fuda::Answer::of_number(ask->min);
    if (!ask.choices().empty()) return fuda::Answer::choose(ask.choices()[0].index, ask.choices()[0].min);
    std::vector<FudaHandle> picked;
    for (size_t i = 0; i < size_t(ask->min); i++) picked.push_back(ask.cards()[i].handle);
    return fuda::Answer::pick(picked);
}

static std::string spelt(const fuda::Message &message) {
    std::ostringstream out;
    out << message->kind << message->seat << message->text << message->key << message->ask << message->event.kind;
    for (const FudaMessagePlace &place : message.places())
        for (const FudaMessageCard &card : fuda::cards(place)) out << place.name << card.face << card.handle;
    for (const FudaMessageFact &fact : message.facts()) out << fact.key << fact.text << fact.number;
    for (const FudaMessageChoice &choice : message.choices()) out << choice.text << choice.max;
    return out.str() + message->json;
}

static void agrees_with_the_engine(const fuda::Message &ask, const fuda::Rules &rules, fuda::View view) {
    CHECK(!ask.places().empty() && ask->waiting == view.seats()->waiting && ask->seats == 2);
    for (const FudaMessagePlace &place : ask.places()) {
        fuda::Cards cards = *view.cards({*rules.find(FUDA_KIND_ZONE, place.zone), place.seat});
        CHECK(cards.size() == place.card_count);
        for (size_t i = 0; i < cards.size(); i++) {
            CHECK(cards[i].handle == place.cards[i].handle && cards[i].face_up == place.cards[i].face_up);
            CHECK(place.cards[i].face == (cards[i].face == FUDA_NONE ? "" : *rules.key(FUDA_KIND_FACE, cards[i].face)));
        }
    }
    for (const FudaMessageFact &fact : ask.facts()) {
        fuda::Value value = *view.entry(fact.key, fact.card ? fact.card : fact.seat);
        CHECK(value.kind != FUDA_VALUE_INT || value.number == fact.number);
    }
    fuda::Prompt prompt = *view.prompt();
    CHECK(ask->prompt == prompt.kind && ask->min == prompt.min && ask->max == prompt.max);
    CHECK(ask->card_count == prompt.cards()->size() && ask->choice_count == prompt.choices()->size());
}

// Every answer goes through JSON, and is made from a message that has.
static void a_remote_client_has_the_same_messages() {
    fuda::Session session = *fuda::Session::create(lab(), two_people());
    int prompts = 0, endings = 0;
    while (endings < 2) {
        Messages all = settle(session, 0), second = settle(session, 1);
        all.insert(all.end(), second.begin(), second.end());
        CHECK(!all.empty());
        for (const fuda::Message &local : all) {
            fuda::Message remote = *fuda::Message::parse(local->json + std::string("\r\n"));
            CHECK(spelt(remote) == spelt(local) && strlen(remote->json) == remote->json_length);
            if (remote->kind == FUDA_MESSAGE_OVER) {
                endings++;
                CHECK(remote->scores[1] == session.view(1)->seats()->scores[1] && remote->winners == 2);
                CHECK(strstr(remote->text, "Bo"));
            } else if (remote->kind == FUDA_MESSAGE_ASK) {
                prompts |= 1 << remote->prompt;
                agrees_with_the_engine(remote, *session.rules(), *session.view(remote->seat));
                std::string request = *first_answer(remote).json(remote->ask);
                session.request(remote->seat, request).check();
                GIVES(FUDA_ERROR_REFUSED, session.request(remote->seat, request).status());
            }
        }
    }
    CHECK(prompts == 0b111110);
}

static void a_stream_starts_with_its_words() {
    fuda::SessionOptions options = two_people();
    options.language = "ja_JP.UTF-8";
    fuda::Session session = *fuda::Session::create(lab(), options);
    fuda::Message start = *session.poll(1);
    CHECK(start->kind == FUDA_MESSAGE_START && start->seat == 1 && start.names().size() == 2);
    SAME_TEXT(start.names()[1], "Bo");
    std::string words;
    for (const FudaLabel &label : start.labels())
        if (label.kind == FUDA_KIND_GAME || !strcmp(label.key, "Fire Imp")) words += label.name;
    SAME_TEXT(words.c_str(), "実験室炎の小鬼");
    CHECK(!*session.poll(FUDA_SPECTATOR));
    session.watch(FUDA_SPECTATOR, "en").check();
    Messages watched = settle(session, FUDA_SPECTATOR);
    int welcomes = 0, dealt = 0;
    for (const fuda::Message &message : watched) {
        welcomes += message.is("welcome") && !strcmp(message->text, "Ann has 3 cards.");
        dealt += message->event.kind == FUDA_EVENT_MOVED && !strcmp(message->event.from_zone, "deck");
        CHECK(message->seat == FUDA_SPECTATOR && !*message->event.card.face);
    }
    CHECK(welcomes == 1 && dealt == 6 && watched.back()->kind == FUDA_MESSAGE_VIEW);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, session.watch(2).status());
    GIVES(FUDA_ERROR_OUT_OF_RANGE, session.poll(FUDA_ALL_SEEING).status());
}

static void a_card_is_followed_into_a_hidden_hand() {
    fuda::Session session = *fuda::Session::from_pack(thief_pack);
    Messages all = settle(session);
    FudaMessageEvent last{};
    for (const fuda::Message &message : all)
        if (message->event.kind == FUDA_EVENT_MOVED) last = message->event;
    CHECK(!strcmp(last.card.face, "Jk") && !strcmp(last.from_zone, "loot") && last.from_seat == FUDA_NONE);
    CHECK(!strcmp(last.zone, "hand") && last.seat == 1 && last.old_position == 0 && last.new_position == FUDA_NONE);
    CHECK(last.old_handle == last.card.handle && last.new_handle == all.back().cards()[2].handle);
}

static void one_save_resumes_undoes_and_steps() {
    std::optional<fuda::Session> first = *fuda::Session::from_pack(thief_pack);
    fuda::Message ask = settle(*first).back();
    first->answer(0, first_answer(ask)).check();
    fuda::Message next = settle(*first).back();
    fuda::Bytes save = *first->save(), bare = *first->save(false);
    fuda::Rules rules = *first->rules();
    first.reset();
    CHECK(ask.cards().size() == 3 && *rules.key(FUDA_KIND_GAME, 0) == "thief");

    fuda::Session session = *fuda::Session::from_save(save);
    CHECK(spelt(settle(session).back()) == spelt(next));
    session.step(0, 1).check();
    fuda::Message step = *session.poll(0);
    CHECK(step->kind == FUDA_MESSAGE_STEP && step->step == 1 && step->steps == 1 && *step->text);
    session.undo(0).check();
    Messages after = settle(session);
    CHECK(after[0]->kind == FUDA_MESSAGE_UNDONE && after[1].cards().size() == 3);

    SAME_TEXT(fuda::Session::from_save(bare).error().what(), "the save holds no pack, so give its rules");
    CHECK(fuda::Session::from_save(bare, rules).ok());
    GIVES(FUDA_ERROR_SAVE, fuda::Session::from_save({1, 2, 3}).status());
}

static void no_undo_reveals_a_card_between_people() {
    fuda::Session session = *fuda::Session::from_pack(thief_pack, two_people());
    session.answer(0, first_answer(settle(session).back())).check();
    settle(session);
    GIVES(FUDA_ERROR_REFUSED, session.undo(0).status());
    fuda::Message refusal = *session.poll(0);
    CHECK(refusal->kind == FUDA_MESSAGE_REFUSED && *refusal->text && !*session.poll(0));

    // Nor does a bare game allow it, unless it is told that the other seat is a bot's.
    fuda::Setup setup(*session.rules());
    fuda::Game game = *fuda::Game::create(setup);
    std::string record = *setup.record_begin(false);
    game.replay(record).check();
    record += *game.view(0)->record_answer(*game.view(0)->prompt()->nth(0));
    game.replay(record).check();
    std::string whole = record;
    GIVES(FUDA_ERROR_REFUSED, game.undo(record, 1).status());
    CHECK(record == whole && game.view(0)->prompt()->kind == FUDA_PROMPT_NUMBER);
    CHECK(game.undo(record, 1, 1)->revealed && game.view(0)->prompt()->kind == FUDA_PROMPT_CARDS);
}

static void hints_clocks_and_resigning() {
    fuda::SessionOptions options = two_people();
    options.time_limit = 5000;
    fuda::Session session = *fuda::Session::create(lab(), options);
    CHECK(settle(session).back()->time_left == 5000);
    GIVES(FUDA_ERROR_REFUSED, session.hint(0, "oracle").status());
    session.hint(0, "random").check();
    fuda::Message hint = settle(session).back();
    CHECK(hint->kind == FUDA_MESSAGE_HINT && session.view(0)->prompt()->check(hint->answer));

    CHECK(*session.run(1, 4999) == FUDA_SESSION_WAITING);
    fuda::Value gold = *session.view(0)->entry("gold", 0);
    session.run(1, 1).check();
    GIVES(FUDA_ERROR_STALE, gold.text().status());
    int timeouts = 0;
    for (const fuda::Message &message : settle(session))
        timeouts += message->event.kind == FUDA_EVENT_TIMED_OUT && message->event.seat == 0;
    session.resign(1).check();
    Messages end = settle(session);
    CHECK(timeouts == 1 && end[0]->event.kind == FUDA_EVENT_RESIGNED && end.back()->winners == 1);
    CHECK(*session.run() == FUDA_SESSION_OVER && session.take_bot_fault());
}

static void an_edited_game_is_taken_over() {
    fuda::Game game = *fuda::Game::create(lab());
    game.edit([](fuda::Table table) { return table.set("gold", 1, 77); }).check();
    fuda::Session session = *fuda::Session::from_game(game, {{"random", "random"}});
    fuda::Message over = settle(session, FUDA_SPECTATOR).back();
    CHECK(over->kind == FUDA_MESSAGE_OVER && over->scores[1] > 77);
    // Its bodies are the host's, and so no save can bring them.
    CHECK(strstr(fuda::Session::from_save(*session.save()).error().what(), "visit"));
    CHECK(fuda::Session::from_save(*session.save(), game.rules()).ok());
    session.rules()->close().check();
    GIVES(FUDA_ERROR_STALE, session.run().status());
}

static void a_body_cannot_reenter_its_session() {
    FudaSession *raw = nullptr;
    fuda::Setup setup = lab([&](fuda::Table table) {
        GIVES(FUDA_ERROR_BUSY, fuda_session_free(raw));
        GIVES(FUDA_ERROR_BUSY, fuda_session_undo(raw, 0, nullptr));
        return table.push("crash");
    });
    fuda::Session session = *fuda::Session::create(setup, {{"random", "random"}});
    raw = session.raw();
    fuda::Result<FudaSessionState> state = FudaSessionState{FUDA_SESSION_BUSY};
    while (state.ok() && *state == FUDA_SESSION_BUSY) state = session.run();
    CHECK(state.status() == FUDA_ERROR_FAULT && !strcmp(state.error().details().rule, "crash"));
    fuda::Message last;
    while (fuda::Message message = *session.poll(FUDA_SPECTATOR)) last = message;
    CHECK(last->kind == FUDA_MESSAGE_FAULT && !*last->text);
}

static std::string replaced(std::string text, const std::string &old, const std::string &with) {
    CHECK(text.find(old) != text.npos);
    return text.replace(text.find(old), old.size(), with);
}

static void no_json_is_trusted() {
    for (std::string json : {"", "[]", "{}", R"({"type": "ask"})", R"({"type": "fault"} x)"})
        GIVES(FUDA_ERROR_JSON, fuda::Message::parse(json).status());
    GIVES(FUDA_ERROR_JSON, fuda::Message::parse(R"({"type": "fault", "x": )" + std::string(100000, '[')).status());
    GIVES(FUDA_ERROR_JSON, fuda::Message::parse(std::string(FUDA_MAX_MESSAGE_BYTES + 1, ' ')).status());
    fuda::Message later = *fuda::Message::parse(R"({"type": "chat", "line": "hi"})");
    CHECK(later->kind == FUDA_MESSAGE_UNKNOWN && strstr(later->json, "hi"));
    fuda::Message odd = *fuda::Message::parse(R"({"type": "refused", "seat": 0, "message": "a\u0000b"})");
    SAME_TEXT(odd->text, "a\xEF\xBF\xBD"
                         "b");
    FudaMessage copy = *odd.raw();
    GIVES(FUDA_ERROR_STALE, fuda_message_free(&copy));

    fuda::Session session = *fuda::Session::from_pack(thief_pack);
    fuda::Message ask = settle(session).back();
    std::string json = replaced(ask->json, R"("waiting":[)", R"("waiting":[255,)");
    json = replaced(json, R"("order":[)", R"("order":[999,0,0,0,)");
    json = replaced(json, R"("scores":[)", R"("scores":[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,)");
    fuda::Message wild = *fuda::Message::parse(json);
    CHECK(wild->waiting == 1 && wild->seats == FUDA_MAX_SEATS && wild->place_count == ask->place_count);
}

static void bad_options_name_their_cause() {
    auto cause = [](fuda::SessionOptions options) {
        return std::string(fuda::Session::from_pack(thief_pack, options).error().what());
    };
    CHECK(cause({{"human", "oracle"}}).find("no bot `oracle`") != std::string::npos);
    CHECK(cause({{}, {"Ann", "Ann"}}) == "two players are named `Ann`");
    CHECK(cause({{"human", "human", "human"}}) == "3 players are named for 2 seats");
    GIVES(FUDA_ERROR_PACK, fuda::Session::from_pack(fuda::Bytes{1, 2, 3}).status());
}

int main() {
    a_remote_client_has_the_same_messages();
    a_stream_starts_with_its_words();
    a_card_is_followed_into_a_hidden_hand();
    one_save_resumes_undoes_and_steps();
    no_undo_reveals_a_card_between_people();
    hints_clocks_and_resigning();
    an_edited_game_is_taken_over();
    a_body_cannot_reenter_its_session();
    no_json_is_trusted();
    bad_options_name_their_cause();
}
