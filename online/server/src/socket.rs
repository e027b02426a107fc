//! One client's WebSocket: its handshake, its first message, and then lines both ways.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use fuda_online::limits::{self, Allowance, MESSAGE_BYTES};
use fuda_online::protocol::{Code, Command, Error, Incoming, Notice};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{self, Instant, MissedTickBehavior};
use tokio_websockets::{CloseCode, Limits, Message, ServerBuilder, WebSocketStream};

use crate::addresses::Resource;
use crate::http::{Peer, Request, Response, StatusCode, text};
use crate::rooms::{self, Membership};
use crate::{Server, origins};

/// RFC 6455's constant for the handshake.
const GUID: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
/// A client is dropped when a message finds this much still waiting for it.
const MOST_UNSENT_BYTES: usize = 1 << 20;
/// A message that is too long is refused in the room's own words up to this size. Beyond it the
/// WebSocket is closed, with the code 1009.
const MOST_READ_BYTES: usize = 2 * MESSAGE_BYTES;
/// The time that a client may be silent has this many beats, and it is pinged at each that it misses.
const BEATS: u32 = 3;
/// How long the last words on a connection may take.
const FAREWELL: Duration = Duration::from_secs(2);

/// A room's way to a client. To drop it ends the connection, after what has been sent.
pub struct Outbox {
    messages: mpsc::UnboundedSender<String>,
    unsent: Arc<AtomicUsize>,
}

impl Outbox {
    /// False if the client is too far behind.
    pub fn send(&self, mut lines: String) -> bool {
        let before = self.unsent.fetch_add(lines.len(), Ordering::Relaxed);
        // A message that has to wait must take no more memory than it counts for.
        if before > 0 {
            lines.shrink_to_fit();
        }
        // If the connection has ended, the room is about to hear of that.
        _ = self.messages.send(lines);
        before < MOST_UNSENT_BYTES
    }
}

struct Socket {
    server: Arc<Server>,
    stream: WebSocketStream<TcpStream>,
    /// For pings and pongs, which no room sees.
    allowance: Allowance,
}

/// A connection ends with an error to tell the client, or with none.
type Ending = Option<Error>;

/// Answers the handshake for a room, or with `None` for one that is to be made.
pub fn accept(server: Arc<Server>, room: Option<String>, mut request: Request) -> Response {
    let upgrade = hyper::upgrade::on(&mut request);
    let (headers, peer) = (request.headers(), request.extensions().get::<Peer>());
    let Some((proof, &Peer(peer))) = handshake(headers).zip(peer) else {
        return text(StatusCode::BAD_REQUEST, "This is a WebSocket's address.");
    };
    if !origins::is_allowed(&server.config, headers) {
        server.metrics.refused.add(1);
        let why =
            "This site's pages may not connect. The server's --url or --allow-origin must name it.";
        return text(StatusCode::FORBIDDEN, why);
    }
    let address = server.addresses.of_client(peer, headers);
    let base = origins::base(&server.config, headers);
    server
        .tasks
        .spawn(run(server.clone(), upgrade, address, base, room));
    let headers = [
        (header::CONNECTION, "upgrade".into()),
        (header::UPGRADE, "websocket".into()),
        (header::SEC_WEBSOCKET_ACCEPT, proof),
    ];
    (StatusCode::SWITCHING_PROTOCOLS, headers).into_response()
}

fn handshake(headers: &HeaderMap) -> Option<String> {
    let is_websocket =
        (headers.get(header::UPGRADE)?.as_bytes()).eq_ignore_ascii_case(b"websocket");
    (is_websocket && headers.get(header::SEC_WEBSOCKET_VERSION)? == "13").then_some(())?;
    let mut hash = sha1_smol::Sha1::from(headers.get(header::SEC_WEBSOCKET_KEY)?);
    hash.update(GUID.as_bytes());
    Some(BASE64_STANDARD.encode(hash.digest().bytes()))
}

async fn run(
    server: Arc<Server>,
    upgrade: OnUpgrade,
    address: IpAddr,
    base: String,
    room: Option<String>,
) {
    // The bare stream does without HTTP's buffer, which is empty: a client awaits the handshake.
    let Ok(Ok(parts)) = upgrade.await.map(|it| it.downcast::<TokioIo<TcpStream>>()) else {
        return;
    };
    drop(parts.read_buf);
    let builder =
        ServerBuilder::new().limits(Limits::default().max_payload_len(Some(MOST_READ_BYTES)));
    let mut socket = Socket {
        server: server.clone(),
        stream: builder.serve(parts.io.into_inner()),
        allowance: Allowance::default(),
    };
    let claim = (server.addresses.pace(address))
        .and_then(|()| server.addresses.claim(address, Resource::Client));
    let ending = match &claim {
        Ok(_) => socket.converse(address, base, room).await,
        Err(error) => {
            server.metrics.refused.add(1);
            Some(error.clone())
        }
    };
    _ = time::timeout(FAREWELL, socket.close(ending)).await;
}

