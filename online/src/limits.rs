//! What one room allows. A server adds its own limits for each address.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The bytes in one message from a client.
pub const MESSAGE_BYTES: usize = 1 << 16;
/// The characters in a token. The shortest has room for 128 bits in hexadecimal.
pub const TOKEN_LENGTH: RangeInclusive<usize> = 32..=128;
/// The hexadecimal digits that a player adds to the seed.
pub const ENTROPY_DIGITS: RangeInclusive<usize> = 32..=64;
/// The bytes in the key of a game or a bot, or in a language's tag.
pub const KEY_BYTES: usize = 64;
/// The bytes in a plan as JSON, which everyone in the room is sent at each change.
pub const PLAN_BYTES: usize = 16 << 10;
/// The seconds that a clock may give for each ask.
pub const CLOCK_SECONDS: RangeInclusive<u32> = 1..=86_400;
/// The clients without a seat that one server lets into a room.
pub const SPECTATORS: usize = 50;
/// The clients that use one token at once. A further one replaces the oldest.
pub const CLIENTS_PER_TOKEN: usize = 4;
/// The bytes in a room's log, which in a hosted room is some 300,000 answers.
pub const LOG_BYTES: usize = 24 << 20;
/// The same for a relayed room, whose log the server keeps in memory: some 12,000 answers.
pub const RELAYED_LOG_BYTES: usize = 4 << 20;
/// The bytes in a relayed room's pack.
pub const PACK_BYTES: usize = 1 << 20;
/// The bytes in the notation of an answer in a relayed room.
pub const ACT_BYTES: usize = 8 << 10;
/// The messages that a client may send at once, and then in each second.
pub const MESSAGES: Rate = Rate {
    burst: 200,
    per_second: 50,
};

/// How often something may be done.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many times at once, after a rest.
    pub burst: u32,
    /// How many times a second in the long run.
    pub per_second: u32,
}

/// How much of a [`Rate`] has been used, as the time at which all of it will be back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance(Duration);

impl Rate {
    fn time_for(self, count: u32) -> Duration {
        Duration::from_secs(count.into()) / self.per_second.max(1)
    }
}

impl Allowance {
    /// Uses `count`, if that much is left.
    pub fn take(&mut self, rate: Rate, count: u32, now: Duration) -> bool {
        let whole_at = self.0.max(now) + rate.time_for(count);
        let is_allowed = whole_at <= now + rate.time_for(rate.burst);
        if is_allowed {
            self.0 = whole_at;
        }
        is_allowed
    }

    /// Gives `count` back.
    pub fn refund(&mut self, rate: Rate, count: u32) {
        self.0 = self.0.saturating_sub(rate.time_for(count));
    }

    /// Whether none is used.
    pub fn is_whole(self, now: Duration) -> bool {
        self.0 <= now
    }
}
