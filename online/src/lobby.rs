//! Who sits where, what they will play, and how far they have got. It follows from the log alone.

use fuda_core::bot::Strategy;
use fuda_core::{Rules, Seat, limits::SEATS};
use fuda_session::{Seating, find_bot};

use crate::deal::{self, Deal};
use crate::limits::{CLOCK_SECONDS, ENTROPY_DIGITS, KEY_BYTES, PLAN_BYTES};
use crate::log::{Entry, Member, Opening};
use crate::protocol::{Code, Error, Kind, Phase, Plan, SeatState};

/// The part of a room that is the same in both kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct Lobby {
    /// With the plan as it now stands.
    opening: Opening,
    /// Fills the empty seats.
    usual_bot: String,
    seats: Vec<Option<Person>>,
    phase: Phase,
    round: u32,
    /// That of the latest game.
    deal: Option<Deal>,
}

#[derive(Clone, Debug, PartialEq)]
struct Person {
    member: Member,
    name: String,
    /// What they add to the next game's seed. After a game, to have some is to want a rematch.
    entropy: Option<String>,
}

impl Lobby {
    pub(crate) fn new(opening: Opening, rules: Option<&Rules<'_>>) -> Self {
        let usual = rules.and_then(|rules| Strategy::all(rules).find(|bot| bot.is_default));
        Self {
            seats: vec![None; opening.plan.players.len().min(SEATS)],
            opening,
            usual_bot: usual.map_or("default", |bot| bot.name).into(),
            phase: Phase::Lobby,
            round: 0,
            deal: None,
        }
    }

    /// Who runs the rules.
    pub fn kind(&self) -> Kind {
        self.opening.kind
    }

    /// The game's key.
    pub fn game(&self) -> &str {
        &self.opening.game
    }

    /// What is played.
    pub fn plan(&self) -> &Plan {
        &self.opening.plan
    }

    /// How far the room has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many games have started.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// What the seed of the latest game is made of.
    pub fn deal(&self) -> Option<&Deal> {
        self.deal.as_ref()
    }

    /// Whether this is who made the room.
    pub fn is_creator(&self, member: &Member) -> bool {
        self.opening.creator == *member
    }

    /// The seat that someone has.
    pub fn seat_of(&self, member: &Member) -> Option<Seat> {
        Some(self.persons().find(|(_, it)| it.member == *member)?.0)
    }

