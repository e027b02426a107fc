//! The grammar of one line of cards. It knows nothing of the lines around.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::list::{Section, excerpt};
use super::{codes, compile, export, group, trim};

/// In bytes. A longer card cannot have a name within the limit, and is not worth matching.
const MAX_LENGTH: usize = 2000;

/// The end of the line at which a count stands.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum End {
    First,
    Last,
    /// There is no count, and so one copy.
    #[default]
    None,
}

/// What parts a count from its name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mark {
    /// A sign such as `x`, or a program's printing, which leaves no doubt that it is a count.
    Sign,
    #[default]
    Space,
    Joined,
}

/// The forms of a card, best first. `#` stands for the count and `@` for the name.
#[rustfmt::skip]
const FORMS: &[(End, Mark, &str)] = &[
    (End::First, Mark::Sign, r"#(?:\s*[×✕枚]|[xXｘＸ*＊]|\s+[xXｘＸ*＊](?:\s|$))@"), // 3x Ash
    (End::First, Mark::Sign, r"[xXｘＸ×]#\s@"),                                   // x3 Ash
    (End::Last, Mark::Sign, r"@[(（]?(?:[×✕*＊ｘ]|[ (（　][xXＸ])\s*#枚?[)）]?"),   // Ash ×3
    (End::Last, Mark::Sign, r"(?<name>.*[^ -~À-ɏ])[xX]\s*#枚?"),                  // 増援x3
    (End::Last, Mark::Sign, r"@[:：(（]?\s*#\s*枚[)）]?"),                        // 増援3枚
    (End::Last, Mark::Sign, r"@\s#[x×]"),                                        // Ash 3x
    (End::First, Mark::Space, r"#(?:\s+[-–:]\s|:?\s)@"),                         // 3 Ash
    (End::First, Mark::Space, r"#(?<name>[《「『].*)"),                            // 3《増援》
    (End::Last, Mark::Space, r"@(?:\s[-–=]\s|[:：,]?\s|[：=])\s*#"),              // Ash 3
    (End::Last, Mark::Space, r"@[(（]#[)）]"),                                    // Ash (3)
    (End::Last, Mark::Space, r"(?<name>.+[》」』])#"),                             // 《増援》3
    // 3Ash and 増援3, but not 10h, 3D, 1st, S2 or LV3.
    (End::First, Mark::Joined, r"(?<count>\d{1,2})(?<name>(?:[A-Z][a-z]|[a-z]{3}|[ぁ-鿿]).*)"),
    (End::Last, Mark::Joined, r"(?<name>.*(?:[A-Za-z][a-z]|[ぁ-鿿]))(?<count>\d{1,2})"),
];

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    // Signs and fractions are matched so that they are refused, not taken for part of a name.
    let counted = |form: &str| form.replace('#', r"(?<count>[-−]?\d+(?:\.\d+)?)");
    let whole = |form| format!("^{}$", counted(form).replace('@', "(?<name>.*?)"));
    Vec::from_iter(FORMS.iter().map(|&(.., form)| compile(&whole(form))))
});

#[derive(Clone, Copy, Default)]
pub struct Card<'a> {
    /// As it was typed, but for any bullet or comment.
    pub text: &'a str,
    pub name: &'a str,
    pub count: &'a str,
    pub end: End,
    pub mark: Mark,
    /// The section that the line itself gives it.
    pub section: Option<Section>,
}

impl<'a> Card<'a> {
    /// One copy, of which all the text is the name.
    pub fn whole(text: &'a str) -> Self {
        let mut card = Self::default();
        (card.text, card.name, card.count) = (text, unquoted(text), "1");
        card
    }

