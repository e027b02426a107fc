//! The chain's settings, and the table of effects.

use fuda_core::pack::{NONE, Timing, Watch};

use super::{Checked, Checker, Reported};
use crate::chain::{Chain, Effect};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Make};
use crate::source::Span;
use crate::syntax::ast::{self, Item};
use crate::syntax::effects as syntax;
use crate::types::Type;

const USUAL_CAPACITIES: [i32; 4] = [32, 16, 16, 16];

fn declared(items: &[Item]) -> Option<&syntax::Chain> {
    items.iter().find_map(|item| {
        if let Item::Chain(chain) = item {
            Some(chain)
        } else {
            None
        }
    })
}

impl<'a> Checker<'a> {
    /// In a game with a chain, moves are explained by its `Cause`.
    pub(super) fn chain_cause(&mut self, items: &'a [Item]) -> Checked<()> {
        let Some(chain) = declared(items) else {
            return Ok(());
        };
        match self.find_type("Cause", chain.span)? {
            Some(cause @ Type::Enum(_))
                if self
                    .program
                    .cause
                    .as_ref()
                    .is_none_or(|given| *given == cause) =>
            {
                self.program.cause = Some(cause);
                Ok(())
            }
            _ => {
                let problem = Problem::error(
                    chain.span,
                    "a game with a chain explains what happens by an enum called `Cause`",
                );
                self.fail(
                    problem.help("declare it, as in `enum Cause { drawn, played, destroyed }`"),
                )
            }
        }
    }

    pub(super) fn chain(&mut self, items: &'a [Item]) -> Checked<()> {
        let Some(chain) = declared(items) else {
            return Ok(());
        };
        let mut capacities = [0; 4];
        for (list, given) in chain.capacities.iter().enumerate() {
            capacities[list] = given.as_ref().map_or(Ok(USUAL_CAPACITIES[list]), |room| {
                self.number(room, 1..=255, "this capacity")
            })? as u8;
        }
        let why = chain.why.as_ref().map(|name| self.why(name)).transpose()?;
        let effects: Vec<_> = chain
            .effects
            .iter()
            .map(|effect| self.effect(effect))
            .collect();
        let effects = effects.into_iter().collect::<Checked<_>>()?;
        self.program.chain = Some(Chain {
            capacities,
            handles_loops: chain.handles_loops,
            why,
            effects,
        });
        Ok(())
    }

    fn named_function(&mut self, name: &ast::Name, is_pure: bool) -> Checked<usize> {
        let [routine] = self.functions(&name.text, name.span)[..] else {
            return self.error(
                name.span,
                format!("there has to be just one function called `{}`", name.text),
            );
        };
        let function = self.function_of(routine, name.span)?;
        self.must_be_pure
            .extend(is_pure.then_some((function, name.span)));
        Ok(function)
    }

    fn why(&mut self, name: &ast::Name) -> Checked<usize> {
        let function = self.named_function(name, true)?;
        let parameters = self.program.functions[function]
            .parameters
            .iter()
            .map(|&local| &self.program.locals[local].ty);
        if !parameters.eq(&[Type::Seat, Type::Card]) {
            return self.error(
                name.span,
                format!("`{}` has to take a seat and a card", name.text),
            );
        }
        Ok(function)
    }

    fn word_of(&mut self, syntax: &'a ast::Expr, ty: &Type) -> Checked<i32> {
        self.constant_of(syntax, ty)?.as_word().ok_or(Reported)
    }

