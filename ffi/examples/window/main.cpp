// Texas hold'em against five bots, in a window, by mouse. The rules are all in the pack; this
// program only shows events and passes on clicks.
//
//     holdem_window [SEED]

#include <deque>
#include <iostream>
#include <random>

#include "controls.hpp"
#include "holdem_pack.h"
#include "sprites.hpp"

class Match {
public:
    Match(const fuda::Setup &setup, uint64_t bot_seed)
        : game_(*fuda::Game::create(setup)), view_(*game_.view(me)),
          bot_(*fuda::Bot::create(game_, "default", bot_seed)), sprites_(game_.rules(), view_) {}

    void handle(const SDL_Event &event) {
        if (fuda::Answer answer = controls_.handle(event)) game_.answer(me, answer).check();
    }

    // The game moves on only when the last event has had its time on the screen.
    void update(float seconds) {
        wait_ = std::max(wait_ - seconds, 0.f);
        while (wait_ == 0 && !controls_.is_open() && !is_over_) {
            FudaStep step = *game_.advance(10000);
            if (step.kind == FUDA_STEP_PAUSED) return;
            if (step.kind == FUDA_STEP_EVENT) {
                wait_ = show(*view_.event());
            } else if (step.kind == FUDA_STEP_OVER) {
                is_over_ = true;
                tell(game_.outcome()->winners >> me & 1 ? "You win the match." : "The match is over.");
            } else if (step.seat == me) {
                fuda::Prompt prompt = *view_.prompt();
                controls_.open(prompt);
                tell(*fuda::Value(prompt.question).text());
            } else if (fuda::Answer answer = *bot_.think(game_, step.seat, 2000)) {
                game_.answer(step.seat, answer).check();
            } else {
                return; // the bot thinks on next frame
            }
        }
    }

    void draw(Canvas &canvas, float seconds) {
        canvas.box(table_centre, 900, 440, 220, 0x3B2A20);
        canvas.box(table_centre, 868, 408, 204, 0x17603F);
        canvas.text(table_centre + Point{0, -80}, "Pot " + *view_.entry("pot")->text(), 22, 0xF2C14E);
        sprites_.draw(canvas, seconds);
        FudaSeats seats = *view_.seats();
        for (int seat = 0; seat < seats.count; seat++) draw_seat(canvas, seat, seats);
        float y = 664 - 21 * float(log_.size());
        for (const std::string &line : log_)
            canvas.text({215, y += 21}, line, 14, &line == &log_.back() ? 0xFFFFFF : 0x8A94A6);
        controls_.draw(canvas);
    }

private:
    static constexpr int32_t me = 0;

    float show(const FudaEvent &event) {
        if (event.kind != FUDA_EVENT_SAID) return sprites_.follow(event);
        fuda::Value message = event.value;
        tell(*message.text());
        return message.is("wins") || message.is("shows") ? 1.5f : 0.35f;
    }

    void tell(const std::string &line) {
        std::cout << line << std::endl;
        log_.push_back(line);
        if (log_.size() > 4) log_.pop_front();
    }

    void draw_seat(Canvas &canvas, int seat, const FudaSeats &seats) const {
        Point plate = seat_position(seat, seats.count) + Point{0, 58};
        std::string name = "Player " + std::to_string(seat + 1) + (seat == me ? " (you)" : "");
        fuda::Value action = *view_.entry("last_action", seat);
        std::string chips = *view_.entry("stack", seat)->text();
        if (seats.waiting >> seat & 1) canvas.box(plate, 138, 48, 12, 0xF2C14E);
        canvas.box(plate, 132, 42, 9, 0x232A38);
        canvas.text(plate + Point{0, -10}, name, 13, 0xB8C0D0);
        canvas.text(plate + Point{0, 9}, action.is("waiting") ? chips : chips + " · " + *action.text(), 15, 0xFFFFFF);
        if (view_.entry("button")->number == seat) {
            canvas.box(plate + Point{84, -8}, 26, 26, 13, 0xFAF7F0);
            canvas.text(plate + Point{84, -8}, "D", 14, 0x1B1B1F);
        }
        if (int32_t wager = view_.entry("wager", seat)->number) {
            Point at = seat_position(seat, seats.count, 0.66f) + Point{0, 2 * seat == seats.count ? 24.f : 0.f};
            canvas.box(at, 64, 24, 12, 0x0F452C);
            canvas.text(at, std::to_string(wager), 15, 0xF2C14E);
        }
    }

    fuda::Game game_;
    fuda::View view_;
    fuda::Bot bot_;
    Sprites sprites_;
    Controls controls_;
    std::deque<std::string> log_;
    float wait_ = 0;
    bool is_over_ = false;
};

int main(int argc, char **argv) try {
    fuda::Setup setup(*fuda::Rules::load(holdem_pack));
    if (argc > 1) setup.set_seed(std::strtoull(argv[1], nullptr, 10));

    Match match(setup, argc > 1 ? 1 : std::random_device()());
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
