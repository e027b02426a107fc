//! What a piece of code reads and changes, which decides whether it can be moved past another.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use fuda_core::pack::Scope;

use super::purity::effect;
use crate::tree::{Builtin, Conduct, Expr, Kind, Program, Type, Walk};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Store {
    Local(usize),
    Entry(usize),
    /// Each entry that changes when a card is destroyed: one per card, or one that may hold it.
    CardEntries,
    /// The cards, the zones and the chain.
    Table,
    /// All but the locals.
    Anything,
}

impl Store {
    /// Where a place lies.
    pub fn of(place: &Expr, program: &Program) -> Option<Self> {
        match place.root().kind {
            Kind::Local(local) => Some(Self::Local(local)),
            Kind::Column(id) if program.entries[id].computed.is_some() => Some(Self::Anything),
            Kind::Entry(id) | Kind::Column(id) => Some(Self::Entry(id)),
            _ => None,
        }
    }

    /// What changing this store may change too, itself included.
    fn overlaps(self, other: Self, program: &Program) -> bool {
        match (self, other) {
            (Self::Local(_), _) | (_, Self::Local(_)) => self == other,
            (Self::Anything, _) | (_, Self::Anything) => true,
            (Self::CardEntries, Self::Entry(id)) => {
                let entry = &program.entries[id];
                entry.scope == Scope::Card || entry.ty == Type::Card.optional()
            }
            _ => self == other,
        }
    }
}

#[derive(Default)]
pub struct Footprint {
    reads: HashSet<Store>,
    writes: HashSet<Store>,
    calls: HashSet<usize>,
    /// Whether it does anything but give a value, leaving its calls aside.
    acts: bool,
    /// Whether it may jump to the code around it.
    leaves: bool,
    faults: bool,
    /// Whether it uses a seat, which is a fault if fewer are playing.
    uses_seat: bool,
}

impl Footprint {
    pub fn of<'e>(code: impl IntoIterator<Item = &'e Expr>, program: &Program) -> Self {
        let (mut print, mut locals, mut labels) = (Self::default(), HashSet::new(), HashSet::new());
        let mut add = |node: &Expr| {
            locals.extend(node.binds().map(Store::Local));
            let is_outer = |store: &Store| !locals.contains(store);
            print.reads.extend(read_by(node, program).filter(is_outer));
            for store in written_by(node, program).into_iter().filter(is_outer) {
                print.writes.insert(store);
                print.acts = true;
            }
            print.faults |= may_fault(node, program);
            print.uses_seat |= uses_seat(node, program);
            match node.kind {
                Kind::Call(function) => _ = print.calls.insert(function),
                Kind::Label(label) => _ = labels.insert(label),
                Kind::Break(label) => print.leaves |= !labels.contains(&label),
                Kind::Return | Kind::Refuse(_) => print.leaves = true,
                Kind::Offer { .. } => print.acts = true,
                _ => print.acts |= effect(node, program).is_some(),
            }
        };
        code.into_iter().for_each(|code| code.visit(&mut add));
        print
    }

    /// Whether the code after it may never run.
    pub fn may_stop(&self) -> bool {
        self.leaves || self.faults || self.uses_seat
    }

    /// Whether one may jump away, and so decide whether the other gets to jump or to fault.
    pub fn races(&self, other: &Self) -> bool {
        self.leaves && (other.leaves || other.faults) || other.leaves && self.faults
    }
}

fn may_fault(node: &Expr, program: &Program) -> bool {
    match node.kind {
        Kind::Op(op) => !matches!(op.conduct(), Conduct::Computes | Conduct::Looks),
        Kind::Native(_) | Kind::Call(_) | Kind::CallValue { .. } => true,
        Kind::Item | Kind::While | Kind::Fail(..) => true,
        Kind::Entry(id) => program.entries[id].scope == Scope::Card,
        Kind::Column(id) => program.entries[id].computed.is_some(),
        _ => false,
    }
}

fn uses_seat(node: &Expr, program: &Program) -> bool {
    let has_seat = match node.kind {
        Kind::Op(op) => matches!(op, Builtin::NextSeat | Builtin::SeatPlace),
        Kind::Entry(id) => program.entries[id].scope == Scope::Seat,
        _ => false,
    };
    has_seat && program.min_seats < program.max_seats
}

