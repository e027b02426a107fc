//! A replica's Raft node. The crate `noraft` counts the votes, commits and changes the voters; it
//! knows only the shape of the log, so the entries are kept here, beside it.

use std::collections::{BTreeSet, VecDeque};

use fuda_core::Seat;
use noraft::{
    Action, ClusterConfig, Log, LogEntries, LogEntry, LogIndex, LogPosition, Message, NodeId, Term,
};

use super::frame::{Append, Device, Status, ToReplica, ToWitness};
use super::log::{Entry, Voters, seats, set_of};

/// Seats' nodes have their seats' numbers.
const WITNESS: NodeId = NodeId::new(1 << 8);
const SPECTATOR: NodeId = NodeId::new(2 << 8);

pub struct Node {
    raft: noraft::Node,
    device: Device,
    log: Vec<Entry>,
    /// How many entries the witness is known to have. Only a leader has more.
    stored: usize,
    /// How many are committed, which unlike `raft`'s figure outlasts a restart.
    commit: usize,
    /// The length and the commit that a leader last sent.
    sent: Option<(usize, usize)>,
    /// How many games have ended, which it passes on.
    ended: u32,
    pub outbox: VecDeque<ToWitness>,
}

fn id_of(from: Option<Seat>) -> NodeId {
    from.map_or(WITNESS, |seat| NodeId::new(seat.into()))
}

fn nodes(set: u16) -> BTreeSet<NodeId> {
    let mut nodes = BTreeSet::new();
    nodes.extend(seats(set).map(|seat| id_of(Some(seat))));
    nodes.extend((set != 0).then_some(WITNESS));
    nodes
}

fn config_of(voters: Voters) -> ClusterConfig {
    ClusterConfig {
        voters: nodes(voters.now),
        new_voters: nodes(voters.next),
        non_voters: BTreeSet::new(),
    }
}

fn voters_of(config: &ClusterConfig) -> Voters {
    let set =
        |nodes: &BTreeSet<NodeId>| set_of(nodes.iter().filter_map(|id| id.get().try_into().ok()));
    Voters {
        now: set(&config.voters),
        next: set(&config.new_voters),
    }
}

fn shape(entry: &Entry) -> LogEntry {
    match *entry {
        Entry::Term { term, .. } => LogEntry::Term(Term::new(term)),
        Entry::Voters(voters) => LogEntry::ClusterConfig(config_of(voters)),
        _ => LogEntry::Command,
    }
}

