//! The server behind `fuda serve`. It drives [`fuda_online::Room`]s, and does nothing else about games.
//!
//! ```text
//! socket task ── Input ──▶ room task ── append ──▶ Store ── follow ──▶ the same room elsewhere
//!      ◀──────── Outbox ───────┘
//! ```
//!
//! Each connection and each open room is a task. A room is opened from its log when a client asks for
//! it, and dropped a while after the last has left; nothing is kept only in memory. Every queue is
//! bounded: a room that is busy stops its clients' sockets being read, and a client that does not read
//! is dropped.
//!
//! This crate has no stable API: it may change in any release.

mod addresses;
mod games;
pub mod http;
mod metrics;
mod origins;
mod rooms;
mod routes;
mod socket;
pub mod store;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
pub use axum::body::Bytes;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{self, Instant};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use games::Games;
pub use origins::BaseUrl;
use store::Store;

/// How long a stop waits for appends to finish and connections to close.
const STOP_TIME: Duration = Duration::from_secs(5);
/// How often the store is rid of idle rooms.
const SWEEP: Duration = Duration::from_secs(60);

/// How a server is run.
#[derive(Clone, Debug)]
pub struct Config {
    /// Where people reach it, if not at the address that their requests name.
    pub url: Option<BaseUrl>,
    /// Its address on the local network, for the links that are made on its own machine.
    pub local_url: Option<BaseUrl>,
    /// Other sites whose pages may connect.
    pub origins: Vec<BaseUrl>,
    /// The reverse proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// The most rooms that are open at once.
    pub rooms: u32,
    /// The most of those that one address has opened.
    pub rooms_per_address: u32,
    /// The most clients that are connected at once.
    pub clients: u32,
    /// The most of those at one address.
    pub clients_per_address: u32,
    /// How long a room is kept after its last change.
    pub keep: Duration,
    /// How long a room stays open after its last client has left.
    pub linger: Duration,
    /// How long a client may be silent, or take to read a message.
    pub silence: Duration,
    /// What holds in each room. The server fills in its own number.
    pub room: fuda_online::Config,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            url: None,
            local_url: None,
            origins: Vec::new(),
            proxies: Vec::new(),
            rooms: 10_000,
            rooms_per_address: 100,
            clients: 40_000,
            clients_per_address: 500,
            keep: Duration::from_secs(7 * 86_400),
            linger: Duration::from_secs(60),
            silence: Duration::from_secs(30),
            room: fuda_online::Config::default(),
        }
    }
}

/// What all of a server's tasks share.
struct Server {
    config: Config,
    games: Games,
    store: Arc<dyn Store>,
    addresses: addresses::Addresses,
    rooms: rooms::Registry,
    /// Rooms with long work take turns at these, so that the others wait for only a slice of it.
    turns: Semaphore,
    /// Work that cannot be sliced takes turns at one thread of its own.
    side_thread: Semaphore,
    metrics: metrics::Metrics,
    started: Instant,
    tasks: TaskTracker,
    stop: CancellationToken,
}

/// Serves rooms, and the page's `files` by their paths, until `stop` is ready.
pub async fn serve(
    listener: TcpListener,
    mut config: Config,
    games: Games,
    files: BTreeMap<String, Bytes>,
    store: Arc<dyn Store>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    config.room.server = store.is_shared().then(getrandom::u64).transpose()?;
    let workers = tokio::runtime::Handle::current().metrics().num_workers();
    let server = Arc::new(Server {
        addresses: addresses::Addresses::new(&config),
        config,
        games,
        store,
        rooms: rooms::Registry::default(),
        turns: Semaphore::new(workers.div_ceil(2)),
        side_thread: Semaphore::new(1),
        metrics: metrics::Metrics::default(),
        started: Instant::now(),
        tasks: TaskTracker::new(),
        stop: CancellationToken::new(),
    });
    let router = routes::router(server.clone(), files);
    tokio::select! {
        () = http::serve(listener, router, |peer| server.addresses.connect(peer)) => {}
        () = sweep(&server) => {}
        () = stop => {}
    }
    log::info!("stopping");
    server.stop.cancel();
    server.tasks.close();
    // Nothing is lost if they take longer: what was acknowledged has been stored.
    _ = time::timeout(STOP_TIME, server.tasks.wait()).await;
    server.store.close().await;
    Ok(())
}

async fn sweep(server: &Server) {
    loop {
        match server.store.expire(server.config.keep).await {
            Ok(0) => {}
            Ok(count) => log::info!("deleted {count} idle rooms"),
            Err(error) => log::warn!("cannot delete idle rooms: {error:#}"),
        }
        server.addresses.sweep();
        time::sleep(SWEEP).await;
    }
}

/// No lock here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
