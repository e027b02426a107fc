//! An editor's questions. In a test's source, `$` is the cursor, and `«…»` marks what it should
//! find.

use fuda_analysis::{Analysis, SymbolKind};

use crate::{ADDED, text, with};

fn at(marked: &str) -> (Analysis, u32) {
    (
        with(&marked.replace('$', "")),
        marked.find('$').unwrap() as u32,
    )
}

#[track_caller]
fn assert_hover(marked: &str, signature: &str) {
    let (analysis, cursor) = at(marked);
    assert_eq!(analysis.hover(ADDED, cursor).unwrap().signature, signature);
}

/// From each mark, the references in the added file are all the marks.
#[track_caller]
fn assert_references(marked: &str) {
    let (mut source, mut marks) = (String::new(), Vec::new());
    for (index, part) in marked.split(['«', '»']).enumerate() {
        let start = source.len() as u32;
        source += part;
        marks.extend((index % 2 == 1).then_some(start..source.len() as u32));
    }
    let analysis = with(&source);
    assert!(analysis.problems().is_empty(), "{:#?}", analysis.problems());
    for mark in &marks {
        let found = analysis.references(ADDED, mark.start).into_iter();
        let found = found.filter(|span| span.file == ADDED);
        assert_eq!(
            Vec::from_iter(found.map(|span| span.start..span.end)),
            marks
        );
    }
}

#[track_caller]
fn assert_completions(marked: &str, offered: &[&str], left_out: &[&str]) {
    let (analysis, cursor) = at(marked);
    let completions = analysis.completions(ADDED, cursor);
    let has = |name: &&str| completions.iter().any(|it| it.name == *name);
    assert_eq!(offered.iter().find(|name| !has(name)), None, "is missing");
    assert_eq!(left_out.iter().find(|name| has(name)), None, "is offered");
}

/// The function and the parameter that the cursor is at.
#[track_caller]
fn assert_parameter(marked: &str, label: &str, parameter: &str) {
    let (analysis, cursor) = at(marked);
    let signatures = analysis.signatures(ADDED, cursor).expect(marked);
    let form = &signatures.forms[signatures.form];
    assert!(form.label.starts_with(label), "{}", form.label);
    assert_eq!(
        &form.label[form.parameters[signatures.parameter].clone()],
        parameter
    );
}

#[test]
fn hover_gives_signatures_types_and_comments() {
    let (analysis, cursor) = at("rule r { sco$re[0] = 1 }");
    let hover = analysis.hover(ADDED, cursor).unwrap();
    assert_eq!(hover.signature, "var score: Int per seat");
    assert_eq!(hover.ty.as_deref(), Some("[Int; Seat]"));
    assert_eq!(hover.doc, "What each seat has won.");

    assert_hover(
        "rule r { let be$st = Seat.max_by(score[it]) }",
        "let best: Seat?",
    );
    assert_hover("rule r { deck.where(i$t.rank > 1) }", "let it: Card");
    assert_hover(
        "rule r { deck.to$p(2) }",
        "fn top(zone: Zone, count: Int) -> Cards",
    );
    assert_hover("fn twi$ce(n: Int) = n * 2", "fn twice(n: Int) -> Int");
    assert_hover("const LI$MIT = 3 * 4", "const LIMIT: Int = 3 * 4");
    assert_hover("rule r { let n = 1 $+ 2 }", "Int");
    assert_hover("fn f<T>(x: T) { var su$m = deck.count }", "var sum: Int");
    assert_hover(
        "rule r {\n  turn = = 3\n  for ca$rd in deck { nope }\n}",
        "let card: Card",
    );
}

#[test]
fn a_definition_may_be_in_another_file_or_in_the_library() {
    for (marked, file, kind) in [
        ("rule r { tu$rn = 0 }", "base.fuda", SymbolKind::Entry),
        (
            "rule r { deck.dr$aw(to: hand[0]) }",
            "std/decks.fuda",
            SymbolKind::Function,
        ),
        (
            "const S = hea$rts",
            "std/playing_cards.fuda",
            SymbolKind::Member,
        ),
    ] {
        let (analysis, cursor) = at(marked);
        let symbol = analysis.definition(ADDED, cursor).unwrap();
        assert_eq!(analysis.files()[symbol.span.file as usize].name, file);
        assert_eq!(
            (text(&analysis, symbol.span), symbol.kind),
            (&*symbol.name, kind)
        );
    }
}

