//! The rules that hosted rooms run. Each pack is loaded once, and shared by all of its rooms.
//!
//! A room keeps to the pack that it was made with, so that it survives an upgrade or an edit of its
//! game. Packs are therefore stored too, each as a log of its parts.

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use fuda_core::{NativeCode, Rules};
use fuda_online::log::pack_name;
use tokio::sync::OnceCell;

use crate::lock;
use crate::store::{PACK_PREFIX, Store};

/// Small enough for one entry of any store.
const PART_BYTES: usize = 1 << 18;

/// Rules last as long as the process. There are only those that its operator has ever served.
type Shared = &'static Rules<'static>;

/// A server's games.
pub struct Games {
    native: &'static [&'static NativeCode],
    /// By their keys, each with whether it has been stored.
    served: HashMap<&'static str, (Shared, OnceCell<()>)>,
    /// By their packs' names, with any earlier ones that rooms have needed.
    loaded: Mutex<HashMap<String, Shared>>,
}

impl Games {
    /// Serves these packs, as native code where `native` has theirs.
    pub fn new(
        packs: impl IntoIterator<Item = Vec<u8>>,
        native: &'static [&'static NativeCode],
    ) -> Result<Self> {
        let mut games = Self {
            native,
            served: HashMap::new(),
            loaded: Mutex::default(),
        };
        for pack in packs {
            let rules = games.load(pack)?;
            let key = rules.name().key();
            let namesake = games.served.insert(key, (rules, OnceCell::new()));
            ensure!(namesake.is_none(), "two games are named `{key}`");
        }
        Ok(games)
    }

    fn load(&self, pack: Vec<u8>) -> Result<Shared> {
        let (name, mut loaded) = (pack_name(&Rules::load(&pack)?), lock(&self.loaded));
        if let Some(rules) = loaded.get(&name) {
            return Ok(rules);
        }
        let rules = Rules::load(pack.leak())?.with_native(self.native);
        Ok(loaded.entry(name).or_insert(Box::leak(Box::new(rules))))
    }

    /// The game with this key, or with this name on the command line.
    pub(crate) fn find(&self, key: &str) -> Option<Shared> {
        Some(self.served.get(key.replace('-', "_").as_str())?.0)
    }

    /// Makes sure that a served game's pack is in the store.
    pub(crate) async fn keep(&self, rules: Shared, store: &dyn Store) -> Result<()> {
        let write = || async {
            let log = format!("{PACK_PREFIX}{}", pack_name(rules));
            for (position, part) in (0..).zip(rules.bytes().chunks(PART_BYTES)) {
                // If the part is there already, it is the same.
                store.append(&log, position, part.to_vec()).await?;
            }
            anyhow::Ok(())
        };
        let (_, is_stored) = &self.served[rules.name().key()];
        is_stored.get_or_try_init(write).await.copied()
    }

    /// The rules that a room's opening names.
    pub(crate) async fn of_room(&self, name: &str, store: &dyn Store) -> Result<Shared> {
        if let Some(&rules) = lock(&self.loaded).get(name) {
            return Ok(rules);
        }
        self.load(
            store
                .read(&format!("{PACK_PREFIX}{name}"), 0)
                .await?
                .concat(),
        )
    }
}
