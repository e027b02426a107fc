// A button for each choice of a prompt, and a slider for the number of a bet or a raise.

#pragma once

#include <fuda.hpp>

#include "canvas.hpp"

class Controls {
public:
    void open(const fuda::Message &ask) {
        ask_ = ask;
        slider_ = 0;
    }

    // Gives an answer once a button has been clicked, which closes the controls.
    fuda::Answer handle(const SDL_Event &event) {
        if (event.type == SDL_MOUSEMOTION) mouse_ = {float(event.motion.x), float(event.motion.y)};
        if (event.type == SDL_MOUSEBUTTONDOWN) mouse_ = {float(event.button.x), float(event.button.y)};
        bool is_click = event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
        bool is_drag = event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK);
        if ((is_click || is_drag) && is_over(track, track_width + 30, 30))
            slider_ = std::clamp((mouse_.x - track.x) / track_width + 0.5f, 0.f, 1.f);
        for (const FudaMessageChoice &choice : ask_.choices())
            if (is_click && is_over(position(choice), button_width, button_height)) {
                fuda::Answer answer = fuda::Answer::choose(choice.index, number(choice));
                ask_ = {};
                return answer;
            }
        return {};
    }

    void draw(Canvas &canvas) const {
        for (const FudaMessageChoice &choice : ask_.choices()) {
            std::string label = choice.text;
            if (choice.has_number) {
                label += " " + std::to_string(number(choice));
                canvas.box(track, track_width, 6, 3, 0x4A5568);
                canvas.box(track + Point{(slider_ - 0.5f) * track_width, 0}, 20, 20, 10, 0xF2C14E);
            }
            bool is_hot = is_over(position(choice), button_width, button_height);
            canvas.box(position(choice), button_width, button_height, 10, is_hot ? 0xFFD97A : 0xF2C14E);
            canvas.text(position(choice), label, 17, 0x1B1B1F);
        }
    }

private:
    static constexpr int button_width = 126, button_height = 44, track_width = 500;
    static constexpr Point track{715, 598};

    static Point position(const FudaMessageChoice &choice) { return {514 + 134 * float(choice.index), 642}; }

    // The square gives small bets more of the track.
    int32_t number(const FudaMessageChoice &choice) const {
        return choice.min + int32_t(double(slider_) * double(slider_) * (choice.max - choice.min));
    }

    bool is_over(Point centre, int w, int h) const {
        return 2 * std::abs(mouse_.x - centre.x) <= float(w) && 2 * std::abs(mouse_.y - centre.y) <= float(h);
    }

    fuda::Message ask_;
    Point mouse_{};
    float slider_ = 0;
};
