//! What `/metrics` tells, in Prometheus's text format.

use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Server;
use crate::addresses::Resource;

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, count: u64) {
        self.0.fetch_add(count, Ordering::Relaxed);
    }

    fn get(&self) -> f64 {
        self.0.load(Ordering::Relaxed) as f64
    }
}

#[derive(Default)]
pub struct Metrics {
    pub rooms_made: Counter,
    pub appends: Counter,
    pub append_microseconds: Counter,
    pub store_errors: Counter,
    pub refused: Counter,
    pub slow_readers: Counter,
    pub faults: Counter,
}

pub fn render(server: &Server) -> String {
    let (it, held) = (&server.metrics, |resource| {
        server.addresses.total(resource).into()
    });
    let rows = [
        ("rooms", "Rooms that are open.", held(Resource::Room)),
        (
            "clients",
            "Clients that are connected.",
            held(Resource::Client),
        ),
        (
            "rooms_made_total",
            "Rooms that were made.",
            it.rooms_made.get(),
        ),
        (
            "appends_total",
            "Answers and other changes that were stored.",
            it.appends.get(),
        ),
        (
            "append_seconds_total",
            "The time that those waited for the store.",
            it.append_microseconds.get() / 1e6,
        ),
        (
            "store_errors_total",
            "Times that the store failed.",
            it.store_errors.get(),
        ),
        (
            "refused_total",
            "Connections that were turned away.",
            it.refused.get(),
        ),
        (
            "slow_readers_total",
            "Clients that were dropped for not reading.",
            it.slow_readers.get(),
        ),
        (
            "faults_total",
            "Games whose rules or bots went wrong.",
            it.faults.get(),
        ),
    ];
    let mut text = String::new();
    for (name, help, value) in rows {
        let kind = if name.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        // Writing to a string cannot fail.
        _ = writeln!(
            text,
            "# HELP fuda_{name} {help}\n# TYPE fuda_{name} {kind}\nfuda_{name} {value}"
        );
    }
    text
}
