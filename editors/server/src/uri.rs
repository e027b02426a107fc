//! Clients spell one URI in several ways, so the server knows a file by its *address*: its URI
//! with no escapes, and with a drive's letter in lower case.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b':')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub fn address(uri: &Uri) -> String {
    let mut address = percent_decode_str(&uri.0).decode_utf8_lossy().into_owned();
    let drive = "file:///".len();
    if address.starts_with("file:///") && address.get(drive + 1..drive + 2) == Some(":") {
        address[drive..=drive].make_ascii_lowercase();
    }
    address
}

pub fn of(address: &str) -> Uri {
    Uri(utf8_percent_encode(address, ESCAPED).to_string())
}

/// The folders that hold a file, the nearest first. Each ends in `/`.
pub fn folders(address: &str) -> impl Iterator<Item = &str> {
    let path = address.find("//").map_or(0, |authority| authority + 2);
    address[path..]
        .rmatch_indices('/')
        .map(move |(at, _)| &address[..=path + at])
}
