//! Plays a hand history through the `holdem` pack, which knows the rules.

use std::ops::ControlFlow;

use fuda_core::{Answer, Event, Game, Owner, Rules, Seat, Setup, Step};

use super::deal::Deal;
use super::ending::{NOISE, Pot};
use super::unknown_cards::{self, Contender};
use super::{ActionKind, Ending, Hand, Stage};
use crate::error::{Context, Result, bail, ensure, format_err};

/// Plays `hand`. An error names the action that the rules do not allow.
pub fn play(holdem: &Rules<'_>, hand: &Hand) -> Result<Ending> {
    let deal = Deal::of(hand)?;
    let mut replay = Replay {
        game: start(holdem, hand, &deal)?,
        hand,
        asked: None,
        board: 0,
        shows: vec![None; hand.stacks.len()],
        has_checked_alone: false,
        uncalled: vec![0; hand.stacks.len()],
        pots: Vec::new(),
        won: vec![0; hand.stacks.len()],
    };
    replay.advance()?;
    for action in &hand.actions {
        replay
            .take(&action.kind)
            .with_context(|| action.to_string())?;
    }
    replay.show_down(&deal)
}

fn declared<T>(found: Option<T>, key: &str) -> Result<T> {
    found.with_context(|| format!("the hold'em pack has no `{key}`"))
}

/// A game that plays this one hand. Its stakes are set entry by entry, as options cannot say them all.
fn start<'r>(rules: &'r Rules<'r>, hand: &Hand, deal: &Deal) -> Result<Game<'r, Vec<u32>>> {
    let mut setup = Setup::new(rules);
    setup.set_seed([0; 32]);
    setup.set_seats(hand.stacks.len() as u8)?;
    setup.set_option("betting", hand.fixed_limit.into())?;
    setup.set_option("cap", 0)?.set_option("show_all_ins", 0)?;
    let deck = declared(rules.find_zone("deck"), "deck")?;
    for card in deal.deck() {
        let face = rules.faces().find(|face| face.playing_card == Some(card));
        setup.stack_card(deck, declared(face, "playing cards")?.id)?;
    }
    let mut entries = vec![
        ("button", Owner::Global, hand.stacks.len() as i32 - 1),
        ("last_blind", Owner::Global, hand.last_blind.into()),
        ("small_bet", Owner::Global, hand.small_bet),
        ("big_bet", Owner::Global, hand.big_bet),
        ("dead_antes", Owner::Global, hand.dead_antes.into()),
    ];
    for (key, values) in [
        ("stack", &hand.stacks),
        ("ante_due", &hand.antes),
        ("blind_due", &hand.blinds),
    ] {
        entries.extend(
            (0..)
                .zip(values)
                .map(|(seat, &it)| (key, Owner::Seat(seat), it)),
        );
    }
    let mut game = Game::new(&setup, vec![0; setup.memory_words()])?;
    game.edit(|table| {
        let fault = |kind| format_err!("the hand cannot be set up: {kind}");
        for (key, owner, value) in entries {
            let entry = declared(rules.find_entry(key), key)?;
            table.set(entry, owner, value).map_err(fault)?;
        }
        // These go on top of the first rule card, which is never reached.
        for key in ["end_match", "play_hand", "open_pack"] {
            let rule = declared(rules.find_function(key), key)?;
            table.push(rule, &[]).map_err(fault)?;
        }
        Result::<_>::Ok(())
    })?;
    Ok(game)
}

struct Replay<'a> {
    game: Game<'a, Vec<u32>>,
    hand: &'a Hand,
    /// `None` once the hand is over.
    asked: Option<Seat>,
    /// The board cards that the history has dealt. The pack deals as soon as a round ends.
    board: usize,
    /// Who shows and who mucks. A history may say so in any order, and before the board is out.
    shows: Vec<Option<Show>>,
    has_checked_alone: bool,
    /// What the pack has said of the chips so far.
    uncalled: Vec<i32>,
    won: Vec<i32>,
    pots: Vec<Pot>,
}

#[derive(Clone, Copy, PartialEq)]
enum Show {
    Muck,
    /// `sm ????`: the player neither shows nor gives up.
    Hide,
    Both,
}

/// One choice of the open prompt.
struct Offer {
    key: String,
    index: u32,
    numbers: Option<(i32, i32)>,
}

