//! Holds bots and computed entries to a seat's view, and keeps `answer` out of the rules.
//!
//! This follows each bot through the functions that it calls, and refuses what plainly peeks or
//! acts. Where it cannot tell, it is silent: the engine runs a bot on a frozen copy in which all
//! that the seat does not know is a guess, so nothing rests on this alone. A computed entry
//! that shows what its watchers cannot see gets a warning, as a game may mean it to.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use fuda_core::pack::{Layout, Scope, Visibility};
use fuda_syntax::diagnostic::{MOST_DIAGNOSTICS, Problem};
use fuda_syntax::source::{Files, Span};

use crate::stack::with_room;
use crate::tree::{Builtin, Entry, Expr, Kind, Native, Program, Type, Walk};

/// How many calls deep a bot is followed.
const CALLS: usize = 24;

/// For how many different facts of its arguments one function is followed.
const VISITS: usize = 32;

/// What is known of a value. Of two that meet, the greater holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Fact {
    Unknown,
    /// The bot's own seat.
    Me,
    /// A seat that need not be its own.
    Stranger,
    /// All of a deck, whose contents a seat may count though not their order.
    Deck,
    /// Cards that the seat does not see, or their zone.
    Hidden,
}

struct Follower<'p> {
    files: &'p Files<'p>,
    program: &'p Program,
    locals: HashMap<usize, Fact>,
    labels: HashMap<usize, Fact>,
    /// The result of each function, for the facts of its arguments.
    results: HashMap<(usize, Vec<Fact>), Fact>,
    visits: HashMap<usize, usize>,
    /// The entry that each function computes, if it does.
    computed: HashMap<usize, usize>,
    /// The functions that ask whether a card is seen.
    sight_tests: HashSet<usize>,
    /// The computed entry that is being followed, if no bot is.
    shown: Option<&'p Entry>,
    returned: Fact,
    /// The bot's name, then the calls that lead to the code at hand.
    calls: Vec<Span>,
    /// The innermost piece of the game's own source.
    at: Span,
    problems: Vec<Problem>,
}

fn tests_sight(node: &Expr) -> bool {
    matches!(
        node.kind,
        Kind::Op(Builtin::IsFaceUp) | Kind::Native(Native::KnownTo | Native::VisibleTo)
    )
}

fn is_for_bots(node: &Expr) -> bool {
    match node.kind {
        Kind::Native(Native::OfferedCards | Native::OfferedRange) => true,
        Kind::Native(native) => native.name().starts_with("bot_"),
        _ => false,
    }
}

/// Needs all bodies.
pub fn check(program: &Program, files: &Files) -> Vec<Problem> {
    let mut problems = misplaced_answers(program, files);
    let (entries, functions) = (program.entries.iter(), &program.functions);
    let mut follower = Follower {
        files,
        program,
        locals: HashMap::new(),
        labels: HashMap::new(),
        results: HashMap::new(),
        visits: HashMap::new(),
        computed: entries
            .zip(0..)
            .filter_map(|(entry, id)| Some((entry.computed?, id)))
            .collect(),
        sight_tests: (0..functions.len())
            .filter(|&id| functions[id].body.any(&mut tests_sight))
            .collect(),
        shown: None,
        returned: Fact::Unknown,
        calls: Vec::new(),
        at: Span::default(),
        problems: Vec::new(),
    };
    for &bot in &program.scripts {
        follower.at = program.functions[bot].span;
        follower.call(bot, vec![Fact::Me]);
    }
    follower.follow_computed_entries();
    problems.append(&mut follower.problems);
    problems
}

