//! What is the same about a room's session, whether the server has it or each client.

use std::time::Duration;

use fuda_session::{Act, Options, Refused, Seating, Session, Watcher};

use crate::protocol::{Code, Command, Error, Incoming, Phase, Plan, RoomState, SeatState};

/// The options for a game among these seats.
pub fn options(plan: &Plan, seats: &[SeatState]) -> Options {
    let mut options = Options::online(plan.clock.map(|it| Duration::from_secs(it.into())));
    let player = |seat: &SeatState| seat.bot.as_deref().unwrap_or(Seating::HUMAN).to_owned();
    options.players = seats.iter().map(player).collect();
    options.names = seats.iter().map(|seat| seat.name.clone()).collect();
    options
}

/// Serves a client's message, or gives the act that it calls for. The client's stream tells of a
/// request's refusal.
pub fn act_for(
    session: &mut Session<'_>,
    from: Watcher,
    message: &Incoming,
) -> Result<Option<Act>, Error> {
    match message {
        Incoming::Request(Ok(request)) => Ok(session.propose(from, request.clone()).ok().flatten()),
        Incoming::Request(Err(error)) => {
            session.refuse(from, &Refused::Unreadable(error.clone()), true);
            Ok(None)
        }
        Incoming::Command(Command::Decline) => {
            let seat = from.seat.filter(|&it| session.is_playing(it));
            let seat = seat.ok_or_else(|| Code::NotSeated.because("only a player has a vote"))?;
            Ok(session.undo_vote().map(|_| Act::Decline { seat }))
        }
        Incoming::Command(_) => Err(Code::Unreadable.because("a hosted room has no use for that")),
    }
}

/// Fills in what only the session knows.
pub fn describe(session: &Session<'_>, state: &mut RoomState) {
    state.undo = session.undo_vote().cloned();
    for (seat, shown) in (0..).zip(&mut state.seats) {
        shown.stand_in = state.phase == Phase::Playing && session.is_away(seat);
    }
}
