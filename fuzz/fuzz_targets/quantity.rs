//! Quantities against big integers. An input is two quantities, separated by `|`.

#![no_main]

use batchwarden_shared::kube::quantity::Quantity;
use num_bigint::{BigInt, BigUint, Sign};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (left, right) = input.split_once('|').unwrap_or((input, "1"));
    if let (Some((left, left_nanos)), Some((right, right_nanos))) = (check(left), check(right)) {
        assert_eq!(left.cmp(&right), left_nanos.cmp(&right_nanos));
        assert_eq!(left == right, left_nanos == right_nanos);
    }
});

fn check(text: &str) -> Option<(Quantity, BigInt)> {
    let (parsed, nanos) = (Quantity::parse(text).ok(), nanos(text));
    assert_eq!(parsed.is_some(), nanos.is_some(), "validity");
    let (quantity, nanos) = (parsed?, nanos?);
    assert_eq!(quantity.is_zero(), nanos.sign() == Sign::NoSign);
    assert_eq!(quantity.is_negative(), nanos.sign() == Sign::Minus);
    assert_eq!(quantity.is_whole(), &nanos % 1_000_000_000 == BigInt::ZERO);
    for places in [0, 3, 9] {
        let scaled = BigInt::from_biguint(nanos.sign(), shift(nanos.magnitude(), places - 9));
        let clamped = scaled.clamp(i64::MIN.into(), i64::MAX.into());
        assert_eq!(BigInt::from(quantity.scaled(places)), clamped);
    }
    Some((quantity, nanos))
}

/// The value in billionths, rounded away from zero.
fn nanos(text: &str) -> Option<BigInt> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let suffix = unsigned.trim_start_matches(|letter| matches!(letter, '0'..='9' | '.'));
    let number = unsigned.strip_suffix(suffix).filter(|_| text.len() <= 1000)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: BigUint = format!("{whole}{fraction}").parse().ok()?;
    let places = 9 - fraction.len() as i32;

    let position = |names: &str| names.split(',').position(|name| name == suffix);
    let size = if let Some(index) = position("Ki,Mi,Gi,Ti,Pi,Ei") {
        let largest = shift(&BigUint::from(i64::MAX as u64), 9);
        shift(&(digits << (10 * (index + 1))), places).min(largest)
    } else if let Some(index) = position("n,u,m,,k,M,G,T,P,E") {
        shift(&digits, places + 3 * (index as i32 - 3))
    } else {
        let exponent = suffix.strip_prefix(['e', 'E'])?.parse().ok();
        shift(&digits, places + exponent.filter(|power: &i32| (-1000..=1000).contains(power))?)
    };
    Some(BigInt::from_biguint(if text.starts_with('-') { Sign::Minus } else { Sign::Plus }, size))
}

/// `size × 10^power`, rounded up.
fn shift(size: &BigUint, power: i32) -> BigUint {
    let factor = BigUint::from(10u8).pow(power.unsigned_abs());
    if power >= 0 { size * factor } else { (size + &factor - 1u8) / factor }
}
