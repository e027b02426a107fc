// The chain, declared, driven and read through fuda.hpp.

#include <fuda.hpp>

#include "support.h"

enum { FIELD, GRAVE };
enum { BOLT, PHOENIX };
enum { STRIKE, RISE };
enum { DESTROYED, DAMAGED };

static const FudaZoneDef zones[] = {{"field", FUDA_LAYOUT_ROW, 1, 1, 0, {}}, {"grave", FUDA_LAYOUT_PILE, 0, 1, 0, {}}};
static const char *const faces[] = {"bolt", "phoenix"}, *const rule_cards[] = {"idle"};
static const FudaEffectDef effects[] = {
    {"strike", BOLT, FUDA_TIMING_ACTIVATED, 2, 1 << FIELD, 0, 0, FUDA_WATCH_OWN, {}},
    {"rise", PHOENIX, FUDA_TIMING_WHEN, 0, 1 << GRAVE, 0, 1 << DESTROYED, FUDA_WATCH_OWN, {}},
};
static const FudaDefinition definition = {"storm", zones, 2, faces, 2, effects, 2, rule_cards, 1, 2, 0, {}};

// The bolt destroys the phoenix and does damage, at the same time or afterwards.
static fuda::Result<> strike(fuda::Table table, bool afterwards) {
    fuda::View view = *table.view();
    FudaHandle bolt = *table.add_card({FIELD, 0}, BOLT), phoenix = *table.add_card({FIELD, 1}, PHOENIX);
    GIVES(FUDA_ERROR_OUT_OF_RANGE, table.add_link(2, bolt, 0).status());
    GIVES(FUDA_ERROR_OUT_OF_RANGE, table.add_link(STRIKE, bolt, 2).status());
    GIVES(FUDA_ERROR_OUT_OF_RANGE, table.start_resolving().status());

    int32_t link = *table.add_link(STRIKE, bolt, 0);
    table.add_targets(link, {phoenix}).check();
    table.add_lasting(STRIKE, bolt, {}, 300, 5).check();
    GIVES(FUDA_ERROR_OUT_OF_RANGE, table.negate(link, FUDA_NEGATION_NONE).status());
    CHECK(view.targets(link)->at(0).handle == phoenix && view.chain()->at(0).speed == 2);
    CHECK(*table.start_resolving() && view.chain()->at(0).is_resolving && !*view.is_looping());
    table.move(phoenix, GRAVE, {1, DESTROYED, 0, 0, {}}).check();
    CHECK(view.targets(link)->empty() && view.chain()->at(0).is_targeted);
    if (afterwards) table.next_moment().check();
    table.note(DAMAGED, 0, 1, 800).check();
    table.remove_link(link).check();
    table.gather_triggers().check();

    FudaHappening first = view.happenings()->at(0), second = view.happenings()->at(1);
    CHECK(first.by.handle == bolt && first.from_zone == FIELD && first.from_seat == 1 && first.to_zone == GRAVE);
    CHECK(first.moments_ago == afterwards && second.amount == 800 && *fuda::Value(second.cause).text() == "1");
    CHECK(view.chain(FUDA_CHAIN_TRIGGERS)->at(0).has_missed == afterwards);
    CHECK(table.take_trigger(0).ok() != afterwards);
    if (!afterwards) {
        table.negate(0, FUDA_NEGATION_EFFECT).check();
        CHECK(view.chain()->at(0).effect == RISE && view.chain()->at(0).negated == FUDA_NEGATION_EFFECT);
    }
    FudaLink lasting = view.chain(FUDA_CHAIN_LASTING)->at(0);
    CHECK(lasting.value == 300 && lasting.until == 5 && lasting.speed == 0);
    table.end_lasting(5).check();
    CHECK(view.chain(FUDA_CHAIN_LASTING)->empty());
    table.add_lasting(STRIKE, bolt).check();
    CHECK(view.chain(FUDA_CHAIN_LASTING)->at(0).until == FUDA_NONE);
    OK(view.why(bolt, nullptr).status());
    return table.drop_triggers();
}

int main() {
    fuda::Rules rules = *fuda::Rules::load(*fuda::define(definition));
    rules.bind("idle", [](fuda::Table) { return fuda::Result<>(); }).check();
    CHECK(*rules.find(FUDA_KIND_EFFECT, "rise") == RISE && *rules.effects(PHOENIX) == fuda::Words{RISE});
    CHECK(rules.effect(RISE)->timing == FUDA_TIMING_WHEN && rules.effect(RISE)->speed == 1);
    for (bool afterwards : {false, true}) {
        fuda::Game game = *fuda::Game::create(fuda::Setup(rules));
        game.edit([&](fuda::Table table) { return strike(table, afterwards); }).check();
        GIVES(FUDA_ERROR_OUT_OF_RANGE, game.view(0)->chain(3).status());
    }

    std::vector<const char *> crowd(129, "face");
    FudaDefinition crowded = definition;
    crowded.faces = crowd.data();
    crowded.face_count = crowd.size();
    SAME_TEXT(fuda::define(crowded).error().what(), "a definition can have 128 faces at most");
    crowd[1] = nullptr;
    SAME_TEXT(fuda::define(crowded).error().what(), "face 1 is not valid");
}