impl Socket {
    async fn converse(&mut self, address: IpAddr, base: String, room: Option<String>) -> Ending {
        let (messages, mut inbox) = mpsc::unbounded_channel();
        let unsent = Arc::new(AtomicUsize::new(0));
        let outbox = Outbox {
            messages,
            unsent: unsent.clone(),
        };
        // Boxed, so that a connection does not keep the room for this for as long as it lasts.
        let membership = match Box::pin(self.enter(address, base, room, outbox)).await {
            Ok(membership) => membership,
            Err(ending) => return ending,
        };
        let carried = self.carry(&membership, &mut inbox, &unsent).await;
        membership.leave().await;
        carried.err().flatten()
    }

    async fn enter(
        &mut self,
        address: IpAddr,
        base: String,
        room: Option<String>,
        outbox: Outbox,
    ) -> Result<Membership, Ending> {
        let server = self.server.clone();
        let first = async {
            loop {
                if let Some(text) = self.read().await? {
                    return Ok::<_, Ending>(text);
                }
            }
        };
        let first = server
            .stop
            .run_until_cancelled(time::timeout(server.config.silence / BEATS, first));
        let first = first.await.ok_or(None)?.map_err(|_| None)??;
        let entered = match (Incoming::read(&first).map_err(Error::fatal)?, room) {
            (Incoming::Command(Command::Create(create)), None) => {
                rooms::create(&server, address, create, &base, outbox).await
            }
            (Incoming::Command(Command::Join(hello)), Some(id)) => {
                rooms::join(&server, address, &id, hello, &base, outbox).await
            }
            (_, room) => {
                let wanted = if room.is_some() { "join" } else { "create" };
                Err(Code::Unreadable
                    .because(format_args!("the first message here is a `{wanted}`"))
                    .fatal())
            }
        };
        Ok(entered.inspect_err(|_| server.metrics.refused.add(1))?)
    }

    async fn carry(
        &mut self,
        membership: &Membership,
        inbox: &mut mpsc::UnboundedReceiver<String>,
        unsent: &AtomicUsize,
    ) -> Result<(), Ending> {
        let beat = self.server.config.silence / BEATS;
        let (mut beats, mut missed) = (time::interval_at(Instant::now() + beat, beat), 0);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                lines = inbox.recv() => {
                    let Some(lines) = lines else { return Ok(()) };
                    unsent.fetch_sub(lines.len(), Ordering::Relaxed);
                    self.write(Message::text(lines)).await?;
                }
                text = self.read() => {
                    missed = 0;
                    match text? {
                        Some(text) => membership.send(text).await,
                        // Unread pongs would pile up, each keeping the buffer that its ping came in.
                        None => self.flush().await?,
                    }
                }
                _ = beats.tick() => {
                    match missed {
                        0 => {}
                        BEATS.. => return Ok(()),
                        _ => self.write(Message::ping("")).await?,
                    }
                    missed += 1;
                }
            }
        }
    }

    /// The next message, or `None` for a sign of life.
    async fn read(&mut self) -> Result<Option<String>, Ending> {
        let message = self.stream.next().await.ok_or(None)?.map_err(|_| None)?;
        if message.as_payload().len() > MESSAGE_BYTES {
            let why = format!("a message has at most {MESSAGE_BYTES} bytes");
            return Err(Some(Code::TooLarge.because(why).fatal()));
        }
        if let Some(text) = message.as_text() {
            return Ok(Some(text.to_owned()));
        }
        if message.is_binary() {
            return Err(Some(
                Code::Unreadable
                    .because("messages are text, not binary")
                    .fatal(),
            ));
        }
        // Each ping queues a pong, whether or not the client reads them.
        let now = self.server.started.elapsed();
        match self.allowance.take(limits::MESSAGES, 1, now) {
            true => Ok(None),
            false => Err(Some(Code::TooFast.because("too many pings"))),
        }
    }

    async fn write(&mut self, message: Message) -> Result<(), Ending> {
        self.stream.start_send_unpin(message).map_err(|_| None)?;
        self.flush().await
    }

    async fn flush(&mut self) -> Result<(), Ending> {
        match time::timeout(self.server.config.silence, self.stream.flush()).await {
            Ok(sent) => sent.map_err(|_| None),
            Err(_) => {
                self.server.metrics.slow_readers.add(1);
                Err(None)
            }
        }
    }

    /// It reads to the end, as a socket that is closed with unread bytes may lose its last words.
    async fn close(mut self, ending: Ending) {
        if let Some(error) = ending {
            _ = (self
                .stream
                .feed(Message::text(Notice::Error(error).to_json())))
            .await;
        }
        let code = match self.server.stop.is_cancelled() {
            true => CloseCode::SERVICE_RESTART,
            false => CloseCode::NORMAL_CLOSURE,
        };
        _ = self.stream.send(Message::close(Some(code), "")).await;
        _ = self.stream.flush().await;
        let stream = self.stream.get_mut();
        _ = tokio::io::AsyncWriteExt::shutdown(stream).await;
        _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
    }
}