impl Replay<'_> {
    fn seats(&self) -> std::ops::Range<Seat> {
        0..self.game.seats()
    }

    fn number(&self, key: &str, owner: Owner) -> Result<i32> {
        let entry = self.game.rules().find_entry(key);
        let view = self.game.spectator_view();
        declared(entry.and_then(|entry| view.number(entry, owner)), key)
    }

    fn stack(&self, seat: Seat) -> Result<i32> {
        self.number("stack", Owner::Seat(seat))
    }

    fn seats_in(&self, key: &str) -> Result<Vec<Seat>> {
        let set = self.number(key, Owner::Global)?;
        Ok(self.seats().filter(|seat| set >> seat & 1 != 0).collect())
    }

    fn pack_board(&self) -> Result<usize> {
        let board = declared(self.game.rules().find_zone("board"), "board")?;
        Ok(self.game.spectator_view().cards(board).len())
    }

    fn advance(&mut self) -> Result<()> {
        self.asked = loop {
            match self.game.advance(u32::MAX)? {
                Step::Ask(seat) => break Some(seat),
                Step::Over => break None,
                Step::Event => self.note_chips(),
                Step::Paused => {}
            }
        };
        Ok(())
    }

    fn note_chips(&mut self) {
        let Some(Event::Said(text)) = self.game.spectator_view().event() else {
            return;
        };
        let mut numbers = text.arguments().map(|it| it.as_number().unwrap_or(0));
        let [seat, amount, pot] = [(); 3].map(|()| numbers.next().unwrap_or(0));
        let (seat, pot) = (seat as usize, pot as usize);
        match text.key() {
            "takes_back" => self.uncalled[seat] += amount,
            "wins" | "wins_side_pot" => {
                self.pots.resize_with(pot + 1, Pot::default);
                self.pots[pot].amount += amount;
                self.pots[pot].winners.push(seat);
                self.won[seat] += amount;
            }
            _ => {}
        }
    }

    /// The seat that is asked to bet, unless the betting is over.
    fn bettor(&self) -> Option<Seat> {
        let question = self.game.prompt(self.asked?)?.question()?;
        self.asked.filter(|_| question.key() == "your_move")
    }

    fn offers(&self, seat: Seat) -> Result<Vec<Offer>> {
        let mut offers = Vec::new();
        if let Some(prompt) = self.game.prompt(seat) {
            prompt.choices(|choice| {
                offers.push(Offer {
                    key: choice.text.key().to_owned(),
                    index: choice.index,
                    numbers: choice.numbers,
                });
                ControlFlow::Continue(())
            })?;
        }
        Ok(offers)
    }

    /// Takes the offer that has one of these keys.
    fn choose(&mut self, seat: Seat, keys: &[&str], number: i32) -> Result<()> {
        let offers = self.offers(seat)?;
        let offer = offers.iter().find(|it| keys.contains(&&*it.key));
        let index = declared(offer, &keys.join("` or `"))?.index;
        self.game.answer(seat, &Answer::Choice { index, number })?;
        self.advance()
    }

    fn expect_no_bettor(&self) -> Result<()> {
        match self.bettor() {
            Some(seat) => bail!("p{} is still to act", seat + 1),
            None => Ok(()),
        }
    }

    fn expect_turn(&self, seat: Seat) -> Result<()> {
        let bettor = self.bettor().context("the betting is over")?;
        ensure!(
            self.pack_board()? == self.board,
            "the round is over, and the board is to be dealt"
        );
        ensure!(bettor == seat, "it is p{}'s turn", bettor + 1);
        Ok(())
    }

    fn take(&mut self, kind: &ActionKind) -> Result<()> {
        match *kind {
            ActionKind::Deal(..) => {}
            ActionKind::Board(ref cards) => {
                self.board += cards.len();
                if self.board > self.pack_board()? {
                    self.expect_no_bettor()?;
                    bail!("the hand is over");
                }
            }
            // PokerKit may have the only player with chips check, whom the pack does not ask.
            ActionKind::Call(seat)
                if self.bettor().is_none()
                    && !self.has_checked_alone
                    && self.asked.is_some()
                    && self.seats_in("able")? == [seat] =>
            {
                self.has_checked_alone = true;
            }
            ActionKind::Call(seat) => {
                self.expect_turn(seat)?;
                self.choose(seat, &["check", "call"], 0)?;
            }
            ActionKind::Fold(seat) => {
                self.expect_turn(seat)?;
                self.choose(seat, &["fold"], 0)?;
            }
            ActionKind::RaiseTo(seat, amount) => {
                self.expect_turn(seat)?;
                self.raise_to(seat, self.hand.unit.chips(amount)?)?;
            }
            ActionKind::Show(seat, _) | ActionKind::Muck(seat) => {
                if self.seats_in("live")?.contains(&seat) {
                    self.expect_no_bettor()?;
                    let said = &mut self.shows[usize::from(seat)];
                    if matches!(said, None | Some(Show::Hide)) {
                        *said = Some(match kind {
                            ActionKind::Show(_, cards) if cards.contains(&None) => Show::Hide,
                            ActionKind::Show(..) => Show::Both,
                            _ => Show::Muck,
                        });
                    }
                }
            }
        }
        Ok(())
    }

    fn raise_to(&mut self, seat: Seat, total: i32) -> Result<()> {
        let offers = self.offers(seat)?;
        let all = self.stack(seat)? + self.number("wager", Owner::Seat(seat))?;
        let level = self.number("level", Owner::Global)?;
        let may_shove = all > level && offers.iter().any(|offer| offer.key == "all_in");
        let range = offers.iter().find_map(|offer| offer.numbers);
        let (player, amount) = (seat + 1, |chips| self.hand.unit.amount(chips));
        match range.or(may_shove.then_some((all, all))) {
            None => bail!("p{player} may only call or fold"),
            Some((low, high)) if (low..=high).contains(&total) => {
                let keys: &[&str] = if range.is_some() {
                    &["bet", "raise"]
                } else {
                    &["all_in"]
                };
                self.choose(seat, keys, total)
            }
            Some((low, high)) if low == high => {
                bail!("p{player} can only make it {}", amount(low))
            }
            Some((low, _)) if self.hand.is_unknown[usize::from(seat)] => {
                bail!("p{player} has to make it at least {}", amount(low))
            }
            Some((low, high)) => {
                bail!("p{player} can make it {} to {}", amount(low), amount(high))
            }
        }
    }

    fn ending(&mut self, stage: Stage) -> Result<Ending> {
        let kept = |seat| Ok(self.stack(seat)? - self.won[usize::from(seat)]);
        Ok(Ending {
            stage,
            kept: self.seats().map(kept).collect::<Result<_>>()?,
            uncalled: self.uncalled.clone(),
            pots: std::mem::take(&mut self.pots),
        })
    }

    /// Answers the showdown, unless the history stops short of it.
    fn show_down(&mut self, deal: &Deal) -> Result<Ending> {
        if self.asked.is_none() {
            return self.ending(Stage::Over);
        }
        let unfinished = self.ending(Stage::Unfinished)?;
        let show = |seat: Seat| self.shows[usize::from(seat)];
        let mut claiming = self.seats_in("live")?;
        claiming.retain(|&seat| show(seat) != Some(Show::Muck));
        let collected = unfinished.collected(self.hand);
        // A payment says that the hand ended, even if no show is written down.
        let has_ended = collected.iter().flatten().any(|&it| it > NOISE)
            || claiming.iter().all(|&seat| show(seat).is_some());
        let is_contested = claiming.len() > 1;
        if self.bettor().is_some() || is_contested && (self.board < 5 || !has_ended) {
            return Ok(unfinished);
        }
        if is_contested && claiming.iter().any(|&seat| deal.value(seat).is_none()) {
            let (stage, pots) = match self.pots_of_unknown_cards(deal, &collected)? {
                Some(pots) => (Stage::Over, pots),
                None => (Stage::Undecided, Vec::new()),
            };
            return Ok(Ending {
                stage,
                pots,
                ..unfinished
            });
        }
        while let Some(seat) = self.asked {
            let key = if claiming.contains(&seat) {
                "show_hand"
            } else {
                "muck_hand"
            };
            self.choose(seat, &[key], 0)?;
        }
        self.ending(Stage::Over)
    }

    fn pots_of_unknown_cards(
        &self,
        deal: &Deal,
        collected: &[Option<f64>],
    ) -> Result<Option<Vec<Pot>>> {
        let paid = self
            .seats()
            .map(|seat| self.number("paid", Owner::Seat(seat)));
        let paid: Vec<i32> = paid.collect::<Result<_>>()?;
        let contender = |seat: Seat| {
            let (value, seat) = (deal.value(seat), usize::from(seat));
            Contender {
                seat,
                paid: paid[seat],
                has_mucked: self.shows[seat] == Some(Show::Muck),
                has_shown: self.shows[seat] == Some(Show::Both),
                value,
                collected: collected[seat].unwrap_or(0.0),
            }
        };
        let contenders = Vec::from_iter(self.seats_in("live")?.into_iter().map(contender));
        let total = self.number("pot", Owner::Global)?;
        Ok(unknown_cards::pots(&contenders, &paid, total))
    }
}
