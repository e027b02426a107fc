//! A server that is being measured, as a process on core 0.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
/// Linux counts a process's time in these, whatever its own clock.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Fuda,
    BoardgameIo,
}

impl Product {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuda => "fuda",
            Self::BoardgameIo => "boardgame.io",
        }
    }
}

pub struct Server {
    pub address: SocketAddr,
    pub process: Process,
    _data: TempDir,
}

/// It is killed when this is dropped.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Server {
    pub fn start(product: Product, rooms: u32) -> Result<Self> {
        // Not the system's folder for temporary files, which may be in memory.
        let data = TempDir::new_in("target")?;
        let mut command = Command::new("taskset");
        command.args(["--cpu-list", "0"]).stdout(Stdio::piped());
        match product {
            Product::Fuda => command
                .args(["fuda", "serve", &format!("{FOLDER}/shed.fuda"), "--port=0"])
                .arg(format!("--rooms-per-address={rooms}"))
                .arg(format!("--clients-per-address={}", 4 * rooms))
                .arg("--data")
                .arg(data.path())
                .stderr(fs::File::create(data.path().join("log"))?),
            Product::BoardgameIo => command
                .args(["node", &format!("{FOLDER}/shed.cjs")])
                .env("NODE_ENV", "production"),
        };
        let (mut process, mut url) = (Process(command.spawn()?), String::new());
        BufReader::new(process.0.stdout.as_mut().context("it has no output")?)
            .read_line(&mut url)?;
        let address = url
            .trim_start_matches("http://")
            .trim_end_matches(['/', '\n']);
        Ok(Self {
            address: address.parse().context("the server did not start")?,
            process,
            _data: data,
        })
    }
}

impl Process {
    pub fn processor_seconds(&self) -> Result<f64> {
        processor_seconds(self.0.id())
    }

    /// The most that has been resident.
    pub fn megabytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let mut words = status.split_whitespace().skip_while(|it| *it != "VmHWM:");
        Ok(words.nth(1).context("no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

/// The time that all threads of a process have had, with the kernel's on their behalf.
pub fn processor_seconds(id: u32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat"))?;
    let times = stat.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(times.sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}
