//! Logs in one NATS JetStream stream, for servers that share their rooms.
//!
//! A log is the subject `fuda.log.NAME`. An append names the sequence number of the subject's last message,
//! and NATS should refuse it if another came first. But a cluster of version 2.9 lets in both of two that
//! come at once. So that number is in the message's [`Label`] too, and a message is an entry only if it did
//! come right after the one that it names. Its writer checks that, and every reader skips the rest.
//!
//! Logs are read a message at a time from the stream's leader, as a consumer could be on a replica that lags.
//!
//! Signals go by `fuda.signal.NAME`, and are not stored. One may be lost, as with a server that dies just
//! after an append, so each open room also looks at its log every few seconds.

use std::collections::HashMap;
use std::env;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::{PublishMessage, StreamMessage};
use async_nats::jetstream::stream::{self, RawMessageError, RawMessageErrorKind, Stream};
use async_nats::{Client, ConnectOptions, Event, ServerAddr, jetstream};
use axum::body::Bytes;
use futures_util::{StreamExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use tokio::time::{self, Instant};

use super::{PACK_PREFIX, Signal, Signals, Store, async_trait, now};
use crate::lock;

const STREAM: &str = "fuda";
/// The stream's description, with the version of this layout. What the entries hold has its own.
const FORMAT: &str = "fuda rooms, format 1";
const LOGS: &str = "fuda.log.";
const SIGNALS: &str = "fuda.signal.";
/// Where a server writes to see whether it can.
const PROBE: &str = "fuda.probe";
const LABEL: &str = "Fuda-Entry";
/// The first byte of a signal. The rest is the log's length as 8 bytes, low first, or the note.
const GROWN: u8 = b'G';
const NOTE: u8 = b'N';

/// How long one request may take, and all the tries at it. A cluster elects a leader in 4 to 9 seconds.
const TIMEOUT: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(250);
/// How often an open room looks for appends that it was not told of.
const POLL: Duration = Duration::from_secs(5);
/// The signals that wait for a room. Later ones are dropped.
const MOST_SIGNALS: usize = 1024;

/// What a header of each message says, in JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Label {
    /// The sequence number of the subject's last message as its writer knew it, or 0.
    previous: u64,
    /// Seconds since 1970.
    time: i64,
    /// Drawn for each append, so that a server knows its own message.
    id: u64,
}

struct Message {
    label: Label,
    sequence: u64,
    /// No entry is empty, so an empty one marks a log that is being deleted.
    bytes: Bytes,
}

impl Message {
    fn of(found: Result<StreamMessage, RawMessageError>) -> Result<Option<Self>> {
        let message = match found {
            Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => return Ok(None),
            found => found.map_err(plain)?,
        };
        let (sequence, label) = (message.sequence, message.headers.get(LABEL));
        let label = label.and_then(|it| serde_json::from_str(it.as_str()).ok());
        Ok(Some(Self {
            label: label.with_context(|| format!("message {sequence} is not fuda's"))?,
            sequence,
            bytes: message.payload,
        }))
    }
}

/// A place in a log: so many entries come up to the message with this sequence number.
#[derive(Clone, Copy, Default)]
struct Cursor {
    length: u64,
    sequence: u64,
}

impl Cursor {
    /// Moves past the subject's next message, and tells whether that is an entry.
    fn pass(&mut self, next: &Message) -> bool {
        let is_entry = next.label.previous == self.sequence;
        (self.length, self.sequence) = (self.length + u64::from(is_entry), next.sequence);
        is_entry
    }
}

/// How far each log in use has been read or written.
type Cursors = Arc<Mutex<HashMap<String, Cursor>>>;

/// Forgets a log's cursor when its room closes.
struct Following(Cursors, String);

impl Drop for Following {
    fn drop(&mut self) {
        lock(&self.0).remove(&self.1);
    }
}

/// The stream `fuda` of a NATS server or cluster.
pub struct Nats {
    client: Client,
    context: jetstream::Context,
    stream: Stream,
    cursors: Cursors,
    /// When each stored room was last seen to have changed, which saves a sweep asking about most.
    changed: Mutex<HashMap<String, i64>>,
}

