//! HTTP itself, for `fuda serve` and for `fuda play --web`.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

pub use axum::Router;
use axum::body::{Body, Bytes};
pub use axum::extract::Request;
pub use axum::http::StatusCode;
use axum::http::header;
use axum::response::IntoResponse;
pub use axum::response::Response;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time;

/// How long a request's head may take to arrive, and its size.
const HEAD_TIME: Duration = Duration::from_secs(30);
const HEAD_BYTES: usize = 1 << 16;
/// How long a connection takes requests, and then how long it has to finish the last.
const LIFETIME: Duration = Duration::from_secs(120);

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(crate) struct Peer(pub IpAddr);

/// Listens, with room for the crowd that comes back after a restart. It needs a tokio runtime.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // On Windows this would let another program take the port over.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Serves each peer that `admit` gives something for, which is kept while the connection speaks HTTP.
/// It never returns.
pub async fn serve<Kept: Send + 'static>(
    listener: TcpListener,
    router: Router,
    admit: impl Fn(IpAddr) -> Option<Kept>,
) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match admit(peer.ip()) {
                Some(kept) => {
                    _ = tokio::spawn(converse(stream, Peer(peer.ip()), router.clone(), kept))
                }
                None => turn_away(stream),
            },
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            // Most likely the process has all the files that it may.
            Err(error) => {
                log::warn!("cannot accept a connection: {error}");
                time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

fn turn_away(stream: TcpStream) {
    let reply =
        b"HTTP/1.1 429 Too Many Connections\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";
    _ = (stream.into_std()).and_then(|mut stream| io::Write::write(&mut stream, reply));
}

async fn converse(stream: TcpStream, peer: Peer, router: Router, _kept: impl Send) {
    _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut builder = hyper::server::conn::http1::Builder::new();
    (builder
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME))
    .max_buf_size(HEAD_BYTES);
    let connection = builder.serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    // An error is the peer's, who has been told if that was possible.
    if time::timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = time::timeout(LIFETIME, connection).await;
    }
}

/// A request's body, unless it is longer than `most_bytes` or breaks off.
pub async fn body(request: Request, most_bytes: usize) -> Option<Bytes> {
    let least = hyper::body::Body::size_hint(request.body()).lower();
    (least <= most_bytes as u64).then_some(())?;
    axum::body::to_bytes(request.into_body(), most_bytes)
        .await
        .ok()
}

/// Some words, with a status.
pub fn text(status: StatusCode, words: impl Into<Body>) -> Response {
    (status, file(".txt", words)).into_response()
}

/// A file of the kind that its name says, which no other site may use.
pub fn file(name: &str, bytes: impl Into<Body>) -> Response {
    let ending = name.rsplit('.').next().unwrap_or_default();
    let kind = mime_guess::from_ext(ending).first_raw();
    let headers = [
        (
            header::CONTENT_TYPE,
            kind.unwrap_or("application/octet-stream"),
        ),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (
            header::HeaderName::from_static("cross-origin-resource-policy"),
            "same-origin",
        ),
        // The rest of the policy is in the page, which any file host may serve.
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    ];
    (headers, bytes.into()).into_response()
}

/// The name of the file at a path within a site.
pub fn file_name(path: &str) -> &str {
    if path.is_empty() { "index.html" } else { path }
}
