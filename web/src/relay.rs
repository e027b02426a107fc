//! The replica of a relayed room, for a page that can only send and receive text.

use std::collections::VecDeque;
use std::time::Duration;

use fuda_online::relay::Replica;

use crate::{Failure, decode};

/// A slice of a bot's thinking, short enough that the room is answered in between.
const FUEL: u32 = 2000;

wire! {
    Deserialize:

    /// What a page asks of its [`Relay`]. Each call gives [`RelayProgress`].
    #[serde(rename_all = "snake_case")]
    pub enum RelayCall {
        /// Makes the replica, in place of any other. It outlasts connections, but needs a new one.
        Open {
            /// Drawn at random.
            device: u32,
            /// The tag of the player's language.
            language: String,
            /// In Base64, from whoever creates the room.
            pack: Option<String>,
        },
        /// Takes what has come, and does a slice of work.
        Step {
            /// Milliseconds from any fixed moment.
            now: u64,
            /// The socket's messages.
            #[serde(default)]
            from_server: Vec<String>,
            /// The player's commands and requests, but for `create` and `join`.
            #[serde(default)]
            from_user: Vec<String>,
        },
    }
}

wire! {
    Serialize:

    /// What a replica has done.
    pub struct RelayProgress {
        /// Messages for the socket. They may be dropped while it is closed.
        to_server: VecDeque<String>,
        /// The lines that a hosted room would have sent.
        to_user: VecDeque<String>,
        /// Milliseconds until the next `step` is due, though nothing comes.
        wake_in: Option<u64>,
    }
}

/// One page's replica.
#[derive(Default)]
pub struct Relay(Option<Replica>);

impl Relay {
    /// Replies to a [`RelayCall`] in JSON: with `{"ok": …}`, or with `{"error": "…"}`.
    pub fn call(&mut self, call: &[u8]) -> String {
        crate::reply(call, |call| self.handle(call))
    }

    fn handle(&mut self, call: RelayCall) -> Result<RelayProgress, Failure> {
        let (replica, wake_in) = match call {
            RelayCall::Open {
                device,
                language,
                pack,
            } => {
                let replica = self.0.insert(Replica::new(device, &language));
                if let Some(pack) = pack {
                    replica.give_pack(&decode(&pack)?)?;
                }
                (replica, None)
            }
            RelayCall::Step {
                now,
                from_server,
                from_user,
            } => {
                let replica = self.0.as_mut().ok_or("no replica is open")?;
                from_server.iter().for_each(|it| replica.receive(it));
                from_user.iter().for_each(|it| replica.send(it));
                let now = Duration::from_millis(now);
                let wait = replica.run(now, FUEL).map(|at| at.saturating_sub(now));
                (replica, wait.map(|it| it.as_micros().div_ceil(1000) as u64))
            }
        };
        Ok(RelayProgress {
            to_server: std::mem::take(&mut replica.to_server),
            to_user: std::mem::take(&mut replica.to_user),
            wake_in,
        })
    }
}
