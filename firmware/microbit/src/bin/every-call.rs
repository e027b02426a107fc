//! Calls the engine's public functions on values that the optimiser cannot see, so that the linked
//! program holds every panic that they can reach. It is linked and never run.
#![cfg_attr(target_os = "none", no_std, no_main)]

use core::fmt::{self, Display, Write};
use core::hint::black_box;
use core::ops::ControlFlow;

use fuda_core::bot::{Bot, Strategy};
use fuda_core::melds::{Meld, Melds};
use fuda_core::pack::{
    ChainDef, Definition, EffectDef, EntryDef, FunctionDef, KindDef, MessageDef, ZoneDef,
};
use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::*;

fuda_microbit::program!(everything);

/// A value of which the optimiser knows nothing.
fn any<T>() -> Option<T> {
    black_box(None)
}

/// Keeps each call, and its result.
macro_rules! keep {
    ($($call:expr),* $(,)?) => {{ $(black_box(&$call);)* }};
}

fn all(items: impl Iterator) {
    items.for_each(|item| keep!(item));
}

struct Sink;

impl Write for Sink {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text).is_empty().then_some(()).ok_or(fmt::Error)
    }
}

fn show(value: impl Display) {
    keep!(write!(Sink, "{value}"));
}

fn everything() -> Option<u64> {
    #[cfg(feature = "planted-panic")]
    keep!(fuda_microbit::PACK[any::<usize>()?]);
    keep!(
        definitions(),
        rules(),
        setup(),
        game(),
        view(),
        prompt(),
        values(),
        files(),
        table(),
        bots(),
        chains(),
        checkpoints(),
        cards(),
        errors()
    );
    any()
}

fn definitions() -> Option<()> {
    let definition = any::<Definition<'_>>()?
        .stack_words(any()?)
        .host_events(any()?)
        .types(any()?)
        .kinds(any()?)
        .cause(any()?);
    keep!(definition.size(), definition.write(any()?));
    let effect = any::<EffectDef<'_>>()?
        .works_in(any()?, any()?)
        .trigger(any()?, any()?)
        .speed(any()?);
    keep!(
        effect.watch(any()?).condition(any()?),
        any::<ChainDef<'_>>()?.handles_loops(),
        any::<EntryDef<'_>>()?
            .per_seat()
            .per_card()
            .visibility(any()?)
            .initial(any()?),
        FunctionDef::host_function(any()?, any()?, any()?),
        FunctionDef::host_rule(any()?).pure().parameters(any()?),
        any::<KindDef<'_>>()?.family(any()?),
        any::<MessageDef<'_>>()?.parameters(any()?),
        any::<ZoneDef<'_>>()?
            .per_seat()
            .face_up()
            .owner_sees()
            .takes_list()
            .capacity(any()?),
        TypeId::declared(any()?)
    );
    any()
}

