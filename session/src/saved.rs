//! A stored game, before it is opened.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use fuda_core::{Record, RecordError, Save, SaveError, limits};

use crate::Error;
use crate::journal::{NAMES, PLAYERS};

/// What [`Session::save`](crate::Session::save) wrote, or any other record or save of the engine's.
/// Load its [pack](Self::pack), and then [resume](crate::Session::resume) it.
#[derive(Clone, Copy)]
pub struct Saved<'a>(pub(crate) Contents<'a>);

#[derive(Clone, Copy)]
pub(crate) enum Contents<'a> {
    Record(Record<'a>, &'a str),
    /// The engine's save of one moment, with no answers.
    Moment(Save<'a>),
}

impl<'a> Saved<'a> {
    /// The size of the largest: room for the largest pack in hexadecimal, and a very long game.
    pub const MOST_BYTES: usize = 64 << 20;

    /// Checks what kind of thing `bytes` are. A record must be UTF-8.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.len() > Self::MOST_BYTES {
            return Err(Error::TooLong);
        }
        match Save::open(bytes) {
            Ok(save) => return Ok(Self(Contents::Moment(save))),
            Err(SaveError::NotASave) => {}
            Err(error) => return Err(error.into()),
        }
        let text = str::from_utf8(bytes).map_err(|_| Error::NotSaved)?;
        let record = match Record::open(text) {
            Err(RecordError::NotARecord) => return Err(Error::NotSaved),
            record => record?,
        };
        let saved = Self(Contents::Record(record, text));
        // A session writes the players first, and a hash or the pack after the setup.
        let is_only_setup =
            record.decisions() == 0 && record.pack_size() == 0 && !record.has_closing_hash();
        match is_only_setup && saved.comment(PLAYERS).is_some() {
            true => Err(Error::CutShort),
            false => Ok(saved),
        }
    }

    /// Its record, unless it is a bare save.
    pub fn record(&self) -> Option<Record<'a>> {
        match self.0 {
            Contents::Record(record, _) => Some(record),
            Contents::Moment(_) => None,
        }
    }

    /// The pack that it holds, if it holds one.
    pub fn pack(&self) -> Result<Option<Vec<u8>>, Error> {
        match self.0 {
            Contents::Moment(save) => Ok(save.pack().map(Vec::from)),
            Contents::Record(record, _) => {
                let mut pack = vec![0; record.pack_size()];
                record.read_pack(&mut pack)?;
                Ok(Some(pack).filter(|pack| !pack.is_empty()))
            }
        }
    }

    /// The hash of the pack that it was played under.
    pub fn pack_hash(&self) -> Option<u64> {
        match self.0 {
            Contents::Record(record, _) => record.pack_hash(),
            Contents::Moment(save) => Some(save.pack_hash()),
        }
    }

    /// Who sat where, if it says.
    pub fn players(&self) -> Vec<String> {
        let list = self
            .comment(PLAYERS)
            .into_iter()
            .flat_map(|it| it.split(','));
        list.take(limits::SEATS)
            .map(|it| it.trim().into())
            .collect()
    }

    /// What they were called, if it says.
    pub fn names(&self) -> Result<Vec<String>, Error> {
        let names = self.comment(NAMES).map(serde_json::from_str).transpose();
        Ok(names
            .map_err(|_| Error::UnreadableNames)?
            .unwrap_or_default())
    }

    fn comment(&self, start: &str) -> Option<&'a str> {
        let Contents::Record(_, text) = self.0 else {
            return None;
        };
        text.lines().find_map(|line| line.strip_prefix(start))
    }
}
