//! Writes the chain's record, its effects and their index.

use super::{Writer, narrow};
use crate::pack::format::{ABSENT, ChainRecord, EffectRecord, Section};
use crate::pack::format::{CAUSES, SPEEDS, has_bit};
use crate::pack::{ChainDef, EffectDef, PackError, Timing, Watch};

impl Writer<'_, '_> {
    pub(super) fn chain(&mut self, chain: &ChainDef<'_>, faces: u16) -> Result<(), PackError> {
        let (effects, mut previous) = (chain.effects, 0);
        for (index, effect) in effects.iter().enumerate() {
            if !(previous..faces).contains(&effect.face.0) {
                let (what, index) = ("face, or order by face, of effect", index as u32);
                return Err(PackError::Invalid { what, index });
            }
            previous = effect.face.0;
            let record = EffectRecord::encode(
                self.name(effect.name)?,
                effect.timing as u8,
                effect.speed,
                effect.watch as u8,
                narrow(effect.data.len(), "words in one effect")?,
                effect.face_up_in,
                effect.face_down_in,
                effect.causes,
                effect.condition.map_or(ABSENT, |id| id.0),
                self.pool(effect.data.iter().copied()),
            );
            self.put(Section::Effects, &record);
        }
        let zones = |wanted: &dyn Fn(&EffectDef<'_>) -> bool| {
            let found = effects.iter().filter(|effect| wanted(effect));
            found.fold(0, |zones, effect| {
                zones | effect.face_up_in | effect.face_down_in
            }) as i32
        };
        let is_activated = |effect: &EffectDef<'_>| effect.timing == Timing::Activated;
        let watching = (0..CAUSES as i32).map(|cause| {
            zones(&|it| !is_activated(it) && it.watch != Watch::Own && has_bit(it.causes, cause))
        });
        let fast =
            (0..SPEEDS as u8).map(|speed| zones(&|it| is_activated(it) && it.speed >= speed));
        let firsts = (0..=faces).map(|face| effects.partition_point(|it| it.face.0 < face) as i32);
        let record = ChainRecord::encode(
            chain.happenings.max(1),
            chain.links,
            chain.triggers,
            chain.lasting,
            chain.handles_loops.into(),
            chain.why.map_or(ABSENT, |id| id.0),
            self.pool(watching.chain(fast).chain(firsts)),
        );
        self.put(Section::Chains, &record);
        Ok(())
    }
}