    /// The seats that people have.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.persons().map(|(seat, _)| seat)
    }

    /// For each seat, `human` or the bot that plays it once the game has started.
    pub fn players(&self) -> Vec<String> {
        let player = |(person, planned): (&Option<Person>, &String)| match person {
            None if planned == Seating::HUMAN => self.usual_bot.clone(),
            _ => planned.clone(),
        };
        (self.seats.iter().zip(&self.plan().players).map(player)).collect()
    }

    /// For each seat, its person's name or nothing.
    pub fn names(&self) -> Vec<String> {
        let name = |it: &Option<Person>| it.as_ref().map(|it| it.name.clone()).unwrap_or_default();
        self.seats.iter().map(name).collect()
    }

    /// The seats that a person may yet take.
    pub(crate) fn open_seats(&self) -> impl Iterator<Item = Seat> {
        let seats = (0..).zip(self.seats.iter().zip(&self.plan().players));
        let open =
            seats.filter(|(_, (person, planned))| person.is_none() && *planned == Seating::HUMAN);
        open.map(|(seat, _)| seat)
    }

    pub(crate) fn wants_rematch(&self, seat: Seat) -> bool {
        let is_ready = |(at, person): (Seat, &Person)| at == seat && person.entropy.is_some();
        self.phase == Phase::Over && self.persons().any(is_ready)
    }

    /// The seats, but for what only presence and the table can tell.
    pub(crate) fn seat_states(&self) -> Vec<SeatState> {
        let players = match self.phase {
            Phase::Lobby => self.plan().players.clone(),
            _ => self.players(),
        };
        let state = |(seat, (name, player)): (Seat, (String, String))| SeatState {
            name,
            bot: Some(player).filter(|it| it != Seating::HUMAN),
            taken: self.people().any(|it| it == seat),
            present: false,
            stand_in: false,
            rematch: self.wants_rematch(seat),
        };
        let seats = (0..).zip(self.names().into_iter().zip(players));
        seats.map(state).collect()
    }

    /// For the game being played, or else the next.
    pub(crate) fn commitment(&self) -> String {
        let round = self.round + u32::from(self.phase != Phase::Playing);
        deal::sha256(&self.secret(round))
    }

    /// A secret that is never told, since no game has the number 0.
    pub(crate) fn key(&self) -> String {
        self.secret(0)
    }

    /// To learn one game's tells nothing of another's.
    fn secret(&self, round: u32) -> String {
        deal::sha256(&format!("{} {round}", self.opening.secret))
    }

    fn persons(&self) -> impl Iterator<Item = (Seat, &Person)> {
        ((0..).zip(&self.seats)).filter_map(|(seat, person)| Some((seat, person.as_ref()?)))
    }

    /// Makes a change, or refuses it and changes nothing. The entries of play are not its affair.
    pub(crate) fn apply(&mut self, entry: &Entry) -> Result<(), Error> {
        match (entry, self.phase) {
            (
                Entry::Sit {
                    member,
                    seat,
                    name,
                    entropy,
                },
                Phase::Lobby,
            ) => self.sit(*seat, member, name, entropy)?,
            (Entry::Stand { seat }, Phase::Lobby) => *self.taken(*seat)? = None,
            (Entry::Plan(plan), Phase::Lobby) => self.follow(plan)?,
            (Entry::Start, Phase::Lobby | Phase::Over) => self.start()?,
            (Entry::End, Phase::Playing) => self.phase = Phase::Over,
            (Entry::Rematch { seat, entropy }, Phase::Over) => {
                let entropy = checked_entropy(entropy)?;
                if let Some(person) = self.taken(*seat)? {
                    person.entropy.get_or_insert(entropy);
                }
            }
            (Entry::Sit { .. } | Entry::Stand { .. } | Entry::Plan(_) | Entry::Start, _) => {
                return Err(Code::WrongPhase.because("the game has already started"));
            }
            (Entry::End | Entry::Rematch { .. }, _) => {
                return Err(Code::WrongPhase.because("no game has just ended"));
            }
            _ => {}
        }
        Ok(())
    }

    fn taken(&mut self, seat: Seat) -> Result<&mut Option<Person>, Error> {
        let place = self.seats.get_mut(usize::from(seat));
        (place.filter(|it| it.is_some()))
            .ok_or_else(|| Code::NotSeated.because("the seat is empty"))
    }

    fn sit(&mut self, seat: Seat, member: &Member, name: &str, entropy: &str) -> Result<(), Error> {
        let own = self.seat_of(member);
        if own != Some(seat) && !self.open_seats().any(|it| it == seat) {
            return Err(Code::SeatTaken.because(format_args!("seat {seat} is not open")));
        }
        if !Seating::is_name(name) {
            let longest = Seating::LONGEST_NAME;
            let why = format!("a name is one line of at most {longest} characters");
            return Err(Code::BadName.because(why));
        }
        let is_namesake = |(_, it): (_, &Person)| it.name == name && it.member != *member;
        if !name.is_empty() && self.persons().any(is_namesake) {
            return Err(Code::NameTaken.because(format_args!("someone here is named `{name}`")));
        }
        let person = Person {
            member: member.clone(),
            name: name.into(),
            entropy: Some(checked_entropy(entropy)?),
        };
        if let Some(own) = own {
            self.seats[usize::from(own)] = None;
        }
        self.seats[usize::from(seat)] = Some(person);
        Ok(())
    }

    /// Those whose seats the new plan takes away move to open ones.
    fn follow(&mut self, plan: &Plan) -> Result<(), Error> {
        let is_open = |seat: &usize| {
            plan.players
                .get(*seat)
                .is_some_and(|it| it == Seating::HUMAN)
        };
        let (mut seats, mut displaced) = (vec![None; plan.players.len().min(SEATS)], Vec::new());
        for (seat, person) in self.persons().map(|(seat, it)| (usize::from(seat), it)) {
            match is_open(&seat) {
                true => seats[seat] = Some(person.clone()),
                false => displaced.push(person.clone()),
            }
        }
        for person in displaced {
            let free = (0..seats.len())
                .filter(is_open)
                .find(|&it| seats[it].is_none());
            let too_few =
                || Code::BadPlan.because("more people are seated than the plan has room for");
            seats[free.ok_or_else(too_few)?] = Some(person);
        }
        (self.seats, self.opening.plan) = (seats, plan.clone());
        Ok(())
    }

    fn start(&mut self) -> Result<(), Error> {
        if self.people().next().is_none() {
            return Err(Code::NotSeated.because("a game needs at least one person in a seat"));
        }
        (self.phase, self.round) = (Phase::Playing, self.round + 1);
        let entropy = self.seats.iter().map(|it| it.as_ref()?.entropy.as_deref());
        self.deal = Some(Deal::new(&self.secret(self.round), entropy));
        for person in self.seats.iter_mut().flatten() {
            person.entropy = None;
        }
        Ok(())
    }
}

