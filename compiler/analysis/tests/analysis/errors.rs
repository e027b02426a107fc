//! Which errors a game gets: each mistake gives one, and hides no other.

use fuda_syntax::diagnostic::{Fix, Severity};

use crate::{sources, text, with};

const CHAINS: &str = "use chains\nenum Cause { rung }\nstyle spell from hand\n\
    step pay(seat: Seat, amount: Int) { needs score[seat] >= amount; score[seat] -= amount }\n";

/// The source that each problem marks. A compilation and an editor have to agree on them.
#[track_caller]
fn assert_marks(added: &str, expected: &[&str]) {
    let analysis = with(added);
    let problems = analysis.problems();
    let marked = Vec::from_iter(problems.iter().map(|it| text(&analysis, it.span)));
    assert_eq!(marked, expected, "{problems:#?}");
    let sources = sources(added);
    let checked = fuda_analysis::check(&sources).problems;
    assert!(
        checked
            .iter()
            .map(|it| it.span)
            .eq(problems.iter().map(|it| it.span))
    );
}

#[test]
fn a_function_that_nobody_calls_is_checked() {
    assert_marks(
        "inline fn f(x: Int) -> Int = no_such_name(x) + true",
        &["no_such_name", "true"],
    );
    assert_marks(
        "fn f<T>(items: Each<T>, n: Int) -> Int {
           for item in items { turn = n; item.shufle() }
           items.count(it.rank > lmit)
         }",
        &["n", "shufle", "lmit"],
    );
    assert_marks("fn f(var list: List<Itn>) { list.clear() }", &["Itn"]);
    assert_marks(
        "fn f(test(it: Card) -> Bool) -> Int = test(deck.top!)",
        &["test(deck.top!)"],
    );
    assert_marks("inline fn f() = deck.any(random(2) == 0)", &["random(2)"]);
}

#[test]
fn what_a_call_could_make_right_is_no_error() {
    assert_marks(
        "enum Side { heads, tails }
         enum Part { heads, legs }
         fn best<T, N>(items: [T; N], var seen: List<T>) -> T? {
           var copy: List<T, N>
           for item in items if item.rank > N and item != heads { copy.add(item); seen += item }
           if items.is_empty { return none }
           match items[0] { heads => none, else => items.max_by(it.rank) }
         }",
        &[],
    );
    // Only a constant serves as a seat or a size, and the one call gives one.
    assert_marks(
        "inline fn f(n: Int) { var some: [Int; n]; hand[n].shuffle() }\nrule r { f(1) }",
        &[],
    );
}

#[test]
fn an_error_in_code_that_can_never_run_is_a_warning() {
    for added in [
        "fn f(n: Int = nope) {}",
        "record R { n: Int = nope }",
        &format!("{CHAINS}style idle from nope"),
        &format!("{CHAINS}card c {{ effect spell must if rung {{ needs nope; turn = me }} }}"),
    ] {
        assert_marks(added, &["nope"]);
        assert_eq!(with(added).problems()[0].severity, Severity::Warning);
        assert!(fuda_analysis::check(&sources(added)).program.is_some());
    }
}

#[test]
fn an_error_appears_once() {
    let twice = "rule r { f(1); f(true); f(turn) }";
    assert_marks(&format!("fn f<T>(x: T) {{ nope(x) }}\n{twice}"), &["nope"]);
    assert_marks(
        &format!("fn f<T>(x: T) {{ let c: Card = x }}\n{twice}"),
        &["x"],
    );
    let effect = "effect spell { target prey: nope; me.pay(true) then me.pay(1) }";
    assert_marks(&format!("{CHAINS}card c {{ {effect} }}"), &["nope", "true"]);
    let cards = "card a { effect slow {} }\ncard b { effect slow {} }";
    assert_marks(
        &format!("{CHAINS}style slow speed nope\n{cards}"),
        &["nope"],
    );
    let query = "query q(n: Int) -> Bool = true\nforbid q if nope\nfn f() = q.might_change()";
    assert_marks(query, &["nope"]);
}

#[test]
fn an_error_hides_no_other_in_its_statement() {
    assert_marks(
        "rule r { one(two, [three, four]) }",
        &["one", "two", "three", "four"],
    );
    assert_marks(
        "rule r { for x in one { x.shuffle(); turn = two } }",
        &["one", "two"],
    );
    assert_marks(
        "rule r { match one { 1 => two(), else => { turn = 9 } } }",
        &["one", "two", "9"],
    );
    assert_marks("rule r { let n: Int = one; turn = n }", &["one", "n"]);
    assert_marks(
        "rule r { ask one saying two choose { for c in deck { three(c) => { four(c); return } } } }",
        &["one", "two", "three", "four"],
    );
    assert_marks(
        "fn f(x: One) -> Two { three(x); return x }",
        &["One", "Two", "three"],
    );
    assert_marks("on one(x) { two(x) }", &["one", "two"]);
}

#[test]
fn a_syntax_error_hides_no_type_error_and_causes_none() {
    for (broken, usage) in [
        ("rule a { score[0] = }", ""),
        ("fn f(n: Int) -> Int { n + }", "score[0] = f(1)"),
        ("fn f(n: Int, ", "f(1, 2, 3)"),
        ("fn f(n: Int) Int { n }", "score[0] = f(1)"),
        ("rlue later {}", "push later"),
        ("zone pile: pile, seat", "pile[0].shuffle()"),
        ("var pot: Int per", "pot[0] = 1"),
        ("text {\n  bye \"Bye\"\n}", "say bye"),
        ("rule a {\n  let cards = 0 saying\n  cards.shuffle()\n}", ""),
        ("rule a {\n  deck.move_to(hand[0], \n}", ""),
    ] {
        let analysis = with(&format!(
            "{broken}\nrule z {{\n  {usage}\n  turn = true\n}}"
        ));
        let [syntax, other] = analysis.problems() else {
            panic!("{broken}: {:#?}", analysis.problems());
        };
        assert!((syntax.span.start as usize) <= broken.len(), "{broken}");
        assert_eq!(other.message, "expected `Seat`, found `Bool`");
    }
}

#[test]
fn a_near_name_and_a_missing_text_have_fixes() {
    let fix = |added: &str| with(added).problems()[0].fix.as_deref().cloned();
    let replace = |typed: &str, meant: &str| {
        Some(Fix::Replace {
            typed: typed.into(),
            meant: meant.into(),
        })
    };
    assert_eq!(fix("rule r { trun = 0 }"), replace("trun", "turn"));
    assert_eq!(
        fix("rule r { score[0] = deck.length }"),
        replace("length", "count")
    );
    assert_eq!(fix("rule r { deck.where(rank == 1) }"), None);
    let add = |language: Option<&str>, key: &str| {
        Some(Fix::AddText {
            language: language.map(Into::into),
            key: key.into(),
        })
    };
    assert_eq!(
        fix("rule r { say takes(turn, points: 3) }"),
        add(None, "takes(turn: Seat, points: Int)")
    );
    assert_eq!(
        fix("text ja { farewell \"さらば\" }"),
        add(Some("en"), "farewell")
    );
}
