//! Runs a pure function's body straight away. Most end without any help from the machine, which
//! then need not be set up.

use super::{Context, Generated, Native, PackLayout, Why};
use crate::FaultKind;
use crate::fault::Trap;
use crate::pack::format::span;
use crate::state::Block;
use crate::state::dictionary::transfer;
use crate::vm::query::Ending;
use crate::vm::run::Engine;
use crate::vm::{Caller, Cpu, Machine, Visitor};

/// Does what [`Block::query`] does.
pub(super) fn query<P: Generated>(
    block: &Block<'_>,
    function: u16,
    arguments: &[&[i32]],
    visit: Visitor<'_>,
    out: &mut [i32],
) -> Result<Ending, Trap> {
    let (tables, mut room) = (&P::CONSTANTS.rules, P::query_stack());
    let stack = room.as_mut();
    let layout = PackLayout::<P>::new(block.layout).ok_or(FaultKind::NotAllowed)?;
    let mut cpu = Cpu::querying(tables, arguments);
    cpu.call(block.rules, stack, function.into(), arguments)?;
    let mut context = Context::new(cpu, Caller::Visitor(&mut *visit), &block.frozen(), stack);
    let stop = Native(layout).run(&mut context, &mut block.frozen(), stack);
    match stop.why() {
        Why::RETURNED => {
            if !out.is_empty() {
                transfer(out, span(stack, 0, out.len().min(stack.len())));
            }
            Ok(Ending::Returned)
        }
        Why::OFFERED => Ok(Ending::Stopped),
        Why::PAUSED => Err(Trap::from(FaultKind::EndlessLoop).at(stop.pc())),
        Why::PAUSED_AFTER => Err(Trap::from(FaultKind::EndlessLoop).at(stop.pc() + 1)),
        // Any other instruction has stopped before it did anything, and so can be run again.
        _ => {
            let (pc, base) = (stop.pc(), 1 + stop.depth());
            let mut machine = Machine {
                block: block.frozen(),
                stack,
                cpu: Cpu {
                    pc,
                    base,
                    ..context.cpu
                },
                interrupted: None,
            };
            machine.run_query(visit, out)
        }
    }
}
