//! The Rust side of the browser table.
//!
//! The page in `client/` knows no game and no rules. It makes [`Call`]s in JSON, and an [`Engine`]
//! replies: in a Worker as WebAssembly, or in the `fuda` command behind `play --web`. Those two back
//! ends differ only in how a call travels.
//!
//! This crate has no stable API: it may change in any release.

/// Declares types that travel as JSON, and that `client/types.d.ts` describes.
macro_rules! wire {
    ($traits:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, serde::$traits)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $item
    )*};
}

#[cfg(feature = "decks")]
pub mod decks;
mod engine;
#[cfg(any(feature = "playground", feature = "site"))]
pub mod hints;
#[cfg(feature = "playground")]
pub mod playground;
#[cfg(feature = "relay")]
pub mod relay;
#[cfg(feature = "site")]
pub mod site;

pub use engine::{Call, Engine, Opened, Progress};
pub use fuda_session::{Description, Settings};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why a site cannot be made.
pub type Error = Box<dyn std::error::Error>;

/// Why a call failed, in words for whoever made it. A boxed error would also link each one's `Debug`.
struct Failure(String);

impl<Cause: std::fmt::Display> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

fn decode(base64: &str) -> Result<Vec<u8>, Failure> {
    Ok(BASE64_STANDARD.decode(base64)?)
}

/// Has `handle` reply to a call: with `{"ok": …}`, or with `{"error": "…"}`.
fn reply<C: DeserializeOwned, R: Serialize>(
    call: &[u8],
    handle: impl FnOnce(C) -> Result<R, Failure>,
) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "snake_case")]
    enum Reply<R> {
        Ok(R),
        Error(String),
    }
    let result = serde_json::from_slice(call)
        .map_err(Failure::from)
        .and_then(handle);
    let reply = result.map_or_else(|Failure(why)| Reply::Error(why), Reply::Ok);
    // Only a map whose keys are not text could fail, and no reply has one.
    serde_json::to_string(&reply).unwrap_or_default()
}
