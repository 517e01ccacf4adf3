mod values;

use std::path::Path;

use proptest::prelude::*;

use super::decimal::Flaw;
use super::*;
use crate::model::Parameter;
use crate::plan::{Settings, ValueSet};
use crate::testing::seeded;

const BITE_CHANCE: Key = Key::Parameter(Parameter::BiteChance);
const HUNTERS: Key = Key::Parameter(Parameter::Hunters);

fn config(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let mut settings = Settings::default();
    for entry in config::parse("c.toml", bytes.as_ref()).map_err(|error| error.to_string())? {
        entry.apply(&mut settings, Path::new(""), &mut Vec::new()).map_err(|e| e.to_string())?;
    }
    Ok(settings)
}

fn flag(key: Key, text: &str) -> Result<Settings, String> {
    settings(None, &[(key, text)], &mut Vec::new()).map_err(|error| error.to_string())
}

fn hunters(settings: Result<Settings, String>) -> Vec<u64> {
    settings.unwrap().get(Parameter::Hunters).unwrap().value.set.iter().collect()
}

#[track_caller]
pub(super) fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in:\n{message}");
    }
}

/// Texts made of the given pieces, which reach deeper into a reader than random bytes do.
pub(super) fn soup(pieces: &'static [&str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

/// The bytes with a few of them overwritten, and sometimes cut short.
pub(super) fn damaged(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((0..bytes.len(), prop_oneof![any::<u8>(), 32..127u8]), 1..4);
    (edits, 0..8 * bytes.len()).prop_map(move |(edits, length)| {
        let mut bytes = bytes.clone();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        bytes
    })
}

#[test]
fn every_other_key_lands_in_its_place() {
    let text = "title = 'Été\u{a0}!'\nruns = '10,000'\nseeds = [7]\nmargin = 0.01\nsample = 3\n\
                overfull = 'Skip'\npopulation = '5-6'\nsample-seed = 4\nSummaryOnly = true";
    let settings = config(text).unwrap();
    assert_eq!(settings.title.unwrap(), "Été\u{a0}!");
    let numbers = [settings.runs, settings.sample, settings.sample_seed];
    assert_eq!(numbers.map(|number| number.unwrap().value), [10_000, 3, 4]);
    let sets = [settings.seeds, settings.population];
    assert_eq!(sets.map(|set| set.unwrap().value.to_string()), ["7", "5,6"]);
    assert_eq!(settings.margin.unwrap().value, 0.01);
    assert_eq!((settings.overfull, settings.summary_only), (crate::plan::Overfull::Skip, true));
}

#[test]
fn a_config_is_read_in_every_encoding_and_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("# a{end}title = 'Été €'{end}");
        let mut files = vec![encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()];
        for text in [text.clone(), format!("\u{feff}{text}")] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            files.push(text.into_bytes());
        }
        for bytes in files {
            assert_eq!(config(&bytes).unwrap().title.unwrap(), "Été €", "{bytes:?}");
        }
    }
}

