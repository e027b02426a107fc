//! Plural rules, against the CLDR data in Node.js. `plurals.mjs` writes `plurals.txt` from that.

use fuda_core::Plurals;

#[test]
fn every_language_counts_as_cldr_says() {
    let mut lines = include_str!("plurals.txt").lines().skip(1);
    let numbers = lines.next().unwrap().split(' ');
    let numbers = Vec::from_iter(numbers.map(|number| number.parse::<u32>().unwrap()));
    let mut languages = 0;
    for (tags, expected) in lines.map(|line| line.split_once(": ").unwrap()) {
        let count = usize::from(expected.bytes().max().unwrap() - b'0') + 1;
        let forms = &"0|1|2|3|4|5"[..2 * count - 1];
        for tag in tags.split(' ') {
            let plurals = Plurals::of(tag);
            let chosen = String::from_iter(numbers.iter().map(|&it| plurals.choose(it, forms)));
            assert_eq!((plurals.forms(), &*chosen), (count, expected), "{tag}");
            languages += 1;
        }
    }
    assert!(languages > 200);
}

#[test]
fn two_forms_do_in_any_language() {
    let forms = |tag| {
        [0, 1, 2, 21, 1_000_000]
            .map(|it| Plurals::of(tag).choose(it, "a|b"))
            .concat()
    };
    assert_eq!(forms("fr_CA.UTF-8"), "aabbb");
    for tag in ["en", "es", "pt_PT", "ja", "ru", "ar", "unknown"] {
        assert_eq!(forms(tag), "babbb", "{tag}");
    }
}
