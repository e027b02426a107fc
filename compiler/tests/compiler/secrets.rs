//! The warning of a secret that a computed entry gives away.

use fuda_compiler::{Source, compile};

#[test]
fn a_computed_entry_that_shows_a_secret_is_warned_of() {
    let warnings = |entry: &str| {
        let text = format!(
            "game g {{ seats 2 }}\nfirst rule start {{}}\nuse playing_cards\n{entry}
             zone hand: hand, per seat; secret var code: Int; redeal(seat) {{}}"
        );
        compile(&[Source::new("g.fuda", text)]).unwrap().warnings
    };
    for entry in [
        "computed c: Int = code * 2",
        "computed c: Int per seat = hand[it].sum(it.rank)",
        "private computed c: Int per seat = hand[it.next].sum(it.rank)",
        "computed c: Int per card = it.rank",
    ] {
        let said = warnings(entry);
        assert!(
            said.len() == 1 && said[0].message.contains("hidden"),
            "{entry}: {said}"
        );
    }
    for entry in [
        "secret computed c: Int = code * 2",
        "computed c: Int per seat = hand[it].count",
        "computed c: Int per seat = hand[it].where(it.face_up).sum(it.rank)",
        "private computed c: Int per seat = hand[it].sum(it.rank)",
        "computed c: Int? per card = if it.face_up then it.rank else none",
    ] {
        assert_eq!(warnings(entry).to_string(), "", "{entry}");
    }
}