/// Finds what is for bots in rule cards, and in the functions that they call.
fn misplaced_answers(program: &Program, files: &Files) -> Vec<Problem> {
    let functions = &program.functions;
    let mut waiting: Vec<usize> = (0..functions.len())
        .filter(|&id| functions[id].is_rule)
        .collect();
    let (mut seen, mut problems): (HashSet<usize>, _) =
        (waiting.iter().copied().collect(), Vec::new());
    while let Some(id) = waiting.pop() {
        let mut first = None;
        functions[id].body.visit(&mut |node| match node.kind {
            Kind::Call(callee) if seen.insert(callee) => waiting.push(callee),
            _ if is_for_bots(node) && !files.of(node.span).is_library => {
                _ = first.get_or_insert(node.span)
            }
            _ => {}
        });
        problems
            .extend(first.map(|span| {
                Problem::error(span, "this is for a `bot`, but a rule card gets here")
            }));
    }
    for &id in &program.test_functions {
        functions[id].body.visit(&mut |node| {
            if is_for_bots(node) && problems.len() < MOST_DIAGNOSTICS {
                let problem = Problem::error(node.span, "this is for a `bot`, not a test");
                problems.push(problem.help("try an answer, as in `seat 0 picks ♠2 refused`"));
            }
        });
    }
    problems
}

impl<'p> Follower<'p> {
    fn follow_computed_entries(&mut self) {
        let has_unseen_cards = self.program.zones.iter().any(|zone| !zone.face_up);
        self.results.clear();
        self.visits.clear();
        for entry in &self.program.entries {
            let owner = match (entry.visibility, entry.scope) {
                (Visibility::Public, Scope::Card) if has_unseen_cards => Fact::Hidden,
                (Visibility::Public, Scope::Seat) => Fact::Stranger,
                (Visibility::Private, Scope::Seat) => Fact::Me,
                (Visibility::Public | Visibility::Private, _) => Fact::Unknown,
                _ => continue,
            };
            if let Some(function) = entry.computed {
                (self.shown, self.at) = (Some(entry), entry.span);
                self.call(function, vec![owner]);
            }
        }
    }

    fn call(&mut self, id: usize, arguments: Vec<Fact>) -> Fact {
        let (function, key) = (&self.program.functions[id], (id, arguments));
        if let Some(&known) = self.results.get(&key) {
            return known;
        }
        if function.is_host && !function.is_pure {
            self.acts("calls the host");
        }
        let visits = self.visits.entry(id).or_default();
        // Code with an error may have lost the test that makes a look fair.
        if self.calls.len() == CALLS || *visits == VISITS || function.body.has_error() {
            return Fact::Unknown;
        }
        *visits += 1;
        self.results.insert(key.clone(), Fact::Unknown);
        let own = function
            .parameters
            .iter()
            .copied()
            .zip(key.1.iter().copied())
            .collect();
        let outer = (
            std::mem::replace(&mut self.locals, own),
            std::mem::replace(&mut self.returned, Fact::Unknown),
        );
        self.calls.push(self.at);
        let result = self.follow(&function.body).max(self.returned);
        self.calls.pop();
        (self.locals, self.returned) = outer;
        self.results.insert(key, result);
        result
    }

    fn refuse(&mut self, message: String, help: &str) {
        if let Some(entry) = self.shown {
            return self.warn_of_leak(entry);
        }
        let is_new = self.problems.iter().all(|problem| problem.span != self.at);
        if is_new && self.problems.len() < MOST_DIAGNOSTICS {
            let problem = Problem::error(self.at, message).help(help);
            let call = self.calls.get(1).filter(|&&call| call != self.at);
            self.problems
                .push(call.into_iter().fold(problem, |problem, &call| {
                    problem.note(call, "the bot gets there from here")
                }));
        }
    }

    fn warn_of_leak(&mut self, entry: &Entry) {
        let is_new = self.problems.iter().all(|it| it.span != entry.span);
        if is_new && self.problems.len() < MOST_DIAGNOSTICS {
            let message = format!("`{}` shows seats what is hidden from them", entry.key);
            let problem = Problem::warning(entry.span, message).note(self.at, "it reads this");
            self.problems.push(
                problem.help("write `private` or `secret` before `computed`, or make it a `fn`"),
            );
        }
    }

    fn acts(&mut self, what: &str) {
        // That is refused elsewhere, for a computed entry.
        if self.shown.is_some() {
            return;
        }
        self.refuse(
            format!("a bot may only look and answer, but this {what}"),
            "keep what it works out in a `var` of its own",
        );
    }

