//! Counts the rule cards that a function pushes in loops whose length has a known limit.

use crate::lower::arithmetic;
use fuda_analysis::stack::with_room;
use std::collections::HashMap;

use fuda_core::pack::Op;

use crate::ir::{Expr, Kind, Mutability, Program, Type, Walk};
use crate::plan::Plan;
use fuda_analysis::bounds::{Bounds, bounds};

/// A table is searched each time that it is read, so a bigger one counts as unknown.
const TABLE_WORDS: usize = 256;

struct Counter<'c> {
    program: &'c Program,
    plan: &'c Plan,
    locals: HashMap<usize, Bounds>,
    words: usize,
}

/// The stack that the pushes in `body` take, beyond running once each.
pub fn looped_words(body: &Expr, program: &Program, plan: &Plan) -> usize {
    let mut counter = Counter {
        program,
        plan,
        locals: HashMap::new(),
        words: 0,
    };
    counter.count(body, 1);
    counter.words
}

fn waits_for_a_run(statement: &Expr) -> bool {
    statement.kind == Kind::While && statement.args[1].kind == Kind::Op(Op::RunTop)
}

fn either((a, b): Bounds, (c, d): Bounds) -> Bounds {
    (a.min(c), b.max(d))
}

impl Counter<'_> {
    fn count(&mut self, code: &Expr, times: usize) {
        with_room(|| self.count_node(code, times));
    }

    fn count_node(&mut self, code: &Expr, times: usize) {
        match (&code.kind, &code.args[..]) {
            (Kind::Push, [_, arguments @ ..]) => {
                let words = 1 + self.plan.widths.sum(arguments.iter().map(|it| &it.ty));
                self.words = self.words.saturating_add(words.saturating_mul(times - 1));
            }
            (&Kind::Let(local), [value]) => {
                self.count(value, times);
                let declared = &self.program.locals[local];
                if declared.mutability == Mutability::Fixed
                    && !matches!(declared.ty, Type::Optional(_))
                {
                    self.locals.extend(self.bounds(value).map(|it| (local, it)));
                }
                return;
            }
            (&Kind::For(local, walk), [source @ .., body]) => {
                source.iter().for_each(|part| self.count(part, times));
                let values = self.values(walk, source);
                self.locals.extend(values.map(|it| (local, it)));
                let rounds = values.map_or(1, |(low, high)| i64::from(high) - i64::from(low) + 1);
                let rounds = usize::try_from(rounds).unwrap_or(1).max(1);
                return self.count(body, times.saturating_mul(rounds));
            }
            // What `run` pushes is gone before the next round.
            (Kind::Block, statements) if statements.iter().any(waits_for_a_run) => return,
            _ => {}
        }
        code.args.iter().for_each(|arg| self.count(arg, times));
    }

    /// What a `for` can visit, each once at most.
    fn values(&self, walk: Walk, source: &[Expr]) -> Option<Bounds> {
        match (walk, source) {
            (Walk::Range, [low, high]) => Some((self.bounds(low)?.0, self.highest(high)?)),
            (Walk::Bits, [set]) => Some(self.members(set)),
            (Walk::Cards(_), _) => Some((0, i32::from(self.program.cards) - 1)),
            _ => None,
        }
    }

    fn members(&self, set: &Expr) -> Bounds {
        let known = set.ty.item().and_then(|item| self.of_type(&item));
        known.unwrap_or((0, i32::BITS as i32 - 1))
    }

    fn of_type(&self, ty: &Type) -> Option<Bounds> {
        match ty {
            Type::Seat => Some((0, i32::from(self.program.max_seats) - 1)),
            Type::Enum(declared) if !declared.names_rows() => {
                Some((0, declared.members.len() as i32 - 1))
            }
            _ => None,
        }
    }

    /// One side of a `min` is enough to end a loop.
    fn highest(&self, number: &Expr) -> Option<i32> {
        match (&number.kind, &number.args[..]) {
            (Kind::Op(Op::Min), sides) => sides
                .iter()
                .filter_map(|it| with_room(|| self.highest(it)))
                .min(),
            (Kind::Op(Op::Sub), [a, b]) => {
                Some(with_room(|| self.highest(a))?.saturating_sub(self.bounds(b)?.0))
            }
            _ => self.bounds(number).map(|(_, high)| high),
        }
    }

    /// Those of an array or a range hold for each number in it.
    fn bounds(&self, number: &Expr) -> Option<Bounds> {
        let other = |number: &Expr| with_room(|| self.other_bounds(number));
        bounds(number, self.program, arithmetic, &other)
    }

    fn of_any(&self, numbers: &[Expr]) -> Option<Bounds> {
        let given = numbers.iter().filter(|it| it.ty != Type::Never);
        let all: Option<Vec<_>> = given.map(|it| self.bounds(it)).collect();
        all?.into_iter().reduce(either)
    }

    fn other_bounds(&self, number: &Expr) -> Option<Bounds> {
        let has_numbers = |ty: &Type| matches!(ty, Type::Array(..) | Type::Range(_));
        match (&number.kind, &number.args[..]) {
            (&Kind::Local(local), _) => (self.locals.get(&local).copied())
                .or_else(|| self.of_type(&self.program.locals[local].ty)),
            (&Kind::Entry(id), _) => self.of_type(&self.program.entries[id].ty),
            (Kind::Op(Op::Count | Op::PlaceSize), _) => Some((0, self.program.cards.into())),
            (Kind::Op(Op::CountBits), [set]) => Some((0, self.members(set).1 + 1)),
            (Kind::Op(Op::Mod | Op::Random), [.., limit]) => {
                let (low, high) = self.bounds(limit)?;
                Some((0, high.max(low.saturating_neg()) - 1))
            }
            (Kind::Op(Op::Shift), [value, by]) => {
                let ((low, high), (_, by)) = (self.bounds(value)?, self.bounds(by)?);
                let factor = 2_i32.checked_pow(by.max(0) as u32)?;
                (low >= 0).then_some((0, high.checked_mul(factor)?))
            }
            (Kind::Block, [.., last]) => self.bounds(last),
            (Kind::If | Kind::Switch(_), [_, branches @ ..]) => self.of_any(branches),
            (&Kind::Table(id), _) if self.plan.widths.of(&number.ty) <= TABLE_WORDS => {
                self.bounds(&self.program.tables[id])
            }
            (Kind::Group, parts) if has_numbers(&number.ty) => self.of_any(parts),
            (Kind::Part(_) | Kind::Item, [whole, ..]) => match (&number.kind, &whole.ty) {
                (Kind::Part(0), &(Type::List(_, capacity) | Type::Map(_, capacity))) => {
                    Some((0, capacity.into()))
                }
                (_, ty) if has_numbers(ty) && !matches!(ty.part(0), Type::Optional(_)) => {
                    self.bounds(whole)
                }
                _ => None,
            },
            _ => self.of_type(&number.ty),
        }
    }
}
