//! The deepest code that the limits allow compiles on a thread of the usual size.

use fuda_compiler::compile;

use crate::{game, numbered};

#[test]
fn deep_code_needs_no_big_stack() {
    // Each item of a set makes the code a level deeper, and so does each operator of a chain.
    let set = (0..12).fold("n".to_owned(), |inner, _| {
        format!(
            "count_bits(Int(Seats([Seat({inner}){}])))",
            ", 0".repeat(199)
        )
    });
    let constants = numbered(260, |n| format!("const C{n} = C{} + 1", n + 1));
    let expansions = numbered(38, |n| {
        format!("fn f{}<T>(x: T) = f{n}(x){}", n + 1, " + n".repeat(15))
    });
    let sources = [
        format!("rule r {{ n = {set} }}"),
        format!("{constants}\nconst C260 = 0"),
        format!("inline fn f0(x: Int) = x\n{expansions}\nrule r {{ n = f38(n) }}"),
        "fn down(n: Int) -> Int = if n == 0 { 0 } else { down(n - 1) }\nconst C = down(450)".into(),
        format!(
            "rule r {{ if {}true {{ push r }} }}",
            "n > 0 and ".repeat(240)
        ),
        format!(
            "rule r {{ n = all_cards.count({}true) }}",
            "it.position > n and ".repeat(240)
        ),
    ];
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    let compile_all = || sources.map(|source| compile(&game(&source)).map(drop).unwrap());
    thread.spawn(compile_all).unwrap().join().unwrap();
}
