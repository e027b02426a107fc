//! `fuda serve`.

use std::env;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use fuda_server::store::{Sqlite, Store};
use fuda_server::{BaseUrl, Bytes, Config, Games, http};
use fuda_web::site::{self, BackEnd};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::web::{art, engine};
use crate::{input, terminal};

const DAY: u64 = 86_400;

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games' names, source files or folders, or packs [default: every bundled game]
    games: Vec<PathBuf>,
    /// The port to listen on; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 3832)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in other devices
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// The folder in which rooms are kept [default: fuda, in the user's folder for data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep rooms in NATS JetStream instead, and share them with every server that does; commas
    /// separate the members of a cluster
    #[arg(
        long,
        value_name = "URL",
        value_delimiter = ',',
        conflicts_with = "data"
    )]
    nats: Vec<String>,
    /// The folder with the engine as WebAssembly, which the page needs for relayed rooms and to play
    /// alone [default: share/fuda/web, beside this command's bin]
    #[arg(long, value_name = "FOLDER")]
    engine: Option<PathBuf>,
    /// How long the others wait for someone who has gone, before a bot stands in
    #[arg(long, value_name = "SECONDS", default_value_t = Config::default().room.patience.as_secs(),
        value_parser = value_parser!(u64).range(1..=DAY))]
    stand_in: u64,
    #[command(flatten)]
    public: PublicArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "On the internet")]
struct PublicArgs {
    /// Where people reach the server, such as https://example.org/
    #[arg(long)]
    url: Option<BaseUrl>,
    /// A reverse proxy, whose X-Forwarded-For tells where its clients are
    #[arg(long, value_name = "ADDRESS")]
    proxy: Vec<IpAddr>,
    /// Another site whose pages may connect
    #[arg(long, value_name = "URL")]
    allow_origin: Vec<BaseUrl>,
    /// How long a room is kept after its last change
    #[arg(long, value_name = "DAYS", default_value_t = Config::default().keep.as_secs() / DAY,
        value_parser = value_parser!(u64).range(1..=3650))]
    keep: u64,
    /// The most rooms that are open at once
    #[arg(long, value_name = "N", default_value_t = Config::default().rooms)]
    rooms: u32,
    /// The most of those for one address
    #[arg(long, value_name = "N", default_value_t = Config::default().rooms_per_address)]
    rooms_per_address: u32,
    /// The most clients that are connected at once
    #[arg(long, value_name = "N", default_value_t = Config::default().clients)]
    clients: u32,
    /// The most of those at one address
    #[arg(long, value_name = "N", default_value_t = Config::default().clients_per_address)]
    clients_per_address: u32,
}

fn parse_host(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text.parse(),
    }
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
    let dressed = art::all(&args.games)?;
    let games = Games::new(
        dressed.iter().map(|it| it.pack.clone()),
        fuda_games_native::ALL,
    )?;
    let engine = args.engine.clone().or_else(engine::installed);
    let engine = engine.map(|it| engine::read(&it)).transpose()?;
    let has_engine = engine.is_some();
    let files =
        site::files(dressed, BackEnd::Rooms { engine }).map_err(|error| anyhow!("{error}"))?;
    let files = files
        .into_iter()
        .map(|(path, bytes)| (path, Bytes::from_owner(bytes)));
    // Each client is a file, and many systems start a process with room for only 1,024.
    _ = rlimit::increase_nofile_limit(u64::MAX);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(8)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let wanted = SocketAddr::new(args.host, args.port);
        let listener =
            http::listen(wanted).with_context(|| format!("cannot listen on {wanted}"))?;
        let (name, store) = match args.nats.is_empty() {
            true => {
                let folder = args.data.clone().map_or_else(usual_folder, Ok)?;
                let store = Sqlite::open(&folder).map(|it| Arc::new(it) as Arc<dyn Store>);
                (input::name(&folder), store)
            }
            // A URL may hold a password.
            false => ("NATS".into(), open_nats(&args.nats).await),
        };
        let store = store.with_context(|| format!("cannot keep rooms in {name}"))?;
        let (address, stop) = (reachable(listener.local_addr()?), stop_signal()?);
        let own: BaseUrl = format!("http://{address}")
            .parse()
            .map_err(|why| anyhow!("{why}"))?;
        writeln!(out, "{own}")?;
        out.flush()?;
        let mut config = args.config();
        config.local_url = (!address.ip().is_loopback()).then_some(own);
        match config.url.as_ref().or(config.local_url.as_ref()) {
            Some(url) => show_qr_code(url)?,
            None => terminal::message(
                "note",
                "only this machine can connect; `--host 0.0.0.0` lets others in",
            ),
        }
        terminal::message(
            "note",
            &format!("rooms are kept in {name}; Ctrl-C stops the server"),
        );
        if !has_engine {
            let note = "pages can play only hosted rooms: relayed ones need the engine as WebAssembly, \
                which the release archive has; or build it with web/build.sh, and pass --engine";
            terminal::message("note", note);
        }
        fuda_server::serve(
            listener,
            config,
            games,
            files.collect(),
            store,
            stop,
        )
        .await
    })
}