    pub fn new(line: &'a str) -> Self {
        if line.len() > MAX_LENGTH {
            return Self::whole(line);
        }
        // `1.` is a bullet only where there is a count besides.
        let bullet = pattern!(r"^(?:[-*+–]\s|[・･•●○])(.+)|^\d+[.)]\s(.*\d.*)");
        let line = group(bullet, line).unwrap_or(line);
        let text = group(pattern!(r"^(.*?)\s#(?:[^0-9０-９].*)?$"), line).unwrap_or(line);
        let mut card = Self::read(text, None).unwrap_or(Self::whole(text));
        if card.end == End::First {
            // With the comment, as some tags look like one.
            let (typed, start) = (card.name, text.len() - card.name.len());
            (card.name, card.section) = export::printing(&line[start..]);
            let printing = typed.replacen(card.name, "", 1);
            if printing.contains(char::is_alphabetic) {
                card.mark = Mark::Sign;
            }
        }
        card.name = unquoted(card.name);
        let is_code = codes::printed_code(card.count).is_some();
        card.count_last().filter(|_| is_code).unwrap_or(card)
    }

    /// By the first form that fits, of those with the count at `end` if that is given.
    fn read(text: &'a str, end: Option<End>) -> Option<Self> {
        let forms = FORMS.iter().zip(&*PATTERNS);
        let mut forms = forms.filter(|(form, _)| end.is_none_or(|end| end == form.0));
        let (form, found) = forms.find_map(|(form, it)| Some((form, it.captures(text)?)))?;
        let part = |name| Some(trim(found.name(name)?.as_str()));
        let mut card = Self::whole(text);
        (card.end, card.mark, _) = *form;
        (card.name, card.count) = (part("name")?, part("count")?);
        Some(card)
    }

    /// The other reading of a line with a bare number at each end, such as `2 Harpie Lady 1`.
    pub fn count_last(&self) -> Option<Self> {
        let is_bare = (self.end, self.mark) == (End::First, Mark::Space);
        let mut last = is_bare.then(|| Self::read(self.text, Some(End::Last)))??;
        last.name = unquoted(last.name);
        (last.mark == Mark::Space && codes::printed_code(last.count).is_none()).then_some(last)
    }

    /// What this reading means, and a way to write it that has no other.
    pub fn reading(&self) -> String {
        let signed = excerpt(&format!("{}x {}", self.count, self.name));
        format!("{} of {} (write {signed})", self.count, excerpt(self.name))
    }
}

pub fn unquoted(text: &str) -> &str {
    let quoted =
        pattern!(r#"^(?:"([^"]*)"|“([^”]*)”|'([^']*)'|《([^》]*)》|「([^」]*)」|『([^』]*)』)$"#);
    group(quoted, text).unwrap_or(text)
}

/// The cards of a line: several, if each piece between its separators has a count at the same end,
/// and otherwise one. `None` if only some pieces have, or if the one name holds more counts.
pub fn cards(line: &str) -> Option<Vec<Card<'_>>> {
    // Quotes, brackets, a comment and a number's commas separate nothing.
    let piece = pattern!(concat!(
        r#"(?:"[^"]*"?|“[^”]*|\([^)]*|\[[^\]]*|\^[^^]*\^|（[^）]*|「[^」]*|『[^』]*|《[^》]*"#,
        r"|\s(?:#[^0-9]|;;).*|\d(?:,\d{3})+|/[^ ]|[^,;、，；／\t/])+"
    ));
    let pieces = piece.find_iter(line).map(|it| trim(it.as_str()));
    let mut cards = Vec::from_iter(pieces.filter(|it| !it.is_empty()).map(Card::new));
    let is_first = cards.first().is_some_and(|it| it.end == End::First);
    let end = if is_first { End::First } else { End::Last };
    match (cards.iter().filter(|it| it.end == end).count(), cards.len()) {
        (0, 3..) => return None,
        (_, 1) => {}
        (0 | 1, _) => cards = vec![Card::new(line)],
        (counted, all) if counted < all => return None,
        _ => {}
    }
    let holds_count = pattern!(concat!(
        r"×\d|\d枚|\s[xｘ]\d+(?:\s|$)|\s\d+[x×]\s|^\d+[-~〜]\d+\s",
        r"|\s(?:and|[+&|])\s\d+\s|\s\d{1,2}\s.*\s\d{1,2}\s"
    ));
    let is_quoted = |card: &Card<'_>| card.text.contains(&format!("\"{}\"", card.name));
    let is_clear = |card: &Card<'_>| !holds_count.is_match(card.name) || is_quoted(card);
    cards.iter().all(is_clear).then_some(cards)
}