    fn effect(&mut self, effect: &'a syntax::Expanded) -> Checked<Effect> {
        let (head, span) = (&effect.head, effect.style.span);
        self.spend(1, span)?;
        let key = if self.is_quoted(&effect.card) {
            format!("\"{}", effect.card.text)
        } else {
            effect.card.text.clone()
        };
        let card = *self.symbols.get(&key).ok_or(Reported)?;
        let face = self.declared_value(card, span)?.as_word().ok_or(Reported)? as u16;
        let mut zones = [0; 2];
        for (zone, facing) in head.zones.iter().flatten() {
            let (number, is_face_up) = self.effect_zone(zone)?;
            zones[usize::from(facing.unwrap_or(is_face_up))] |= 1 << number;
        }
        let (mut timing, mut watch, mut causes) = (Timing::Activated, Watch::Own, 0);
        if let (Some((given, whose, set)), Some(cause)) = (&head.event, self.program.cause.clone())
        {
            if matches!(&cause, Type::Enum(declared) if declared.members.len() > 31) {
                return self.error(
                    set.span,
                    "effects can answer a `Cause` of 31 members at most",
                );
            }
            (timing, watch, causes) = (
                match given {
                    syntax::Timing::When => Timing::When,
                    syntax::Timing::If => Timing::If,
                    syntax::Timing::Mandatory => Timing::Mandatory,
                    syntax::Timing::Activated => Timing::Activated,
                },
                match whose {
                    syntax::Watch::Own => Watch::Own,
                    syntax::Watch::Any => Watch::Any,
                    syntax::Watch::Each => Watch::Each,
                },
                self.word_of(set, &Type::Set(cause.into()))? as u32,
            );
        }
        let Some(Type::Enum(styles)) = self.find_type("Style", span)? else {
            return Err(Reported);
        };
        let mut data: Vec<Expr> = vec![self.member_of(&styles, &effect.style.text, span)?];
        for (index, part) in effect.parts.iter().enumerate() {
            let function = part
                .as_ref()
                .map(|name| self.named_function(name, index < 2))
                .transpose()?;
            data.push(function.map_or(span.int(NONE), |function| {
                self.function_value(function, span)
            }));
        }
        let label = format!("Effect.{}", effect.key);
        if let Some(usual) = self
            .program
            .labels
            .get(&format!("Style.{}", effect.style.text))
            .cloned()
        {
            self.program.labels.entry(label.clone()).or_insert(usual);
        }
        Ok(Effect {
            key: effect.key.clone(),
            label,
            face,
            timing,
            speed: head
                .speed
                .as_ref()
                .map_or(Ok(1), |speed| self.number(speed, 0..=255, "a speed"))?
                as u8,
            zones,
            causes,
            watch,
            condition: effect
                .condition
                .as_ref()
                .map(|name| self.named_function(name, true))
                .transpose()?,
            data,
        })
    }

    /// The highest speed, or -1, among the effects that a seat may choose to use from a face-down
    /// card. The constant `arguments` are the zone, the first style that counts, and whether it is
    /// triggers that do.
    pub(super) fn fastest_face_down(&mut self, arguments: &[Expr], span: Span) -> Checked {
        let words: Option<Vec<_>> = arguments.iter().map(Expr::as_word).collect();
        let (Some(&[place, first_style, are_triggers]), Some(chain)) =
            (words.as_deref(), &self.program.chain)
        else {
            // An effect has been refused, or is itself being checked, and the highest is safe.
            return Ok(span.int(u8::MAX.into()));
        };
        let mut zones = self.program.zones.iter().take(32);
        let zone = zones.position(|zone| zone.first_place as i32 == place);
        let effects = chain.effects.iter().filter(|effect| {
            zone.is_some_and(|zone| effect.zones[0] >> zone & 1 != 0)
                && effect.data[0].as_word() >= Some(first_style)
                && effect.timing != Timing::Mandatory
                && (effect.timing != Timing::Activated) == (are_triggers != 0)
        });
        Ok(span.int(
            effects
                .map(|effect| effect.speed.into())
                .max()
                .unwrap_or(-1),
        ))
    }

    /// A zone's number, and whether its cards are face up.
    fn effect_zone(&mut self, syntax: &'a ast::Expr) -> Checked<(usize, bool)> {
        let value = self.value(syntax, None)?;
        let place = value
            .as_word()
            .filter(|_| matches!(value.ty, Type::Zone | Type::Zones));
        match self
            .program
            .zones
            .iter()
            .position(|zone| Some(zone.first_place as i32) == place)
        {
            Some(number) if number < 32 => Ok((number, self.program.zones[number].face_up)),
            Some(_) => self.error(
                syntax.span,
                "effects can work only in a game's first 32 zones",
            ),
            None => self.error(
                syntax.span,
                format!("expected a zone, found `{}`", value.ty),
            ),
        }
    }
}
