//! The bundled games as earlier releases compiled them, for records and saves that hold no pack.

use fuda_core::Rules;
use fuda_session::Saved;

const PACKS: [&[u8]; 9] = [
    include_bytes!("0.1/concentration.pack"),
    include_bytes!("0.1/daifugo.pack"),
    include_bytes!("0.1/dogma-blade.pack"),
    include_bytes!("0.1/duel.pack"),
    include_bytes!("0.1/hearts.pack"),
    include_bytes!("0.1/holdem.pack"),
    include_bytes!("0.1/junk-blade.pack"),
    include_bytes!("0.1/kuhn.pack"),
    include_bytes!("0.1/solo-holdem.pack"),
];

/// The one that `saved` was played under, if any is.
pub fn pack_of(saved: &Saved<'_>) -> Option<Vec<u8>> {
    let hash = saved.pack_hash()?;
    let is_it = |pack: &&[u8]| Rules::load(pack).is_ok_and(|rules| rules.hash() == hash);
    PACKS.into_iter().find(is_it).map(Vec::from)
}
