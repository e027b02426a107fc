//! CSV and TSV, as spreadsheets and deck sites write them.

use std::collections::BTreeSet;

use super::heading::{self, Heading, is_among};
use super::list::{self, Builder, Section, excerpt};
use super::outline::{self, Line};
use super::typed::{Card, End};
use super::{codes, compile, export, trim};
use crate::error::{Result, bail, format_err};
use crate::suggest::fold;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

// Headers are folded, without spaces, and best first.
const NAMES: &str = "cardname name カード名 名前 cardnames names card cards nom nome nombre carte carta karte \
                     title 名称 カード passcode code cardid id";
const COUNTS: &str = "count quantity qty copies amount cardcount quantityx quantité quantità quantidade \
                      cantidad anzahl menge 枚数 数量 個数 数 枚";
/// Under these, each cell must name a section, or one of Scryfall's two nameless columns.
const SECTIONS: &str = "section board 区分";
const CATEGORIES: &str = "category categories zone deck location デッキ 場所";
const YES: &str = "true yes y x ✓ ✔ ○ 〇 ◯ はい vrai wahr verdadero verdadeiro vero oui ja";
const NO: &str = "false no n 0 - いいえ faux falsch falso non nein";
/// What the header has in it if a column's numbers are plainly no counts.
const NOT_COUNTS: &str = "collector|cardnumber|id$|code|set|price|cost|cmc|value|power|attack|atk|def|level|\
                          year|^row|^index|番号|コスト";
const TOO_MANY_CELLS: &str =
    "there are too many cells; give each card a row, and quote a name with a comma";

/// A row that is not empty, without its trailing empty cells.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(String::as_str);
        cells.filter(|cell| !cell.is_empty())
    }

    /// The columns that have what could be a count.
    fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| is_count(self.cell(column)))
    }

    fn is_card(&self) -> bool {
        // The comma of `10,000 Needles` separates no cells.
        let is_in_number = self.filled().skip(1).any(|cell| cell.starts_with("000 "));
        self.filled().count() > 1 && self.filled().any(is_number) && !is_in_number
    }

    /// The column that has the best of these headers.
    fn column(&self, words: &str) -> Result<Option<usize>> {
        let keys = Vec::from_iter(self.cells.iter().map(|cell| key(cell)));
        let best = words.split(' ').find(|it| keys.iter().any(|key| key == it));
        let mut columns = (0..keys.len()).filter(|&it| Some(&*keys[it]) == best);
        let first = columns.next();
        if let (Some(first), Some(_)) = (first, columns.next()) {
            let (line, header) = (self.line, excerpt(self.cell(first)));
            bail!("line {line}: several columns are headed {header}; put lists one below another");
        }
        Ok(first)
    }
}

/// A header as it is compared. A second `Name` may be saved as `Name2`.
fn key(cell: &str) -> String {
    let key = fold(cell).replace([' ', '_', '-', '.', ':'], "");
    key.trim_end_matches(char::is_numeric).to_owned()
}

pub fn is_name_header(cell: &str) -> bool {
    NAMES.split(' ').take(4).any(|word| word == key(cell))
}

/// A count without the sign in `x3` or `3枚`.
fn unsigned(cell: &str) -> &str {
    trim(cell.trim_matches(['x', 'X', 'ｘ', '×', '枚']))
}

fn is_number(cell: &str) -> bool {
    let number = fold(unsigned(cell)).replace(',', ".").parse::<f64>();
    number.is_ok_and(f64::is_finite)
}

fn is_count(cell: &str) -> bool {
    is_number(cell) && codes::printed_code(cell).is_none()
}

/// Excel's opening `sep=;`. The text keeps that line's end, so that lines keep their numbers.
pub fn stated_separator(text: &str) -> (&str, Option<u8>) {
    match pattern!(r#"^"?(?i:sep)=([ -~\t])[^\n]*"#).captures(text) {
        Some(found) => (&text[found[0].len()..], found[1].bytes().next()),
        None => (text, None),
    }
}

pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true);
    let reader = reader.delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, with rows of any length, gives the reader nothing to fail on.
    reader.into_records().flatten().filter_map(move |record| {
        let start = record.position()?;
        let rest = text.as_bytes().get(start.byte() as usize..)?;
        let line = start.line() as usize + rest.iter().take_while(|&&it| it == b'\n').count();
        // One cell past the limit stands for all that are.
        let beyond = record.iter().skip(MAX_COLUMNS).find(|it| !it.is_empty());
        let cells = record.iter().take(MAX_COLUMNS).chain(beyond);
        let mut cells = Vec::from_iter(cells.map(|cell| trim(cell).to_owned()));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Row { line, cells })
    })
}

