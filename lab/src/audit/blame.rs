//! Finds the line that has made a game and its twin differ.

use fuda_core::rand_core::SeedableRng;
use fuda_core::{EntryInfo, Event, Rng, Step};

use super::run::Run;
use super::sight::Sent;
use super::{Channel, Engine, Lesson, Line};

/// How many events and asks ahead to look for the point where two branches meet again.
const LOOK_AHEAD: usize = 24;

/// A game as it was at the last comparison, and as it is now.
pub type Stretch<'a, 'r> = [&'a Run<'r>; 2];

/// A channel, with its entry if it is one.
type Part<'r> = (Channel<'r>, Option<EntryInfo<'r>>);

/// The lessons in the parts that differ, each with whether its line acts only in the twin.
pub fn lessons<'r>(
    game: Stretch<'_, 'r>,
    twin: Stretch<'_, 'r>,
    parts: &[Part<'r>],
) -> Vec<(Lesson<'r>, bool)> {
    let ([_, now], [_, other]) = (game, twin);
    let lesson = |line, channel| Lesson { line, channel };
    let Some(&(first, _)) = parts.first() else {
        return Vec::new();
    };
    let is_at_hand = |channel| {
        use Channel::*;
        matches!(channel, Message | Action | Asked | Face)
    };
    if is_at_hand(first) && (now.line(), sort_of(now)) != (other.line(), sort_of(other)) {
        // They have taken different branches. If one only has something extra, that is to blame.
        let rank = |from: &Run<'_>, to| {
            (
                from.line().is_none(),
                distance(from, to),
                from.step != Step::Over,
            )
        };
        let in_twin = rank(other, now) < rank(now, other);
        let blamed = if in_twin { other } else { now };
        return vec![(lesson(blamed.line(), sort_of(blamed)), in_twin)];
    }
    let mut lessons = Vec::new();
    if is_at_hand(first) {
        // All that a shuffle can tell is the new order of the faces that show.
        let channel = match [now, other].map(|it| it.game.view(it.seat()).event()) {
            [Some(Event::Shuffled(one)), Some(Event::Shuffled(other))] if one == other => {
                Channel::Face
            }
            _ => first,
        };
        lessons.push((lesson(now.line(), channel), false));
        if matches!(channel, Channel::Action | Channel::Face) {
            return lessons;
        }
    }
    let is_stored = |(channel, entry): &&Part<'_>| {
        *channel == Channel::Score || entry.is_some_and(|it| !it.is_computed)
    };
    lessons.extend(
        parts
            .iter()
            .filter(is_stored)
            .map(|&part| writer(game, twin, part)),
    );
    if lessons.is_empty() {
        let computed = |it: EntryInfo<'_>| now.game.rules().line_of_computed(it.id);
        lessons.push(match parts[0] {
            (channel, Some(entry)) => (lesson(computed(entry).map(Line::from), channel), false),
            part @ (Channel::Chain, _) => writer(game, twin, part),
            (channel, _) => (lesson(now.line(), channel), false),
        });
    }
    lessons
}

/// The channel of what has just happened.
fn sort_of(run: &Run<'_>) -> Channel<'static> {
    match (run.step, run.game.view(run.seat()).event()) {
        (Step::Ask(_), _) => Channel::Asked,
        (Step::Over, _) => Channel::Result,
        (_, Some(Event::Said(_))) => Channel::Message,
        _ => Channel::Action,
    }
}

/// How soon one game comes to the line at which another stands.
fn distance(from: &Run<'_>, to: &Run<'_>) -> usize {
    let (mut run, mut rng) = (from.clone(), Rng::seed_from_u64(0));
    let lines = std::iter::from_fn(|| run.wander(&mut rng).then(|| run.line()));
    let found = lines.take(LOOK_AHEAD).position(|line| line == to.line());
    found.unwrap_or(LOOK_AHEAD)
}

/// The lesson of a part that has been written differently, or else of what has just happened.
fn writer<'r>(game: Stretch<'_, 'r>, twin: Stretch<'_, 'r>, part: Part<'r>) -> (Lesson<'r>, bool) {
    let (line, in_twin) = match parting(game, twin, part) {
        Some((change, in_twin)) => (change.line, in_twin),
        None => (game[1].line(), false),
    };
    let channel = part.0;
    (Lesson { line, channel }, in_twin)
}

/// The lesson of a part that differs in a way that the witness has no eye for, if a line has
/// written it so: an entry on a card that the seat has lost track of, or a swap of faces.
pub fn written<'r>(
    game: Stretch<'_, 'r>,
    twin: Stretch<'_, 'r>,
    part: Part<'r>,
) -> Option<(Lesson<'r>, bool)> {
    let (channel, entry) = part;
    let (change, in_twin) = parting(game, twin, part)?;
    let is_writable = entry.is_some() || channel == Channel::Face;
    let line = change.line;
    (is_writable && change.is_write).then_some((Lesson { line, channel }, in_twin))
}

/// A new value of a part.
#[derive(Clone, Copy)]
struct Change<'r> {
    line: Option<Line<'r>>,
    digest: u64,
    /// Whether it came with no event.
    is_write: bool,
}

/// The first change since a part was last the same in both games, and whether it is the twin's.
fn parting<'r>(
    game: Stretch<'_, 'r>,
    twin: Stretch<'_, 'r>,
    part: Part<'r>,
) -> Option<(Change<'r>, bool)> {
    let [own, other] = [game, twin].map(|[before, _]| changes(before, part));
    let in_other = |change: &Change<'_>| other.iter().rposition(|it| it.digest == change.digest);
    let mut backwards = own.iter().enumerate().rev();
    let (at, other_at) = backwards.find_map(|(at, change)| Some((at, in_other(change)?)))?;
    let next = [(own.get(at + 1), false), (other.get(other_at + 1), true)].into_iter();
    let next = next.filter_map(|(change, in_twin)| Some((*change?, in_twin)));
    // A write comes before any event, as that ends a stretch.
    next.min_by_key(|(change, _)| !change.is_write)
}

/// The values of a part from `start` up to the next comparison.
fn changes<'r>(start: &Run<'r>, part: Part<'r>) -> Vec<Change<'r>> {
    let change = |run: &Run<'r>, is_write| Change {
        line: run.line(),
        digest: Sent::new(run, &Engine).read(part),
        is_write,
    };
    let (mut ahead, mut behind, mut lag) = (start.clone(), start.clone(), 0);
    let mut changes = vec![change(start, false)];
    loop {
        let step = ahead.advance(1);
        let after = change(&ahead, step == Ok(Step::Paused));
        if changes.last().is_some_and(|it| it.digest != after.digest) {
            (0..std::mem::take(&mut lag)).for_each(|_| _ = behind.advance(1));
            // Writing an entry takes no fuel, so one step may cover several lines.
            changes.extend((1..).map_while(|instructions| {
                let mut run = behind.clone();
                (run.game.advance_by(instructions)).then(|| change(&run, true))
            }));
            changes.push(after);
            changes.dedup_by_key(|it| it.digest);
        }
        lag += 1;
        if step != Ok(Step::Paused) {
            return changes;
        }
    }
}
