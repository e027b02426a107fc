//! Fills in the parts of the block that a save of version 1 lacks.

use super::{BlockMut, flag, header};

impl BlockMut<'_> {
    /// The new parts are zeros, and `FLAGS` holds the homes whose cards have been shuffled with
    /// another's: a bit for each, modulo 32.
    pub(crate) fn upgrade(&mut self) {
        let mixed = self.word(header::FLAGS);
        self.set(header::FLAGS, flag::TWINS);
        for slot in 0..self.layout.capacity {
            if self.read().card(slot as i32).is_ok() {
                let home = self.read().card_state(slot).home();
                let is_mixed = mixed >> (home % 32) & 1 != 0;
                self.set_pool(slot, 1, if is_mixed { u8::MAX } else { home as u8 });
            }
        }
        self.veil_face_down();
    }
}
