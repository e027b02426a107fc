//! Generated programs give the same in bytecode as in a plain evaluator.
//!
//! Each generator makes source text together with a closure that does the same in Rust, where
//! `None` stands for a fault.

use fuda_compiler::{Source, compile};
use fuda_core::{Game, Rules, Setup};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// Two locals, an entry, and a local array of three.
type State = [i32; 6];
const NAMES: [&str; 3] = ["x", "y", "entry"];

type Code<T> = (String, Box<dyn Fn(&mut State) -> Option<T>>);

fn code<T>(text: String, run: impl Fn(&mut State) -> Option<T> + 'static) -> Code<T> {
    (text, Box::new(run))
}

/// The lowest word is no number.
fn number(word: i32) -> Option<i32> {
    (word != i32::MIN).then_some(word)
}

type Operator<T> = (&'static str, fn(i32, i32) -> T);

struct Generator(ChaCha8Rng);

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn number(&mut self, depth: usize) -> Code<i32> {
        let name = self.below(3);
        if depth == 0 {
            let constant = [0, 1, -1, 2, 7, -13, 31_999, 32_768, -40_000][self.below(9)];
            return match self.below(3) {
                0 => code(format!("({constant})"), move |_| Some(constant)),
                _ => code(NAMES[name].to_owned(), move |state| Some(state[name])),
            };
        }
        let shallower = self.below(depth);
        let ((a, left), (b, right)) = (self.number(depth - 1), self.number(shallower));
        let operators: [Operator<Option<i32>>; 8] = [
            ("A + B", i32::checked_add),
            ("A - B", i32::checked_sub),
            ("A % 100 * B", |a, b| a.rem_euclid(100).checked_mul(b)),
            ("A / (B | 1)", |a, b| a.checked_div_euclid(b | 1)),
            ("A ^ B", |a, b| Some(a ^ b)),
            ("min(A, B)", |a, b| Some(a.min(b))),
            ("minus(A, B)", i32::checked_sub),
            ("Pair(A, B).second", |_, b| Some(b)),
        ];
        match self.below(14) {
            0 | 1 => {
                let (c, test) = self.truth(depth - 1);
                code(format!("(if {c} {{ {a} }} else {{ {b} }})"), move |s| {
                    if test(s)? { left(s) } else { right(s) }
                })
            }
            2 => code(format!("(half({a}) ?? {b})"), move |s| {
                left(s).and_then(|n| if n % 2 == 0 { Some(n / 2) } else { right(s) })
            }),
            3 => code(format!("items[{a} % 3]"), move |s| {
                left(s).map(|n| s[3 + n.rem_euclid(3) as usize])
            }),
            4 => code(format!("({{ {} = {a}; {b} }})", NAMES[name]), move |s| {
                s[name] = left(s)?;
                right(s)
            }),
            5 => code(
                format!("(match {a} % 7 {{ 0, 2 => 5, 1, 5 => {b}, else => 6 }})"),
                move |s| match left(s)?.rem_euclid(7) {
                    0 | 2 => Some(5),
                    1 | 5 => right(s),
                    _ => Some(6),
                },
            ),
            other => {
                let (form, operate) = operators[other - 6];
                code(
                    format!("({})", form.replace('A', &a).replace('B', &b)),
                    move |s| operate(left(s)?, right(s)?).and_then(number),
                )
            }
        }
    }

    fn truth(&mut self, depth: usize) -> Code<bool> {
        if depth == 0 || self.below(2) == 0 {
            let ((a, left), (b, right)) = (self.number(depth), self.number(0));
            let comparisons: [Operator<bool>; 6] = [
                ("==", |a, b| a == b),
                ("!=", |a, b| a != b),
                ("<", |a, b| a < b),
                ("<=", |a, b| a <= b),
                (">", |a, b| a > b),
                (">=", |a, b| a >= b),
            ];
            let (sign, compare) = comparisons[self.below(6)];
            return code(format!("({a} {sign} {b})"), move |s| {
                Some(compare(left(s)?, right(s)?))
            });
        }
        let ((a, left), (b, right)) = (self.truth(depth - 1), self.truth(depth - 1));
        match self.below(3) {
            0 => code(format!("({a} and {b})"), move |s| {
                Some(left(s)? && right(s)?)
            }),
            1 => code(format!("(not {a} or {b})"), move |s| {
                Some(!left(s)? || right(s)?)
            }),
            _ => code(format!("({a} == {b})"), move |s| {
                Some(left(s)? == right(s)?)
            }),
        }
    }

    fn statement(&mut self, depth: usize) -> Code<()> {
        let (name, (a, value)) = (self.below(3), self.number(3));
        match self.below(if depth == 0 { 4 } else { 6 }) {
            0 => code(format!("{} = {a}", NAMES[name]), move |s| {
                value(s).map(|n| s[name] = n)
            }),
            1 => code(format!("{} ^= {a}", NAMES[name]), move |s| {
                let before = s[name];
                number(before ^ value(s)?).map(|n| s[name] = n)
            }),
            2 => code(format!("items[y % 3] = {a}"), move |s| {
                let index = 3 + s[1].rem_euclid(3) as usize;
                value(s).map(|n| s[index] = n)
            }),
            3 => {
                // One index in eight is out of range, which has to stop the right side.
                let (b, index) = self.number(1);
                let text = format!("items[max({b} % 8 - 4, 0)] ^= {{ entry = 77; {a} }}");
                code(text, move |s| {
                    let index = 3 + (index(s)?.rem_euclid(8) - 4).max(0) as usize;
                    let before = *s.get(index)?;
                    s[2] = 77;
                    number(before ^ value(s)?).map(|n| s[index] = n)
                })
            }
            _ => {
                let ((c, test), (b, body)) = (self.truth(2), self.statement(depth - 1));
                code(
                    format!("for i in 1..{a} % 4 {{ if {c} {{ break }}; {b}; x ^= i }}"),
                    move |s| {
                        for i in 1..=value(s)?.rem_euclid(4) {
                            if test(s)? {
                                break;
                            }
                            body(s)?;
                            s[0] = number(s[0] ^ i)?;
                        }
                        Some(())
                    },
                )
            }
        }
    }
}

