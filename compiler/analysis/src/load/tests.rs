//! What an edition promises: its names stay as they are, and a later one's are out of its sight.

use std::collections::BTreeSet;

use fuda_std::{LIBRARIES, Library, PRELUDE};

use fuda_syntax as syntax;
use fuda_syntax::ast::{self, Item};
use fuda_syntax::effects::Step;
use fuda_syntax::source::Source;

use crate::names::BUILT_IN;

/// The code of a game, or the first thing that is wrong with it.
fn build(text: &str, libraries: &[Library]) -> Result<String, String> {
    let sources = [Source::new("g.fuda", text)];
    let (game, ..) = crate::run(&sources, libraries, None);
    let program = game
        .program
        .ok_or_else(|| game.problems[0].message.clone())?;
    let mut code = String::new();
    for function in &program.functions {
        code += &function.name;
        function
            .body
            .visit(&mut |node| code += &format!(" {:?}: {}", node.kind, node.ty));
    }
    Ok(code)
}

#[test]
fn names_of_a_later_edition_reach_only_the_games_that_ask_for_it() {
    let mut addition = LIBRARIES[0];
    (addition.name, addition.edition) = (PRELUDE, 2);
    addition.files = &[(
        "later.fuda",
        "const DOZEN = 12\nfn size(zone: Zone) = 1\nenum Side { heads }",
    )];
    let later = [LIBRARIES, &[addition]].concat();
    let rules =
        "zone pile: pile\nfirst rule start { set_score(0, DOZEN + pile.size + Int(heads)) }";
    let own = "const DOZEN = 13\nfn size(cards: Cards) = 2\nenum Coin { tails, heads }";

    let old = format!("game g\n{own}\n{rules}");
    assert_eq!(build(&old, &later), Ok(build(&old, LIBRARIES).unwrap()));
    let new = format!("game g {{ edition 2 }}\n{rules}");
    assert_eq!(build(&new, &later).map(drop), Ok(()));
    assert_eq!(
        build(&format!("{new}\nsyntax of the future"), LIBRARIES),
        Err("edition 2 of the language needs a newer version of fuda".to_owned())
    );
}

/// Adds a line for each name that `item` declares.
fn list_names(item: &Item, text: &str, names: &mut Vec<(&'static str, String)>) {
    let field = |field: &ast::Field| {
        let ty = field
            .ty
            .as_ref()
            .map_or("", |ty| &text[ty.span.start as usize..ty.span.end as usize]);
        format!("{}: {ty}", field.name.text)
    };
    let heading = |function: &ast::Function| {
        let parameters: Vec<_> = function
            .parameters
            .iter()
            .map(|it| field(&it.field))
            .collect();
        format!("{}({})", function.name.text, parameters.join(", "))
    };
    match item {
        Item::Function(function) | Item::Step(Step { function, .. }) if function.is_internal => {}
        Item::Function(function) => names.push(("fn", heading(function))),
        Item::Step(step) => names.push(("step", heading(&step.function))),
        Item::Const(field) => names.push(("const", field.name.text.clone())),
        Item::Attribute(field) => names.push(("attribute", field.name.text.clone())),
        Item::Entry(entry) => names.push(("var", entry.field.name.text.clone())),
        Item::Option(option) => names.push(("option", option.name.text.clone())),
        Item::Zone(zone) => names.push(("zone", zone.name.text.clone())),
        Item::Card(card) => names.push(("card", card.name.text.clone())),
        Item::Style(style) => names.push(("style", style.name.text.clone())),
        Item::Module(module) => names.push(("module", module.name.text.clone())),
        Item::RuleSet(set) => names.push(("ruleset", set.name.text.clone())),
        Item::Bot(bot) => names.push(("bot", bot.name.text.clone())),
        Item::Use(library) => names.push(("use", library.text.clone())),
        Item::Enum(name, members) => {
            let members: Vec<_> = members.iter().map(|member| member.text.as_str()).collect();
            names.push((
                "enum",
                format!("{} {{ {} }}", name.text, members.join(", ")),
            ));
        }
        Item::Record(name, fields) => {
            let fields: Vec<_> = fields.iter().map(field).collect();
            names.push((
                "record",
                format!("{} {{ {} }}", name.text, fields.join(", ")),
            ));
        }
        Item::Text(block) => {
            let keys = block.lines.iter().filter_map(|line| line.key.as_ref());
            let messages = keys.filter(|key| !key.text.contains('.'));
            names.extend(messages.map(|key| ("text", key.text.clone())));
        }
        Item::Game(_) | Item::Test(_) | Item::Handler(_) | Item::Chain(_) | Item::Effect(_) => {}
    }
}

/// A name that is added could clash with a game's own, and one that goes could be in use. Add
/// names to the next edition, make them `internal`, or start them with `_`. Only a whole new
/// library may join this list.
#[test]
fn the_first_edition_has_the_names_that_it_was_released_with() {
    let mut lines = BTreeSet::from([
        format!("reserved: {}", syntax::RESERVED.join(" ")),
        format!("types: {}", BUILT_IN.join(" ")),
    ]);
    for library in LIBRARIES.iter().filter(|library| library.edition == 1) {
        let (mut names, mut room) = (Vec::new(), usize::MAX);
        for (_, text) in library.files {
            for item in syntax::parse(text, 0, &mut room, &mut Vec::new()) {
                list_names(&item, text, &mut names);
            }
        }
        let public = names.iter().filter(|(_, name)| !name.starts_with('_'));
        lines.extend(public.map(|(kind, name)| format!("{}: {kind} {name}", library.name)));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/load/edition_1.txt");
    if std::env::var_os("UPDATE_EDITION").is_some() {
        std::fs::write(
            path,
            lines
                .iter()
                .fold(String::new(), |all, line| all + line + "\n"),
        )
        .unwrap();
    }
    let released = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect();
    let changed: Vec<_> = lines.symmetric_difference(&released).collect();
    assert!(changed.is_empty(), "these differ from {path}: {changed:#?}");
}
