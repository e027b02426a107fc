// The cards on the screen. Each follows one handle, and slides and turns as the events arrive.

#pragma once

#include <fuda.hpp>

#include "canvas.hpp"

constexpr Point table_centre{500, 275};

// Seat 0 is at the bottom, and the others follow clockwise.
inline Point seat_position(int seat, int seats, float reach = 1) {
    float angle = 6.2832f * float(seat) / float(seats);
    return table_centre + Point{-455 * std::sin(angle), 215 * std::cos(angle)} * reach;
}

class Sprites {
public:
    Sprites(const fuda::Rules &rules, fuda::View view)
        : rules_(rules), view_(view), hole_(*rules.find(FUDA_KIND_ZONE, "hole")),
          board_(*rules.find(FUDA_KIND_ZONE, "board")), deck_(*rules.find(FUDA_KIND_ZONE, "deck")) {}

    // Takes in an event, and gives the seconds to wait before the next.
    float follow(const FudaEvent &event) {
        if (event.kind == FUDA_EVENT_SHUFFLED) sprites_.clear(); // all the cards are in the deck
        if (event.kind != FUDA_EVENT_MOVED && event.kind != FUDA_EVENT_TURNED) return 0;
        // A card changes its handle as it goes into a hidden hand, and as it comes out.
        if (auto renamed = sprites_.extract(event.old_handle)) {
            renamed.key() = event.new_handle;
            sprites_.insert(std::move(renamed));
        }
        // The event has the face if it showed before or after; the view has it if it shows now.
        FudaCard card = *view_.card(event.new_handle ? event.new_handle : event.card.handle);
        Sprite &sprite = sprites_[card.handle];
        sprite.is_visible = card.face != FUDA_NONE;
        if (sprite.is_visible) sprite.face = card.face;
        sprite.target = card.zone == deck_ ? deck_position : muck_position;
        if (card.zone == hole_ || card.zone == board_) arrange(card);
        return card.zone == deck_ ? 0.03f : 0.12f;
    }

    void draw(Canvas &canvas, float seconds) {
        draw_card(canvas, Sprite{});
        for (auto &[handle, sprite] : sprites_) {
            sprite.at = sprite.at + (sprite.target - sprite.at) * (1 - std::exp(-10 * seconds));
            sprite.turn = std::clamp(sprite.turn + (sprite.is_visible ? 6 : -6) * seconds, -1.f, 1.f);
            draw_card(canvas, sprite);
        }
    }

private:
    static constexpr Point deck_position{275, 265}, muck_position{725, 265};

    struct Sprite {
        Point at = deck_position, target = deck_position;
        float turn = -1; // from -1, its back, to 1, its face
        int32_t face = FUDA_NONE;
        bool is_visible = false;
    };

    // A card that turns up in a hidden hand can change places with the others.
    void arrange(fuda::Place place) {
        bool is_board = place.zone == board_;
        Point at = is_board ? Point{364, 265} : seat_position(place.seat, view_.seats()->count) + Point{-32, -8};
        for (const FudaCard &card : *view_.cards(place)) {
            sprites_[card.handle].target = at;
            at = at + Point{is_board ? 68.f : 64.f, 0};
        }
    }

    void draw_card(Canvas &canvas, const Sprite &sprite) const {
        float squeeze = std::abs(sprite.turn);
        canvas.box(sprite.at + Point{0, 2}, 62, 86, 8, 0x0B2A1C, squeeze);
        canvas.box(sprite.at, 60, 84, 7, 0xFAF7F0, squeeze);
        if (sprite.turn < 0) return canvas.box(sprite.at, 52, 76, 4, 0x2F4F8F, squeeze);

        static const char *const ranks[] = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "Jk"};
        static const char *const suits[] = {"♠", "♥", "♦", "♣"};
        int32_t number = rules_.face(sprite.face)->playing_card, suit = number % 4;
        Uint32 ink = suit == 1 || suit == 2 ? 0xC62828 : 0x1B1B1F;
        canvas.text(sprite.at + Point{0, -19}, ranks[number / 4], 26, ink, squeeze);
        if (number != FUDA_JOKER) canvas.text(sprite.at + Point{0, 15}, suits[suit], 36, ink, squeeze);
    }

    fuda::Rules rules_;
    fuda::View view_;
    int32_t hole_, board_, deck_;
    std::map<FudaHandle, Sprite> sprites_;
};