fn rules() -> Option<()> {
    let rules = Rules::load(any()?).ok()?.with_host(any()?).ok()?;
    let label = rules.name();
    keep!(
        label.key(),
        &**any::<&Key>()?,
        label.has_text(),
        label.text(any()?),
        label.help(any()?),
        rules.seats(),
        rules.find_language(any()?)
    );
    keep!(
        rules.find_option(any()?),
        rules.find_entry(any()?),
        rules.find_zone(any()?),
        rules.find_attribute(any()?)
    );
    keep!(
        rules.find_message(any()?),
        rules.find_module(any()?),
        rules.find_function(any()?),
        rules.find_face(any()?)
    );
    keep!(
        all(rules.languages()),
        all(rules.options()),
        all(rules.entries()),
        all(rules.zones()),
        all(rules.attributes())
    );
    keep!(
        all(rules.messages()),
        all(rules.modules()),
        all(rules.functions()),
        all(rules.rule_sets()),
        all(rules.faces())
    );
    keep!(
        all(rules.variants(any()?)),
        all(rules.code(any()?)),
        rules.face_attribute(any()?, any()?)
    );
    keep!(
        rules.zone(any()?),
        rules.message(any()?),
        rules.module(any()?),
        rules.function(any()?)
    );
    keep!(rules.has_chain(), rules.bytes(), rules.card_capacity());
    keep!(rules.is_native(), any::<Rules<'_>>()?.with_native(any()?));
    keep!(
        any::<ZoneId>()?.shared(),
        any::<ZoneId>()?.of(any()?),
        any::<Owner>()?.scope()
    );
    let face = rules.face(any()?)?;
    keep!(show(face.key()), show(face.name(any()?)));
    any()
}

fn setup() -> Option<()> {
    let mut setup = Setup::new(any()?);
    keep!(
        setup.set_seats(any()?),
        setup.set_option(any()?, any()?),
        setup.parse_option(any()?, any()?),
        setup.option(any()?)
    );
    keep!(
        setup.clear_rules(),
        setup.add_rules(any()?),
        setup.switch_module(any()?, any()?),
        all(setup.modules())
    );
    keep!(
        setup.add_cards(any::<fuda_core::Place>()?, any()?, any()?),
        setup.stack_card(any::<fuda_core::Place>()?, any()?),
        setup.memory_words(),
        setup.least_memory_words(),
        setup.tracking_words(),
        setup.check()
    );
    keep!(
        setup.set_seed(any()?),
        setup.set_seed_number(any()?),
        setup.seed()
    );
    any()
}

fn game() -> Option<()> {
    let mut game: Game<'_> = Game::new(any()?, any()?).ok()?;
    let rng: &mut Rng = any()?;
    keep!(
        game.restart(any()?),
        game.reseed(any()?),
        game.copy_to(any::<&mut [u32]>()?),
        game.advance(any()?),
        game.outcome()
    );
    keep!(
        game.answer(any()?, any()?),
        game.answer_randomly(any()?, rng),
        game.play_randomly(rng, any()?),
        game.hash()
    );
    keep!(
        all(game.running_rules()),
        game.backtrace().map(show),
        all(game.pushed_rules()),
        game.redeal(any()?, rng),
        game.edit(|table| keep!(table))
    );
    keep!(
        game.view(any()?),
        game.all_seeing_view(),
        game.prompt(any()?),
        game.invoke(any()?, any()?, any()?)
    );
    keep!(
        game.set_events(any()?),
        game.set_trace(any()?),
        game.copy_from(any::<&Game<'_>>()?),
        game.spectator_view(),
        game.save_size(any()?)
    );
    keep!(game.has_history(), game.memory_words(), game.into_memory());
    any()
}

fn view() -> Option<()> {
    let view: View<'_> = any()?;
    keep!(
        view.seat(),
        view.event(),
        view.lapse(),
        view.positions(),
        view.is_ahead(),
        all(view.somewhere_in(any::<Place>()?)),
        view.card(any()?),
        all(view.places()),
        all(view.cards(any::<Place>()?)),
        view.number(any()?, any()?)
    );
    keep!(
        view.attribute(any()?, any()?),
        view.option(any()?),
        all(view.modules()),
        view.has_module(any()?),
        view.scores(),
        view.waiting()
    );
    keep!(
        view.entry(any()?, any()?)?.value(),
        show(view.display(any()?, any::<Locale<'_>>()?)),
        any::<Cards<'_>>()?.contains(any()?)
    );
    any()
}

fn prompt() -> Option<()> {
    let prompt: Prompt<'_> = any()?;
    keep!(
        prompt.seat(),
        prompt.question(),
        prompt.kind(),
        prompt.is_discreet(),
        prompt.formality(),
        prompt.count(),
        prompt.nth(any()?),
        prompt.sample(any::<&mut Rng>()?),
        prompt.check(any()?),
        prompt.from_all_seeing(any()?),
        prompt.to_all_seeing(any()?)
    );
    keep!(prompt.choices(|choice| {
        keep!(choice.cards(), choice.answer());
        black_box(ControlFlow::Continue(()))
    }));
    keep!(
        show(any::<&Refusal>()?.display(any()?, any::<Locale<'_>>()?)),
        any::<&Refusal>()?.reason(),
        any::<&Answer>()?.handles(),
        Answer::cards(any::<&[Handle]>()?.iter().copied())
    );
    any()
}

fn values() -> Option<()> {
    let text: Text<'_> = any()?;
    keep!(
        text.id(),
        text.label(),
        text.key(),
        any::<Value<'_>>()?.as_number(),
        all(text.arguments()),
        all(text.arguments().names()),
        all(text.parts(any()?)),
        show(text.display(any::<Locale<'_>>()?)),
    );
    let (locale, phrase): (Locale<'_>, phrases::Phrase) = any()?;
    let filled: phrases::Filled<'_> = any()?;
    keep!(
        Locale::new(any()?, any()?),
        Locale::built_in(any()?),
        Locale::requested(any()?, any()?),
        Locale::choose(any()?, any()?),
        locale.with_names(any::<&&[&str]>()?).language(),
        locale.template(phrase),
        locale.text(phrase),
        locale.write(any()?, filled),
        show(locale.display(filled)),
        phrases::Phrase::find(any()?),
        phrase.key(),
        phrase.parameters(),
        filled.phrase(),
        filled.write(any()?, any()?, any()?),
        all(any::<&Rules<'_>>()?.phrases())
    );
    let names: &&[&str] = any()?;
    keep!(
        names.seat(any()?, any()?),
        names.place(any()?, any()?),
        names.face(any()?, any()?),
        names.unknown_card(any()?, any()?)
    );
    any()
}

fn files() -> Option<()> {
    let game: &mut Game<'_> = any()?;
    let save = Save::open(any()?).ok()?;
    keep!(
        game.save(any()?, any()?),
        Game::restore(any()?, &save, any::<&mut [u32]>()?),
        game.least_save_size(any()?),
        save.memory_words(),
        save.pack()
    );
    keep!(
        Record::begin(&mut Sink, any()?, any()?),
        Record::begin_from_save(&mut Sink, any()?, any()?),
        Record::add_pack(&mut Sink, any()?),
        Record::read_answer(any()?, any()?),
        Record::read_seed(any()?),
        Record::answer(&mut Sink, any()?, any()?),
        Record::end(&mut Sink, game)
    );
    let record = Record::open(any()?).ok()?;
    keep!(
        record.game(),
        record.pack_hash(),
        record.pack_size(),
        record.read_pack(any()?),
        record.save_size(),
        record.read_save(any()?),
        record.decisions(),
        record.is_marked()
    );
    keep!(
        record.torn_line(),
        record.has_closing_hash(),
        record.copy_answers(&mut Sink)
    );
    keep!(
        record.setup(any()?),
        record.replay(game),
        record.replay_lenient(game),
        record.play_on(game),
        record.undo(game, any()?),
        record.undo_from(any::<&Game<'_>>()?, game, any()?)
    );
    any()
}

fn table() -> Option<()> {
    let (table, place): (&mut Table<'_>, Place) = any()?;
    keep!(
        all(table.arguments()),
        table.set_result(any()?),
        table.answer(),
        table.select(place, |card| black_box(card.face_up))
    );
    keep!(
        table.set_of(any::<[Handle; 2]>()?),
        table.card_word(any()?),
        table.place_word(place),
        table.cards_words(any()?)
    );
    keep!(
        table.words(any()?, any()?),
        table.set_words(any()?, any()?, &any::<[i32; 3]>()?),
        table.get(any()?, any()?),
        table.set(any()?, any()?, any()?)
    );
    keep!(
        table.add_card(place, any()?),
        table.destroy(any()?),
        table.move_card(any()?, place, any()?),
        table.draw(place, place)
    );
    keep!(
        table.turn(any()?, any()?),
        table.show(any()?, any()?),
        table.set_face(any()?, any()?),
        table.shuffle(place)
    );
    keep!(
        table.random(any()?),
        table.say(any()?, any()?, any()?),
        table.push(any()?, any()?),
        table.set_score(any()?, any()?)
    );
    keep!(
        table.finish(any()?),
        any::<&CardSet>()?.len(),
        any::<Move>()?.cause(any()?).bottom().face_up(any()?)
    );
    keep!(
        Question::choice(any()?, any()?),
        Question::card(any()?, any()?),
        Question::cards(any()?, any()?, any()?, any()?),
        Question::number(any()?, any()?, any()?),
        Question::order(any()?, any()?)
            .tag(any()?)
            .saying(any()?)
            .refusing(any()?)
            .reason(any()?)
    );
    any()
}

fn chains() -> Option<()> {
    let (view, table): (View<'_>, &mut Table<'_>) = any()?;
    let chain = view.chain();
    keep!(
        view.rules().effect(any()?),
        all(view.rules().effects(any()?)),
        view.why(any()?),
        chain.is_looping()
    );
    keep!(
        all(chain.happenings()),
        all(chain.links()),
        all(chain.triggers()),
        all(chain.lasting())
    );
    keep!(
        table.note(any()?, any()?, any()?, any()?),
        table.next_moment(),
        table.gather_triggers(),
        table.take_trigger(any()?)
    );
    keep!(
        table.drop_triggers(),
        table.add_link(any()?, any()?, any()?),
        table.add_targets(any()?, any()?),
        table.negate(any()?, any()?)
    );
    keep!(
        table.start_resolving(),
        table.remove_link(any()?),
        table.end_lasting(any()?)
    );
    keep!(table.add_lasting(any()?, any()?, any()?, any()?, any()?));
    any()
}

fn checkpoints() -> Option<()> {
    let (game, checkpoint): (&Game<'_>, _) = (any()?, Checkpoint::open(any()?).ok()?);
    keep!(
        game.export(any()?),
        checkpoint.game(),
        checkpoint.rule(),
        checkpoint.setup(any()?),
        show(any::<&CheckpointError>()?)
    );
    keep!(Game::import(
        any()?,
        &checkpoint,
        any::<&mut [u32]>()?,
        &mut |loss| keep!(loss)
    ));
    keep!(
        game.gauges(&mut |gauge| keep!(game.level(&gauge))),
        game.running_function()
    );
    any()
}

fn bots() -> Option<()> {
    let game: &Game<'_> = any()?;
    let strategy = Strategy::named(any()?, any()?)?;
    keep!(
        all(Strategy::all(any()?)),
        Strategy::default_for(any()?),
        strategy.memory_words(game)
    );
    keep!(
        Strategy::search(any()?),
        strategy.iterations(),
        strategy.time(),
        strategy.with_iterations(any()?),
        strategy.least_memory_words(game)
    );
    let mut bot = Bot::new(strategy, any()?, any::<&mut [u32]>()?);
    keep!(
        bot.think(game, any()?, any()?),
        bot.decide(game, any()?),
        bot.hurry(),
        bot.set_time_taken(any()?),
        bot.reseed(any()?)
    );
    keep!(
        bot.take_fault(),
        bot.take_random_answers(),
        bot.take_unsearched(),
        bot.into_memory()
    );
    any()
}

fn cards() -> Option<()> {
    let (cards, mut rng): (&[PlayingCard], _) = (any()?, Rng::from_seed(any()?));
    let value = poker::value(cards.iter().copied());
    keep!(
        value.category(),
        value.ranks(),
        poker::best_five(cards),
        show(any::<PlayingCard>()?),
        rng.next_u64(),
        rng.fill_bytes(any()?)
    );
    let (card, meld): (_, &Meld) = (PlayingCard::from_number(any::<i32>()?), any()?);
    keep!(card.is_joker(), card.suit(), card.rank());
    keep!(
        meld.shape(),
        meld.jokers(),
        meld.powers(),
        meld.has_suit(any()?)
    );
    Melds::new(cards.iter().copied(), any()?).for_each(|meld| all(meld.cards()));
    keep!(
        Deck::<u32, 60>::numbered(any()?),
        Deck::<u8, 60>::from_counts(any::<[(u8, usize); 2]>()?)
    );
    let mut deck = Deck::<PlayingCard, 60>::playing_cards(any()?, any()?).ok()?;
    keep!(
        deck.len(),
        deck.draw(&mut rng),
        deck.draw_n(any()?, &mut rng)
    );
    any()
}

fn errors() -> Option<()> {
    let fault: &Fault = any()?;
    keep!(
        fault.file(),
        fault.line(),
        FaultKind::from_number(any()?)?.message()
    );
    keep!(
        show(any::<&Fault>()?),
        show(any::<&pack::PackError>()?),
        show(any::<&SetupError>()?),
        show(any::<&Refusal>()?)
    );
    keep!(
        show(any::<&SaveError>()?),
        show(any::<&RecordError>()?),
        show(any::<&bot::BotError>()?)
    );
    any()
}
