//! Broken code gives a tree with every byte, one error for each slip, and all that can be read.

use fuda_syntax::parse_tree;
use fuda_syntax::tree::Kind;

use crate::{Random, meaning, parse, samples};

/// Each slip, and what is said of it.
const SLIPS: &[(&str, &str)] = &[
    (
        "let x = card.",
        "expected a name, found the end of the line",
    ),
    ("f(a, ", "this `(` is never closed"),
    ("f(a, g(b)", "this `(` is never closed"),
    ("f(a b, c)", "expected `,` or `)`, found `b`"),
    ("f(a[1)", "this `[` is never closed"),
    ("f(a))", "expected the end of the line, found `)`"),
    ("let x = [1, 2", "this `[` is never closed"),
    ("let x: [Int; 2", "this `[` is never closed"),
    ("let = 3", "expected a name, found `=`"),
    ("let x = 1 $ 2", "`$` has no meaning here"),
    ("let x = 1.5 + 2", "numbers are whole"),
    ("if a {", "this `{` is never closed"),
    ("if a {\n    b()", "this `{` is never closed"),
    ("if f(a { b() }", "expected `,` or `)`, found `{`"),
    (
        "if a = 1 {\n    b()\n  } else {\n    c()\n  }",
        "expected `{`, found `=`",
    ),
    ("for in hand { b() }", "expected a name, found `in`"),
    (
        "match a {\n    1 -> b\n    2 => c\n  }",
        "expected `=>`, found `->`",
    ),
    (
        "ask turn pik hand\n    else sorry",
        "expected what to ask for, found `pik`",
    ),
    ("f(\"open)", "this text has no closing `\"`"),
];

#[test]
fn a_slip_is_reported_once_and_hides_nothing() {
    for (slip, message) in SLIPS {
        let text =
            format!("rule r {{\n  before()\n  {slip}\n  var after = 1\n}}\nrule next {{}}\n");
        let (items, problems) = parse(&text);
        let messages: Vec<_> = problems.iter().map(|problem| &problem.message).collect();
        assert_eq!(messages, [message], "{slip}");
        let start = text.find(slip).unwrap();
        assert!((start..=start + slip.len()).contains(&(problems[0].span.start as usize)));
        assert_eq!(items.len(), 2, "{slip}");
        let first = format!("{:?}", items[0]);
        assert!(
            first.contains("\"before\"") && first.contains("\"after\""),
            "{slip}"
        );
    }
}

#[test]
fn half_typed_code_keeps_what_it_has() {
    for (text, kept) in [
        (
            "rule r { card. }",
            r#"Member { base: Expr { kind: Name("card"), span:  }, name: Name { text: """#,
        ),
        (
            "rule r { f(a, }",
            r#"Name("a"), span:  } }, Argument { name: None, value: Expr { kind: Error"#,
        ),
        ("rule r { if a && b { inside } }", r#"Name("inside")"#),
        ("fn f(a: , later: Int) { inside }", r#"text: "later""#),
        ("fn f(a: Int) -> { inside }", r#"Name("inside")"#),
        ("fn f(a: Int { inside }", r#"Name("inside")"#),
        ("zone stock: dek", r#"text: "stock""#),
        ("var pot: ", "ty: Some(Type { kind: Error"),
        ("enum E { a, 3, b }\nenum F { c }", r#"text: "c""#),
        (
            "rule r {}}\n  stray()\n}\nconst LATER = 1",
            r#"text: "LATER""#,
        ),
    ] {
        assert_eq!(parse(text).1.len(), 1, "{text}");
        assert!(meaning(text).contains(kept), "{text}: {}", meaning(text));
    }
}

#[test]
fn the_tree_keeps_every_byte_of_damaged_files() {
    let mut random = Random::new(1);
    let junk = [
        "", "(", ")", "{", "}", "[", "]", "\"", "#", ".", ",", "\n", "\r", "if ", "＃", "$",
        "\u{feff}",
    ];
    for source in samples() {
        let mut text: Vec<String> = source.text.chars().take(1500).map(String::from).collect();
        for _ in 0..6 {
            let damaged = text.concat();
            let (tree, problems) = parse_tree(&damaged);
            assert_eq!(tree.to_string(), damaged);
            let mut parts = tree.descendants_with_tokens();
            let has_errors = parts.any(|part| matches!(part.kind(), Kind::Error | Kind::Invalid));
            assert!(!has_errors || !problems.is_empty(), "{damaged}");
            for problem in problems {
                assert!(
                    damaged
                        .get(problem.span.start as usize..problem.span.end as usize)
                        .is_some()
                );
            }
            for _ in 0..3 {
                let at = random.below(text.len());
                text[at] = random.pick(&junk).to_owned();
            }
        }
    }
}

#[test]
fn any_nesting_fits_a_stack_of_one_megabyte() {
    let shapes = [
        ("(", ")"),
        ("{", "}"),
        ("[", "]"),
        ("f(", ")"),
        ("f(x => ", ")"),
        ("-", ""),
        ("not ", ""),
        ("a ?? ", ""),
        ("a + ", ""),
        ("", ".b"),
        ("a then ", ""),
        ("if a {} else ", ""),
        ("if a then b else ", ""),
        ("while a { ", "}"),
        ("match a { b => ", "}"),
        ("ask a choose { b => ", "}"),
        ("let a: List<", ">"),
    ];
    let work = move || {
        for (open, close) in shapes {
            let text = format!("rule r {{ {}a{} }}", open.repeat(3000), close.repeat(3000));
            let (tree, problems) = parse_tree(&text);
            assert_eq!(tree.to_string(), text);
            assert!(!problems.is_empty(), "{open}");
        }
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}
