//! Sources that are very deep or very big, or that would be if the compiler were careless.

use fuda_compiler::{Severity, Source, compile};
use fuda_core::pack::Op;
use fuda_core::{Game, Owner, Rules, Setup};

use crate::{assert_refused, game, numbered, pass};

#[test]
fn deep_nesting_is_an_error() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("-", ""),
        ("not ", ""),
        ("1 + ", ""),
        ("", ".abs"),
        ("if true { 1 } else ", ""),
        ("return ", ""),
    ];
    for (open, close) in shapes {
        assert_refused(
            &game(&format!(
                "rule r {{ n = {}n{} }}",
                open.repeat(20_000),
                close.repeat(20_000)
            )),
            "nested too deeply",
        );
    }
    assert_refused(
        &game(&format!("var deep: {}Int", "[".repeat(20_000))),
        "nested too deeply",
    );
    assert_refused(
        &game(&numbered(3_000, |n| format!("const C{n} = C{}", n + 1))),
        "nested too deeply",
    );
    assert_refused(
        &game(&numbered(3_000, |n| format!("fn f{n}() = f{}()", n + 1))),
        "nested too deeply",
    );
    assert_refused(
        &game("fn f<T>(x: T) { f(x); f(x) }\nrule r { f(1) }"),
        "without end",
    );
    assert_refused(
        &game("fn f(x: Int) -> Int = f(x) + 1\nconst C = f(1)"),
        "its calls go too deep",
    );
}

#[test]
fn five_thousand_cards_compile() {
    let cards = numbered(5_000, |n| {
        format!("card \"Card {n}\" {{ level = {n}; text en \"Card {n}\" \"Does {n} things.\" }}")
    });
    let pack = compile(&game(&format!("attribute level: Int\n{cards}")))
        .unwrap()
        .pack;
    let rules = Rules::load(&pack).unwrap();
    let (face, level) = (
        rules.find_face("Card 4321").unwrap(),
        rules.find_attribute("level").unwrap(),
    );
    assert_eq!(rules.face_attribute(face, level), Some(4321));
}

#[test]
fn many_warnings_leave_nothing_unchecked() {
    let keys = numbered(300, |n| format!("only_{n} \"x\""));
    let texts = format!("text en {{ game \"G\" }}\ntext ja {{ {keys} }}");
    let warnings = compile(&game(&texts)).unwrap().warnings;
    assert_eq!(warnings.len(), 50);
    assert!(warnings.iter().all(|it| it.severity == Severity::Warning));
    assert_refused(&game(&format!("{texts}\nrule r {{ n = nn }}")), "no `nn`");
}

#[test]
fn only_the_first_fifty_errors_are_shown() {
    for mistake in ["n = = 1", "n = nn", "n = $"] {
        for (count, shown) in [(49, 49), (50, 50), (51, 50), (5_000, 50)] {
            let rule = format!("rule r {{\n{}\n}}", numbered(count, |_| mistake.to_owned()));
            let errors = compile(&game(&rule)).unwrap_err();
            let lines: Vec<_> = errors.iter().map(|error| error.line).collect();
            assert_eq!(lines, Vec::from_iter(5..5 + shown), "{mistake}");
        }
    }
}

#[test]
fn columns_are_right_far_along_a_line() {
    let rule = format!("rule 札 {{ {}nn = 1 }}", "let 札 = 1; ".repeat(1_000));
    let errors = compile(&game(&rule)).unwrap_err();
    assert_eq!((errors[0].line, errors[0].column), (4, 9 + 11 * 1_000 + 1));
}

#[test]
fn types_that_name_one_another_are_not_walked_in_full() {
    let records = numbered(40, |n| {
        format!("record R{} {{ f: (fn(R{n}, R{n}, R{n}))? }}", n + 1)
    });
    compile(&game(&format!(
        "record R0 {{ a: Int }}\n{records}\nvar last: R40"
    )))
    .unwrap();
}

#[test]
fn what_multiplies_a_small_source_is_refused() {
    let doubling = numbered(38, |n| {
        format!("fn f{}<T>(x: T) {{ var g: (fn(T, T))?; f{n}(g) }}", n + 1)
    });
    let calls = format!("fn f0(x: Int) {{}}\n{doubling}\nrule r {{ f38(1) }}");
    assert_refused(&game(&calls), "1000 parts at most");

    let style = format!(
        "style s where {} {{}}",
        "[n, n] == [1, 2] and ".repeat(60) + "true"
    );
    let cards = numbered(9_000, |n| format!("card c{n} {{ effect s may if a {{}} }}"));
    let chain = format!("use chains\nenum Cause {{ a }}\n{style}\n{cards}");
    assert_refused(&game(&chain), "3000000 parts");

    let reads = format!("rule r {{ {} }}", "wide = wide; ".repeat(50));
    assert_refused(
        &game(&format!("var wide: [Int?; 60_000] per seat\n{reads}")),
        "3000000 parts",
    );
}

