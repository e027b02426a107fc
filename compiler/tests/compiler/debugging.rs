//! What an author has for finding a bug: backtraces, `print`, expressions, and play after a test.

use fuda_compiler::{Debugger, Source, TestResult, compile, run_tests};
use fuda_core::{Game, Rules, Setup, Step};

use crate::assert_refused;

/// A game for two, whose `rest` starts on line 4.
fn game(rest: &str) -> [Source; 1] {
    let head = "game g { seats 2 }\nuse decks; zone hand: hand, per seat, capacity 3\nvar n: Int";
    [Source::new("g.fuda", format!("{head}\n{rest}"))]
}

fn only_test(rest: &str) -> TestResult {
    let report = run_tests(&game(rest)).unwrap_or_else(|errors| panic!("{errors}"));
    let [result] = report.results.try_into().unwrap();
    result
}

#[test]
fn a_fault_gives_the_values_involved() {
    for (body, values) in [
        (
            "n = 2_000_000_000; n += n",
            "it tried 2000000000 + 2000000000",
        ),
        (
            "n = -2_000_000_000; n -= 500_000_000",
            "it tried -2000000000 - 500000000",
        ),
        ("n = 70_000; n *= 70_000", "it tried 70000 * 70000"),
        ("n = 7 / n", "it tried 7 / 0"),
        ("n = 5; n = row[n]", "5 is not in 0..<3"),
        ("n = -1; row[n] = 1", "-1 is not in 0..<3"),
        ("n = 4; n = pairs[n][0]", "4 is not in 0..<3"),
        ("n = 6; n = TABLE[n]", "6 is not in 0..<2"),
        (
            "n = 3; var own = [1, 2]; own[0] = n; n = own[n]",
            "3 is not in 0..<2",
        ),
        ("list.add(9); n = 2; n = list[n]", "2 is not in 0..<1"),
        ("n = 2; hand[Seat(n)].add(♠2)", "2 is not in 0..<2"),
        ("hand[1].add(♠2, 4)", "a card was put in hand[1]"),
    ] {
        let result = only_test(&format!(
            "var row: [Int; 3]; var pairs: [[Int; 2]; 3]; var list: List<Int, 8>
            const TABLE = [4, 5]
            first rule start {{ {body} }}
            test \"t\" {{}}"
        ));
        let message = result.failure.expect(body).message;
        assert!(message.ends_with(values), "{body}: {message}");
    }
}

#[test]
fn a_fault_lists_the_calls_that_led_to_it_however_small_the_functions() {
    let result = only_test(
        "fn share(among: Int) = 12 / among
        fn twice(among: Int) = 2 * share(among)
        rule pay { n = twice(n) }
        first rule start { run pay }
        test \"t\" {}",
    );
    let expected = "fault in rule card `pay` (g.fuda:4): division by zero
  it tried 12 / 0
  in function `share` (g.fuda:4)
  called from function `twice` (g.fuda:5)
  called from rule card `pay` (g.fuda:6)
  called from rule card `start` (g.fuda:7)";
    assert_eq!(result.failure.unwrap().message, expected);
}

#[test]
fn endless_recursion_lists_only_its_last_calls() {
    let result =
        only_test("fn deep() { n += 1; deep() }\nfirst rule start { deep() }\ntest \"t\" {}");
    let message = result.failure.unwrap().message;
    assert_eq!(message.matches("called from").count(), 8, "{message}");
    assert!(message.ends_with(" more"), "{message}");
}

#[test]
fn rules_and_tests_print_and_no_message_is_said() {
    let result = only_test(
        "first rule start {
          hand[0].add(♠2)
          for i in 1..2 { print i * 10 }
          print \"{dealt}\", hand[0]
        }
        test \"t\" { print n + 1, \"done\" }",
    );
    let expected = [
        "g.fuda:6: i * 10 = 10",
        "g.fuda:6: i * 10 = 20",
        "g.fuda:7: {dealt}",
        "g.fuda:7: hand[0] = 2♠",
        "n + 1 = 1",
        "done",
    ];
    assert_eq!(result.printed, expected);
}

#[test]
fn a_pack_for_players_has_no_trace_of_print() {
    let pack = |line: &str| compile(&game(&format!("first rule start {{ n = 1\n{line}\n}}")));
    assert_eq!(
        pack("print n, \"secret\"").unwrap().pack,
        pack("").unwrap().pack
    );
}

#[test]
fn what_is_printed_may_change_nothing() {
    assert_refused(
        &game("first rule start { print random(6) }"),
        "has to be pure",
    );
}

#[test]
fn a_game_may_still_name_a_function_print() {
    let rest =
        "fn print(x: Int) { n = x }\nfirst rule start { print(3) }\ntest \"t\" { expect n == 3 }";
    assert!(only_test(rest).failure.is_none());
}

#[test]
fn a_given_that_comes_after_a_let_is_named_as_the_cause() {
    let failure = |steps: &str| {
        let result = only_test(&format!(
            "first rule start {{
              hand[0].add(♠2)
              let forced = ♠K in hand[0]
              let least = n
              ask 0 pick hand[0].where(it.rank > least and (not forced or it == ♠K))
            }}
            test \"t\" {{ given hand[0] = [♠K, ♠3]; {steps} }}"
        ));
        result.failure.map(|it| it.to_string())
    };
    let late = failure("seat 0 picks ♠3 refused").unwrap();
    assert!(
        late.contains("`forced` was worked out before the `given`"),
        "{late}"
    );
    assert!(!late.contains("`least`"), "{late}");
    // The advice that it gives works.
    assert_eq!(failure("start start; seat 0 picks ♠3 refused"), None);
}

#[test]
fn an_expression_is_worked_out_on_a_copy_of_the_game() {
    let sources = game(
        "var next: (rule())?
        fn double(x: Int) = 2 * x
        fn spare() -> Int { if n > 0 { return spare() }; 0 }
        rule last {}
        first rule start { n = 21; next = last; hand[1].add(♥9); n = ask 0 number 1..9 }",
    );
    let debugger = Debugger::new(&sources, false).unwrap();
    let rules = Rules::load(debugger.pack()).unwrap();
    let setup = Setup::new(&rules);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    game.set_events(false);
    assert_eq!(game.advance(1000), Ok(Step::Ask(0)));

    let lines = debugger
        .evaluate(&game, "double(n), hand[1], next")
        .unwrap();
    assert_eq!(lines, ["double(n) = 42", "hand[1] = [9♥]", "next = last"]);
    for (text, cause) in [
        ("m", "there is no `m`"),
        ("1 / (n - 21)", "division by zero"),
        ("spare()", "fault in function `spare`"),
        ("hand[1].shuffle()", ""),
        ("n; given n = 0", "more than a list of expressions"),
    ] {
        let error = debugger.evaluate(&game, text).expect_err(text);
        assert!(
            error.contains(cause) && !error.is_empty(),
            "{text}: {error}"
        );
    }
}
