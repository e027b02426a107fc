//! Which characters the handheld can draw. Its fonts are built from these lists.

/// The characters that both sizes of the Japanese font have, in order, in lines.
pub const JAPANESE: &str = include_str!("japanese.txt");

/// Whether the handheld shows `character` as itself, and not as an empty box.
pub fn can_draw(character: char) -> bool {
    match stand_in(character) {
        '\n' | ' '..='~' | '\u{A0}'..='ÿ' | '♠' | '♥' | '♦' | '♣' | '★' | '…' | '←' | '→' | '↕' => {
            true
        }
        other => JAPANESE.contains(other),
    }
}

/// The character that is drawn for `character`: itself, or a twin if the fonts lack it.
pub fn stand_in(character: char) -> char {
    match character {
        '\t' => ' ',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '‐' | '–' | '—' | '−' => '-',
        '―' => 'ー',
        '•' => '·',
        '○' => '〇',
        '♤' => '♠',
        '♡' => '♥',
        '♢' => '♦',
        '♧' => '♣',
        '☆' => '★',
        other => other,
    }
}
