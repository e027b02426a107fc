//! Plays many games and sums them up.
//!
//! A [`Job`] is a setup with [`Settings`]. Playing it gives a [`Run`]: the [`Plan`] that was played
//! and a [`Tally`] of what happened, from which every figure of a report is worked out. Machines can
//! each play a [`Shard`] of the games, and a [`Merger`] adds up what they wrote.
//!
//! A game depends only on the seed and its own number, and every total is a sum, a least or a
//! greatest of whole numbers. So no result depends on how threads or machines share the games, unless
//! a bot has a time budget.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use fuda_core::{Rules, Setup};
//! use fuda_lab::sim::{Job, Settings, Shard};
//!
//! # let files = fuda_games::find("kuhn").unwrap().files;
//! # let pack = fuda_compiler::compile(&fuda_compiler::Source::from_files(files))?.pack;
//! let rules = Rules::load(&pack)?;
//! let job = Job::new(Setup::new(&rules), Settings::new(100, &["random"]), None)?;
//! let run = job.play(Shard::WHOLE, 2, &AtomicBool::new(false), |_| {})?;
//! assert_eq!(run.finished(), 100);
//! println!("Seat 0 wins {:.2} of its games.", run.by_seat()[0].win_rate.mean);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod coverage;
mod findings;
mod histogram;
mod inspector;
mod interval;
mod json;
mod plan;
mod run;
mod shard;
mod simulator;
mod spread;
mod summary;
mod tally;

pub use findings::{CardFigures, EntryFigures, MessageFigures, Named, Numbers, Share};
pub use histogram::{Bar, Histogram};
pub use interval::Interval;
pub use json::json;
pub use plan::{Job, Plan, Settings};
pub use run::Run;
pub use shard::{Merger, Shard};
pub use summary::{ProfileLine, Standing, Usage};
pub use tally::{Tally, Trouble};

type Game<'r> = fuda_core::Game<'r, Vec<u32>>;
