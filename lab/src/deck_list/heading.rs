//! The lines of a list that are not cards: headings, totals and comments.

use super::list::{self, Section};
use super::{export, group};
use crate::suggest::fold;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Section(Section),
    /// A kind of card, such as `Monsters`. It groups cards within a section.
    Group,
    /// A title, or a heading in the writer's own words.
    Label,
    Total,
}

// Words are folded, without spaces or a final s. These are in the order of `Section::ALL`.
const SECTIONS: [&str; Section::ALL.len()] = [
    "main maindeck mainboard deck decklist library md hauptdeck deckprincipal mazo mazzo baralho \
     колода 덱 套牌 メイン メインデッキ デッキ デッキリスト",
    "extra extradeck ex exdeck exデッキ エクストラ エクストラデッキ",
    "side sidedeck sideboard sideboarded sb outside réserve reserva banquillo сайдборд 사이드보드 备牌 \
     サイド サイドデッキ サイドボード",
    "commander commandant comandante kommandeur командир 사령관 指挥官 統率者",
    "companion compagnon compagno compañero companheiro gefährte 相棒",
    "maybe maybeboard considering",
];
const GROUPS: &str = "monster spell trap creature land nonland instant sorcery sorcerie artifact \
    enchantment planeswalker battle other otherspell pokémon pokemon trainer dresseur entrenador allenatore treinador energy énergie energie energía energia モンスター 魔法 罠 \
    トラップ クリーチャー 土地 呪文 インスタント ソーサリー アーティファクト エンチャント \
    プレインズウォーカー ポケモン グッズ サポート スタジアム エネルギー";
const TOTALS: &str =
    "total cardstotal grandtotal subtotal sum totale gesamt summe 合計 計 小計 総計";

/// In bytes.
const MAX_LENGTH: usize = 200;

pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// A known word with any marks around it, and the count before or after it. `2x Commander` is none.
pub fn heading(line: &str) -> Option<(Heading, Option<usize>)> {
    // `Monster1` is a name.
    if line.len() > MAX_LENGTH || pattern!("[a-z]{2}[0-9]").is_match(line) {
        return None;
    }
    let folded = fold(line);
    let parts = pattern!(r"^([0-9]*)([^0-9]+?)(?:(?: x ?)?([0-9]+) ?(?:枚|cards?)?)?$");
    let is_mark = |c: char| !c.is_alphanumeric();
    let parts = parts.captures(folded.trim_matches(is_mark))?;
    let word = parts[2].replace(is_mark, "");
    let word = pattern!("(.)(?:cards|カード|s)$").replace(&word, "$1");
    let heading = match SECTIONS.iter().position(|words| is_among(words, &word)) {
        Some(index) => Heading::Section(Section::ALL[index]),
        None if is_among(GROUPS, &word) => Heading::Group,
        None if is_among(TOTALS, &word) || parts[2].contains("cards") && word == "card" => {
            Heading::Total
        }
        None => return None,
    };
    let count = parts.get(3).map_or(&parts[1], |last| last.as_str());
    Some((heading, list::count(count)))
}

/// Whether a card could have this heading's word for its name, and be written in this way.
pub fn may_be_card(line: &str, heading: Heading) -> bool {
    let is_name = match heading {
        Heading::Section(section) if section.is_short() => true,
        Heading::Group => true,
        Heading::Total => false,
        _ => pattern!(r"(?i)\b(?:extra|library|outside)\b[\W0-9x]*$|^\d+ \w{2,4}$").is_match(line),
    };
    is_name && !pattern!(r"^[\[【■◆▼#/;=!<]|^[-*_]{2}|[:：]$").is_match(line)
}

/// The section that `line` names.
pub fn section(line: &str) -> Option<Section> {
    match heading(line)? {
        (Heading::Section(section), _) => Some(section),
        _ => None,
    }
}

/// A comment, a web address, or a rule such as `-----`.
pub fn is_comment(line: &str) -> bool {
    pattern!(r"^(?:[#＃;※]|//|https?://|```|\*{3}|[-=_*~─━―ー＝ ]{3,}$)").is_match(line)
}

/// A heading of the writer's own, such as `Hand traps:` or `【展開】`, or a deck's title.
pub fn is_label(line: &str) -> bool {
    let title =
        pattern!(r"^(?i:deck name|deck|name|title|format|デッキ名)\s*[:：]\s*[^ 0-9][^×]*$");
    let label = pattern!(r"[:：]$|^(?:【.*】|\[[^\]]*\]|==.*==|\*\*.*\*\*)$|^[■◆▼][^×枚]*$");
    title.is_match(line) || label.is_match(line)
}

/// Whether a label or a name speaks of another section: `Side deck options:`, `Gull (side)`.
pub fn hints_at_section(text: &str) -> bool {
    let word = pattern!(r"(?i)\b(?:side|sideboard|extra|maybe|tokens?)\b|サイド|エクストラ");
    let remark = group(pattern!(r".[(（]([^()]*)[)）]$|.\[(.*)\]"), text);
    is_label(text) && word.is_match(text) || remark.and_then(export::category).is_some()
}
