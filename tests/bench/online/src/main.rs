//! Measures `fuda serve` and boardgame.io's server under a load on loopback, and prints the online table
//! of `docs/performance.md`. `tests/bench/online/run` builds and runs it.

mod room;
mod server;

use std::cell::RefCell;
use std::net::SocketAddr;
use std::process;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Parser, value_parser};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{self, Instant};

use room::Room;
use server::{Product, Server, processor_seconds};

const SECOND: Duration = Duration::from_secs(1);
/// The rooms that are being opened at once, and how long all of them may take.
const OPENING: usize = 16;
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Parser)]
struct Args {
    /// The rooms that answer once a second
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=10_000))]
    rooms: u32,
    /// The rooms that answer as fast as they can
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=10_000))]
    busy_rooms: u32,
    /// How long each load is measured for, after a quarter of that to warm up
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=600))]
    seconds: u32,
}

/// What the rooms of one measurement share.
struct Load {
    product: Product,
    address: SocketAddr,
    rooms: u32,
    is_paced: bool,
    began: Instant,
    opening: Semaphore,
    /// How long each answer has taken to be shown to all.
    waits: RefCell<Vec<Duration>>,
}

impl Load {
    /// Plays one room until it is aborted.
    async fn play(self: Rc<Self>, number: u32, is_open: mpsc::Sender<()>) -> Result<()> {
        let turn = self.opening.acquire().await?;
        let mut room = Room::open(self.product, self.address, number).await?;
        drop((turn, is_open));
        // The rooms' answers are spread evenly over each second.
        let next_second = Duration::from_secs(self.began.elapsed().as_secs() + 1);
        let mut due = self.began + next_second + SECOND * number / self.rooms;
        loop {
            // A paced answer is timed from when it was due, so that a stall counts against all that it delays.
            match self.is_paced {
                true => time::sleep_until(due).await,
                false => due = Instant::now(),
            }
            room.answer().await?;
            self.waits.borrow_mut().push(due.elapsed());
            due += SECOND;
        }
    }
}

/// Prints a row for a fresh server, and gives its answers a second.
async fn measure(product: Product, rooms: u32, is_paced: bool, length: Duration) -> Result<f64> {
    let server = Server::start(product, rooms)?;
    let load = Rc::new(Load {
        product,
        address: server.address,
        rooms,
        is_paced,
        began: Instant::now(),
        opening: Semaphore::new(OPENING),
        waits: RefCell::default(),
    });
    let (mut players, (is_open, mut all_open)) = (JoinSet::new(), mpsc::channel(1));
    for number in 0..rooms {
        players.spawn_local(load.clone().play(number, is_open.clone()));
    }
    drop(is_open);
    let measured = async {
        (time::timeout(PATIENCE, all_open.recv()).await).context("the rooms did not open")?;
        time::sleep(length / 4).await;
        load.waits.take();
        let (served, own) = (
            server.process.processor_seconds()?,
            processor_seconds(process::id())?,
        );
        let began = Instant::now();
        time::sleep(length).await;
        let served = server.process.processor_seconds()? - served;
        let own = processor_seconds(process::id())? - own;
        anyhow::Ok((began.elapsed().as_secs_f64(), served, own))
    };
    let (seconds, served, own) = tokio::select! {
        measured = measured => measured?,
        Some(ended) = players.join_next() => bail!("a room has stopped: {:?}", ended?),
    };
    let (mut waits, megabytes) = (load.waits.take(), server.process.megabytes()?);
    players.shutdown().await;
    waits.sort_unstable();
    let slow = waits
        .get(waits.len() * 99 / 100)
        .context("no answer was shown")?;
    let (name, answers) = (product.name(), waits.len() as f64);
    let pace = if is_paced {
        "once a second"
    } else {
        "flat out"
    };
    println!(
        "| {name} | {rooms}, {pace} | {:.0} | {:.1} ms | {megabytes:.0} MB | {:.0} µs | {:.0}%, {:.0}% |",
        answers / seconds,
        slow.as_secs_f64() * 1e3,
        served / answers * 1e6,
        served / seconds * 100.0,
        own / seconds * 100.0,
    );
    Ok(answers / seconds)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let length = SECOND * args.seconds;
    rlimit::increase_nofile_limit(u64::MAX)?;
    println!(
        "| Server | Rooms | Answers a second | 99% shown within | Memory | Processor for an answer | Server's core, load's |"
    );
    println!("|---|---|---|---|---|---|---|");
    let all = async {
        measure(Product::Fuda, args.rooms, true, length).await?;
        let own = measure(Product::Fuda, args.busy_rooms, false, length).await?;
        let peer = measure(Product::BoardgameIo, args.busy_rooms, false, length).await?;
        println!(
            "\nFlat out, fuda takes {:.1} times the answers.",
            own / peer
        );
        Ok(())
    };
    LocalSet::new().run_until(all).await
}
