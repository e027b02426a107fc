//! Sources that are damaged, or oddly saved.

use std::fs;
use std::path::PathBuf;

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use fuda_compiler::{Source, compile, decode};

use crate::game;

fn new_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn a_damaged_source_never_panics() {
    let text = include_str!("language/asks.fuda")
        .split("\ntest")
        .next()
        .unwrap();
    let words: Vec<_> = text.split_inclusive([' ', '(', '\n']).collect();
    let damaged = (0..words.len())
        .step_by(3)
        .map(|lost| [&words[..lost], &words[lost + 1..]].concat().concat());
    let refused = damaged
        .filter_map(|text| compile(&[Source::new("g.fuda", text)]).err())
        .filter(|errors| !errors.render(false).is_empty());
    assert!(refused.count() > 50);
}

#[test]
fn short_texts_are_read_in_the_encoding_that_windows_gave_them() {
    for (text, encoding) in [
        ("3 Précision\n2 Célérité\n", WINDOWS_1252),
        ("4 Forêt\n20 Île\n", WINDOWS_1252),
        ("稲妻×4\n山×20\n", SHIFT_JIS),
        ("20 山\n4 稲妻\n", SHIFT_JIS),
        ("増援 3\n", SHIFT_JIS),
        ("3 Maldição\n2 Dragão\n", WINDOWS_1252),
        ("3 Größe\n2 Rückkehr\n", WINDOWS_1252),
        ("Pokémon: 12\n", WINDOWS_1252),
        ("4 Owl’s Nest\n", WINDOWS_1252),
        ("Ash ×3\nCafé", WINDOWS_1252),
        ("増援×３枚\nソ\n", SHIFT_JIS),
        ("火の小鬼 2\n", SHIFT_JIS),
        ("4 Молния\n20 Гора\n", WINDOWS_1251),
        ("4 번개 화살\n20 산\n", EUC_KR),
        ("4 闪电攻击\n20 山脉\n", GBK),
        ("4 閃電攻擊\n20 山脈\n", BIG5),
    ] {
        let marked = format!("\u{feff}{text}");
        let wide = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(unit));
        for bytes in [
            &*encoding.encode(text).0,
            text.as_bytes(),
            marked.as_bytes(),
            &wide(u16::to_le_bytes),
            &wide(u16::to_be_bytes),
        ] {
            assert_eq!(decode(bytes).unwrap(), text);
        }
    }
    assert_eq!(decode(b"a\r\nb\rc\n").unwrap(), "a\nb\nc\n");
}

#[test]
fn what_is_not_text_is_refused_by_its_line() {
    let refusal = |bytes| decode(bytes).unwrap_err().to_string();
    assert_eq!(
        refusal(b"\xef\xbb\xbfa\nb\xff"),
        "line 2 is not valid UTF-8"
    );
    assert!(refusal(b"a\nb\0").starts_with("line 2 has a zero byte"));
    assert!(refusal(b"a\0b\0").contains("UTF-16 with no byte order mark"));
}

#[test]
fn a_folder_is_read_however_it_was_saved_and_no_further() {
    let root = new_folder("loading");
    let folder = root.join("game");
    fs::create_dir_all(folder.join("more")).unwrap();
    let [plain] = game("text ja { game \"札の表とソリティア\" }\n");
    let saved = format!("\u{feff}{}", plain.text.replace('\n', "\r\n"));
    fs::write(folder.join("notes.txt"), "not source").unwrap();
    for bytes in [
        saved.as_bytes().to_vec(),
        saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        SHIFT_JIS.encode(&plain.text).0.into_owned(),
    ] {
        fs::write(folder.join("more/g.fuda"), bytes).unwrap();
        assert_eq!(
            compile(&Source::load(&folder).unwrap()).unwrap().pack,
            compile(std::slice::from_ref(&plain)).unwrap().pack
        );
    }
    #[cfg(unix)]
    {
        fs::write(root.join("outside.fuda"), "").unwrap();
        std::os::unix::fs::symlink(root.join("outside.fuda"), folder.join("link.fuda")).unwrap();
        assert!(
            Source::load(&folder)
                .unwrap_err()
                .to_string()
                .contains("not a file inside")
        );
    }
}

#[test]
fn files_are_read_from_folders_eight_deep_and_up_to_16_mib_in_all() {
    let root = new_folder("edges");
    let deepest = root.join("1/2/3/4/5/6/7/8");
    fs::create_dir_all(&deepest).unwrap();
    fs::write(root.join("big.fuda"), vec![b'#'; (16 << 20) - 1]).unwrap();
    fs::write(deepest.join("small.fuda"), "#").unwrap();
    assert_eq!(Source::load(&root).unwrap().len(), 2);

    let refusal = || Source::load(&root).map(drop).unwrap_err().to_string();
    fs::write(deepest.join("small.fuda"), "##").unwrap();
    assert!(refusal().contains("limit of 16 MiB"));
    fs::create_dir(deepest.join("9")).unwrap();
    assert!(refusal().contains("8 deep at most"));
}
