//! Bytes to text, for sources and for every other file that the command reads.

use std::io::{self, ErrorKind};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain settles close calls: with none, `Forêt` is as likely Polish `Foręt`.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// Decodes by the byte order mark, or else as a web browser would. The text has no such mark, and
/// its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, encoding, is_damaged) = encoding_of(bytes).decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_of = |mark| {
        text.split(mark)
            .next()
            .unwrap_or_default()
            .split('\n')
            .count()
    };
    let problem = if text.contains('\0') {
        let line = line_of('\0');
        format!(
            "line {line} has a zero byte: this is not text, or is UTF-16 with no byte order mark"
        )
    } else if is_damaged {
        let line = line_of(char::REPLACEMENT_CHARACTER);
        format!("line {line} is not valid {}", encoding.name())
    } else {
        return Ok(text);
    };
    Err(io::Error::new(ErrorKind::InvalidData, problem))
}

/// The reverse of [`decode`]: `text` with the encoding, byte order mark and line ends of `model`.
pub fn encode_like(model: &[u8], text: &str) -> io::Result<Vec<u8>> {
    let (encoding, mark) = Encoding::for_bom(model).unwrap_or_else(|| (encoding_of(model), 0));
    let (old, _) = encoding.decode_with_bom_removal(model);
    let has_returns = old
        .split_once('\n')
        .is_some_and(|(line, _)| line.ends_with('\r'));
    let new = text.replace('\n', if has_returns { "\r\n" } else { "\n" });
    let mut bytes = model[..mark].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(new.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(new.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend_from_slice(&encoding.encode(&new).0);
    }
    // An encoding with no mark is only a guess, which other bytes might not lead to.
    if decode(&bytes)? != text {
        let problem = format!(
            "it cannot be written back as {}; save it as UTF-8",
            encoding.name()
        );
        return Err(io::Error::new(ErrorKind::InvalidData, problem));
    }
    Ok(bytes)
}