#[test]
fn a_bot_is_not_followed_down_every_path() {
    let list = |each: &dyn Fn(usize) -> String| numbered(20, each).replace('\n', ", ");
    let heading = |n| format!("fn f{n}({}) -> Int", list(&|p| format!("p{p}: Seat")));
    let functions = numbered(20, |n| {
        let call = |changed: &str| {
            let arguments = list(&|p| {
                if p == n {
                    changed.to_owned()
                } else {
                    format!("p{p}")
                }
            });
            format!("f{}({arguments})", n + 1)
        };
        format!(
            "{} = {} + {} + {}",
            heading(n),
            call("0"),
            call("p19"),
            call("turn")
        )
    });
    let bot = format!("bot b {{ answer f0({}) }}", list(&|_| "me".to_owned()));
    compile(&game(&format!(
        "var turn: Seat\n{functions}\n{} = 1\n{bot}",
        heading(20)
    )))
    .unwrap();
}

#[test]
fn a_constant_reads_one_item_of_a_table_at_the_cost_of_one() {
    let table = format!("const TABLE = [{}]", numbered(10_000, |n| format!("{n},")));
    let total = "fn total() -> Int { var sum = 0; for i in 0..<10_000 { sum += TABLE[i] }; sum }";
    let test = "const TOTAL = total()\ntest \"t\" { expect TOTAL == 9_999 * 10_000 / 2 }";
    assert_eq!(pass(&game(&format!("{table}\n{total}\n{test}"))), 1);
}

#[test]
fn calls_past_the_room_for_inlining_stay_calls() {
    // Each copy of `step` counts in full, though its constant argument leaves little of it.
    let unused = "n * n + ".repeat(20);
    let step = format!("query step(k: Int) -> Int = if k == 0 then 1 else {unused} n");
    let rules = numbered(13, |r| {
        format!("rule r{r} {{ {} }}", "n += step(0); ".repeat(1_000))
    });
    let runs = numbered(13, |r| format!("run r{r}"));
    let sources = game(&format!("{step}\n{rules}\nrule all {{ {runs} }}"));
    let pack = compile(&sources).unwrap().pack;
    let rules = Rules::load(&pack).unwrap();
    let code = rules.functions().flat_map(|it| rules.code(it.id));
    let calls = code.filter(|(it, _)| it.op == Op::Call).count();
    assert!((1..6_000).contains(&calls), "{calls} calls");

    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    let (all, n) = (rules.find_function("all"), rules.find_entry("n"));
    game.invoke(all.unwrap(), &[], &mut []).unwrap();
    let total = game.edit(|table| table.words(n.unwrap(), Owner::Global).unwrap()[0]);
    assert_eq!(total, 13_000);
}

#[test]
fn each_of_many_handlers_runs_only_if_its_guard_holds() {
    let handlers = numbered(100, |n| format!("on h(x) if x == {n} {{ n += {n} }}"));
    let test = "test \"t\" { given h(3), h(31), h(99), h(100); expect n == 133 }";
    assert_eq!(
        pass(&game(&format!("hook h(x: Int)\n{handlers}\n{test}"))),
        1
    );
}

#[test]
fn an_offer_of_a_late_message_reaches_its_own_arm() {
    let keys = numbered(0xC001, |n| format!("m{n} \"\""));
    let rule = "rule r { ask 0 choose { m0 => n = 1; offer m49152; offered m49152 => n = 2 } }";
    let test = "test \"t\" { start r; seat 0 chooses m49152; expect n == 2 }";
    assert_eq!(
        pass(&game(&format!("text en {{ {keys} }}\n{rule}\n{test}"))),
        1
    );
}

#[test]
fn every_face_has_an_attribute_however_early_that_is_needed() {
    let cards = "card a { level = 2 }\nattribute level: Int = 7\ncard b";
    let test = "first rule start {}\ntest \"t\" { expect b.level == 7 and seats == 2 }";
    let text = format!("game g {{ seats a.level }}\n{cards}\n{test}");
    assert_eq!(pass(&[Source::new("g.fuda", text)]), 1);
    assert_refused(
        &game(&format!("{cards}: 1..a.level")),
        "`b` is defined in terms of itself",
    );
}
