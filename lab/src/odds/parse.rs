//! Reads a condition such as `"Ash" >= 1 and not ("Bolt" + "Shock" < 2)`.

use super::{Condition, Weights};
use crate::deck_list::{DeckList, MAX_CARDS, Section};
use crate::error::{Context, Result, bail, ensure, format_err};
use crate::suggest;

const MAX_CHARACTERS: usize = 8000;
const MAX_DEPTH: usize = 32;

/// Each spelling and the sign it means. A spelling comes before those that it starts with.
#[rustfmt::skip]
const SIGNS: &[(&str, &str)] = &[
    (">=", ">="), ("=>", ">="), ("≥", ">="), ("≧", ">="), (">", ">"),
    ("<=", "<="), ("=<", "<="), ("≤", "<="), ("≦", "<="), ("<>", "!="), ("<", "<"),
    ("==", "="), ("=", "="), ("!=", "!="), ("≠", "!="), ("!", "not"),
    ("&&", "and"), ("&", "and"), ("||", "or"), ("|", "or"),
    ("+", "+"), ("*", "*"), ("(", "("), (")", ")"),
];
/// Signs only where they stand apart, as they also occur inside names.
const WORDS: [&str; 4] = ["and", "or", "not", "-"];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('「', '」'), ('《', '》')];

enum Token {
    Sign(&'static str),
    Quoted(String),
    /// A number, or a name with no quotes.
    Bare(String),
}

fn sign_at(text: &str) -> Option<(&'static str, &str)> {
    SIGNS
        .iter()
        .find_map(|&(spelling, sign)| Some((sign, text.strip_prefix(spelling)?)))
}

/// The name up to `close`, and the text after it.
fn quoted(text: &str, close: char) -> Result<(String, &str)> {
    let (mut name, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => name.extend(chars.next()),
            _ if c == close => return Ok((name, chars.as_str())),
            _ => name.push(c),
        }
    }
    bail!("the closing {close} is missing after \"{name}\"")
}

fn tokens(mut text: &str) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    while !text.is_empty() {
        let quote = QUOTES
            .iter()
            .find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)));
        if let Some((sign, rest)) = sign_at(text) {
            tokens.push(Token::Sign(sign));
            text = rest;
        } else if let Some((inside, close)) = quote {
            let name;
            (name, text) = quoted(inside, close)?;
            tokens.push(Token::Quoted(name));
        } else {
            let ends =
                |at: usize| text[at..].starts_with([' ', '"']) || sign_at(&text[at..]).is_some();
            let end = text.char_indices().map(|(at, _)| at).find(|&at| ends(at));
            let word;
            (word, text) = text.split_at(end.unwrap_or(text.len()));
            match (
                WORDS.into_iter().find(|it| it.eq_ignore_ascii_case(word)),
                tokens.last_mut(),
            ) {
                (Some(sign), _) => tokens.push(Token::Sign(sign)),
                (None, Some(Token::Bare(name))) => name.extend([" ", word]),
                (None, _) => tokens.push(Token::Bare(word.to_owned())),
            }
        }
        text = text.trim_start();
    }
    Ok(tokens)
}

#[derive(Clone, Default)]
struct Sum {
    weights: Weights,
    constant: i64,
}

impl Sum {
    fn plus(mut self, times: i64, other: &Self) -> Result<Self> {
        for (&card, weight) in &other.weights {
            *self.weights.entry(card).or_default() += times * weight;
        }
        self.constant += times * other.constant;
        let is_small = |number: &i64| number.abs() < 1 << 30;
        ensure!(
            is_small(&self.constant) && self.weights.values().all(is_small),
            "the numbers are too large"
        );
        Ok(self)
    }
}

enum Value {
    Sum(Sum),
    Condition(Condition),
}

impl Value {
    fn sum(self) -> Result<Sum> {
        match self {
            Self::Sum(sum) => Ok(sum),
            Self::Condition(_) => bail!("only cards and numbers can be added or compared"),
        }
    }
}

struct Parser<'a> {
    /// Last first.
    tokens: Vec<Token>,
    list: &'a DeckList,
    sums: Vec<Weights>,
    depth: usize,
}

/// The condition, and the sums that it refers to.
pub fn condition(text: &str, list: &DeckList) -> Result<(Condition, Vec<Weights>)> {
    let length = text.chars().count();
    ensure!(
        length <= MAX_CHARACTERS,
        "the limit is {MAX_CHARACTERS} characters"
    );
    let mut tokens = tokens(&suggest::plain(text))?;
    tokens.reverse();
    let mut parser = Parser {
        tokens,
        list,
        sums: Vec::new(),
        depth: 0,
    };
    let value = parser.any()?;
    if !parser.tokens.is_empty() {
        return Err(parser.expected("\"and\", \"or\" or a comparison"));
    }
    Ok((parser.as_condition(value)?, parser.sums))
}

