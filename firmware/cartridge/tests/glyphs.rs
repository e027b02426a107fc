//! The fonts cover the engine's phrases.

use fuda_cartridge::glyphs::can_draw;
use fuda_core::{Locale, phrases};

#[test]
fn the_handheld_can_draw_every_phrase_in_every_language() {
    for tag in phrases::LANGUAGES {
        let locale = Locale::built_in(tag).unwrap();
        let elsewhere = ["terminal.", "command.", "table.", "page.", "device."];
        let is_shown = |key: &str| !elsewhere.iter().any(|group| key.starts_with(group));
        for &phrase in phrases::ALL.iter().filter(|it| is_shown(it.key())) {
            let missing = locale.text(phrase).chars().find(|&it| !can_draw(it));
            assert_eq!(missing, None, "{phrase:?} in {tag}");
        }
    }
}