impl Nats {
    /// Connects to one of these servers, and makes the stream unless it is there. A user's password, if
    /// it is not in the URL, is taken from `NATS_PASSWORD`.
    pub async fn open(urls: &[String]) -> Result<Self> {
        let servers = urls.iter().map(|it| it.parse());
        let servers: Vec<ServerAddr> = servers.collect::<Result<_, _>>()?;
        let mut options = ConnectOptions::new()
            .name("fuda")
            .no_echo()
            .ping_interval(TIMEOUT)
            .subscription_capacity(MOST_SIGNALS)
            .event_callback(|event| async move {
                if event != Event::Connected {
                    log::warn!("NATS: {event}");
                }
            });
        if let Some((user, server)) = servers.iter().find_map(|it| Some((it.username()?, it))) {
            let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy();
            let password = server.password().map(|it| decode(it).into());
            let password = password.or_else(|| env::var("NATS_PASSWORD").ok());
            options = options.user_and_password(decode(user).into(), password.unwrap_or_default());
        }
        let client = options.connect(servers).await.map_err(plain)?;
        let mut context = jetstream::new(client.clone());
        context.set_timeout(TIMEOUT);
        // Never fewer in a cluster, since one whose other members are only down looks like a small one.
        let replicas = client.server_info().cluster.map_or(1, |_| 3);
        let wanted = stream::Config {
            name: STREAM.into(),
            description: Some(FORMAT.into()),
            subjects: vec![format!("{LOGS}*"), PROBE.into()],
            num_replicas: replicas,
            // At a limit, appends are to fail, and not to push old entries out.
            discard: stream::DiscardPolicy::New,
            ..Default::default()
        };
        let stream =
            retry(|| async { (context.get_or_create_stream(wanted.clone()).await).map_err(plain) });
        let stream = stream.await.with_context(|| match replicas {
            1 => "it must run JetStream",
            _ => "the cluster must run JetStream, on three members",
        })?;
        check_config(&stream.cached_info().config, replicas)?;
        if !client.is_server_compatible(2, 10, 0) {
            log::warn!(
                "NATS before 2.10 cannot sync each write, so a power cut of all its machines can lose answers"
            );
        }
        Ok(Self {
            client,
            context,
            stream,
            cursors: Cursors::default(),
            changed: Mutex::default(),
        })
    }

    async fn last(&self, log: &str) -> Result<Option<Message>> {
        let subject = format!("{LOGS}{log}");
        Message::of(self.stream.get_last_raw_message_by_subject(&subject).await)
    }

    /// The message after one that is known not to be the last, or `None` if the log has been deleted.
    async fn after(&self, log: &str, sequence: u64) -> Result<Option<Message>> {
        let next =
            (self.stream).get_first_raw_message_by_subject(format!("{LOGS}{log}"), sequence + 1);
        let next = Message::of(next.await)?;
        ensure!(
            next.is_some() || self.last(log).await?.is_none(),
            "the stream's leader has not caught up"
        );
        Ok(next)
    }

    /// A log's cursor, if it is at `position`, or else its start.
    fn cursor(&self, log: &str, position: u64) -> Cursor {
        let known = lock(&self.cursors).get(log).copied();
        known.filter(|it| it.length == position).unwrap_or_default()
    }

    /// Offers a message, and gives the one that does follow its `previous`.
    async fn offer(&self, log: &str, label: Label, bytes: Bytes) -> Result<Option<Message>> {
        let message = PublishMessage::build()
            .header(LABEL, serde_json::to_string(&label)?)
            .expected_last_subject_sequence(label.previous)
            .payload(bytes);
        let sent = self.context.send_publish(format!("{LOGS}{log}"), message);
        match sent.await.map_err(plain)?.await {
            Err(error) if error.kind() != PublishErrorKind::WrongLastSequence => Err(plain(error)),
            _ => self.after(log, label.previous).await,
        }
    }

    /// One try at an append. It may be repeated with the same `id`, whatever became of the last.
    async fn try_append(&self, log: &str, position: u64, id: u64, bytes: Bytes) -> Result<bool> {
        let mut cursor = self.cursor(log, position);
        loop {
            let (previous, time) = (cursor.sequence, now());
            let next = match cursor.length < position {
                true => self.after(log, previous).await?,
                false => (self.offer(log, Label { previous, time, id }, bytes.clone())).await?,
            };
            let Some(next) = next else { return Ok(false) };
            if cursor.pass(&next) && (cursor.length > position || next.bytes.is_empty()) {
                if next.label.id == id {
                    lock(&self.cursors).insert(log.into(), cursor);
                }
                return Ok(next.label.id == id);
            }
        }
    }

    /// Marks a log as ended before it is purged, so that no append can come between and be lost.
    async fn delete(&self, log: &str, last: Message) -> Result<bool> {
        let label = Label {
            previous: last.sequence,
            // If it loses a race, the log must not look idle.
            time: now(),
            id: 0,
        };
        let is_idle = match self.offer(log, label, Bytes::new()).await {
            Ok(next) => next.is_some_and(|it| it.bytes.is_empty()),
            // A full stream takes neither the mark nor an append, and this is how it gets room again.
            Err(_) => (self.last(log).await?).is_some_and(|it| it.sequence == last.sequence),
        };
        if is_idle {
            let purge = self.stream.purge().filter(format!("{LOGS}{log}"));
            purge.await.map_err(plain)?;
        }
        Ok(is_idle)
    }

    /// A signal is dropped if the connection has no room for it.
    async fn signal(&self, log: &str, kind: u8, rest: &[u8]) {
        let bytes = [&[kind], rest].concat().into();
        _ = time::timeout(PAUSE, self.client.publish(format!("{SIGNALS}{log}"), bytes)).await;
    }
}