const GAME: &str = "game generated
record Pair { first: Int, second: Int }
var entry: Int
var results: [Int; 6]
fn minus(a: Int, b: Int) -> Int { if b == 0 { return a }; a - b }
fn half(n: Int) -> Int? = if n % 2 == 0 { n / 2 } else { none }
first rule start {}
";

#[test]
fn bytecode_agrees_with_a_plain_evaluator() {
    let (mut generator, mut finished) = (Generator(ChaCha8Rng::seed_from_u64(1)), 0);
    for _ in 0..150 {
        let statements: Vec<_> = (0..4).map(|_| generator.statement(2)).collect();
        let body: Vec<_> = statements.iter().map(|(text, _)| text.as_str()).collect();
        let text = format!(
            "{GAME}rule r(a: Int, b: Int) {{\nvar x = a; var y = b; var items = [1, 2, 3]; entry = 5\n{}\n\
             results = [x, y, entry, items[0], items[1], items[2]]\n}}",
            body.join("\n")
        );
        let pack = compile(&[Source::new("generated.fuda", &text)])
            .unwrap_or_else(|errors| panic!("{errors}"))
            .pack;
        let rules = Rules::load(&pack).unwrap();
        let (setup, results) = (Setup::new(&rules), rules.find_entry("results").unwrap());
        for [a, b] in [[0, 1], [7, -13], [32_768, 2], [-5, 31_999], [i32::MAX, 4]] {
            let mut state = [a, b, 5, 1, 2, 3];
            let expected = statements
                .iter()
                .try_for_each(|(_, run)| run(&mut state))
                .map(|()| state.to_vec());
            let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
            let ran = game
                .invoke(rules.find_function("r").unwrap(), &[a, b], &mut [])
                .ok();
            let found = ran.map(|()| {
                game.edit(|table| {
                    table
                        .words(results, fuda_core::Owner::Global)
                        .unwrap()
                        .to_vec()
                })
            });
            assert_eq!(found, expected, "for {a} and {b} in\n{text}");
            let entry = rules.find_entry("entry").unwrap();
            let left = game.edit(|table| table.get(entry, fuda_core::Owner::Global));
            assert_eq!(left, Ok(state[2]), "for {a} and {b} in\n{text}");
            finished += usize::from(expected.is_some());
        }
    }
    assert!(finished > 500, "only {finished} runs ended with no fault");
}
