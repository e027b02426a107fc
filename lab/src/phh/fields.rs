//! From a TOML table to a hand.

use fuda_core::limits::SEATS;
use toml::de::{DeTable, DeValue};

use super::chips::MAX_CHIPS;
use super::{Action, ActionKind, Hand, Unit};
use crate::error::{Context, Result, bail, ensure};

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a DeTable<'a>);

fn number(value: &DeValue<'_>) -> Result<f64> {
    let number = match value {
        DeValue::Integer(it) => i64::from_str_radix(it.as_str(), it.radix())
            .ok()
            .map(|it| it as f64),
        DeValue::Float(it) => it.as_str().parse().ok(),
        other => bail!("expected a number, not this {}", other.type_str()),
    };
    let number = number.filter(|it| !it.is_nan());
    number.context("an amount is not a number, or is too large")
}

/// Gives each unknown stack an equal part of the chips that are left, which must be more than `used`.
fn fill_unknown(stacks: &mut [i32], is_unknown: &[bool], used: f64) -> Result<()> {
    let count = is_unknown.iter().filter(|&&it| it).count() as i64;
    let left = i64::from(MAX_CHIPS) - stacks.iter().map(|&it| i64::from(it)).sum::<i64>();
    ensure!(
        left >= 0 && (count == 0 || (left / count) as f64 > used),
        "the stacks come to more than the limit of {MAX_CHIPS} chips"
    );
    for (stack, _) in stacks.iter_mut().zip(is_unknown).filter(|it| *it.1) {
        *stack = (left / count) as i32;
    }
    Ok(())
}

impl<'a> Fields<'a> {
    fn get(self, key: &str) -> Option<&'a DeValue<'a>> {
        let mut fields = self.0.iter();
        let found = fields.find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.get_ref())
    }

    fn need(self, key: &str) -> Result<&'a DeValue<'a>> {
        self.get(key).with_context(|| format!("`{key}` is missing"))
    }

    fn list(self, key: &str) -> Result<impl Iterator<Item = &'a DeValue<'a>>> {
        let list = self.need(key)?.as_array();
        let list = list.with_context(|| format!("`{key}` is not a list"))?;
        Ok(list.iter().map(|item| item.get_ref()))
    }

    fn number(self, key: &str) -> Result<f64> {
        number(self.need(key)?).with_context(|| format!("`{key}`"))
    }

    fn numbers(self, key: &str) -> Result<Vec<f64>> {
        let numbers: Result<_> = self.list(key)?.map(number).collect();
        numbers.with_context(|| format!("`{key}`"))
    }

    fn for_each_player(self, key: &str, players: usize) -> Result<Vec<f64>> {
        let numbers = self.numbers(key)?;
        ensure!(
            numbers.len() == players,
            "`{key}` has {} amounts for {players} players",
            numbers.len()
        );
        Ok(numbers)
    }

    fn is_fixed_limit(self) -> Result<bool> {
        let variant = self.need("variant")?.as_str();
        let variant = variant.context("`variant` is not a string")?;
        match &*variant.trim().to_uppercase() {
            "NT" => Ok(false),
            "FT" => Ok(true),
            _ => bail!(
                "the variant \"{variant}\" is not supported; only no-limit (NT) and \
                 fixed-limit (FT) Texas hold'em are"
            ),
        }
    }

    fn actions(self, players: usize) -> Result<Vec<Action>> {
        let read = |(value, number): (&DeValue<'_>, usize)| {
            let text = value.as_str();
            let text = text.with_context(|| format!("action {number} is not a string"))?;
            Action::read(number, text, players)
        };
        let actions = self.list("actions")?.zip(1..).map(read);
        actions.filter_map(Result::transpose).collect()
    }

    pub fn looks_like_hand(self) -> bool {
        self.get("variant").or(self.get("actions")).is_some()
    }

    pub fn hand(self) -> Result<Hand> {
        let fixed_limit = self.is_fixed_limit()?;
        let mut stacks = self.numbers("starting_stacks")?;
        let players = stacks.len();
        ensure!(
            (2..=SEATS).contains(&players),
            "hold'em here has 2 to {SEATS} players, not {players}"
        );
        ensure!(!stacks.contains(&0.0), "a player starts with no chips");
        let is_unknown = Vec::from_iter(stacks.iter().map(|&it| it == f64::INFINITY));
        (stacks.iter_mut().filter(|it| **it == f64::INFINITY)).for_each(|it| *it = 0.0);
        let mut antes = self.for_each_player("antes", players)?;
        let mut blinds = self.for_each_player("blinds_or_straddles", players)?;
        let mut last_blind = (0..players)
            .max_by(|&one, &other| blinds[one].total_cmp(&blinds[other]))
            .unwrap_or(0);
        if players == 2 {
            antes.reverse();
            blinds.reverse();
            last_blind = if blinds == [0.0; 2] {
                1
            } else {
                1 - last_blind
            };
        }
        // A negative blind is a newcomer's post, which is live but leaves the order alone.
        blinds.iter_mut().for_each(|blind| *blind = blind.abs());
        let bet_keys = if fixed_limit {
            ["small_bet", "big_bet"]
        } else {
            ["min_bet"; 2]
        };
        let bets = [self.number(bet_keys[0])?, self.number(bet_keys[1])?];
        let actions = self.actions(players)?;

        let raises = actions.iter().filter_map(|action| match action.kind {
            ActionKind::RaiseTo(_, amount) => Some(amount),
            _ => None,
        });
        let raises = Vec::from_iter(raises);
        let amounts = [&stacks, &antes, &blinds, &bets.to_vec(), &raises];
        let unit = Unit::of(&amounts.map(Vec::as_slice).concat())?;
        let chips = |key: &str, amounts: &[f64]| {
            let chips: Result<Vec<i32>> = amounts.iter().map(|&it| unit.chips(it)).collect();
            chips.with_context(|| format!("`{key}`"))
        };
        let (mut stacks, bets) = (
            chips("starting_stacks", &stacks)?,
            chips(bet_keys[0], &bets)?,
        );
        ensure!(!bets.contains(&0), "the least bet cannot be 0");
        let used = [&antes, &blinds, &raises].into_iter().flatten().sum();
        fill_unknown(&mut stacks, &is_unknown, unit.exact(used))?;
        let trims = self.get("ante_trimming_status");
        let trims = trims.map_or(Some(false), DeValue::as_bool);
        let result = |keys: &[&str]| {
            let key = keys.iter().find(|key| self.get(key).is_some());
            let amounts = key
                .map(|key| self.for_each_player(key, players))
                .transpose()?;
            Result::<_>::Ok(amounts.map(|all| Vec::from_iter(all.iter().map(|&it| unit.exact(it)))))
        };
        let finishing = result(&["_standard_finishing_stacks", "finishing_stacks"])?;
        let finishing = (0..players).map(|seat| {
            Some(finishing.as_ref()?[seat]).filter(|&it| it != f64::INFINITY && !is_unknown[seat])
        });
        // Converters write zeros where the site's log does not say.
        let winnings = result(&["winnings"])?.filter(|all| all.iter().any(|&it| it != 0.0));
        Ok(Hand {
            unit,
            fixed_limit,
            small_bet: bets[0],
            big_bet: bets[1],
            stacks,
            antes: chips("antes", &antes)?,
            dead_antes: !trims.context("`ante_trimming_status` is neither true nor false")?,
            blinds: chips("blinds_or_straddles", &blinds)?,
            last_blind: last_blind as u8,
            actions,
            finishing: finishing.collect(),
            winnings,
            is_unknown,
        })
    }
}
