//! Where a server or a room is, as the address of its WebSocket.

use anyhow::{Result, bail};
use http::Uri;

use crate::Usage;

/// Comes before a room's id in the address that a browser shows.
const IN_PAGE: &str = "#room=";

/// The address at which a server makes rooms, and a room's id there.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    rooms: String,
    id: Option<String>,
}

impl Address {
    /// From what `fuda serve` prints, or the address of a proxy before it.
    pub fn of_server(url: &str) -> Result<Self> {
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", url));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "ws",
            "https" | "wss" => "wss",
            _ => bail!(Usage(format!(
                "`{url}` must start with http:// or https://"
            ))),
        };
        let base = rest.split(['?', '#']).next().unwrap_or_default();
        let rooms = format!("{scheme}://{}/rooms", base.trim_end_matches('/'));
        match rooms.parse::<Uri>() {
            Ok(uri) if uri.host().is_some_and(|it| !it.is_empty()) => Ok(Self { rooms, id: None }),
            _ => bail!(Usage(format!("`{url}` is not the address of a server"))),
        }
    }

    /// From a room's link, or from the address that a browser shows while it is there.
    pub fn of_room(link: &str) -> Result<Self> {
        let link = link.trim();
        let parts = link
            .split_once(IN_PAGE)
            .or_else(|| link.rsplit_once("/rooms/"));
        let (server, rest) = parts.unwrap_or_default();
        let id = rest.split(|it: char| !it.is_ascii_alphanumeric()).next();
        match id.filter(|id| !id.is_empty()) {
            Some(id) => Ok(Self::of_server(server)?.with_room(Some(id))),
            None => bail!(Usage(format!(
                "`{link}` is not a room's link, which ends in /rooms/ID"
            ))),
        }
    }

    /// That of a room on the same server, unless it is a room's already.
    pub fn with_room(&self, id: Option<&str>) -> Self {
        let (rooms, id) = (self.rooms.clone(), self.id.clone().or(id.map(String::from)));
        Self { rooms, id }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.rooms)?;
        self.id.iter().try_for_each(|id| write!(out, "/{id}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_become_sockets() {
        for (link, socket) in [
            ("http://127.0.0.1:80/rooms/a1", "ws://127.0.0.1:80/rooms/a1"),
            (
                "HTTPS://a.example/x/rooms/b2/",
                "wss://a.example/x/rooms/b2",
            ),
            (
                "https://a.example/?lang=ja#room=c3",
                "wss://a.example/rooms/c3",
            ),
            ("[::1]:7/rooms/d4?x", "ws://[::1]:7/rooms/d4"),
        ] {
            assert_eq!(Address::of_room(link).unwrap().to_string(), socket);
        }
        for link in [
            "a1",
            "http://a.example/rooms/",
            "ftp://a/rooms/b",
            "http:///rooms/a",
        ] {
            assert!(Address::of_room(link).unwrap_err().is::<Usage>(), "{link}");
        }
    }
}
