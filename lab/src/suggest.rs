//! Matches names as people type them.

use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: without regard to case, width, the shape of quotes and
/// dashes, or the amount of space.
pub fn fold(name: &str) -> String {
    plain(name).chars().flat_map(char::to_lowercase).collect()
}

/// [`fold`], but keeping the case.
pub fn plain(name: &str) -> String {
    let plain: String = name
        .nfkc()
        .map(|c| match c {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '‐'..='―' | '−' => '-',
            _ => c,
        })
        .collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The candidate that `typed` is most likely a slip for, or a part of, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let allowed = length.div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let whole = (candidate.chars().count().abs_diff(length) <= allowed)
            .then(|| strsim::osa_distance(&typed, &candidate))
            .filter(|&edits| edits <= allowed && edits < length);
        let part = (length >= 2 && candidate.contains(&typed)).then_some(allowed + 1);
        whole.or(part)
    };
    let close = candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// `; did you mean "…"?` for the [`nearest`] candidate, to end a message with, or nothing.
pub fn hint<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, candidates)
        .map(|name| format!("; did you mean \"{name}\"?"))
        .unwrap_or_default()
}
