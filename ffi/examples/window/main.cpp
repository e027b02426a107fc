// Texas hold'em against five bots, in a window, by mouse. The rules are in the pack and the bots
// in the session; this program only shows one seat's messages and passes on clicks.
//
//     holdem_window [SEED]

#include <deque>
#include <iostream>

#include "controls.hpp"
#include "holdem_pack.h"
#include "sprites.hpp"

class Match {
public:
    explicit Match(const fuda::Setup &setup) : session_(*fuda::Session::create(setup)) {}

    void handle(const SDL_Event &event) {
        if (fuda::Answer answer = controls_.handle(event)) session_.answer(me, answer).check();
    }

    // The game moves on only when the last message has had its time on the screen.
    void update(float seconds) {
        for (wait_ = std::max(wait_ - seconds, 0.f); wait_ == 0;) {
            fuda::Message message = *session_.poll(me);
            if (!message) return session_.run(2000).check();
            wait_ = show(message);
        }
    }

    void draw(Canvas &canvas, float seconds) {
        canvas.box(table_centre, 900, 440, 220, 0x3B2A20);
        canvas.box(table_centre, 868, 408, 204, 0x17603F);
        canvas.text(table_centre + Point{0, -80}, "Pot " + facts_[{"pot", FUDA_NONE}].text, 22, 0xF2C14E);
        int seats = int(names_.size());
        sprites_.draw(canvas, seats, seconds);
        for (int seat = 0; seat < seats; seat++) draw_seat(canvas, seat, seats);
        float y = 664 - 21 * float(log_.size());
        for (const std::string &line : log_)
            canvas.text({215, y += 21}, line, 14, &line == &log_.back() ? 0xFFFFFF : 0x8A94A6);
        controls_.draw(canvas);
    }

private:
    static constexpr int32_t me = 0;

    // Gives the seconds to wait before the next.
    float show(const fuda::Message &message) {
        for (const char *name : message.names()) names_.push_back(name);
        for (const FudaMessageFact &fact : message.facts()) facts_[{fact.key, fact.seat}] = {fact.text, fact.number};
        waiting_ = message->waiting;
        if (message->kind == FUDA_MESSAGE_ASK) controls_.open(message);
        bool is_motion = message->kind == FUDA_MESSAGE_EVENT && message->event.kind != FUDA_EVENT_SAID;
        if (is_motion || !*message->text) return sprites_.follow(message->event, me);
        std::cout << message->text << std::endl;
        log_.push_back(message->text);
        if (log_.size() > 4) log_.pop_front();
        return message.is("wins") || message.is("shows") ? 1.5f : 0.35f;
    }

    void draw_seat(Canvas &canvas, int seat, int seats) {
        Point plate = seat_position(seat, seats) + Point{0, 58};
        const Fact &chips = facts_[{"stack", seat}], &action = facts_[{"last_action", seat}];
        if (waiting_ >> seat & 1) canvas.box(plate, 138, 48, 12, 0xF2C14E);
        canvas.box(plate, 132, 42, 9, 0x232A38);
        canvas.text(plate + Point{0, -10}, names_[size_t(seat)] + (seat == me ? " (you)" : ""), 13, 0xB8C0D0);
        canvas.text(plate + Point{0, 9}, action.number ? chips.text + " · " + action.text : chips.text, 15, 0xFFFFFF);
        if (facts_[{"button", FUDA_NONE}].number == seat) {
            canvas.box(plate + Point{84, -8}, 26, 26, 13, 0xFAF7F0);
            canvas.text(plate + Point{84, -8}, "D", 14, 0x1B1B1F);
        }
        if (const Fact &wager = facts_[{"wager", seat}]; wager.number) {
            Point at = seat_position(seat, seats, 0.66f) + Point{0, 2 * seat == seats ? 24.f : 0.f};
            canvas.box(at, 64, 24, 12, 0x0F452C);
            canvas.text(at, wager.text, 15, 0xF2C14E);
        }
    }

    struct Fact {
        std::string text;
        int32_t number;
    };

    fuda::Session session_;
    Sprites sprites_;
    Controls controls_;
    std::vector<std::string> names_;
    std::map<std::pair<std::string, int32_t>, Fact> facts_; // by each one's key and seat
    std::deque<std::string> log_;
    int32_t waiting_ = 0;
    float wait_ = 0;
};

int main(int argc, char **argv) try {
    fuda::Setup setup(*fuda::Rules::load(holdem_pack));
    if (argc > 1) setup.set_seed(std::strtoull(argv[1], nullptr, 10));

    Match match(setup);
    Canvas canvas("fuda hold'em");
    for (Uint64 before = SDL_GetTicks64();; SDL_Delay(12)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return 0;
            match.handle(event);
        }
        Uint64 now = SDL_GetTicks64();
        float seconds = float(now - std::exchange(before, now)) / 1000;
        match.update(seconds);
        match.draw(canvas, seconds);
        canvas.flip(0x141821);
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
