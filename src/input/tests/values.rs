//! Numbers, sets and names, however they are spelled.

use super::*;

fn whole(text: &str) -> Result<u64, Flaw> {
    whole_number(text).map_err(|bad| bad.flaw)
}

/// The one parameter's levels, in the form that flags take.
fn levels(settings: Result<Settings, String>) -> String {
    let (parameter, levels) = settings.unwrap().levels.pop_first().unwrap();
    levels.value.show(parameter)
}

#[test]
fn a_number_with_one_whole_meaning_is_read_in_any_locale() {
    let thousands = [
        "1000",
        " +1000 ",
        "01000",
        "1000.0",
        "1000,00",
        "1000.",
        "1e3",
        "1E+03",
        "1.000e3",
        "10000e-1",
        "1 000",
        "1\u{a0}000",
        "1\u{202f}000,0",
        "1_000",
        "1'000",
        "1,000.00",
        "1.000,0",
    ];
    for text in thousands {
        assert_eq!(whole(text), Ok(1000), "{text}");
    }
    for text in ["1,000,000", "1.000.000", "10,00,000"] {
        assert_eq!(whole(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(whole("-0.0"), Ok(0));
    assert_eq!(whole("9007199254740993.0"), Ok(9_007_199_254_740_993));
}

#[test]
fn a_typed_comma_before_three_digits_groups_them_and_a_point_does_not() {
    assert_eq!(["1,000", "1,500"].map(whole), [Ok(1000), Ok(1500)]);
    assert_eq!(whole("1.000"), Err(Flaw::Ambiguous(1000.0)));
    assert_eq!(["1.500", "0.500"].map(whole), [Err(Flaw::Fraction); 2]);
}

#[test]
fn what_is_no_whole_number_is_refused_with_its_flaw() {
    for (flaw, texts) in [
        (
            Flaw::Fraction,
            &["20.5", "20,5", "1e-1", "1.0000000000000000001", &format!("1.{:050}", 1)][..],
        ),
        (Flaw::Negative, &["-1", "−3", "-0.5"]),
        (Flaw::TooLarge, &["18446744073709551616", "1e20"]),
        (Flaw::NoNumber, &["", "-", ".", "e3", "NaN", "inf", "1 0", "1,00,0", "5k", "1e", "--1"]),
    ] {
        for text in texts {
            assert_eq!(whole(text), Err(flaw), "{text}");
        }
    }
}

#[test]
fn a_share_is_the_same_float_however_it_is_spelled() {
    for text in ["0.007", "0,007", ".007", "7e-3", "0.7%", "0,7 %"] {
        assert_eq!(share(text), Some(0.007), "{text}");
    }
    assert_eq!(["nan", "inf", "small", ""].map(share), [None; 4]);
}

#[test]
fn a_flag_and_a_config_spell_a_set_alike() {
    for text in [
        "0-20:10",
        "0..20:10",
        "0..=25:10",
        " 0 – 20 : 10 ",
        "20,0,10,10,",
        "[0, 10, 20]",
        "0,1e1-2e1:10.0",
        "0,100e-1,20",
    ] {
        assert_eq!(hunters(flag(HUNTERS, text)), [0, 10, 20], "{text}");
        assert_eq!(hunters(config(format!("z = '{text}'"))), [0, 10, 20], "{text}");
    }
    assert_eq!(hunters(flag(HUNTERS, "10 000,1\u{a0}500")), [1500, 10_000]);
}

#[test]
fn chances_are_exact_to_six_decimals() {
    for (text, read) in [
        ("0.2-0.3:0.025", "0.2-0.3:0.025"),
        ("20%..30% : 2.5 %", "0.2-0.3:0.025"),
        ("0-100%:50%", "0-1:0.5"),
        ("1.000, .25, 25 %, 1e-6", "0.000001,0.25,1"),
        ("0.30000000000000004, 0.09999999999999998, 5.551115123125783e-17", "0,0.1,0.3"),
        ("0,1", "0,1"),
    ] {
        assert_eq!(levels(flag(BITE_CHANCE, text)), read, "{text}");
    }
    let range = "kill-chance = [0.05, { from = 0.1, to = 0.75, step = 0.3 }]";
    assert_eq!(levels(config(range)), "0.05,0.1,0.4,0.7");
}

#[test]
fn a_percentage_of_people_or_obstacles_is_a_density() {
    assert_eq!(levels(flag(HUNTERS, "3%-8%:0.5%")), "3%-8%:0.5%");
    assert_eq!(levels(flag(HUNTERS, "0,12.3456%")), "0%,12.3456%");
    assert_eq!(levels(config("obstacles = { from = 0, to = '30%', step = '10%' }")), "0%-30%:10%");
}

#[test]
fn a_bad_chance_or_density_is_refused_with_the_way_to_mend_it() {
    for (key, text, phrases) in [
        (BITE_CHANCE, "1.5", ["out of range", "from 0 to 1"]),
        (BITE_CHANCE, "25", ["out of range", "25%"]),
        (BITE_CHANCE, "-0.1", ["negative", "from 0 to 1"]),
        (BITE_CHANCE, "0.1234567", ["finer than a millionth", "six decimals"]),
        (BITE_CHANCE, "0.5-1", ["needs a step", "0.5-1:0.05"]),
        (BITE_CHANCE, "0.5-1:0", ["the step is 0", "above 0"]),
        (BITE_CHANCE, "1-0.5:0.1", ["from 1 to 0.5", "0.5-1"]),
        (BITE_CHANCE, "10%-50%:1", ["`1` lacks the %", "3%-8%:0.5%"]),
        (BITE_CHANCE, "0,25", ["separates values", "write 0.25"]),
        (HUNTERS, "0,5%", ["write 0.5%", "write 0%,5%"]),
        (HUNTERS, "0,25%", ["write 0.25%", "write 0%,25%"]),
        (HUNTERS, "3-8%:1%", ["`3` lacks the %", "both ends"]),
        (HUNTERS, "3%-8%", ["needs a step", "3%-8%:1%"]),
        (HUNTERS, "20,5%", ["cannot be mixed", "every value"]),
        (HUNTERS, "101%", ["out of range", "0% to 100%"]),
        (HUNTERS, "1.23456%", ["finer than a millionth", "four decimals"]),
        (HUNTERS, "0.05", ["not a whole number", "such as 5%"]),
        (Key::Parameter(Parameter::Turns), "5%", ["not a number", "0-52:2"]),
    ] {
        assert_says(&flag(key, text).unwrap_err(), &phrases);
    }
}

#[test]
fn names_have_synonyms() {
    assert_eq!(levels(config("edges = ['Torus', 'walls', 'wrap']")), "walls,wrap");
    assert_eq!(levels(config("outbreak = 'center'")), "centre");
    assert_says(&config("generator = 'mt'").unwrap_err(), &["choose among xoshiro256, pcg64"]);
}

#[test]
fn a_list_mixes_numbers_strings_and_ranges() {
    let text = "Chasseurs\u{a0}= [0x10, 1e0, '2-3', { From = 5, to = '9', step = 4 }]";
    assert_eq!(hunters(config(text)), [1, 2, 3, 5, 9, 16]);
}

#[test]
fn a_set_that_may_mean_something_else_is_refused() {
    for (text, cause) in [
        ("10,000", "leading zero"),
        ("1-010", "leading zero"),
        ("100 300", "write 100300 or 100,300"),
        ("0:52:2", "FROM-TO:STEP"),
        ("1;5", "not a number"),
        ("1,,5", "missing"),
        ("5-", "missing"),
        ("1--5", "negative"),
        ("1.000", "1 or 1000"),
        ("", "no value"),
    ] {
        assert_says(&flag(HUNTERS, text).unwrap_err(), &["hunters = ", text, cause]);
    }
}

#[test]
fn rule_sets_are_sorted_and_counted_once() {
    for text in ["rules = ['Original', 'one try', 'original']", "rules = 'original, one_try'"] {
        let settings = config(text).unwrap();
        assert_eq!(
            settings.get(Parameter::Rules).unwrap().value.set,
            ValueSet::of([1, 3]).unwrap()
        );
    }
}
