//! The interpreter's loop, with the instructions that are too short to be worth a call.

use super::frame::{Code, Frame, transfer};
use super::numbers::{bit, divide, next_bit, number, remainder, shift, within};
use super::registers::Registers;
use super::{Caller, Exit, Machine, NOWHERE, Trap, set_ops};
use crate::FAVOUR_SPEED;
use crate::FaultKind::{self, Overflow};
use crate::pack::NONE;
use crate::pack::format::{SHARED, function_flags, span};
use crate::pack::isa::code as op;
use crate::state::sets::{chunk, each_chunk, holds, put};

impl Machine<'_> {
    /// Runs until something needs the caller. Every jump, call and action burns fuel.
    #[inline]
    pub fn run(&mut self) -> Result<Exit, Trap> {
        self.run_with(&mut Caller::Host)
    }

    pub fn run_with(&mut self, caller: &mut Caller<'_>) -> Result<Exit, Trap> {
        let (rules, layout) = (self.block.rules, self.block.layout);
        let (code, set_words) = (rules.tables.code, layout.set_words);
        let (mut pc, mut fuel) = (self.cpu.pc, self.cpu.fuel);
        let Some(mut r) = Registers::at(self.stack, self.cpu.base, rules) else {
            return self.trapped(FaultKind::StackFull.into(), pc, fuel);
        };

        let exit = loop {
            let Some(i) = code.get(pc).map(Code) else {
                return self.trapped(FaultKind::NoSuchRule.into(), pc, fuel);
            };
            pc += 1;
            // Reading the operands once takes less code than reading them where they are used.
            let early = (!FAVOUR_SPEED).then(|| {
                let [a, b, c] = i.fields();
                [r.get(a), r.get(b), r.get(c)]
            });

            macro_rules! stop {
                ($exit:expr) => {{
                    pc -= 1;
                    break $exit;
                }};
            }
            macro_rules! check {
                ($result:expr) => {
                    match $result {
                        Ok(value) => value,
                        Err(fault) => return self.trapped(fault.into(), pc - 1, fuel),
                    }
                };
            }
            macro_rules! burn {
                () => {{
                    fuel -= 1;
                    if fuel <= 0 {
                        break Exit::Yielded;
                    }
                }};
            }
            macro_rules! jump_if {
                ($condition:expr) => {
                    if $condition {
                        pc = i.target(pc);
                        burn!();
                    }
                };
            }
            /// A case is nearly always a jump, which needs no round of the loop.
            macro_rules! switch {
                ($case:expr, $switch:expr) => {{
                    pc += ($case as u32 as usize).min($switch.j());
                    if FAVOUR_SPEED
                        && let Some(case) = code.get(pc).map(Code)
                        && case.op() == op::Jump
                    {
                        pc = case.target(pc + 1);
                        burn!();
                    }
                }};
            }
            /// Borrows the running frame again, after something has needed the whole stack.
            macro_rules! reborrow {
                () => {
                    r = check!(
                        Registers::at(self.stack, self.cpu.base, rules).ok_or(FaultKind::StackFull)
                    )
                };
            }
            /// Goes on in the frame that `self.cpu` now names.
            macro_rules! reframe {
                () => {{
                    reborrow!();
                    pc = self.cpu.pc;
                    burn!();
                }};
            }
            macro_rules! a {
                () => {
                    match early {
                        Some(early) => early[0],
                        None => r.get(i.fields()[0]),
                    }
                };
                (= $value:expr) => {{
                    let value = $value;
                    r.set(i.fields()[0], value as i32)
                }};
            }
            macro_rules! b {
                () => {
                    match early {
                        Some(early) => early[1],
                        None => r.get(i.fields()[1]),
                    }
                };
            }
            macro_rules! c {
                () => {
                    match early {
                        Some(early) => early[2],
                        None => r.get(i.fields()[2]),
                    }
                };
            }
            macro_rules! arithmetic {
                ($left:expr, $sign:tt, $right:expr) => {
                    match number(i64::from($left) $sign i64::from($right)) {
                        Some(value) => a!(= value),
                        None => check!(Err(Overflow)),
                    }
                };
            }
            macro_rules! block {
                () => {
                    self.block.read()
                };
            }
            macro_rules! combine_sets {
                (|$b:ident, $c:ident| $value:expr) => {
                    each_chunk(set_words, |offset| {
                        let ($b, $c) = (
                            r.chunk(i.fields()[1], offset),
                            r.chunk(i.fields()[2], offset),
                        );
                        r.set_chunk(i.fields()[0], offset, $value);
                    })
                };
            }
            macro_rules! load_set {
                ($start:expr) => {{
                    let start = $start;
                    each_chunk(set_words, |offset| {
                        r.set_chunk(i.fields()[0], offset, chunk(block!().words, start + offset))
                    })
                }};
            }
            macro_rules! has_any {
                ($field:expr) => {{
                    let mut any = 0;
                    each_chunk(set_words, |offset| {
                        any |= r.chunk(i.fields()[$field], offset)
                    });
                    any != 0
                }};
            }
            let small = || i32::from(i.j() as i16);
            let addressed = |address| {
                within(address, i.j() + i.c(), layout.stack - layout.globals)
                    .map(|at| layout.globals + at + i.j())
            };

            match i.op() {
                op::Move => a!(= b!()),
                op::MoveMany => r.frame().shift(i.a(), i.b(), i.c()),
                op::Const => a!(= i.n()),
                op::Zero if FAVOUR_SPEED && i.c() == 2 => r.set_chunk(i.fields()[0], 0, 0),
                op::Zero => r.frame().many_mut(i.a(), i.c()).fill(0),

                op::Add => arithmetic!(b!(), +, c!()),
                op::Sub => arithmetic!(b!(), -, c!()),
                op::Mul => arithmetic!(b!(), *, c!()),
                op::Div => a!(= check!(divide(b!().checked_div_euclid(c!()), c!()))),
                op::Mod => a!(= check!(remainder(b!(), c!()))),
                op::AddConst => arithmetic!(b!(), +, i.n()),
                op::MulConst => arithmetic!(b!(), *, i.n()),
                op::DivConst => a!(= check!(divide(b!().checked_div_euclid(i.n()), i.n()))),
                op::ModConst => a!(= check!(remainder(b!(), i.n()))),
                op::Number => arithmetic!(b!(), +, 0),
                op::Min => a!(= b!().min(c!())),
                op::Max => a!(= b!().max(c!())),
                op::And => a!(= b!() & c!()),
                op::Or => a!(= b!() | c!()),
                op::Xor => a!(= b!() ^ c!()),
                op::Shift => a!(= shift(b!(), c!())),
                op::SetBit => a!(= b!() | bit(c!())),
                op::ClearBit => a!(= b!() & !bit(c!())),
                op::NextBit => a!(= next_bit(b!(), c!())),
                op::CountBits => a!(= b!().count_ones()),
                op::Not => a!(= b!() == 0),
                op::Equal => a!(= b!() == c!()),
                op::Unequal => a!(= b!() != c!()),
                op::Less => a!(= b!() < c!()),
                op::AtMost => a!(= b!() <= c!()),
                op::EqualMany => a!(= r.frame().are_equal(i.b(), i.c(), i.j())),

                op::Jump => jump_if!(true),
                op::JumpEqual => jump_if!(a!() == b!()),
                op::JumpUnequal => jump_if!(a!() != b!()),
                op::JumpLess => jump_if!(a!() < b!()),
                op::JumpAtMost => jump_if!(a!() <= b!()),
                op::JumpEqualConst => jump_if!(a!() == small()),
                op::JumpUnequalConst => jump_if!(a!() != small()),
                op::JumpLessConst => jump_if!(a!() < small()),
                op::JumpGreaterConst => jump_if!(a!() > small()),
                op::JumpNone => jump_if!(a!() == NONE),
                op::JumpSome => jump_if!(a!() != NONE),
                op::JumpBit => jump_if!(a!() & bit(b!()) != 0),
                op::JumpNoBit => jump_if!(a!() & bit(b!()) == 0),
                op::Loop => {
                    let counter = a!();
                    if counter < b!() {
                        a!(= counter + 1);
                        jump_if!(true);
                    }
                }
                op::TakeBit => {
                    let bits = b!();
                    if bits != 0 {
                        r.set(i.fields()[1], bits & bits.wrapping_sub(1));
                        a!(= bits.trailing_zeros());
                        jump_if!(true);
                    }
                }
                op::Switch => switch!(a!(), i),
                op::Call => {
                    check!(self.enter(i.j(), self.cpu.base + i.a(), pc));
                    reframe!();
                }
                op::CallValue => {
                    let function = b!() as u32 as usize;
                    let pure = rules.tables.function(function).flags() & function_flags::PURE != 0;
                    if function >= rules.tables.functions.len() || i.c() == 1 && !pure {
                        check!(Err(FaultKind::NoSuchRule));
                    }
                    check!(self.enter(function, self.cpu.base + i.a(), pc));
                    reframe!();
                }
                op::Return => {
                    let link = self.cpu.base.wrapping_sub(1);
                    let mut outer = Frame::at(self.stack, link);
                    self.cpu.pc = outer.get(0) as u32 as usize;
                    if i.c() != 0 {
                        outer.shift(0, 1 + i.a(), i.c());
                    }
                    if let Some(call) = code.get(self.cpu.pc.wrapping_sub(1)).map(Code) {
                        self.cpu.base = link.wrapping_sub(call.a());
                    } else if self.cpu.plays_on && self.cpu.pending != 0 && !self.block.trace {
                        check!(self.start_next());
                    } else {
                        pc = NOWHERE;
                        break Exit::Returned;
                    }
                    reframe!();
                }
                op::Fail => check!(Err(
                    FaultKind::from_number(i.c() as u8).unwrap_or(FaultKind::Failed)
                )),
                op::Host => stop!(Exit::Host),
                op::Native if FAVOUR_SPEED && i.j() == crate::pack::Native::NextMeld as usize => {
                    block!().next_meld(r.frame().0.get_mut(i.a()..).unwrap_or(&mut []));
                }
                op::Offer => {
                    let Caller::Visitor(visit) = caller else {
                        stop!(Exit::Offered)
                    };
                    if cfg!(feature = "melds") && i.c() == 2 {
                        match block!().offer_melds(r.frame(), i, fuel, visit) {
                            Some(left) => fuel = left,
                            None => stop!(Exit::Offered),
                        }
                        burn!();
                    } else if block!().offer(r.frame(), i, visit).is_break() {
                        stop!(Exit::Offered);
                    }
                }
                op::Refuse => stop!(Exit::Refused),

                op::Load => a!(= self.block.word(layout.globals + i.j())),
                op::Store => self.block.store(layout.globals + i.j(), a!()),
                op::LoadSeat => {
                    a!(= self.block.word(block!().seat_entries(check!(block!().seat(b!()))) + i.j()))
                }
                op::StoreSeat => self.block.store(
                    block!().seat_entries(check!(block!().seat(b!()))) + i.j(),
                    a!(),
                ),
                op::LoadCard => {
                    a!(= self.block.word(block!().card_entries(check!(block!().card(b!()))) + i.j()))
                }
                op::StoreCard => self.block.store(
                    block!().card_entries(check!(block!().card(b!()))) + i.j(),
                    a!(),
                ),
                op::LoadItem => {
                    a!(= self.block.word(layout.globals + i.j() + check!(within(b!(), 1, i.k()))))
                }
                op::StoreItem => self.block.store(
                    layout.globals + i.j() + check!(within(b!(), 1, i.k())),
                    a!(),
                ),
                op::SeatAddress => {
                    a!(= block!().seat_entries(check!(block!().seat(b!()))) + i.j() - layout.globals)
                }
                op::CardAddress => {
                    a!(= block!().card_entries(check!(block!().card(b!()))) + i.j() - layout.globals)
                }
                op::Offset => {
                    a!(= b!().wrapping_add((check!(within(c!(), 1, i.k())) * i.j()) as i32))
                }
                op::LoadMany => {
                    let start = check!(addressed(b!()));
                    transfer(
                        r.frame().many_mut(i.a(), i.c()),
                        block!().span(start, i.c()),
                    );
                }
                op::StoreMany => self
                    .block
                    .store_many(check!(addressed(b!())), r.frame().many(i.a(), i.c())),
                op::LoadLocal => {
                    let item = i.j() + check!(within(b!(), i.c(), i.k()));
                    r.frame().shift(i.a(), item, i.c());
                }
                op::StoreLocal => {
                    let item = i.j() + check!(within(b!(), i.c(), i.k()));
                    r.frame().shift(item, i.a(), i.c());
                }
                op::LoadTable => {
                    let words = span(
                        rules.tables.pool,
                        i.j() + check!(within(b!(), i.c(), i.k())),
                        i.c(),
                    );
                    for (offset, &word) in words.iter().enumerate() {
                        r.frame().set(i.a() + offset, i32::from_le_bytes(word));
                    }
                }
                op::CheckIndex => _ = check!(within(a!(), 1, b!().max(0) as usize)),

                op::Seats => a!(= layout.seats),
                op::NextSeat => {
                    let next = check!(block!().seat(b!())) + 1;
                    a!(= if next == layout.seats { 0 } else { next });
                }
                op::SeatPlace => a!(= i.j() + check!(block!().seat(b!()))),
                op::PlaceSeat => match rules.tables.place(check!(block!().place(b!()))).seat() {
                    SHARED => a!(= NONE),
                    seat => a!(= seat),
                },
                op::PlaceSize => a!(= block!().bounds(check!(block!().place(b!()))).len()),
                op::Top => {
                    a!(= block!().cards_in(check!(block!().place(b!()))).last().map_or(NONE, |&slot| slot.into()))
                }
                op::CardAt => {
                    let cards = block!().cards_in(check!(block!().place(b!())));
                    a!(= cards.get(c!() as u32 as usize).map_or(NONE, |&slot| slot.into()));
                }
                op::Position => a!(= block!().position(check!(block!().card(b!())))),
                op::PlaceOf => a!(= block!().record(check!(block!().card(b!()))).place()),
                op::PlaceOrNone => {
                    a!(= block!().card(b!()).map_or(NONE, |slot| block!().record(slot).place() as i32))
                }
                op::HomeOf => a!(= block!().record(check!(block!().card(b!()))).home()),
                op::FaceOf => a!(= block!().record(check!(block!().card(b!()))).face()),
                op::IsFaceUp => a!(= block!().is_face_up(check!(block!().card(b!())))),
                op::Attribute => {
                    a!(= rules.attribute_word(i.j(), block!().record(check!(block!().card(b!()))).face()))
                }
                op::FaceAttribute => {
                    a!(= rules.attribute_word(i.j(), check!(block!().face(b!()))))
                }

                op::CardsIn => load_set!(block!().mask(check!(block!().place(b!())))),
                op::CardsInConst => load_set!(block!().mask(i.j())),
                op::Union => combine_sets!(|b, c| b | c),
                op::Intersect => combine_sets!(|b, c| b & c),
                op::Without => combine_sets!(|b, c| b & !c),
                op::Insert => {
                    let slot = check!(block!().card(b!()));
                    put(r.frame().0, i.a(), slot, true);
                }
                op::Remove => {
                    if let Ok(slot) = within(b!(), 1, layout.capacity) {
                        put(r.frame().0, i.a(), slot, false);
                    }
                }
                op::Contains => {
                    a!(= within(c!(), 1, layout.capacity).is_ok_and(|slot| holds(r.frame().0, i.b(), slot)))
                }
                op::Count => {
                    let mut count = 0;
                    each_chunk(set_words, |offset| {
                        count += r.chunk(i.fields()[1], offset).count_ones()
                    });
                    a!(= count);
                }
                op::JumpEmpty => jump_if!(!has_any!(0)),
                op::JumpAny => jump_if!(has_any!(0)),
                op::TakeAny => jump_if!(set_ops::take_any(r.frame(), i, set_words)),
                op::TakeFirst => {
                    jump_if!(has_any!(1) && set_ops::take_first(block!(), r.frame(), i))
                }
                op::WhereFacing => {
                    let down = (i.c() as u64 & 1).wrapping_sub(1);
                    each_chunk(set_words, |offset| {
                        let facing = chunk(block!().words, layout.face_up + offset) ^ down;
                        r.set_chunk(
                            i.fields()[0],
                            offset,
                            r.chunk(i.fields()[1], offset) & facing,
                        );
                    });
                }
                op::WhereAttribute | op::WhereEntry => {
                    set_ops::filter(block!(), r.frame(), i);
                    fuel -= 1;
                }

                op::Turn
                    if FAVOUR_SPEED
                        && !self.block.events
                        && self
                            .block
                            .turn_unwatched(check!(block!().card(a!())), i.c() == 1) => {}
                op::MoveCard
                    if FAVOUR_SPEED && self.block.move_unwatched(a!(), b!(), i.j() as u16) =>
                {
                    burn!()
                }
                op::Destroy => {
                    let slot = check!(block!().card(a!()));
                    self.cpu.pc = pc - 1;
                    check!(self.destroy(slot));
                    reborrow!();
                    burn!();
                    if self.block.has_events() {
                        break Exit::Yielded;
                    }
                }
                op::Say if !self.block.events => {}
                op::Depth => a!(= self.cpu.pending),
                op::NextHandler if !cfg!(feature = "modules") => {}
                op::NextHandler => {
                    let (hook, number) = (i.j(), b!() as u16);
                    let index = block!().half(layout.hooks, hook) + usize::from(number);
                    if hook < rules.sizes.hooks && index < block!().half(layout.hooks, hook + 1) {
                        r.set(i.fields()[1], i32::from(number) + 1);
                        let case = block!().half(layout.handlers, index);
                        a!(= case);
                        jump_if!(true);
                        if FAVOUR_SPEED
                            && let Some(next) = code.get(pc).map(Code)
                            && next.op() == op::Switch
                            && next.a() == i.a()
                        {
                            pc += 1;
                            switch!(case, next);
                        }
                    }
                }
                op::ModuleOn => a!(= block!().half(layout.modules, i.j()) != 0),

                op::Ask | op::Open | op::Await => {
                    if let Caller::Player(player) = caller
                        && FAVOUR_SPEED
                        && i.op() == op::Ask
                        && check!(player(&self.block, r.frame(), i))
                    {
                        fuel = rules.tables.header.step_limit() as i32;
                    } else if check!(self.block.ask(r.frame(), i)) {
                        stop!(Exit::Asked);
                    }
                }
                op::Finish => {
                    self.block.finish(a!());
                    stop!(Exit::Finished);
                }
                op::Push if FAVOUR_SPEED && rules.tables.function(i.j()).parameter_words() == 0 => {
                    check!(self.push(i.j()));
                    reborrow!();
                }
                op::Push | op::PushValue => {
                    let rule = if i.op() == op::Push {
                        i.j()
                    } else {
                        b!() as u32 as usize
                    };
                    let arguments = self.cpu.base + i.a();
                    let (room, frames) = check!(self.push(rule));
                    if !room.is_empty() {
                        transfer(room, span(frames, arguments, room.len()));
                    }
                    reborrow!();
                }
                op::RunTop => {
                    check!(self.start_top(self.cpu.base + i.a(), pc));
                    reframe!();
                    if self.block.trace {
                        break Exit::Yielded;
                    }
                }
                _ => {
                    let done = check!(self.block.act(r.frame(), i));
                    pc -= usize::from(!done);
                    burn!();
                    if self.block.has_events() {
                        break Exit::Yielded;
                    }
                }
            }
        };
        (self.cpu.pc, self.cpu.fuel) = (pc, fuel);
        Ok(exit)
    }

    /// Out of line, so that the loop holds no code for faults.
    #[cold]
    #[inline(never)]
    fn trapped(&mut self, trap: Trap, pc: usize, fuel: i32) -> Result<Exit, Trap> {
        (self.cpu.pc, self.cpu.fuel) = (pc, fuel);
        Err(trap.at(pc))
    }
}