impl Parser<'_> {
    fn take(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let &Token::Sign(sign) = self.tokens.last()? else {
            return None;
        };
        self.tokens.pop_if(|_| signs.contains(&sign)).map(|_| sign)
    }

    fn expected(&self, what: &str) -> crate::Error {
        match self.tokens.last() {
            None => format_err!("expected {what} at the end"),
            Some(Token::Sign(sign)) => format_err!("expected {what} before \"{sign}\""),
            Some(Token::Quoted(text) | Token::Bare(text)) => {
                format_err!("expected {what} before \"{text}\"")
            }
        }
    }

    fn reaches(&mut self, sum: &Sum, least: i64) -> Condition {
        let known = self.sums.iter().position(|it| *it == sum.weights);
        let index = known.unwrap_or_else(|| {
            self.sums.push(sum.weights.clone());
            self.sums.len() - 1
        });
        Condition::Reaches {
            sum: index,
            least: least - sum.constant,
        }
    }

    /// Cards on their own mean "at least one".
    fn as_condition(&mut self, value: Value) -> Result<Condition> {
        match value {
            Value::Condition(condition) => Ok(condition),
            Value::Sum(sum) if sum.weights.is_empty() => {
                bail!(
                    "{} is compared with nothing; if it is a card, put it in quotes",
                    sum.constant
                )
            }
            Value::Sum(sum) => Ok(self.reaches(&sum, 1)),
        }
    }

    fn joined(
        &mut self,
        sign: &'static str,
        part: fn(&mut Self) -> Result<Value>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Value> {
        let (mut last, mut parts) = (part(self)?, Vec::new());
        while self.take(&[sign]).is_some() {
            parts.push(self.as_condition(last)?);
            last = part(self)?;
        }
        if parts.is_empty() {
            return Ok(last);
        }
        parts.push(self.as_condition(last)?);
        Ok(Value::Condition(join(parts)))
    }

    fn any(&mut self) -> Result<Value> {
        self.joined("or", Self::all, Condition::Any)
    }

    fn all(&mut self) -> Result<Value> {
        self.joined("and", Self::negation, Condition::All)
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Result<Value>) -> Result<Value> {
        self.depth += 1;
        ensure!(
            self.depth <= MAX_DEPTH,
            "the limit is {MAX_DEPTH} levels of nesting"
        );
        let value = inner(self);
        self.depth -= 1;
        value
    }

    fn negation(&mut self) -> Result<Value> {
        if self.take(&["not"]).is_none() {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        Ok(Value::Condition(not(self.as_condition(inner)?)))
    }

    /// Comparisons chain: `1 <= "Ash" <= 2`.
    fn comparison(&mut self) -> Result<Value> {
        let (mut left, mut parts) = (self.sum()?, Vec::new());
        while let Some(sign) = self.take(&[">=", ">", "<=", "<", "=", "!="]) {
            let right = self.sum()?.sum()?;
            let excess = left.sum()?.plus(-1, &right)?;
            ensure!(
                !excess.weights.is_empty(),
                "a comparison has no card in it; a name that is a number needs quotes"
            );
            let (at_least, above) = (self.reaches(&excess, 0), self.reaches(&excess, 1));
            parts.push(match sign {
                ">=" => at_least,
                ">" => above,
                "<=" => not(above),
                "<" => not(at_least),
                "=" => Condition::All(vec![at_least, not(above)]),
                _ => Condition::Any(vec![above, not(at_least)]),
            });
            left = Value::Sum(right);
        }
        Ok(if parts.is_empty() {
            left
        } else {
            Value::Condition(Condition::All(parts))
        })
    }

    fn sum(&mut self) -> Result<Value> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(&["+", "-"]) {
            let times = if sign == "+" { 1 } else { -1 };
            total = Value::Sum(total.sum()?.plus(times, &self.product()?.sum()?)?);
        }
        Ok(total)
    }

    fn product(&mut self) -> Result<Value> {
        let mut product = self.operand()?;
        while self.take(&["*"]).is_some() {
            let mut factors = [product.sum()?, self.operand()?.sum()?];
            factors.sort_by_key(|factor| factor.weights.len());
            let [number, cards] = factors;
            ensure!(
                number.weights.is_empty(),
                "cards can be multiplied only by a number"
            );
            product = Value::Sum(Sum::default().plus(number.constant, &cards)?);
        }
        Ok(product)
    }

    fn operand(&mut self) -> Result<Value> {
        if self.take(&["("]).is_some() {
            let inner = self.nested(Self::any)?;
            self.take(&[")"]).ok_or_else(|| self.expected("\")\""))?;
            return Ok(inner);
        }
        let sum = match self.tokens.pop_if(|token| !matches!(token, Token::Sign(_))) {
            Some(Token::Quoted(name)) => self.card(&name)?,
            // A number too large to be a count may be a card's code.
            Some(Token::Bare(text)) => match text.parse::<i32>() {
                Ok(number) if number <= MAX_CARDS as i32 => Sum {
                    constant: number.into(),
                    ..Sum::default()
                },
                _ => self.card(&text)?,
            },
            _ => return Err(self.expected("a card or a number")),
        };
        Ok(Value::Sum(sum))
    }

    fn card(&self, name: &str) -> Result<Sum> {
        let card = self.list.position(Section::Main, name).with_context(|| {
            let holds = |&section: &Section| self.list.position(section, name).is_some();
            let names = self
                .list
                .cards(Section::Main)
                .iter()
                .map(|it| it.name.as_str());
            let advice = match Section::ALL.into_iter().find(holds) {
                Some(section) => format!("; it is under \"{}\"", section.heading()),
                None => suggest::hint(name, names),
            };
            format!("the main deck has no \"{name}\"{advice}")
        })?;
        Ok(Sum {
            weights: Weights::from([(card, 1)]),
            constant: 0,
        })
    }
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}