impl Args {
    fn config(self) -> Config {
        let public = self.public;
        let mut config = Config {
            url: public.url,
            origins: public.allow_origin,
            proxies: public.proxy,
            rooms: public.rooms,
            rooms_per_address: public.rooms_per_address,
            clients: public.clients,
            clients_per_address: public.clients_per_address,
            keep: Duration::from_secs(public.keep * DAY),
            ..Config::default()
        };
        config.room.patience = Duration::from_secs(self.stand_in);
        config
    }
}

#[cfg(feature = "nats")]
async fn open_nats(urls: &[String]) -> Result<Arc<dyn Store>> {
    Ok(Arc::new(fuda_server::store::Nats::open(urls).await?))
}

#[cfg(not(feature = "nats"))]
async fn open_nats(_urls: &[String]) -> Result<Arc<dyn Store>> {
    Err(anyhow!(
        "this fuda was built without it; use a release archive's, or `cargo install --path cli --features nats`"
    ))
}

fn usual_folder() -> Result<PathBuf> {
    let named = ["XDG_DATA_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os);
    let in_home = env::home_dir().map(|home| home.join(".local/share"));
    let folder = named
        .map(PathBuf::from)
        .chain(in_home)
        .find(|it| it.is_absolute());
    Ok(folder
        .context("the user has no home folder; pass --data")?
        .join("fuda"))
}

/// For a server that listens on all of the machine's addresses, the one that phones at home can reach.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces.filter(|it| it.ip().is_ipv4() && !it.is_link_local());
        // Containers and tunnels tend to have addresses in 172.16/12 and 10/8.
        let rank = |it: &if_addrs::Interface| match it.ip().to_string() {
            _ if it.is_loopback() => 3,
            ip if ip.starts_with("192.168.") => 0,
            ip if ip.starts_with("172.") => 2,
            _ => 1,
        };
        let best = usable.min_by_key(rank).map(|it| it.ip());
        address.set_ip(best.unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    address
}

/// Light on dark, in colours of its own where it may have them, so that it scans on any terminal.
fn show_qr_code(url: &BaseUrl) -> Result<()> {
    let code = QrCode::new(url.to_string()).map_err(|error| anyhow!("--url: {error}"))?;
    let mut picture = code.render::<Dense1x2>();
    let picture = picture
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let mut err = io::stderr();
    let (on, off) = match terminal::wants_color(&err) {
        true => ("\x1b[97;40m", "\x1b[0m"),
        false => ("", ""),
    };
    for line in picture.lines() {
        _ = writeln!(err, "{on}{line}{off}");
    }
    terminal::message("note", &format!("phones can scan that to open {url}"));
    Ok(())
}

/// Ready at Ctrl-C, or when a service manager says to stop.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        // A limit on the size of files then fails a write, as a full disk does, and ends nothing.
        drop(signal(SignalKind::from_raw(signal_hook::consts::SIGXFSZ))?);
        (
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
        )
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::windows::{ctrl_c, ctrl_close};
        (ctrl_c()?, ctrl_close()?)
    };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Writes the server's log to standard error.
struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("fuda")
    }

    fn log(&self, record: &log::Record<'_>) {
        let label = match record.level() {
            log::Level::Error => "error",
            log::Level::Warn => "warning",
            _ => "note",
        };
        if self.enabled(record.metadata()) {
            terminal::message(label, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