#[test]
fn references_are_all_that_a_rename_has_to_change() {
    assert_references(
        r#"var «pot»: Int per seat
           rule r { «pot»[0] = turn.«pot»; let pot = 1; score[0] = pot }
           text en { «pot» "Pot" }
           text ja { «pot» "ポット" }
           test "t" { given «pot» = 1 }"#,
    );
    assert_references(
        r#"text en { «takes»(n: Int) "{n}" }
           text ja { «takes» "{n}" }
           rule r { say «takes»(1) }
           test "t" { expect not said «takes»(2) }"#,
    );
    assert_references(
        r#"text en { takes(«n»: Int) "{{n}} {«n»} {«n»|card|cards}" }
           text ja { takes "札{ «n» }" }
           rule r { say takes(«n»: 1) }"#,
    );
    assert_references("fn f(«by»: Int = 1) = «by» + 1\nfn g(by: Int) = f(«by»: by)");
    assert_references("rule deal(«count»: Int) {}\nrule r { push deal(«count»: deck.count) }");
    assert_references(
        "record Play { «points»: Int }
         fn f(play: Play) = Play(«points»: play.«points»)
         fn unused<T>(x: T) = x.«points»",
    );
    assert_references(
        r#"enum Street { «flop», river }
           enum Result { flop }
           var street: Street = «flop»
           fn f() = match street { Street.«flop» => Result.flop, river => Result.flop }
           text en { Street.«flop» "Flop" }"#,
    );
    assert_references(
        r#"enum «Street» { flop }
           fn f(all: [Int; «Street»]) -> «Street» = «Street».flop
           text en { «Street».flop "Flop" }"#,
    );
    assert_references(
        r#"card "«Fire Imp»"
           rule r { deck.add("«Fire Imp»") }
           text ja { "«Fire Imp»" "火の小鬼" }"#,
    );
    assert_references(
        r#"attribute «level»: Int
           card imp { «level» = 3 }
           zone row: row, sorted by «level»
           fn f(card: Card) = card.«level» + imp.«level»
           text en { «level» "Level" }"#,
    );
    assert_references(
        "module «tax» { option extra: 1..5 = 1 }
         module other { needs «tax» }
         ruleset steep = [«tax»(extra: 2)]
         fn f() = «tax».is_on and «tax».extra > 1",
    );
    assert_references(
        "hook «played»(seat: Seat)\nmodule m { on «played»(seat) {} }\nrule r { «played»(turn) }",
    );
    assert_references("fn «f»(n: Int) = n\nfn f(seat: Seat) = 1\nfn a() = «f»(1) + f(turn)");
}

#[test]
fn effects_refer_to_what_they_are_written_with() {
    let effects = "use chains
        enum Cause { rung }
        zone [field]: row
        style spell from [field]
        step (pay)(seat: Seat) { needs score[seat] > 0 }
        card c { effect spell { cost me.(pay); target <prey>: [field]; needs <prey>.any; <prey>.destroy() } }
        fn f() = can (pay)(turn)";
    let names = [("[field]", "field"), ("(pay)", "pay"), ("<prey>", "prey")];
    for (wanted, name) in names {
        let marked = effects.replace(wanted, &format!("«{name}»"));
        assert_references(
            &names
                .iter()
                .fold(marked, |all, (mark, name)| all.replace(mark, name)),
        );
    }
}

#[test]
fn completion_gives_the_names_in_sight() {
    let rule = "module m { var own: Int }
        rule r(given: Int) { { let gone = 1 }; let near = 1; for each in Seat { x$ }; let later = 1 }";
    let offered = [
        "given", "near", "each", "turn", "hello", "hearts", "m", "Seat", "everyone",
    ];
    assert_completions(rule, &offered, &["gone", "later", "own", "rank", "_seat"]);
    assert_completions(
        "module m { var own: Int; fn f() = o$ }",
        &["own", "turn"],
        &[],
    );
    assert_completions("card \"Fire Imp\"\nfn f() = F$", &["\"Fire Imp\""], &[]);
}