#[test]
fn a_mistake_in_a_config_gets_its_line_and_advice() {
    for (line, advice) in [
        ("z = 0-52:2 # even", r#"write hunters = "0-52:2""#),
        ("z = [1, 5..9]", r#"write hunters = "1, 5..9""#),
        ("z = 3%-8%:1%", r#"write hunters = "3%-8%:1%""#),
        ("bite_chance = 0,5", "write 0.5"),
        ("z = { from = 3%, to = 8% }", "percentages in quotes"),
        ("rules = pursuit", r#"write rules = "pursuit""#),
        ("title = It's late", r#"write title = "It's late""#),
        ("rules = ‘pursuit’", r#"rules = "pursuit""#),
        (r#"points = "C:\Users\d.csv""#, r"write points = 'C:\Users\d.csv'"),
        (r#"points = "C:\temp\new.csv""#, "single quotes"),
        ("t = 20 turns", "`20 turns` is not a number"),
        ("runs = 10,000", r#"write runs = "10,000""#),
        ("runs = ''", "an empty value"),
        ("t = 10,000", "leading zero"),
        ("t = [10,000]", "leading zero"),
        ("t = 1.000", "1 or 1000"),
        ("t: 100", "`key = value`"),
        ("t =", "has no value"),
        ("map size = 9", "write map_size = 9"),
        ("// note", "starts with #"),
        ("```toml", "code fence"),
        ("summary_only = True", "lower case"),
        ("summary_only = 1", "`true` or `false`"),
        ("overfull = 'drop'", "`error` or `skip`"),
        ("x = 2", "given twice"),
        ("Zombies = 2", "as `x` and as `Zombies`"),
        ("[sweep]\nt = 1", "no sections"),
        ("seed = 1", "did you mean `seeds`?"),
        ("colour = 1", "the keys are scenario, rules, map, map_size"),
        ("seeds = '1e3'", "`runs = 1000` for that many, or `seeds = [1000]`"),
        ("runs = [1, 2]", "not a list"),
        ("t = [[1]]", "not a list"),
        ("t = true", "not a number"),
        ("t = { from = 1 }", "both `from` and `to`"),
        ("t = { from = 1, to = 5, by = 2 }", "`by` is no part of a range"),
        ("t = { from: 1, to: 5 }", "{ from = 0"),
        ("rules = 'chase'", "choose among statement"),
        ("rules = []", "nothing is named"),
        ("margin = 'tight'", "as in 0.01"),
    ] {
        assert_says(&config(format!("x = 1\n{line}\n")).unwrap_err(), &["c.toml, line 2:", advice]);
    }
}

#[test]
fn an_error_points_at_the_item_of_a_long_list() {
    assert_says(&config("t = [\n  1,\n  -2,\n]").unwrap_err(), &["line 3:", "negative", "^^"]);
    assert_says(&config("t = [\n  1,\n  5-9,\n]").unwrap_err(), &["line 3:", "needs quotes"]);
}

#[test]
fn deep_nesting_is_refused_in_a_short_message() {
    let deep = |piece: &str| piece.repeat(100_000);
    for text in [
        format!("x = {}", deep("[")),
        format!("x = {}1{}", deep("{a="), deep("}")),
        format!("x{} = 1", deep(".a")),
        format!("[x{}]", deep(".a")),
    ] {
        let message = config(text).unwrap_err();
        assert!(message.len() < 1000, "{} bytes", message.len());
        assert_says(&message, &["c.toml", "80 deep"]);
    }
}

const PIECES: &[&str] = &[
    "x = ",
    "seeds=",
    "rules = ",
    "margin=",
    "title=",
    "from=",
    "to=",
    "\n",
    "\r",
    "\t",
    " ",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    ".",
    "..",
    "-",
    "–",
    ":",
    "#",
    "\\",
    "0",
    "1",
    "000",
    "e",
    "%",
    "18446744073709551615",
    "é",
    "“",
    "溉",
    "\u{301}",
    "\u{a0}",
    "\u{1b}",
    "\u{feff}",
    "                                                                                  ",
];

/// A refusal says where, and holds nothing that a terminal would act on.
fn is_sound(result: Result<Settings, String>, place: &str) -> bool {
    result.err().is_none_or(|message| message.starts_with(place) && !message.contains('\u{1b}'))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_a_flag_or_a_config_panic(text in soup(PIECES)) {
        for key in Key::all().filter(|key| !["points", "map"].contains(&key.name())) {
            prop_assert!(is_sound(flag(key, &text), key.name()));
        }
        for text in [format!("t = {text}"), format!("t = '{text}'"), text] {
            prop_assert!(is_sound(config(text), "c.toml"));
        }
    }

    #[test]
    fn no_bytes_make_a_config_panic(bytes in prop_oneof![
        prop::collection::vec(any::<u8>(), 0..64),
        damaged(include_bytes!("../../../tests/data/inputs/notepad.toml").into()),
        damaged(include_bytes!("../../../tests/data/inputs/powershell.toml").into()),
    ]) {
        prop_assert!(is_sound(config(bytes), "c.toml"));
    }

    #[test]
    fn a_printed_set_reads_back(values in prop::collection::btree_set(0..60u64, 1..30)) {
        let text = ValueSet::of(values.iter().copied()).unwrap().to_string();
        prop_assert_eq!(hunters(flag(HUNTERS, &text)), Vec::from_iter(values));
    }
}
