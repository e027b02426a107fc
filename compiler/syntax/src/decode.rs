//! Bytes to text, for sources and for every other file that the command reads.

use std::io::{self, ErrorKind};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes by the byte order mark, or else as a web browser would. The text has no such mark, and
/// its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain settles close calls: with none, `Forêt` is as likely Polish `Foręt`.
    let guess = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    let (text, encoding, is_damaged) = guess.decode(bytes);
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
