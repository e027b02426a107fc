//! Chooses the order in which each loop takes the cards of a hidden hand, so that it does not tell
//! when they came.
//!
//! | The loop's body | Its order |
//! |---|---|
//! | Acts, or fills a list or a map | By lot |
//! | Fills one in *steady* code | By face |
//! | Makes offers | The backs, and then by face the cards that the asked seat sees |
//! | Makes offers, and reads faces | The same, with the backs by face too |
//! | Any other: it adds up, or it looks for the first | Zone order, which costs nothing |
//!
//! Steady code is that of asks, guards, computed entries and bots. It has to give the same in an
//! imagined game, whose lots fall otherwise. What only bots run keeps zone order, as they are given
//! hands that have been dealt again.

use std::collections::HashSet;

use fuda_syntax::source::Span;

use super::purity::first_effect;
use crate::stack::with_room;
use crate::tree::{Builtin, Expr, HandOrder, Kind, Make, Program, Type, Walk};

/// Needs all bodies and their purity, and the functions that are used as pure `values`.
pub fn choose(program: &mut Program, values: &[(usize, Span)]) {
    let values = values.iter().map(|&(function, _)| function);
    let (mut callees, mut callers) = (Vec::new(), vec![Vec::new(); program.functions.len()]);
    let mut steady = Vec::from_iter(values.clone());
    for (id, function) in program.functions.iter().enumerate() {
        function.body.visit(&mut |node| match node.kind {
            Kind::Call(callee) => callers[callee].push(id),
            Kind::Pure(_) => steady.extend(calls(node)),
            _ => {}
        });
        callees.push(calls(&function.body));
    }
    let of_bots = reached([&program.scripts[..], &program.tunings].concat(), &callees);
    let others = (0..callees.len()).filter(|id| !of_bots.contains(id));

    let of_rules = reached(others.chain(values).collect(), &callees);
    let steady = &reached(steady, &callees) | &of_bots;
    let deeds = [
        Deed::new(|it| matches!(it, Kind::Offer { .. }), program, &callers),
        Deed::new(
            |it| matches!(it, Kind::Op(Builtin::FaceOf | Builtin::Attribute)),
            program,
            &callers,
        ),
    ];
    for id in (0..callees.len()).filter(|id| of_rules.contains(id)) {
        let function = &mut program.functions[id];
        let mut body = std::mem::replace(&mut function.body, function.span.nothing());
        order_loops(&mut body, steady.contains(&id), &deeds, program);
        program.functions[id].body = body;
    }
}

/// A kind of node, and the functions that come to one, also through calls.
struct Deed {
    is_it: fn(&Kind) -> bool,
    doers: HashSet<usize>,
}

impl Deed {
    fn new(is_it: fn(&Kind) -> bool, program: &Program, callers: &[Vec<usize>]) -> Self {
        let has_it = |&id: &usize| {
            program.functions[id]
                .body
                .any(&mut |node| is_it(&node.kind))
        };
        let doers = reached((0..callers.len()).filter(has_it).collect(), callers);
        Self { is_it, doers }
    }

    fn is_in(&self, code: &Expr) -> bool {
        code.any(&mut |node| match node.kind {
            Kind::Call(callee) => self.doers.contains(&callee),
            _ => (self.is_it)(&node.kind),
        })
    }
}

fn calls(code: &Expr) -> Vec<usize> {
    let mut calls = Vec::new();
    code.visit(&mut |node| {
        if let Kind::Call(callee) = node.kind {
            calls.push(callee);
        }
    });
    calls
}

/// The `waiting` functions, and all that the `edges` lead to.
fn reached(mut waiting: Vec<usize>, edges: &[Vec<usize>]) -> HashSet<usize> {
    let mut found = HashSet::new();
    while let Some(function) = waiting.pop() {
        if found.insert(function) {
            waiting.extend(&edges[function]);
        }
    }
    found
}

fn order_loops(code: &mut Expr, is_steady: bool, deeds: &[Deed; 2], program: &Program) {
    let is_steady = is_steady || matches!(code.kind, Kind::Pure(_));
    if let (Kind::For(_, Walk::Cards(order)), [.., body]) = (&mut code.kind, &code.args[..]) {
        let [offering, reading] = deeds;
        *order = match is_steady {
            // Backs that look alike need no order, and one by face would reach a bot that picks
            // one.
            true if offering.is_in(body) => HandOrder::ForAsker {
                backs_by_face: reading.is_in(body),
            },
            true if fills_a_list(body) => HandOrder::ByFace,
            false if fills_a_list(body) || first_effect(body, program).is_some() => {
                HandOrder::ByLot
            }
            _ => HandOrder::Zone,
        };
    }
    for arg in code.args.iter_mut() {
        with_room(|| order_loops(arg, is_steady, deeds, program));
    }
}

/// Whether it writes into a list or a map that lives outside it.
fn fills_a_list(body: &Expr) -> bool {
    let mut own = HashSet::new();
    body.any(&mut |node| {
        own.extend(node.binds());
        node.kind == Kind::Assign
            && matches!(node.args[0].root().kind, Kind::Local(local) if !own.contains(&local))
            && is_in_a_list(&node.args[0])
    })
}

fn is_in_a_list(place: &Expr) -> bool {
    matches!(place.ty, Type::List(..) | Type::Map(..))
        || matches!(place.kind, Kind::Part(_) | Kind::Item) && is_in_a_list(&place.args[0])
}
