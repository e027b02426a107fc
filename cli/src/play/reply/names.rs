//! Finds things by the names that people type for them.

use fuda_core::{PlayingCard, Suit};
use fuda_session::protocol::{self, FaceInfo, Label};
use unicode_normalization::UnicodeNormalization;

use crate::play::screen::Formatter;
use crate::suggest::fold;

/// How well typed text fits a name, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    Start,
    /// Its words start some of the name's words, in order: `summon imp`.
    Words,
    /// It is within a name in a script that has no spaces.
    Within,
}

fn words(text: &str) -> Vec<String> {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() || "・、。「」『』".contains(c);
    // Hiragana stands for katakana, which saves a conversion.
    let as_katakana = |c: char| match c {
        'ぁ'..='ゖ' => char::from_u32(c as u32 + 0x60).unwrap_or(c),
        _ => c,
    };
    // Accents need not be typed.
    let folded = fold(text);
    let letters = folded
        .nfd()
        .filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    let text: String = letters.nfc().map(as_katakana).collect();
    text.split(is_gap)
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// `call 2` does not start `call 20`.
fn starts(name: &str, typed: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    name.strip_prefix(typed)
        .is_some_and(|rest| !(typed.ends_with(is_digit) && rest.starts_with(is_digit)))
}

fn fit(typed: &str, name: &str) -> Option<Fit> {
    let (typed_words, name_words) = (words(typed), words(name));
    let (typed, name) = (typed_words.concat(), name_words.concat());
    let mut rest = name_words.iter();
    match () {
        () if typed.is_empty() => None,
        () if typed == name => Some(Fit::Whole),
        () if starts(&name, &typed) => Some(Fit::Start),
        () if typed.len() < 3 => None,
        () if typed_words
            .iter()
            .all(|word| rest.any(|own| starts(own, word))) =>
        {
            Some(Fit::Words)
        }
        () if !typed.is_ascii() && typed_words.iter().all(|word| name.contains(word)) => {
            Some(Fit::Within)
        }
        () => None,
    }
}

pub fn is_whole(typed: &str, name: &str) -> bool {
    fit(typed, name) == Some(Fit::Whole)
}

/// The candidates that `typed` fits best; more than one if they fit equally.
pub fn best<'n, T>(
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    names: impl Fn(&T) -> Vec<&'n str>,
) -> Vec<T> {
    let rated = candidates.into_iter().filter_map(|candidate| {
        let fit = names(&candidate)
            .iter()
            .filter_map(|name| fit(typed, name))
            .min()?;
        Some((fit, candidate))
    });
    let rated: Vec<(Fit, T)> = rated.collect();
    let best = rated.iter().map(|(fit, _)| *fit).min();
    rated
        .into_iter()
        .filter(|(fit, _)| Some(*fit) == best)
        .map(|(_, candidate)| candidate)
        .collect()
}

/// Its name, then those in the other languages, and its key.
pub fn of_label(label: &Label) -> Vec<&str> {
    let names = [&label.name].into_iter().chain(&label.aliases);
    names.chain([&label.key]).map(String::as_str).collect()
}

/// The same for the face with this key.
pub fn of_face<'f>(fmt: &'f Formatter, key: &'f str) -> Vec<&'f str> {
    fmt.face_info(key)
        .map_or(vec![key], |face| of_label(&face.label))
}

fn playing_card(face: &FaceInfo) -> Option<PlayingCard> {
    let suit = match face.suit? {
        protocol::Suit::Spades => Suit::Spades,
        protocol::Suit::Hearts => Suit::Hearts,
        protocol::Suit::Diamonds => Suit::Diamonds,
        protocol::Suit::Clubs => Suit::Clubs,
        protocol::Suit::Joker => return Some(PlayingCard::JOKER),
    };
    PlayingCard::new(suit, face.rank?)
}

/// The faces of typed playing cards, such as `3s ♥10`, if that is all that the text holds.
pub fn playing_cards<'f>(fmt: &'f Formatter, typed: &str) -> Option<Vec<&'f str>> {
    let cards = crate::card_text::parse(typed).ok();
    let key = |card: Option<PlayingCard>| {
        let (card, mut faces) = (card?, fmt.catalog.faces.iter());
        let face = faces.find(|face| playing_card(face) == Some(card))?;
        Some(face.label.key.as_str())
    };
    cards
        .filter(|it| !it.is_empty())?
        .into_iter()
        .map(key)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fit_as_people_type_them() {
        assert_eq!(fit("ALL-IN", "all_in"), Some(Fit::Whole));
        assert_eq!(fit("こーる", "コール 20"), Some(Fit::Start));
        assert_eq!(fit("summon imp", "Summon Fire Imp"), Some(Fit::Words));
        assert_eq!(fit("壺", "強欲な壺"), Some(Fit::Within));
        assert_eq!(fit("regles", "Règles"), Some(Fit::Whole));
        assert_eq!(fit("all", "call"), None);
        assert_eq!(fit("?", "call"), None);
    }
}
