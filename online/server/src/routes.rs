//! What is served at each path.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use fuda_online::limits::MESSAGE_BYTES;
use fuda_session::Settings;
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;

use crate::http::{self, Peer, Request, Response, Router, StatusCode, file, text};
use crate::{Server, metrics, origins, rooms, socket};

type Shared = State<Arc<Server>>;

/// Each file's bytes and entity tag, by its path.
struct Site(BTreeMap<String, (Bytes, HeaderValue)>);

pub fn router(server: Arc<Server>, files: BTreeMap<String, Bytes>) -> Router {
    let site = Arc::new(Site::new(files));
    let metrics = async |State(server): Shared| file(".txt", metrics::render(&server));
    Router::new()
        .route(
            "/rooms",
            get(async |State(server), request| socket::accept(server, None, request)),
        )
        .route("/rooms/{id}", get(room))
        .route("/rooms/{id}/qr.svg", get(qr_code))
        .route("/describe", post(describe))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback(get(async move |uri: Uri, headers: HeaderMap| {
            site.respond(&uri, &headers)
        }))
        .with_state(server)
}

fn not_found() -> Response {
    text(
        StatusCode::NOT_FOUND,
        "There is nothing here. Is the link whole?",
    )
}

impl Site {
    fn new(files: BTreeMap<String, Bytes>) -> Self {
        let tagged = |(path, bytes): (String, Bytes)| {
            let tag = format!("\"{}\"", sha1_smol::Sha1::from(&bytes).digest());
            Some((path, (bytes, HeaderValue::try_from(tag).ok()?)))
        };
        Self(files.into_iter().filter_map(tagged).collect())
    }

    /// A browser keeps each file, and asks each time whether it still holds.
    fn respond(&self, uri: &Uri, headers: &HeaderMap) -> Response {
        let name = http::file_name(uri.path().trim_start_matches('/'));
        let Some((bytes, tag)) = self.0.get(name) else {
            return not_found();
        };
        let caching = [
            (header::ETAG, tag.clone()),
            (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
        ];
        match headers.get(header::IF_NONE_MATCH) == Some(tag) {
            true => (StatusCode::NOT_MODIFIED, caching).into_response(),
            false => (caching, file(name, bytes.clone())).into_response(),
        }
    }
}

/// A room's link serves both a program and a browser.
async fn room(State(server): Shared, Path(id): Path<String>, request: Request) -> Response {
    match request.headers().contains_key(header::UPGRADE) {
        true => socket::accept(server, Some(id), request),
        false if rooms::is_id(&id) => Redirect::to(&format!("../#room={id}")).into_response(),
        false => not_found(),
    }
}

async fn qr_code(
    State(server): Shared,
    Path(id): Path<String>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
) -> Response {
    if let Err(error) = (server.addresses).pace(server.addresses.of_client(peer, &headers)) {
        return text(StatusCode::TOO_MANY_REQUESTS, error.message);
    }
    let link = rooms::link(&origins::base(&server.config, &headers), &id);
    match rooms::is_id(&id).then(|| QrCode::new(link)) {
        Some(Ok(code)) => file(".svg", code.render::<svg::Color<'_>>().build()),
        _ => not_found(),
    }
}

/// What can be chosen for a game, for a page that has no engine of its own.
async fn describe(
    State(server): Shared,
    Extension(Peer(peer)): Extension<Peer>,
    request: Request,
) -> Response {
    #[derive(serde::Deserialize)]
    struct Call {
        game: String,
        #[serde(default)]
        settings: Settings,
        #[serde(default)]
        language: String,
    }
    if let Err(error) = (server.addresses).pace(server.addresses.of_client(peer, request.headers()))
    {
        return text(StatusCode::TOO_MANY_REQUESTS, error.message);
    }
    let Some(body) = http::body(request, MESSAGE_BYTES).await else {
        let limit = format!("A call has at most {MESSAGE_BYTES} bytes.");
        return text(StatusCode::PAYLOAD_TOO_LARGE, limit);
    };
    let describe = || {
        let call: Call = serde_json::from_slice(&body)?;
        let missing = || anyhow::anyhow!("this server has no game `{}`", call.game);
        let rules = server.games.find(&call.game).ok_or_else(missing)?;
        anyhow::Ok(call.settings.describe(rules, &call.language)?)
    };
    let reply = match describe() {
        Ok(description) => json!({ "ok": description }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    file(".json", reply.to_string())
}

/// The cause of a failure is for the log, not for whoever asks.
async fn health(State(server): Shared) -> Response {
    match server.store.check().await {
        Ok(()) => text(StatusCode::OK, "ok\n"),
        Err(_) => text(StatusCode::SERVICE_UNAVAILABLE, "the store is failing\n"),
    }
}
