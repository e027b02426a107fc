//! Where a client is, and how much of the server that address has taken.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, Once};
use std::time::Instant;

use axum::http::HeaderMap;
use fuda_online::limits::{Allowance, Rate};
use fuda_online::protocol::{Code, Error};

use crate::{Config, lock};

/// What an address can hold some of.
#[derive(Clone, Copy)]
pub enum Resource {
    /// A connection that speaks HTTP.
    Connection,
    /// One that has become a WebSocket.
    Client,
    Room,
}

type Counts = [u32; 3];

#[derive(Default)]
struct Ledger {
    total: Counts,
    by_address: HashMap<IpAddr, (Counts, Allowance)>,
    /// The bytes that each address's rooms have stored on the server's `day`th day.
    stored: HashMap<IpAddr, u64>,
    day: u64,
}

pub struct Addresses {
    proxies: Vec<IpAddr>,
    most: Counts,
    most_per_address: Counts,
    started: Instant,
    ledger: Arc<Mutex<Ledger>>,
    warning: Once,
}

/// One of a resource, until it is dropped.
pub struct Claim(Arc<Mutex<Ledger>>, IpAddr, Resource);

/// A subscriber has a whole IPv6 network of 64 bits, so that counts as one address.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

impl Addresses {
    pub fn new(config: &Config) -> Self {
        let clients = config.clients_per_address;
        Self {
            proxies: config.proxies.iter().map(IpAddr::to_canonical).collect(),
            most: [
                config.clients.saturating_add(SPARE),
                config.clients,
                config.rooms,
            ],
            most_per_address: [
                clients.saturating_add(SPARE),
                clients,
                config.rooms_per_address,
            ],
            started: Instant::now(),
            ledger: Arc::default(),
            warning: Once::new(),
        }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.contains(&address.to_canonical())
    }

    /// Each proxy adds the address that it was reached from to the end of the header. What comes
    /// before the first that is not a known proxy's is only the client's own word.
    pub fn of_client(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").into_iter().rev();
        let mut hops = lines
            .flat_map(|it| it.as_bytes().rsplit(|&byte| byte == b','))
            .peekable();
        if self.proxies.is_empty() && hops.peek().is_some() {
            let warn = || {
                log::warn!(
                    "requests come through a proxy at {peer}; unless --proxy names it, all its clients count as one address"
                )
            };
            self.warning.call_once(warn);
        }
        let mut address = peer;
        while self.is_proxy(address)
            && let Some(earlier) = hops.next().and_then(parse_hop)
        {
            address = earlier;
        }
        address
    }

    /// Lets a peer open a connection. A proxy carries everyone's, so it has only the server's limit.
    pub fn connect(&self, peer: IpAddr) -> Option<Claim> {
        self.claim(peer, Resource::Connection).ok()
    }

    pub fn claim(&self, address: IpAddr, resource: Resource) -> Result<Claim, Error> {
        let (code, things) = match resource {
            Resource::Room => (Code::TooManyRooms, "open rooms"),
            _ => (Code::TooManyClients, "connections"),
        };
        let is_exempt = matches!(resource, Resource::Connection) && self.is_proxy(address);
        let (address, index, ledger) = (
            subscriber(address),
            resource as usize,
            &mut *lock(&self.ledger),
        );
        let (most, most_here) = (self.most[index], self.most_per_address[index]);
        if ledger.total[index] >= most {
            return Err(code.because(format_args!("the server has its limit of {most} {things}")));
        }
        let (counts, _) = ledger.by_address.entry(address).or_default();
        if counts[index] >= most_here && !is_exempt {
            return Err(code.because(format_args!("one address may have {most_here} {things}")));
        }
        counts[index] += 1;
        ledger.total[index] += 1;
        Ok(Claim(self.ledger.clone(), address, resource))
    }

    /// Counts a request that makes the server work: all of an address's clients may come back twice at
    /// once, and then a quarter of them each second.
    pub fn pace(&self, address: IpAddr) -> Result<(), Error> {
        let clients = self.most_per_address[Resource::Client as usize].max(SPARE);
        let rate = Rate {
            burst: clients.saturating_mul(2),
            per_second: clients / 4,
        };
        let mut ledger = lock(&self.ledger);
        let (_, allowance) = ledger.by_address.entry(subscriber(address)).or_default();
        match allowance.take(rate, 1, self.started.elapsed()) {
            true => Ok(()),
            false => Err(Code::TooFast.because(format_args!(
                "one address may connect {} times a second",
                rate.per_second
            ))),
        }
    }

    /// Counts what a room stores against the address that opened it, which could otherwise fill the disk.
    pub fn store(&self, room: &Claim, bytes: usize) -> Result<(), Error> {
        let mebibytes = u64::from(self.most_per_address[Resource::Room as usize]) * DAILY_MIB;
        let (day, mut ledger) = (
            self.started.elapsed().as_secs() / 86_400,
            lock(&self.ledger),
        );
        if std::mem::replace(&mut ledger.day, day) != day {
            ledger.stored.clear();
        }
        let stored = ledger.stored.entry(room.1).or_default();
        if *stored + bytes as u64 > mebibytes << 20 {
            return Err(Code::NotStored.because(format_args!(
                "the rooms that one address opens may store {mebibytes} MiB a day"
            )));
        }
        *stored += bytes as u64;
        Ok(())
    }

    /// How many are held, by all addresses.
    pub fn total(&self, resource: Resource) -> u32 {
        lock(&self.ledger).total[resource as usize]
    }

    /// Forgets the addresses that hold nothing.
    pub fn sweep(&self) {
        let now = self.started.elapsed();
        let is_in_use = |(counts, allowance): &(Counts, Allowance)| {
            *counts != [0; 3] || !allowance.is_whole(now)
        };
        lock(&self.ledger).by_address.retain(|_, it| is_in_use(it));
    }
}

/// What an address may store in a day, for each room that it may have open.
const DAILY_MIB: u64 = 2;

/// However few clients are allowed, a page needs some connections for its files.
const SPARE: u32 = 32;

/// Some proxies give a port as well.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse::<std::net::SocketAddr>().ok().map(|it| it.ip());
    hop.parse().ok().or_else(with_port)
}

impl Drop for Claim {
    fn drop(&mut self) {
        let (mut ledger, index) = (lock(&self.0), self.2 as usize);
        ledger.total[index] -= 1;
        if let Some((counts, _)) = ledger.by_address.get_mut(&self.1) {
            counts[index] -= 1;
        }
    }
}
