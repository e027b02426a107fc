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
    // Takes in an event, and gives the seconds to wait before the next.
    float follow(const FudaMessageEvent &event, int32_t me) {
        if (event.kind == FUDA_EVENT_SHUFFLED) places_.clear(); // all the cards are in the deck
        if (event.kind != FUDA_EVENT_MOVED && event.kind != FUDA_EVENT_TURNED) return 0;
        std::vector<Sprite> &to = places_[{event.zone, event.seat}];
        std::vector<Sprite> &from = *event.from_zone ? places_[{event.from_zone, event.from_seat}] : to;
        // A card changes its handle as it goes into a hidden hand, and as it comes out.
        auto old = std::find_if(from.begin(), from.end(), [&](Sprite &it) { return it.handle == event.old_handle; });
        Sprite sprite = old == from.end() ? Sprite{} : *old;
        if (old != from.end()) from.erase(old);
        sprite.handle = event.new_handle;
        sprite.is_visible = event.card.face_up || event.seat == me;
        if (*event.card.face) sprite.face = event.card.face;
        to.insert(size_t(event.new_position) < to.size() ? to.begin() + event.new_position : to.end(), sprite);
        return event.zone == std::string_view("deck") ? 0.03f : 0.12f;
    }

    void draw(Canvas &canvas, int seats, float seconds) {
        draw_card(canvas, Sprite{});
        for (auto &[place, sprites] : places_) {
            Point target = place.first == "deck" ? deck_position : muck_position, gap{};
            if (place.first == "board") target = {364, 265}, gap = {68, 0};
            if (place.first == "hole") target = seat_position(place.second, seats) + Point{-32, -8}, gap = {64, 0};
            for (Sprite &sprite : sprites) {
                sprite.at = sprite.at + (target - sprite.at) * (1 - std::exp(-10 * seconds));
                sprite.turn = std::clamp(sprite.turn + (sprite.is_visible ? 6 : -6) * seconds, -1.f, 1.f);
                draw_card(canvas, sprite);
                target = target + gap;
            }
        }
    }

private:
    static constexpr Point deck_position{275, 265}, muck_position{725, 265};

    struct Sprite {
        FudaHandle handle = 0;
        std::string face; // a key, such as "Th"
        Point at = deck_position;
        float turn = -1; // from -1, its back, to 1, its face
        bool is_visible = false;
    };

    static void draw_card(Canvas &canvas, const Sprite &sprite) {
        float squeeze = std::abs(sprite.turn);
        canvas.box(sprite.at + Point{0, 2}, 62, 86, 8, 0x0B2A1C, squeeze);
        canvas.box(sprite.at, 60, 84, 7, 0xFAF7F0, squeeze);
        if (sprite.turn < 0) return canvas.box(sprite.at, 52, 76, 4, 0x2F4F8F, squeeze);

        static const std::map<char, const char *> suits{{'s', "♠"}, {'h', "♥"}, {'d', "♦"}, {'c', "♣"}, {'k', "★"}};
        char rank = sprite.face.at(0), suit = sprite.face.at(1);
        Uint32 ink = suit == 'h' || suit == 'd' ? 0xC62828 : 0x1B1B1F;
        canvas.text(sprite.at + Point{0, -19}, rank == 'T' ? "10" : std::string{rank}, 26, ink, squeeze);
        canvas.text(sprite.at + Point{0, 15}, suits.at(suit), 36, ink, squeeze);
    }

    // By each one's zone and seat.
    std::map<std::pair<std::string, int32_t>, std::vector<Sprite>> places_;
};