    fn may_be_me(&self, seat: Fact) -> bool {
        seat != Fact::Stranger || self.program.max_seats == 1
    }

    fn read_entry(&mut self, id: usize, owner: Option<Fact>) {
        let entry = &self.program.entries[id];
        let is_hidden = match (entry.visibility, entry.scope) {
            (Visibility::Public, _) => false,
            (Visibility::Private, Scope::Seat) => !self.may_be_me(owner.unwrap_or(Fact::Stranger)),
            (Visibility::Private, Scope::Card) => owner >= Some(Fact::Deck),
            _ => true,
        };
        if is_hidden {
            let help = "a bot reads public entries, and the private ones of `me`";
            self.refuse(
                format!("a bot's seat cannot see this `{}`", entry.key),
                help,
            );
        }
    }

    fn zone(&self, first_place: &Expr, seat: Fact) -> Fact {
        let mut zones = self.program.zones.iter();
        match zones.rfind(|zone| {
            first_place
                .as_word()
                .is_some_and(|place| zone.first_place as i32 <= place)
        }) {
            Some(zone) if zone.face_up || zone.owner_sees && self.may_be_me(seat) => Fact::Unknown,
            Some(zone) if zone.layout == Layout::Deck => Fact::Deck,
            Some(_) => Fact::Hidden,
            None => Fact::Unknown,
        }
    }

    /// A variable that is tested for being seen, or for being `me`, is trusted from then on.
    fn trust_tested(&mut self, test: &Expr) {
        let tested = match (&test.kind, &test.args[..]) {
            (Kind::Op(Builtin::IsFaceUp), card) | (Kind::Op(Builtin::Contains), [_, card @ ..]) => {
                card
            }
            (Kind::Op(Builtin::Equal), seats @ [one, _]) if one.ty == Type::Seat => seats,
            (Kind::Call(id), arguments)
                if test.ty == Type::Bool && self.sight_tests.contains(id) =>
            {
                arguments
            }
            _ => &[],
        };
        for value in tested {
            if let Kind::Local(local) = value.kind
                && self.locals.get(&local) != Some(&Fact::Me)
            {
                self.locals.remove(&local);
            }
        }
    }

    fn follow(&mut self, code: &'p Expr) -> Fact {
        let outer = self.at;
        if !self.files.of(code.span).is_library {
            self.at = code.span;
        }
        let fact = with_room(|| self.fact_of(code));
        self.at = outer;
        let is_about_cards = code
            .ty
            .holds(|ty| matches!(ty, Type::Card | Type::Cards | Type::Zone | Type::Zones));
        if fact >= Fact::Deck && !is_about_cards {
            Fact::Unknown
        } else {
            fact
        }
    }

    fn fact_of(&mut self, code: &'p Expr) -> Fact {
        match (&code.kind, &code.args[..]) {
            (Kind::For(local, walk), [sources @ .., body]) => {
                let source = sources.iter().map(|source| self.follow(source)).max();
                let is_of_seats =
                    |end: &Expr| end.any(&mut |node| node.kind == Kind::Op(Builtin::Seats));
                let is_any_seat = *walk == Walk::Range
                    && (self.program.locals[*local].ty == Type::Seat
                        || sources.iter().any(is_of_seats));
                let item = if is_any_seat {
                    Some(Fact::Stranger)
                } else {
                    source
                };
                self.locals.insert(*local, item.unwrap_or(Fact::Unknown));
                self.follow(body);
                return Fact::Unknown;
            }
            (Kind::Filter { local, .. }, [cards, test]) => {
                let cards = self.follow(cards);
                self.locals.insert(*local, cards);
                self.follow(test);
                return self.locals.get(local).copied().unwrap_or(Fact::Unknown);
            }
            (Kind::Assign, [place, _])
                if matches!(place.root().kind, Kind::Entry(_) | Kind::Column(_)) =>
            {
                self.acts("changes an entry")
            }
            (Kind::Op(op), _) if !op.conduct().is_pure() && *op != Builtin::Random => {
                self.acts("changes the game")
            }
            (Kind::Native(native), _) if !native.conduct().is_pure() && !is_for_bots(code) => {
                self.acts("changes the game")
            }
            (Kind::CallValue { is_pure: false }, _) => self.acts("calls an `action`"),
            (Kind::Push, _) => self.acts("pushes a rule card"),
            (Kind::Say(_) | Kind::Refuse(_) | Kind::Offer { .. }, _) => {
                self.acts("speaks to a player")
            }
            (Kind::Ask(_) | Kind::Open(_) | Kind::Sealed, _) => self.acts("asks"),
            _ => {}
        }
        let facts: Vec<Fact> = code.args.iter().map(|arg| self.follow(arg)).collect();
        let fact = self.outcome(code, facts);
        self.trust_tested(code);
        fact
    }