#[test]
fn completion_after_a_dot_gives_the_members() {
    let card = "var marks: Int per card\nrule r { deck.top!.$ }";
    assert_completions(
        card,
        &["rank", "marks", "move_to", "is_joker"],
        &["score", "shuffle"],
    );
    assert_completions("rule r { turn.s$ }", &["score", "next"], &["rank", "turn"]);
    assert_completions(
        "rule r { deck.$ }",
        &["shuffle", "draw", "max_by"],
        &["next", "pop"],
    );
    assert_completions(
        "record R { size: Int }\nfn f(r: R) = r.$",
        &["size"],
        &["count"],
    );
    assert_completions("fn f() = Suit.$", &["hearts"], &["turn"]);
    assert_completions(
        "module m { var own: Int }\nfn f() = m.$",
        &["own"],
        &["turn"],
    );
}

#[test]
fn signature_help_follows_the_arguments() {
    let function = "fn f(a: Int, b: Int = 0, c: Int = 0) = a\n";
    for (call, parameter) in [
        ("f($1, 2)", "a: Int"),
        ("f(1, $2)", "b: Int = 0"),
        ("f(1, c: 2$)", "c: Int = 0"),
        ("seats.f($)", "b: Int = 0"),
        ("f(max(1, 2), $)", "b: Int = 0"),
        ("f(1, $", "b: Int = 0"),
    ] {
        assert_parameter(
            &format!("{function}rule r {{\n  {call}\n}}"),
            "fn f(",
            parameter,
        );
    }
    assert_parameter(
        "module m { fn f(a: Int) = a }\nfn g() = m.f($1)",
        "fn f(",
        "a: Int",
    );
    assert_parameter(
        "rule r { deck.top($2) }",
        "fn top(zone: Zone, count",
        "count: Int",
    );
    assert_parameter(
        "record R { a: Int, b: Seat }\nfn f() = R(1, $turn)",
        "record R",
        "b: Seat",
    );
    let (analysis, cursor) = at("rule r { deck.shuffle()$ }");
    assert!(analysis.signatures(ADDED, cursor).is_none());
}

#[test]
fn a_file_has_its_symbols_in_order() {
    let analysis =
        with("module m {\n  enum E { a }\n  fn f(n: Int) { let x = n }\n}\ntest \"t\" {}");
    let symbols = analysis.symbols(ADDED).map(|symbol| {
        let parent = symbol.parent.map_or("", |parent| text(&analysis, parent));
        (symbol.kind, &*symbol.name, parent)
    });
    use SymbolKind::*;
    let expected = [
        (Module, "m", ""),
        (Enum, "E", "m"),
        (Member, "a", "E"),
        (Function, "f", "m"),
        (Test, "t", ""),
    ];
    assert_eq!(Vec::from_iter(symbols), expected);
}

#[test]
fn every_question_has_an_answer_while_a_game_is_typed() {
    let game = "use chains\nenum Cause { 鳴る }\nstyle s from hand\nrecord R { a: Int = 1 }
        fn f<T>(x: T, var r: R) = x.count + r.a
        card \"札\" { effect s may if 鳴る { target t: deck; t.any then say m(t.count) } }
        rule r { ask turn choose { for c in deck { m(c.rank) => f(deck, R(a: 2)) } } }
        text en { m(n: Int) \"{n}\" }";
    for (end, _) in game.char_indices().step_by(3) {
        let analysis = with(&game[..end]);
        for cursor in end.saturating_sub(4) as u32..end as u32 + 2 {
            let hovered = analysis.hover(ADDED, cursor).map(|hover| hover.span);
            for span in analysis
                .references(ADDED, cursor)
                .into_iter()
                .chain(hovered)
            {
                assert!(!text(&analysis, span).is_empty());
            }
            analysis.signatures(ADDED, cursor);
        }
        let completions = analysis.completions(ADDED, end as u32);
        assert!(
            completions.iter().all(|it| !it.name.is_empty()),
            "{}",
            &game[..end]
        );
    }
}