impl Node {
    pub fn new(device: Device) -> Self {
        Self {
            raft: noraft::Node::start(SPECTATOR),
            device,
            log: Vec::new(),
            stored: 0,
            commit: 0,
            sent: None,
            ended: 0,
            outbox: VecDeque::new(),
        }
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    pub fn commit(&self) -> usize {
        self.commit
    }

    pub fn term(&self) -> u64 {
        self.raft.current_term().get()
    }

    pub fn is_leader(&self) -> bool {
        self.raft.role().is_leader()
    }

    /// Takes a frame. A proposal is not its affair.
    pub fn receive(&mut self, frame: ToReplica) {
        match frame {
            ToReplica::Status(status) => self.hear_beat(status),
            ToReplica::RequestVote {
                from,
                term,
                length,
                last_term,
            } => self.handle(Message::RequestVoteCall {
                from: self.peer(Some(from)),
                term: Term::new(term),
                last_position: LogPosition::new(Term::new(last_term), LogIndex::new(length as u64)),
            }),
            ToReplica::Vote { from, term } => self.handle(Message::RequestVoteReply {
                from: id_of(from),
                term: Term::new(term),
                vote_granted: true,
            }),
            ToReplica::Append { from, append } => {
                let has_entries = !append.entries.is_empty();
                self.follow(from, append);
                if has_entries {
                    self.report();
                }
            }
            ToReplica::Holds { from, term, length } if term == self.term() => {
                if let Some(last_position) = self.position(length) {
                    // Whatever another has, it has from the witness.
                    self.stored = self.stored.max(length);
                    self.handle(Message::AppendEntriesReply {
                        from: id_of(from),
                        term: Term::new(term),
                        last_position,
                    });
                }
            }
            ToReplica::Holds { .. } | ToReplica::Propose(_) => {}
        }
    }

    /// As the leader, adds an entry that is not one of Raft's own.
    pub fn append(&mut self, entry: Entry) {
        if !self.raft.propose_command().is_invalid() {
            self.log.push(entry);
            self.take_actions();
        }
    }

    /// As the leader, starts to make voters of those who are awake, and says whether there is a need.
    pub fn enlist(&mut self, awake: u16) -> bool {
        let Voters { now, next } = voters_of(self.raft.config());
        let wanted = Voters::wanted(awake | set_of(self.seat()), now);
        if next != 0 || wanted == now {
            return false;
        }
        self.raft
            .propose_config(config_of(Voters { now, next: wanted }));
        self.take_actions();
        true
    }

    /// Sends what is new, once so many games have `ended`.
    pub fn flush(&mut self, ended: u32) {
        let state = Some((self.log.len(), self.commit));
        if self.is_leader() && std::mem::replace(&mut self.sent, state) != state {
            let append = Append {
                term: self.term(),
                after: self.stored,
                entries: self.log[self.stored..].to_vec(),
                commit: self.commit,
            };
            self.outbox.push_back(ToWitness::Append(append));
        }
        if std::mem::replace(&mut self.ended, ended) != ended {
            self.report();
        }
    }

    fn seat(&self) -> Option<Seat> {
        self.raft.id().get().try_into().ok()
    }

    /// Another device of this one's seat may lead, and a node does not listen to its own number.
    fn peer(&self, from: Option<Seat>) -> NodeId {
        id_of(from.filter(|_| from != self.seat()))
    }

    fn position(&self, length: usize) -> Option<LogPosition> {
        let index = LogIndex::new(length as u64);
        let term = self.raft.log().entries().get_term(index)?;
        Some(LogPosition::new(term, index))
    }

    fn report(&mut self) {
        self.outbox.push_back(ToWitness::Holds {
            device: self.device,
            term: self.term(),
            length: self.stored,
            ended: self.ended,
        });
    }

    fn hear_beat(&mut self, status: Status) {
        let Status { term, commit, .. } = status;
        match status.nominee {
            Some((seat, device)) if device == self.device && term > self.term() => {
                self.restart(id_of(Some(seat)), term - 1);
                self.report();
                self.raft.handle_election_timeout();
                return self.take_actions();
            }
            Some((_, device)) if device == self.device => {}
            nominee => {
                let (after, entries) = (self.stored, Vec::new());
                let heartbeat = Append {
                    term,
                    after,
                    entries,
                    commit,
                };
                self.follow(nominee.map(|(seat, _)| seat), heartbeat);
            }
        }
        self.report();
        self.sent = None;
        if self.raft.role().is_candidate() {
            let term = self.term();
            self.outbox.push_back(ToWitness::RequestVote { term });
        }
    }

    /// Starts again as a follower, without the entries that the witness may never get.
    fn restart(&mut self, id: NodeId, term: u64) {
        let mut entries = self.raft.log().entries().clone();
        entries.truncate(self.stored);
        self.log.truncate(self.stored);
        let log = Log::new(ClusterConfig::new(), entries);
        self.raft = noraft::Node::restart(id, Term::new(term), None, log);
        self.sent = None;
    }

    fn follow(&mut self, from: Option<Seat>, append: Append) {
        let is_own_term = append.term == self.term() && !self.raft.role().is_follower();
        if append.term < self.term() || is_own_term {
            return;
        }
        self.step_down_for(append.term);
        let Some((known, end)) =
            (self.stored.checked_sub(append.after)).zip(self.position(self.stored))
        else {
            return;
        };
        self.log.extend(append.entries.into_iter().skip(known));
        let entries = LogEntries::from_iter(end, self.log[self.stored..].iter().map(shape));
        self.stored = self.log.len();
        self.handle(Message::AppendEntriesCall {
            from: self.peer(from),
            term: Term::new(append.term),
            commit_index: LogIndex::new(append.commit as u64),
            entries,
        });
    }

    fn step_down_for(&mut self, term: u64) {
        if term > self.term() && self.log.len() > self.stored {
            self.restart(self.raft.id(), self.term());
        }
    }

    fn handle(&mut self, message: Message) {
        self.step_down_for(message.term().get());
        // Its one error is about snapshots, and there are none.
        _ = self.raft.handle_message(&message);
        self.take_actions();
    }

    /// Of what `raft` asks for, only the votes are sent as they are. The witness keeps the time and the
    /// disk, and does the leader's sending.
    fn take_actions(&mut self) {
        let term = self.term();
        for action in self.raft.actions_mut() {
            self.outbox.extend(match action {
                Action::BroadcastMessage(Message::RequestVoteCall { .. }) => {
                    Some(ToWitness::RequestVote { term })
                }
                Action::SendMessage(_, Message::RequestVoteReply { vote_granted, .. }) => {
                    vote_granted.then_some(ToWitness::Vote { term })
                }
                _ => None,
            });
        }
        // A leader adds its term and each change of voters by itself.
        let next = |log: &[Entry]| LogIndex::new(log.len() as u64 + 1);
        while let Some(added) = self.raft.log().entries().get_entry(next(&self.log)) {
            self.log.push(match (added, self.seat()) {
                (LogEntry::ClusterConfig(config), _) => Entry::Voters(voters_of(&config)),
                (_, leader) => Entry::Term {
                    term,
                    leader: leader.unwrap_or_default(),
                },
            });
        }
        self.commit = self.commit.max(self.raft.commit_index().get() as usize);
    }
}