    /// What is known of a node's value, given those of its arguments.
    fn outcome(&mut self, code: &'p Expr, facts: Vec<Fact>) -> Fact {
        let or_unknown = |fact: Option<&Fact>| fact.copied().unwrap_or(Fact::Unknown);
        let (first, last) = (or_unknown(facts.first()), or_unknown(facts.last()));
        let raise = |known: &mut HashMap<usize, Fact>, key| {
            let fact = known.entry(key).or_insert(last);
            *fact = last.max(*fact);
        };
        match (&code.kind, &code.args[..]) {
            (Kind::Local(local), _) => return or_unknown(self.locals.get(local)),
            (Kind::Let(local), _) => _ = self.locals.insert(*local, last),
            (Kind::Assign, [place, _]) => {
                if let Kind::Local(local) = place.root().kind {
                    raise(&mut self.locals, local);
                }
            }
            (Kind::Break(label), _) => raise(&mut self.labels, *label),
            (Kind::Label(label), _) => {
                return or_unknown(self.labels.remove(label).as_ref()).max(last);
            }
            (Kind::Return, _) => self.returned = self.returned.max(last),
            (Kind::Block, _) => return last,
            (Kind::Entry(id) | Kind::Column(id), _) => self.read_entry(*id, facts.first().copied()),
            (Kind::Call(id), _) => {
                if let Some(&entry) = self.computed.get(id) {
                    self.read_entry(entry, facts.first().copied());
                }
                return self.call(*id, facts);
            }
            (Kind::Word(_), _) if matches!(code.ty, Type::Zone | Type::Zones) => {
                return self.zone(code, Fact::Stranger);
            }
            (Kind::Word(_), _) if code.ty == Type::Seat => return Fact::Stranger,
            (Kind::Op(Builtin::SeatPlace), [_, zones]) => return self.zone(zones, first),
            (Kind::Op(Builtin::Top | Builtin::CardAt), _) if first >= Fact::Deck => {
                return Fact::Hidden;
            }
            (
                Kind::Op(Builtin::FaceOf | Builtin::Attribute) | Kind::Native(Native::PokerValue),
                _,
            ) if first == Fact::Hidden => {
                let help = "keep to the cards that it has seen: `cards & known_to(me)`";
                self.refuse("a bot's seat cannot see these faces".to_owned(), help);
            }
            (Kind::Native(Native::KnownTo | Native::VisibleTo), _) if !self.may_be_me(first) => {
                return Fact::Hidden;
            }

            (Kind::Op(Builtin::Intersect), _) => return first.min(last),
            (Kind::Op(Builtin::Without | Builtin::Remove), _) | (Kind::Item, _) => {
                return first;
            }
            (
                Kind::Op(
                    Builtin::PlaceOf | Builtin::PlaceOrNone | Builtin::HomeOf | Builtin::PlaceSeat,
                )
                | Kind::Native(_)
                | Kind::CallValue { .. },
                _,
            ) => {}
            (Kind::Op(_), _) if first == Fact::Me && code.ty != Type::Bool => {
                return Fact::Stranger;
            }
            (Kind::If | Kind::Switch(_), _) => return or_unknown(facts.iter().skip(1).max()),
            _ => return or_unknown(facts.iter().max()),
        }
        Fact::Unknown
    }
}
