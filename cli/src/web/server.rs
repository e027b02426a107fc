//! Serves one page on this machine, and replies to its calls.
//!
//! Every path starts with a random token, so only whoever was given the link gets in. The `Host` and
//! `Origin` checks keep other sites' pages out even if they learn it.

use std::io::Cursor;
use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result, anyhow};
use fuda_session::Saved;
use fuda_web::{Engine, decks};
use tiny_http::{Header, Method, Request};

use super::LiveSite;
use crate::seed;

/// Room for the largest save and a pack, in Base64.
const MOST_CALL_BYTES: usize = 2 * Saved::MOST_BYTES;

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

pub struct Server {
    http: tiny_http::Server,
    port: u16,
    /// `/TOKEN/`.
    root: String,
    engine: Engine,
}

impl Server {
    pub fn bind(port: u16, engine: Engine) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
        let token = seed::or_random(None)?.0[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>();
        Ok(Self {
            port: listener.local_addr()?.port(),
            http: tiny_http::Server::from_listener(listener, None)
                .map_err(|error| anyhow!(error))?,
            root: format!("/{token}/"),
            engine,
        })
    }

    pub fn link(&self) -> String {
        format!("http://{}:{}{}", Ipv4Addr::LOCALHOST, self.port, self.root)
    }

    pub fn run(mut self, site: &mut LiveSite<'_>) -> Result<()> {
        loop {
            let mut request = self.http.recv()?;
            let response = self.respond(&mut request, site);
            // The page may have gone.
            _ = request.respond(response);
        }
    }

    fn is_own_page(&self, request: &Request) -> bool {
        let value = |name| {
            let header = request.headers().iter().find(|it| it.field.equiv(name));
            header.map(|it| it.value.as_str())
        };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let host = hosts.iter().find(|host| value("Host") == Some(host));
        host.is_some_and(|host| value("Origin").is_none_or(|it| it == format!("http://{host}")))
    }

    fn respond(&mut self, request: &mut Request, site: &mut LiveSite<'_>) -> Response {
        let url = request.url().to_owned();
        let path = url
            .split('?')
            .next()
            .and_then(|it| it.strip_prefix(&self.root));
        let Some(path) = path.filter(|_| self.is_own_page(request)) else {
            return text(403, "Open the link that `fuda play --web` printed.");
        };
        match (request.method(), path) {
            (Method::Post, "engine" | "decks") => {
                let mut call = Vec::new();
                let is_short = request
                    .body_length()
                    .is_some_and(|it| it <= MOST_CALL_BYTES);
                if !is_short || request.as_reader().read_to_end(&mut call).is_err() {
                    return text(413, "A call gives its length, and has at most 128 MiB.");
                }
                let reply = match path {
                    "engine" => self.engine.call(&call),
                    _ => decks::call(&call),
                };
                file(".json", reply.into())
            }
            (Method::Get, "changes") => {
                site.refresh();
                let changes = serde_json::json!({ "version": site.version, "errors": site.errors });
                file(".json", changes.to_string().into())
            }
            (Method::Get, _) => {
                let path = if path.is_empty() { "index.html" } else { path };
                let found = site.files.get(path).map(|bytes| file(path, bytes.to_vec()));
                found.unwrap_or_else(|| text(404, "There is no such file."))
            }
            _ => text(405, "That method is not used here."),
        }
    }
}

fn text(status: u16, words: &str) -> Response {
    file(".txt", words.into()).with_status_code(status)
}

fn file(name: &str, bytes: Vec<u8>) -> Response {
    let ending = name.rsplit('.').next().unwrap_or_default();
    let kind = mime_guess::from_ext(ending).first_or_octet_stream();
    let headers = [
        ("Content-Type", kind.as_ref()),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        // The rest of the policy is in the page, which any file host may serve.
        ("Content-Security-Policy", "frame-ancestors 'none'"),
    ];
    let headers = headers
        .into_iter()
        .flat_map(|(name, value)| Header::from_bytes(name, value));
    headers.fold(Response::from_data(bytes), Response::with_header)
}
