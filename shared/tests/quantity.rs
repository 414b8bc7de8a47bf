//! `Quantity` against big-integer arithmetic.

use batchwarden_shared::kube::quantity::{Quantity, QuantityError};
use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A quantity's text, and its value in billionths, which Kubernetes' rounding makes an integer.
#[derive(Clone, Debug)]
struct Sample {
    text: String,
    nanos: BigInt,
}

/// A suffix's text, its power of ten and its power of 1024.
fn suffix() -> impl Strategy<Value = (String, i32, u32)> {
    let decimal = vec![
        ("n", -9),
        ("u", -6),
        ("m", -3),
        ("", 0),
        ("k", 3),
        ("M", 6),
        ("G", 9),
        ("T", 12),
        ("P", 15),
        ("E", 18),
    ];
    let binary = vec![("Ki", 1), ("Mi", 2), ("Gi", 3), ("Ti", 4), ("Pi", 5), ("Ei", 6)];
    prop_oneof![
        select(decimal).prop_map(|(name, power)| (name.to_owned(), power, 0)),
        select(binary).prop_map(|(name, power)| (name.to_owned(), 0, power)),
        (-30..30).prop_map(|power| (format!("e{power}"), power, 0)),
        (-1000..=1000).prop_map(|power| (format!("E{power:+}"), power, 0)),
    ]
}

/// Rich in zeros and nines, which is where trimming and carrying go wrong.
fn digits() -> impl Strategy<Value = Vec<u8>> {
    let digit = || prop_oneof![Just(0), Just(9), 0..10_u8];
    prop_oneof![prop::collection::vec(digit(), 1..3), prop::collection::vec(digit(), 1..30)]
}

fn sample() -> impl Strategy<Value = Sample> {
    let point = prop::option::of(any::<prop::sample::Index>());
    (select(vec!["", "+", "-"]), digits(), point, suffix()).prop_map(
        |(sign, digits, point, (suffix, tens, kibis))| {
            let mut number: String = digits.iter().map(u8::to_string).collect();
            let point = point.map(|point| point.index(digits.len() + 1));
            point.into_iter().for_each(|point| number.insert(point, '.'));
            let places = point.map_or(0, |point| digits.len() - point) as i32;

            let integer = digits.iter().fold(BigInt::ZERO, |sum, digit| sum * 10 + digit);
            let mut nanos = shift(integer * BigInt::from(1024).pow(kibis), tens + 9 - places);
            if kibis > 0 {
                nanos = nanos.min(shift(i64::MAX.into(), 9));
            }
            let nanos = if sign == "-" { -nanos } else { nanos };
            Sample { text: format!("{sign}{number}{suffix}"), nanos }
        },
    )
}

/// `value × 10^power`, rounded away from zero.
fn shift(value: BigInt, power: i32) -> BigInt {
    let factor = BigInt::from(10).pow(power.unsigned_abs());
    if power >= 0 {
        value * factor
    } else {
        let away_from_zero = (&value % &factor).cmp(&BigInt::ZERO) as i8;
        value / factor + away_from_zero
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn quantities_compare_as_their_exact_values_do(a in sample(), b in sample()) {
        let (left, right) = (Quantity::parse(&a.text).unwrap(), Quantity::parse(&b.text).unwrap());
        prop_assert_eq!(left.cmp(&right), a.nanos.cmp(&b.nanos));
        prop_assert_eq!(left == right, a.nanos == b.nanos);
    }

    #[test]
    fn a_quantity_lies_exactly_between_its_neighbours(a in sample(), step in -1..=1_i32) {
        let neighbour = format!("{}n", &a.nanos + step);
        prop_assume!(neighbour.len() <= 1000);
        let order = Quantity::parse(&neighbour).unwrap().cmp(&Quantity::parse(&a.text).unwrap());
        prop_assert_eq!(order, step.cmp(&0));
    }

    #[test]
    fn scaling_rounds_away_from_zero_and_clamps(a in sample(), places in 0..=9) {
        let exact = shift(a.nanos, places - 9).clamp(i64::MIN.into(), i64::MAX.into());
        prop_assert_eq!(BigInt::from(Quantity::parse(&a.text).unwrap().scaled(places)), exact);
    }

    #[test]
    fn predicates_agree_with_the_exact_value(a in sample()) {
        let quantity = Quantity::parse(&a.text).unwrap();
        prop_assert_eq!(quantity.is_zero(), a.nanos == BigInt::ZERO);
        prop_assert_eq!(quantity.is_negative(), a.nanos < BigInt::ZERO);
        prop_assert_eq!(quantity.is_whole(), a.nanos % 1_000_000_000 == BigInt::ZERO);
    }
}

#[test]
fn spellings_of_one_value_are_equal() {
    for (left, right) in [
        ("0.5", "500m"),
        (".5", "5e-1"),
        ("1.", "+001"),
        ("1.5Gi", "1610612736"),
        ("1E", "1E18"),
        ("-0", "0Ki"),
        ("1e-1000", "1n"),
        ("-0.1n", "-1n"),
        ("0.9999999999", "1"),
        ("8Ei", "9223372036854775807"),
    ] {
        assert_eq!(Quantity::parse(left).unwrap(), Quantity::parse(right).unwrap(), "{left}");
    }
}

#[test]
fn values_that_one_float_would_hold_differ() {
    let [smaller, larger] = ["9007199254740992", "9007199254740993"].map(Quantity::parse);
    assert!(smaller.unwrap() < larger.unwrap());
}

#[test]
fn text_that_is_no_quantity_is_refused() {
    for text in ["", ".", "-", "Gi", "1K", "1ki", "1GB", "1 ", " 1", "1e", "1e1.5", "1.2.3", "--1"]
    {
        assert_eq!(Quantity::parse(text), Err(QuantityError::Syntax), "{text:?}");
    }
}

#[test]
fn length_and_exponent_are_limited() {
    for text in ["1e1000", "1e-1000", &"9".repeat(1000)] {
        assert!(Quantity::parse(text).is_ok(), "{text}");
    }
    for text in ["1e1001", "1e-1001", "1e999999999", "1e99999999999999999999", &"9".repeat(1001)] {
        assert_eq!(Quantity::parse(text), Err(QuantityError::OutOfRange), "{text}");
    }
}