fn read_by(node: &Expr, program: &Program) -> Option<Store> {
    match node.kind {
        Kind::Local(_) | Kind::Entry(_) | Kind::Column(_) => Store::of(node, program),
        Kind::Call(_) | Kind::CallValue { .. } | Kind::Ask(_) | Kind::Open(_) => {
            Some(Store::Anything)
        }
        // Destroying a card takes it out of the sets that are being compared.
        Kind::Op(Builtin::Equal) if !node.args[0].ty.is_word() => Some(Store::Table),
        Kind::Op(Builtin::Random) => None,
        Kind::Op(op) if matches!(op.conduct(), Conduct::Computes | Conduct::Checks) => None,
        Kind::Op(_) | Kind::Native(_) | Kind::For(_, Walk::Cards(_)) => Some(Store::Table),
        _ => None,
    }
}

fn written_by(node: &Expr, program: &Program) -> Vec<Store> {
    match node.kind {
        Kind::Assign => Vec::from_iter(Store::of(&node.args[0], program)),
        Kind::CallValue { is_pure: false } | Kind::Op(Builtin::Run) => vec![Store::Anything],
        Kind::Op(Builtin::Destroy) => vec![Store::Table, Store::CardEntries],
        Kind::Op(op) if op.conduct() == Conduct::Changes => vec![Store::Table],
        Kind::Native(native) if native.conduct() == Conduct::Changes => vec![Store::Table],
        _ => Vec::new(),
    }
}

/// What is known of the functions that code calls. By default nothing is, so each may do anything.
#[derive(Default)]
pub struct Callees {
    are_known: bool,
    callers: HashMap<usize, Vec<usize>>,
    /// The functions that change each store themselves.
    writers: HashMap<Store, Vec<usize>>,
    /// Those that may change it, also through calls, for each store that has been asked about.
    changers: RefCell<HashMap<Store, HashSet<usize>>>,
}

impl Callees {
    /// Needs all bodies, and their purity.
    pub fn of(program: &Program) -> Self {
        let mut callees = Self {
            are_known: true,
            ..Self::default()
        };
        let all = program.functions.iter().enumerate();
        for (id, function) in all.filter(|(_, function)| !function.is_pure) {
            let mut print = Footprint::of([&function.body], program);
            print
                .writes
                .extend(function.is_host.then_some(Store::Anything));
            for store in print.writes {
                callees.writers.entry(store).or_default().push(id);
            }
            for callee in print.calls {
                callees.callers.entry(callee).or_default().push(id);
            }
        }
        callees
    }

    fn changers(&self, store: Store, program: &Program) -> HashSet<usize> {
        let writers = self.writers.iter();
        let writers = writers.filter(|(written, _)| written.overlaps(store, program));
        let mut waiting: Vec<usize> = writers.flat_map(|(_, all)| all).copied().collect();
        let mut found = HashSet::new();
        while let Some(function) = waiting.pop() {
            if found.insert(function) {
                waiting.extend(self.callers.get(&function).into_iter().flatten());
            }
        }
        found
    }

    pub fn may_change(&self, code: &Footprint, store: Store, program: &Program) -> bool {
        let by_call = || {
            let mut changers = self.changers.borrow_mut();
            let changers = changers.entry(store);
            let changers = changers.or_insert_with(|| self.changers(store, program));
            !self.are_known || !changers.is_disjoint(&code.calls)
        };
        let mut writes = code.writes.iter();
        writes.any(|written| written.overlaps(store, program))
            || !matches!(store, Store::Local(_)) && !code.calls.is_empty() && by_call()
    }

    pub fn may_act(&self, code: &Footprint, program: &Program) -> bool {
        let is_impure = |&function: &usize| !self.are_known || !program.functions[function].is_pure;
        code.acts || code.calls.iter().any(is_impure)
    }

    /// Whether it may matter which of the two runs first.
    pub fn interfere(&self, a: &Footprint, b: &Footprint, program: &Program) -> bool {
        let affects = |one: &Footprint, other: &Footprint| {
            let mut reads = other.reads.iter();
            self.may_act(one, program)
                && (other.leaves
                    || self.may_act(other, program)
                    || reads.any(|&store| self.may_change(one, store, program)))
        };
        a.races(b) || affects(a, b) || affects(b, a)
    }
}
