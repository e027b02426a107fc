//! Serves one page on this machine, and replies to its calls.
//!
//! Every path starts with a random token, so only whoever was given the link gets in. The `Host` and
//! `Origin` checks keep other sites' pages out even if they learn it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Context, Result};
use fuda_server::http::{self, Request, Response, Router, StatusCode, file, text};
use fuda_session::Saved;
use fuda_web::{Engine, decks};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Mutex;

use super::LiveSite;
use crate::seed;

/// Room for the largest save and a pack, in Base64.
const MOST_CALL_BYTES: usize = 2 * Saved::MOST_BYTES;

pub struct Server {
    listener: TcpListener,
    runtime: Runtime,
    page: Page,
}

struct Page {
    port: u16,
    /// `/TOKEN/`.
    root: String,
    engine: Mutex<Engine>,
    site: Mutex<LiveSite>,
}

impl Server {
    pub fn bind(port: u16, engine: Engine, site: LiveSite) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listener = runtime.block_on(async { http::listen((Ipv4Addr::LOCALHOST, port).into()) });
        let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
        let page = Page {
            port: listener.local_addr()?.port(),
            root: format!(
                "/{}/",
                fuda_online::deal::hex(&seed::or_random(None)?.0[..16])
            ),
            engine: engine.into(),
            site: site.into(),
        };
        Ok(Self {
            listener,
            runtime,
            page,
        })
    }

    pub fn link(&self) -> String {
        format!(
            "http://{}:{}{}",
            Ipv4Addr::LOCALHOST,
            self.page.port,
            self.page.root
        )
    }

    /// It never returns.
    pub fn run(self) {
        let page = Arc::new(self.page);
        let router = Router::new().fallback(async move |request| page.respond(request).await);
        (self.runtime).block_on(http::serve(self.listener, router, Some));
    }
}

impl Page {
    fn is_own(&self, request: &Request) -> bool {
        let value = |name| request.headers().get(name);
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let host = hosts
            .iter()
            .find(|host| value("Host").is_some_and(|it| it == *host));
        host.is_some_and(|host| value("Origin").is_none_or(|it| *it == format!("http://{host}")))
    }

    async fn respond(&self, request: Request) -> Response {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let path = uri.path().strip_prefix(&self.root);
        let Some(path) = path.filter(|_| self.is_own(&request)) else {
            return text(
                StatusCode::FORBIDDEN,
                "Open the link that `fuda play --web` printed.",
            );
        };
        match (method.as_str(), path) {
            ("POST", "engine" | "decks") => {
                let Some(call) = http::body(request, MOST_CALL_BYTES).await else {
                    return text(StatusCode::PAYLOAD_TOO_LARGE, "A call has at most 128 MiB.");
                };
                let reply = match path {
                    "engine" => self.engine.lock().await.call(&call),
                    _ => decks::call(&call),
                };
                file(".json", reply)
            }
            ("GET", "changes") => {
                let mut site = self.site.lock().await;
                site.refresh();
                let changes = serde_json::json!({ "version": site.version, "errors": site.errors });
                file(".json", changes.to_string())
            }
            ("GET", _) => {
                let (name, site) = (http::file_name(path), self.site.lock().await);
                let found = site.files.get(name).map(|bytes| file(name, bytes.clone()));
                found.unwrap_or_else(|| text(StatusCode::NOT_FOUND, "There is no such file."))
            }
            _ => text(
                StatusCode::METHOD_NOT_ALLOWED,
                "That method is not used here.",
            ),
        }
    }
}
