//! The thread that keeps a room's [`Client`] connected. It never waits for the user, so a terminal that
//! leads a relayed room goes on doing so while its player thinks.

use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use fuda_online::protocol::{Command, Notice};
use fuda_online::{Client, Heard};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_websockets::{ClientBuilder, MaybeTlsStream, Message, WebSocketStream};

use super::{Address, Event};

/// A slice of a bot's thinking, short enough that the room is answered in between.
const FUEL: u32 = 2000;
/// How long a quiet server is left before it is pinged. Twice that, and it counts as lost.
const QUIET: Duration = Duration::from_secs(5);
/// The waits between tries to connect again, and how long it goes on trying.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const GIVE_UP: Duration = Duration::from_secs(600);

type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What the user says.
#[allow(clippy::large_enum_variant)] // Only a few wait at a time.
pub enum Said {
    Command(Command),
    Request(String),
}

/// Dropping it sends what is left to send, and closes the connection.
pub struct Socket(Option<(UnboundedSender<Said>, JoinHandle<()>)>);

struct Driver {
    address: Address,
    client: Client,
    user: UnboundedReceiver<Said>,
    events: Sender<Event>,
    started: Instant,
    /// When the room was last heard from, unless it never has been.
    heard_at: Option<Instant>,
    is_lost: bool,
    /// Whether the user has gone, or the room has sent it away for good.
    is_done: bool,
}

impl Socket {
    pub fn open(address: Address, client: Client, events: Sender<Event>) -> Result<Self> {
        #[allow(deprecated)] // It has no post-quantum exchange, but is far quicker to build.
        let cryptography = rustls::crypto::ring::default_provider();
        // It fails only if one is installed already.
        _ = cryptography.install_default();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (sender, user) = unbounded_channel();
        let mut driver = Driver {
            address,
            client,
            user,
            events,
            started: Instant::now(),
            heard_at: None,
            is_lost: false,
            is_done: false,
        };
        let thread = std::thread::spawn(move || {
            if let Err(error) = runtime.block_on(driver.run()) {
                _ = driver.events.send(Event::Failed(error));
            }
            // A name may still be being looked up.
            runtime.shutdown_background();
        });
        Ok(Self(Some((sender, thread))))
    }

    /// If the thread has ended, an event tells why.
    pub fn send(&self, said: Said) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(said);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

async fn connect(address: String, wait: Duration) -> Result<Stream> {
    sleep(wait).await;
    let builder = ClientBuilder::new().uri(&address)?;
    let connected = timeout(2 * QUIET, builder.connect()).await;
    let (stream, _) = connected
        .map_err(|_| anyhow!("it does not reply"))?
        .map_err(flat)?;
    // Without this, a small frame could wait for the last one's acknowledgement.
    match stream.get_ref() {
        MaybeTlsStream::Plain(tcp) => tcp.set_nodelay(true)?,
        MaybeTlsStream::Rustls(tls) => tls.get_ref().0.set_nodelay(true)?,
    }
    Ok(stream)
}

/// The library's errors already quote their causes.
fn flat(error: tokio_websockets::Error) -> anyhow::Error {
    anyhow!("{error}")
}

impl Driver {
    async fn run(&mut self) -> Result<()> {
        let mut wait = Duration::ZERO;
        loop {
            let address = self.address.with_room(self.client.room_id());
            let mut connecting = std::pin::pin!(connect(address.to_string(), wait));
            let connected = loop {
                tokio::select! {
                    connected = &mut connecting => break connected,
                    said = self.user.recv() => self.take(said),
                }
                if self.is_done {
                    return Ok(());
                }
            };
            let error = match connected {
                Ok(stream) => self.talk(stream).await.err(),
                Err(error) => Some(error),
            };
            let Some(error) = error.filter(|_| !self.is_done) else {
                return Ok(());
            };
            let is_in_room = self.client.room_id().is_some();
            if !is_in_room || self.heard_at.is_some_and(|at| at.elapsed() > GIVE_UP) {
                return Err(error).with_context(|| format!("cannot reach {address}"));
            }
            if !std::mem::replace(&mut self.is_lost, true) {
                wait = Duration::ZERO;
                _ = self.events.send(Event::Connected(false));
            }
            wait = (wait * 2).clamp(FIRST_WAIT, LONGEST_WAIT);
        }
    }

    fn take(&mut self, said: Option<Said>) {
        match said {
            Some(Said::Command(command)) => self.client.command(&command),
            Some(Said::Request(request)) => self.client.request(request),
            None => self.is_done = true,
        }
    }

    /// Carries messages until it is done, or the connection is lost.
    async fn talk(&mut self, mut stream: Stream) -> Result<()> {
        self.client.connected();
        let (mut quiet_at, mut has_pinged) = (Instant::now() + QUIET, false);
        loop {
            let wake_at = self.client.run(self.started.elapsed(), FUEL);
            self.tell_user();
            let sending = async {
                while let Some(text) = self.client.to_server.pop_front() {
                    stream.feed(Message::text(text)).await?;
                }
                stream.flush().await
            };
            timeout(2 * QUIET, sending).await?.map_err(flat)?;
            if self.is_done {
                return timeout(LONGEST_WAIT, stream.close()).await?.map_err(flat);
            }
            let wake_at = wake_at.map_or(quiet_at, |at| quiet_at.min(self.started + at));
            tokio::select! {
                biased;
                said = self.user.recv() => self.take(said),
                message = stream.next() => {
                    let message = message.context("it closed the connection")?.map_err(flat)?;
                    (quiet_at, has_pinged) = (Instant::now() + QUIET, false);
                    if let Some(text) = message.as_text() {
                        self.client.receive(text, self.started.elapsed());
                    }
                }
                // A timer would round the next slice of thinking up to a millisecond.
                () = tokio::task::yield_now(), if wake_at < quiet_at.min(Instant::now()) => {}
                () = sleep_until(wake_at) => if Instant::now() >= quiet_at {
                    if std::mem::replace(&mut has_pinged, true) {
                        bail!("it does not reply");
                    }
                    self.client.command(&Command::Ping);
                    quiet_at = Instant::now() + QUIET;
                }
            }
        }
    }

    fn tell_user(&mut self) {
        if self.client.is_in_room() {
            self.heard_at = Some(Instant::now());
            if std::mem::take(&mut self.is_lost) {
                _ = self.events.send(Event::Connected(true));
            }
        }
        let heard = Vec::from(std::mem::take(&mut self.client.to_user));
        let is_fatal = |it: &Heard| matches!(it, Heard::Notice(Notice::Error(it)) if it.fatal);
        self.is_done |= heard.iter().any(is_fatal);
        if !heard.is_empty() {
            _ = self.events.send(Event::Heard(heard));
        }
    }
}
