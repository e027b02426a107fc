//! Which form of a word goes with a number: CLDR's cardinal plural rules, for whole numbers.
//!
//! CLDR sorts numbers into the categories zero, one, two, few, many and other. A language has a
//! form for each category that a whole number can fall in, and a template lists them in that order.
//! `tests/plurals.rs` compares every language with the CLDR data in Node.js.

use super::tag::Tag;
use crate::util::strings::cut;

/// The plural rule of one language.
#[derive(Clone, Copy)]
pub struct Plurals {
    forms: u8,
    /// The position of a number's form.
    rule: fn(u32) -> u8,
    /// Whether the middle form of three is only for whole millions, and so may be left out.
    has_millions: bool,
}

const fn plurals(forms: u8, rule: fn(u32) -> u8) -> Plurals {
    Plurals {
        forms,
        rule,
        has_millions: false,
    }
}

/// The languages whose rule is not [`Plurals::ONE_AND_OTHER`], after English, which is spared the search.
#[rustfmt::skip]
const FAMILIES: &[(&str, Plurals)] = &[
    ("en", Plurals::ONE_AND_OTHER),
    ("bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi wo yo yue zh",
        plurals(1, |_| 0)),
    ("ak am as bho bn csw doi fa ff gu guw hi hy kab kn kok ln mg nso pa pcm si ti wa zu",
        plurals(2, |n| (n > 1).into())),
    ("ceb fil tl", plurals(2, |n| matches!(n % 10, 4 | 6 | 9).into())),
    ("is mk", plurals(2, |n| (units(n) != 1).into())),
    ("tzm", plurals(2, |n| (!matches!(n, 0 | 1 | 11..=99)).into())),
    ("ca es it lld pt-PT scn vec",
        Plurals { has_millions: true, ..plurals(3, |n| if n == 1 { 0 } else { romance(n) }) }),
    ("fr pt",
        Plurals { has_millions: true, ..plurals(3, |n| if n <= 1 { 0 } else { romance(n) }) }),
    ("be bs hr ru sr uk", plurals(3, |n| match units(n) { 1 => 0, 2..=4 => 1, _ => 2 })),
    ("pl", plurals(3, |n| match (n, units(n)) { (1, _) => 0, (_, 2..=4) => 1, _ => 2 })),
    ("cs sk", plurals(3, |n| match n { 1 => 0, 2..=4 => 1, _ => 2 })),
    ("lt", plurals(3, |n| match units(n) { 1 => 0, 2.. => 1, 0 => 2 })),
    ("lv prg", plurals(3, |n| units(n).min(2) as u8)),
    ("blo cv ksh lag", plurals(3, |n| n.min(2) as u8)),
    ("he iu naq sat se sma smi smj smn sms", plurals(3, |n| match n { 1 => 0, 2 => 1, _ => 2 })),
    ("ro", plurals(3, |n| match (n, n % 100) { (1, _) => 0, (0, _) | (_, 1..=19) => 1, _ => 2 })),
    ("shi", plurals(3, |n| match n { 0 | 1 => 0, 2..=10 => 1, _ => 2 })),
    ("dsb hsb sl", plurals(4, |n| match n % 100 { 1 => 0, 2 => 1, 3 | 4 => 2, _ => 3 })),
    ("gd", plurals(4, |n| match n { 1 | 11 => 0, 2 | 12 => 1, 3..=19 => 2, _ => 3 })),
    ("gv", plurals(4, |n| match (n % 10, n % 20) { (1, _) => 0, (2, _) => 1, (_, 0) => 2, _ => 3 })),
    ("sgs", plurals(4, |n| match (n, units(n)) { (_, 1) => 0, (2, _) => 1, (_, 2..) => 2, _ => 3 })),
    ("br", plurals(5, breton)),
    ("ga", plurals(5, |n| match n { 1 => 0, 2 => 1, 3..=6 => 2, 7..=10 => 3, _ => 4 })),
    ("mt", plurals(5, maltese)),
    ("ar ars", plurals(6, arabic)),
    ("cy", plurals(6, |n| match n { 0..=3 => n as u8, 6 => 4, _ => 5 })),
    ("kw", plurals(6, cornish)),
];

/// The last digit, or 0 in the teens.
fn units(n: u32) -> u32 {
    if n % 100 / 10 == 1 { 0 } else { n % 10 }
}

/// "Un million *de* cartes".
fn romance(n: u32) -> u8 {
    if n > 0 && n.is_multiple_of(1_000_000) {
        1
    } else {
        2
    }
}

fn arabic(n: u32) -> u8 {
    match (n, n % 100) {
        (0..=2, _) => n as u8,
        (_, 3..=10) => 3,
        (_, 11..) => 4,
        _ => 5,
    }
}

fn breton(n: u32) -> u8 {
    match (n % 100 / 10, n % 10) {
        (1 | 7 | 9, _) => 4,
        (_, 1) => 0,
        (_, 2) => 1,
        (_, 3 | 4 | 9) => 2,
        _ => 2 + romance(n),
    }
}

fn cornish(n: u32) -> u8 {
    let thousands =
        n.is_multiple_of(1000) && matches!(n % 100_000, 1000..=20_000 | 40_000 | 60_000 | 80_000);
    match (n, n % 20) {
        (0 | 1, _) => n as u8,
        _ if thousands || n % 1_000_000 == 100_000 => 2,
        (_, 2) => 2,
        (_, 3) => 3,
        (_, 1) => 4,
        _ => 5,
    }
}

fn maltese(n: u32) -> u8 {
    match (n, n % 100) {
        (1, _) => 0,
        (2, _) => 1,
        (0, _) | (_, 3..=10) => 2,
        (_, 11..=19) => 3,
        _ => 4,
    }
}

impl Plurals {
    /// English's rule, and that of any language which CLDR does not know.
    pub const ONE_AND_OTHER: Self = plurals(2, |n| (n != 1).into());

    /// The rule of the language with this tag.
    pub fn of(tag: &str) -> Self {
        let family = |tag: Tag<'_>| FAMILIES.iter().find(|(tags, _)| tag.is_among(tags));
        let tag = Tag::new(tag);
        (family(tag).or_else(|| family(tag.language())))
            .map_or(Self::ONE_AND_OTHER, |found| found.1)
    }

    /// How many forms the language has. Two will do in any language.
    pub fn forms(self) -> usize {
        self.forms.into()
    }

    /// The form for `count`, among `forms` with `|` between them. If they are not as many as the
    /// language has, the first is for 1 and the last for the rest.
    pub fn choose(self, count: u32, forms: &str) -> &str {
        let given = 1 + forms.bytes().filter(|&byte| byte == b'|').count();
        let position = match (self.rule)(count) {
            position if given == self.forms() => position.into(),
            0 if self.has_millions => 0,
            _ if count == 1 => 0,
            _ => given - 1,
        };
        let rest = (0..position).fold(forms, |rest, _| cut(rest, b'|').map_or(rest, |cut| cut.1));
        cut(rest, b'|').map_or(rest, |cut| cut.0)
    }
}
