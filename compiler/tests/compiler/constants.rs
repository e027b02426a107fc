//! Analysis works constants out by itself, and has to get what the engine would.

use fuda_compiler::{Source, compile, run_tests};

const EDGES: [&str; 7] = ["0", "1", "-1", "-7", "31", "2147483647", "-2147483647"];

fn game(rest: &str) -> [Source; 1] {
    let text = format!("game g\nvar a: Int\nvar b: Int\nfirst rule start {{}}\n{rest}");
    [Source::new("g.fuda", text)]
}

#[test]
fn a_constant_has_the_value_or_the_fault_that_the_engine_gives() {
    let operations =
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"].map(|sign| format!("x {sign} y"));
    let others = [
        "min(-x, y) + count_bits(x)",
        "Int(x in y.bits) + Int(x.bits - y.bits)",
    ];
    for operation in operations.iter().map(String::as_str).chain(others) {
        let function = format!("fn f(x: Int, y: Int) = {operation}\nrule r {{ a = f(a, b) }}\n");
        let mut tests = function.clone();
        for (index, (x, y)) in EDGES.iter().flat_map(|x| EDGES.map(|y| (x, y))).enumerate() {
            let constant = format!("const C{index} = f({x}, {y})\n");
            let expectation = match compile(&game(&format!("{function}{constant}"))) {
                Ok(_) => {
                    tests += &constant;
                    format!("a == C{index}")
                }
                Err(_) => "fault".to_owned(),
            };
            tests += &format!(
                "test \"{x}, {y}\" {{ given a = {x}, b = {y}; start r; expect {expectation} }}\n"
            );
        }
        let report = run_tests(&game(&tests)).unwrap();
        assert_eq!(
            report.passed(),
            EDGES.len().pow(2),
            "{operation}: {:?}",
            report.failures().next()
        );
    }
}
