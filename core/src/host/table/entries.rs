//! How a host reads and writes the dictionary.

use super::{Table, fits};
use crate::pack::format::{ABSENT, EntryRecord};
use crate::{EntryId, FaultKind, Owner};

impl Table<'_> {
    /// Where a stored entry's value lies, and its type.
    fn locate(&self, entry: EntryId, owner: Owner) -> Result<(usize, u16), FaultKind> {
        let block = self.machine.block.read();
        let record = block.rules.tables.entries.get(usize::from(entry.0));
        let record = record
            .map(EntryRecord)
            .filter(|record| record.computed() == ABSENT)
            .ok_or(FaultKind::Missing)?;
        let owner = owner
            .resolve(self.view(), record.scope())
            .ok_or(FaultKind::OutOfRange)?;
        Ok((block.address(record, owner), record.ty()))
    }

    /// The words of a stored entry.
    pub fn words(&self, entry: EntryId, owner: Owner) -> Result<&[i32], FaultKind> {
        let ((start, ty), block) = (self.locate(entry, owner)?, self.machine.block.read());
        Ok(block.span(start, block.rules.words(ty)))
    }

    /// Sets all the words of a stored entry.
    pub fn set_words(
        &mut self,
        entry: EntryId,
        owner: Owner,
        words: &[i32],
    ) -> Result<(), FaultKind> {
        let ((start, ty), block) = (self.locate(entry, owner)?, &mut self.acting()?.block);
        fits::check(block.read(), ty, words)?;
        block.store_many(start, words);
        Ok(())
    }

    /// A stored entry of one word.
    pub fn get(&self, entry: EntryId, owner: Owner) -> Result<i32, FaultKind> {
        let &[word] = self.words(entry, owner)? else {
            return Err(FaultKind::OutOfRange);
        };
        Ok(word)
    }

    /// Sets a stored entry of one word.
    pub fn set(&mut self, entry: EntryId, owner: Owner, value: i32) -> Result<(), FaultKind> {
        self.set_words(entry, owner, &[value])
    }
}