fn checked_entropy(digits: &str) -> Result<String, Error> {
    let is_digit = |it| matches!(it, b'0'..=b'9' | b'a'..=b'f');
    if !ENTROPY_DIGITS.contains(&digits.len()) || !digits.bytes().all(is_digit) {
        let (least, most) = ENTROPY_DIGITS.into_inner();
        let why = format!("`entropy` is {least} to {most} hexadecimal digits in lower case");
        return Err(Code::Unreadable.because(why));
    }
    Ok(digits.into())
}

/// A relayed room's keys are shown to others though the server knows nothing of them.
pub(crate) fn check_key(key: &str) -> Result<(), String> {
    match key.len() <= KEY_BYTES && !key.contains(char::is_control) {
        true => Ok(()),
        false => Err(format!("a key is one line of at most {KEY_BYTES} bytes")),
    }
}

/// A plan with its seats spelt out, if it can be played. A relayed room has no `rules` to tell.
pub(crate) fn checked_plan(mut plan: Plan, rules: Option<&Rules<'_>>) -> Result<Plan, Error> {
    check_plan(&mut plan, rules).map_err(|why| Code::BadPlan.because(why))?;
    Ok(plan)
}

fn check_plan(
    plan: &mut Plan,
    rules: Option<&Rules<'_>>,
) -> Result<(), Box<dyn std::error::Error>> {
    if serde_json::to_vec(plan)?.len() > PLAN_BYTES {
        return Err(format!("a plan has at most {PLAN_BYTES} bytes").into());
    }
    if plan.clock.is_some_and(|it| !CLOCK_SECONDS.contains(&it)) {
        let (least, most) = CLOCK_SECONDS.into_inner();
        return Err(format!("a clock gives from {least} to {most} seconds").into());
    }
    if let Some(rules) = rules.filter(|_| plan.players.is_empty()) {
        let seats = plan.settings.apply(rules)?.seats();
        plan.players = vec![Seating::HUMAN.into(); seats.into()];
    }
    if plan.players.len() > SEATS || !plan.players.iter().any(|it| it == Seating::HUMAN) {
        return Err(format!("`players` lists up to {SEATS} seats, and one must be `human`").into());
    }
    plan.players.iter().try_for_each(|it| check_key(it))?;
    plan.settings.seats = Some(plan.players.len() as u8);
    let Some(rules) = rules else { return Ok(()) };
    if plan.settings.seed.is_some() {
        return Err("a hosted room takes no seed, as whoever gave it would know the deal".into());
    }
    plan.settings.apply(rules)?.set_seed([0; 32]).check()?;
    for bot in plan.players.iter().filter(|it| *it != Seating::HUMAN) {
        find_bot(rules, bot)?;
    }
    Ok(())
}