/// The rows and the place of any header, if there is one near the top or if most rows have a number
/// in a cell of its own. The separator is the one that gives a header, or else the most such rows.
pub fn find(text: &str) -> Option<(Vec<Row>, Option<usize>)> {
    let (text, stated) = stated_separator(text);
    let is_ignored = |cell: &str| heading::is_comment(cell) || heading::heading(cell).is_some();
    let is_header = |row: &Row| {
        let has_name = row.filled().any(|cell| is_among(NAMES, &key(cell)));
        has_name && row.filled().count() > 1 && !row.is_card()
    };
    let rated = |separator: u8| {
        // People type a space after the separator, where a quote would no longer count.
        let spaced = compile(&format!(r#"(\x{separator:02x}) +("[^"])"#));
        let rows = Vec::from_iter(rows(&spaced.replace_all(text, "$1$2"), separator));
        let wide = rows.iter().take(20).position(is_header);
        let header = wide.or(is_name_header(rows.first()?.cell(0)).then_some(0));
        let (cards, mut others): (Vec<_>, Vec<_>) = rows.iter().partition(|it| it.is_card());
        others.retain(|row| !is_ignored(row.cell(0)));
        let is_table = stated.is_some() || header.is_some() || cards.len() >= others.len().max(1);
        is_table.then_some(((wide.is_some(), cards.len()), (rows, header)))
    };
    let separators = stated.map_or(b",;\t".to_vec(), |it| vec![it]).into_iter();
    Some(separators.filter_map(rated).max_by_key(|it| it.0)?.1)
}

pub fn read(text: &str, rows: &[Row], header: Option<usize>, list: &mut Builder) -> Result<()> {
    let has_open_quote = text.matches('"').count() % 2 == 1;
    for Row { line, cells } in rows {
        if cells.len() > MAX_COLUMNS {
            bail!("line {line}: there are more than {MAX_COLUMNS} columns");
        } else if has_open_quote && cells.iter().any(|cell| cell.contains('\n')) {
            bail!("line {line}: a quote is never closed");
        }
    }
    let start = header.map_or(0, |index| index + 1);
    let header = header.map(|index| &rows[index]);
    let cards = Vec::from_iter(rows[start..].iter().filter(|row| row.is_card()));
    let (name, count) = match (header, cards.first()) {
        (Some(header), _) => columns_by_header(header, &cards)?,
        (None, Some(first)) => columns_by_place(first, &cards)?,
        (None, None) => (0, None),
    };
    let headers = Vec::from_iter(header.iter().flat_map(|it| &it.cells).map(|it| key(it)));
    let narrowest = cards.iter().map(|row| row.cells.len()).min().unwrap_or(1);
    let width = header.map_or(narrowest, |header| header.cells.len());
    let is_apart = |index: usize| rows[index].line > rows[index - 1].line + 1;
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let (mut line, mut card) = (Line::default(), Card::whole(row.cell(name)));
        let typed = count.map_or("", |column| row.cell(column));
        (card.name, line.stated) = (card.text, list::count(unsigned(typed)));
        if count.is_some() {
            (card.count, card.end) = (unsigned(typed), End::Last);
        }
        (line.number, line.is_after_gap) = (row.line, index > 0 && is_apart(index));
        line.text = row.filled().find(|it| !is_number(it)).unwrap_or(card.name);
        // A cost or a type beside it shows that `Commander` is a card, and so does a sign.
        let is_alone = row.filled().count() == 1 + usize::from(line.stated.is_some());
        let is_bare = is_alone && !typed.contains(['x', '×']);
        let is_named = card.name.is_empty() || card.name == line.text;
        let known = heading::heading(line.text);
        let known = known.filter(|it| is_bare || is_named && it.0 == Heading::Total);
        let is_title = index == 0 && !row.is_card() && rows.len() > 1 && is_apart(1);
        let is_comment = heading::is_comment(row.cell(0)) && line.stated.is_none();
        if header.is_some_and(|it| it.cells == row.cells) || is_comment && known.is_none() {
            continue;
        } else if let Some((heading, stated)) = known {
            let is_card = line.text == card.name && line.stated.is_some() == count.is_some();
            line.card = (is_card && heading::may_be_card(line.text, heading)).then_some(card);
            (line.heading, line.stated) = (Some(heading), stated.or(line.stated));
        } else if index < start || is_title {
            (line.heading, line.stated) = (Some(Heading::Label), None);
        } else {
            // The cells past the last column may be the rest of a name, or another card.
            let has_more = row.numbers().any(|column| column > width);
            if has_more || name + 1 == width && row.cells.len() > width {
                list.refuse(row.line, TOO_MANY_CELLS);
            }
            match section(row, name, &headers) {
                Ok(section) => card.section = section,
                Err(problem) => list.refuse(row.line, problem),
            }
            line.card = Some(card);
        }
        lines.push(line);
    }
    outline::resolve(&mut lines, list);
    // An empty row in a short sheet sets nothing off.
    if header.is_none() && outline::copies(&lines) > 40 {
        outline::resolve_gaps(&mut lines, list);
    }
    outline::read(&lines, list);
    Ok(())
}

/// Whether the column runs 1, 2, 3 and so on.
fn numbers_rows(cards: &[&Row], column: usize) -> bool {
    let numbers = cards.iter().map(|row| list::count(row.cell(column)));
    cards.len() > 2 && numbers.eq((1..=cards.len()).map(Some))
}

fn ambiguous(line: usize, column: &str, fix: &str) -> crate::Error {
    format_err!("line {line}: column {column} may hold counts ({fix}) or other numbers (delete it)")
}

/// The columns of the names and of the counts. With no counts, each row is one copy.
fn columns_by_header(header: &Row, cards: &[&Row]) -> Result<(usize, Option<usize>)> {
    let (name, count) = (header.column(NAMES)?.unwrap_or(0), header.column(COUNTS)?);
    for column in BTreeSet::from_iter(cards.iter().flat_map(|row| row.numbers())) {
        let cell = header.cell(column);
        let is_plain = column == name || pattern!(NOT_COUNTS).is_match(&key(cell));
        if !(count.is_some() || is_plain || column == 0 && numbers_rows(cards, 0)) {
            return Err(ambiguous(header.line, &excerpt(cell), "head it \"Count\""));
        }
    }
    Ok((name, count))
}

/// With no header, the one number in a row is the count, and the name is next to it.
fn columns_by_place(first: &Row, cards: &[&Row]) -> Result<(usize, Option<usize>)> {
    let (line, fix) = (first.line, "add a header row with \"Name\" and \"Count\"");
    let is_name = |it: &String| !it.is_empty() && !is_count(it) && heading::section(it).is_none();
    let names = cards.iter().map(|row| row.cells.iter().position(is_name));
    let numbers = Vec::from_iter(first.numbers());
    let (Some(name), &[count]) = (names.flatten().min(), &numbers[..]) else {
        bail!("line {line}: it is unclear which column is which; {fix}");
    };
    // Beside a set, a number that is large or far from the name may be a collector's.
    let is_large = |row: &&Row| list::count(row.cell(count)) > Some(60);
    let is_odd = count.abs_diff(name) > 1 || cards.iter().any(is_large);
    let has_set = first.cells.iter().filter(|it| is_name(it)).count() > 1;
    if has_set && is_odd || count < name && numbers_rows(cards, count) {
        return Err(ambiguous(line, &(count + 1).to_string(), fix));
    }
    Ok((name, Some(count)))
}

/// The section that a row's own cells give it: by the section's name, or by a yes under that name.
fn section(row: &Row, name: usize, headers: &[String]) -> Result<Option<Section>> {
    let mut found = Vec::new();
    let is_read = |&(column, cell): &(usize, &String)| column != name && !cell.is_empty();
    for (column, cell) in row.cells.iter().enumerate().filter(is_read) {
        let (header, shown) = (headers.get(column).map_or("", |it| it), excerpt(cell));
        let says = |words| is_among(words, &fold(cell));
        let is_unknown = || heading::heading(cell).is_none() && !says("columna columnb");
        let flag = heading::section(&pattern!("^i[sn]").replace(header, ""));
        found.extend(match flag {
            _ if is_among(SECTIONS, header) && is_unknown() => {
                bail!("{shown} is not a section such as main, extra or side")
            }
            _ if is_among(SECTIONS, header) || is_among(CATEGORIES, header) => {
                export::category(cell).or(heading::section(cell))
            }
            Some(section) if says(YES) => Some(section),
            Some(section) if says(NO) => (section == Section::Main).then_some(Section::Maybe),
            Some(section) if !section.is_short() || is_number(cell) => {
                bail!("{shown} under {header:?} is not true or false; use a column \"Section\"")
            }
            // Elsewhere, `Commander` may be a type or a set.
            _ => export::category(cell).filter(|it| header.is_empty() || !it.is_short()),
        });
    }
    found.sort_by_key(|&it| (it == Section::Main, it as usize));
    Ok(found.first().copied())
}
