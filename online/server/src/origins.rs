//! Which pages may connect, and what a room's link begins with.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};

use crate::Config;

/// An address on the web that ends with a slash, such as `https://example.org/cards/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUrl {
    /// As a browser writes it.
    origin: String,
    path: String,
}

impl FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wrong = "expected an address such as https://example.org/";
        let uri = Uri::from_str(text).map_err(|_| wrong)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some(scheme @ "http") => (scheme, ":80"),
            Some(scheme @ "https") => (scheme, ":443"),
            _ => return Err(wrong),
        };
        let host = uri
            .authority()
            .filter(|_| uri.query().is_none())
            .ok_or(wrong)?;
        let host = host.as_str().to_ascii_lowercase();
        Ok(Self {
            origin: format!(
                "{scheme}://{}",
                host.strip_suffix(usual_port).unwrap_or(&host)
            ),
            path: format!("{}/", uri.path().trim_end_matches('/')),
        })
    }
}

impl fmt::Display for BaseUrl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.origin, self.path)
    }
}

fn host(headers: &HeaderMap) -> Option<Authority> {
    headers.get(header::HOST)?.as_bytes().try_into().ok()
}

/// What the links that are given to this client begin with.
pub fn base(config: &Config, headers: &HeaderMap) -> String {
    let host = host(headers);
    let is_loopback = |name| name == "localhost" || number(name).is_some_and(|it| it.is_loopback());
    let is_here = host.as_ref().is_none_or(|it| is_loopback(it.host()));
    let local_url = config.local_url.as_ref().filter(|_| is_here);
    match (config.url.as_ref().or(local_url), &host) {
        (Some(url), _) => url.to_string(),
        (None, Some(host)) => format!("http://{host}/"),
        (None, None) => String::new(),
    }
}

fn number(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok()
}

/// Whether a request comes from a program, from the server's own page, or from a site that is allowed.
///
/// A stranger can point a public name at this server, and so get an origin that agrees with the
/// `Host`. That agreement counts only for names which no stranger can register.
pub fn is_allowed(config: &Config, headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return true;
    };
    let is_local =
        |name: &str| number(name).is_some() || !name.contains('.') || name.ends_with(".local");
    let own = host(headers).filter(|it| is_local(it.host()));
    let mut known = config.url.iter().chain(&config.origins);
    known.any(|it| *origin == it.origin) || own.is_some_and(|it| *origin == format!("http://{it}"))
}