/// Refuses a stream that is of another format, or has been set to drop what it holds.
fn check_config(config: &stream::Config, replicas: usize) -> Result<()> {
    let description = config.description.as_deref().unwrap_or_default();
    ensure!(
        description == FORMAT,
        "its stream `{STREAM}` is described as {description:?}, and this release reads only {FORMAT:?}"
    );
    let keeps_all = config.storage == stream::StorageType::File
        && config.retention == stream::RetentionPolicy::Limits
        && config.discard == stream::DiscardPolicy::New
        && config.max_age.is_zero()
        && config.max_messages_per_subject <= 0;
    ensure!(
        keeps_all,
        "its stream `{STREAM}` could lose answers: it must be in files, discard new messages at a limit, \
         and have no limit on age or for a subject"
    );
    if config.num_replicas < replicas {
        log::warn!("the stream `{STREAM}` has fewer than {replicas} replicas");
    }
    Ok(())
}

/// The library's errors already quote their causes.
fn plain(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("{error}")
}

/// Tries for long enough to see the cluster through the loss of a member.
async fn retry<T, F: Future<Output = Result<T>>>(attempt: impl Fn() -> F) -> Result<T> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match attempt().await {
            Err(_) if Instant::now() < deadline => time::sleep(PAUSE).await,
            result => return result,
        }
    }
}

fn read_signal(bytes: &[u8]) -> Option<Signal> {
    match bytes.split_first()? {
        (&GROWN, length) => Some(Signal::Grown(u64::from_le_bytes(length.try_into().ok()?))),
        (&NOTE, note) => Some(Signal::Note(note.into())),
        _ => None,
    }
}

#[async_trait]
impl Store for Nats {
    async fn append(&self, log: &str, position: u64, entry: Vec<u8>) -> Result<bool> {
        let (id, bytes) = (getrandom::u64()?, Bytes::from(entry));
        let is_stored = retry(|| self.try_append(log, position, id, bytes.clone())).await?;
        if is_stored {
            self.signal(log, GROWN, &(position + 1).to_le_bytes()).await;
        }
        Ok(is_stored)
    }

    async fn read(&self, log: &str, position: u64) -> Result<Vec<Vec<u8>>> {
        let last = retry(|| async {
            // A new leader answers before it has applied all that is committed, but not a write.
            if position == 0 {
                self.check().await?;
            }
            self.last(log).await
        });
        let end = last.await?.map_or(0, |it| it.sequence);
        let (mut cursor, mut entries) = (self.cursor(log, position), Vec::new());
        while cursor.sequence < end {
            let sequence = cursor.sequence;
            let Some(next) = retry(|| self.after(log, sequence)).await? else {
                return Ok(Vec::new());
            };
            match cursor.pass(&next) {
                true if next.bytes.is_empty() => return Ok(Vec::new()),
                true if cursor.length > position => entries.push(next.bytes.into()),
                _ => {}
            }
        }
        lock(&self.cursors).insert(log.into(), cursor);
        Ok(entries)
    }

    async fn expire(&self, idle: Duration) -> Result<usize> {
        self.stream.purge().filter(PROBE).await.map_err(plain)?;
        let before = now().saturating_sub_unsigned(idle.as_secs());
        let listing = self.stream.info_with_subjects(format!("{LOGS}*")).await;
        let subjects: Vec<_> = listing.map_err(plain)?.try_collect().await.map_err(plain)?;
        let logs = subjects.iter().filter_map(|it| it.0.strip_prefix(LOGS));
        let (mut changed, mut count) = (HashMap::new(), 0);
        for log in logs.filter(|it| !it.starts_with(PACK_PREFIX)) {
            let known = lock(&self.changed).get(log).copied();
            let time = match known.filter(|&it| it >= before) {
                Some(time) => time,
                None => match self.last(log).await? {
                    Some(last) if last.label.time >= before => last.label.time,
                    Some(last) => {
                        count += usize::from(self.delete(log, last).await?);
                        continue;
                    }
                    None => continue,
                },
            };
            changed.insert(log.into(), time);
        }
        *lock(&self.changed) = changed;
        Ok(count)
    }

    async fn check(&self) -> Result<()> {
        let sent = self.context.publish(PROBE, Bytes::new()).await;
        sent.map_err(plain)?.await.map(drop).map_err(plain)
    }

    /// Sends the last signals.
    async fn close(&self) {
        _ = time::timeout(TIMEOUT, self.client.flush()).await;
    }

    fn is_shared(&self) -> bool {
        true
    }

    async fn follow(&self, log: &str) -> Result<Signals> {
        let subscribe = self.client.subscribe(format!("{SIGNALS}{log}"));
        let messages = time::timeout(PATIENCE, subscribe).await?.map_err(plain)?;
        let following = Following(self.cursors.clone(), log.into());
        let told = messages.filter_map(|it| std::future::ready(read_signal(&it.payload)));
        let polls = futures_util::stream::unfold(following, |following| async {
            time::sleep(POLL).await;
            Some((Signal::Grown(u64::MAX), following))
        });
        Ok(Box::pin(futures_util::stream::select(told, polls)))
    }

    async fn tell(&self, log: &str, note: Vec<u8>) {
        self.signal(log, NOTE, &note).await;
    }
}
