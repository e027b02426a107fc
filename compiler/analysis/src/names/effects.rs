//! The names that come with a chain: styles, and the enums `Effect` and `Style`.

use fuda_syntax::ast::{Item, Name};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::effects::{Effect, Style};
use fuda_syntax::source::Span;

use super::table::{Chain, Names};
use crate::report::Report;

const LIBRARY: &str = "chains";

/// The chain's settings and styles. Its effects are added as their cards are listed.
pub fn chain<'a>(items: &'a [Item], report: &mut Report) -> Chain<'a> {
    let mut chain = Chain::default();
    for item in items {
        match item {
            Item::Use(name) if name.text == LIBRARY => _ = chain.used.get_or_insert(name.span),
            // The game's files come first, so its own `chain` replaces a library's.
            Item::Chain(settings) => _ = chain.settings.get_or_insert(settings),
            Item::Style(style) => _ = chain.styles.insert(&style.name.text, style),
            _ => {}
        }
    }
    if chain.used.is_none()
        && let Some(span) = items.iter().find_map(needs_a_chain)
    {
        let problem = Problem::error(span, "this game has no chain");
        report.add(problem.help(format!("add `use {LIBRARY}`")));
        report.close();
    }
    chain
}

fn needs_a_chain(item: &Item) -> Option<Span> {
    match item {
        Item::Chain(chain) => Some(chain.span),
        Item::Style(style) => Some(style.name.span),
        Item::Step(step) => Some(step.function.name.span),
        Item::Effect(effect) => Some(effect.style.span),
        Item::Card(card) => card.items.iter().find_map(needs_a_chain),
        _ => None,
    }
}

pub fn style_of<'a>(effect: &Effect, chain: &Chain<'a>, report: &mut Report) -> Option<&'a Style> {
    let Name { text, span } = &effect.style;
    let style = chain.styles.get(text.as_str()).copied();
    if style.is_none() && !report.is_swamped() && !report.is_in_doubt(text) {
        let problem = Problem::error(*span, format!("there is no style `{text}`"))
            .help(format!("declare it, as in `style {text} from hand`"));
        report.add(problem.suggest(text, chain.styles.keys().copied()));
    }
    style
}

/// The name and the members of `Effect` and of `Style`, if the game has a chain.
pub fn enums(names: &Names) -> Vec<(Name, Vec<Name>)> {
    let Some(used) = names.chain.used else {
        return Vec::new();
    };
    let name = |text: &str, span| Name {
        text: text.to_owned(),
        span,
    };
    let effects = names.chain.effects.iter();
    let effects = effects.map(|effect| name(&effect.key, effect.syntax.style.span));
    let styles = names.items.iter().filter_map(|item| match item {
        Item::Style(style) => Some(style.name.clone()),
        _ => None,
    });
    let enums = [
        ("Effect", Vec::from_iter(effects)),
        ("Style", styles.collect()),
    ];
    let declare = |(enumeration, mut members): (_, Vec<_>)| {
        members.extend(members.is_empty().then(|| name("no member", used)));
        (name(enumeration, used), members)
    };
    enums.map(declare).into()
}
