//! Kubernetes quantities, exactly: decimal digits, never floats.

use std::cmp::Ordering;
use std::fmt;

use crate::json::{Json, Text};

/// Longer quantities and larger exponents are refused, which keeps every operation short.
const MAX_LENGTH: usize = 1000;
const MAX_EXPONENT: u32 = 1000;

/// Kubernetes keeps nine decimal places, and rounds away from zero.
const DECIMAL_PLACES: i32 = 9;

/// The value `0.digits × 10^point`, in one canonical form, so that derived equality is by value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quantity {
    negative: bool,
    point: i32,
    /// From 0 to 9, with no zero at either end. Zero has none.
    digits: Vec<u8>,
}

/// Why a text is no quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuantityError {
    /// It is not written as one.
    Syntax,
    /// It is too long, or its exponent is too large.
    OutOfRange,
}

impl fmt::Display for QuantityError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax => f.write_str("must be a quantity, such as 2, 500m, 1.5Gi or 1e3"),
            Self::OutOfRange => write!(
                f,
                "must have at most {MAX_LENGTH} characters and an exponent from -{MAX_EXPONENT} to {MAX_EXPONENT}"
            ),
        }
    }
}

enum Suffix {
    PowerOfTen(i32),
    PowerOf1024(usize),
}

impl Suffix {
    fn parse(suffix: &str) -> Result<Self, QuantityError> {
        let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
        if let Some((power, _)) = (-9..).step_by(3).zip(decimal).find(|(_, name)| *name == suffix) {
            return Ok(Self::PowerOfTen(power));
        }
        if let Some(index) =
            ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().position(|name| *name == suffix)
        {
            return Ok(Self::PowerOf1024(index + 1));
        }
        let exponent = suffix.strip_prefix(['e', 'E']).ok_or(QuantityError::Syntax)?;
        let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(QuantityError::Syntax);
        }
        match exponent.parse::<i32>() {
            Ok(power) if power.unsigned_abs() <= MAX_EXPONENT => Ok(Self::PowerOfTen(power)),
            _ => Err(QuantityError::OutOfRange),
        }
    }
}

impl Quantity {
    /// Reads `2`, `500m`, `1.5Gi` or `1e3`, rounded as Kubernetes rounds it.
    pub fn parse(text: &str) -> Result<Self, QuantityError> {
        if text.len() > MAX_LENGTH {
            return Err(QuantityError::OutOfRange);
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, rest) = split_digits(unsigned);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        if whole.is_empty() && fraction.is_empty() {
            return Err(QuantityError::Syntax);
        }
        let digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0').collect();
        let mut size = Self { negative: false, point: whole.len() as i32, digits };
        match Suffix::parse(suffix)? {
            Suffix::PowerOfTen(power) => {
                size.point += power;
                size.round_up_to(DECIMAL_PLACES);
            }
            Suffix::PowerOf1024(power) => {
                (0..power).for_each(|_| size.multiply_add(1024, 0));
                size.round_up_to(DECIMAL_PLACES);
                size = size.min(Self::parse("9223372036854775807")?);
            }
        }
        size.negative = text.starts_with('-') && !size.is_zero();
        Ok(size)
    }

    /// The quantity that a JSON string or number spells.
    pub fn of(json: Json<'_>) -> Option<Self> {
        Self::parse(&spelling(json)?).ok()
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// Whether it is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// Whether it has no fraction.
    pub fn is_whole(&self) -> bool {
        self.digits.len() as i32 <= self.point
    }

    /// The value in units of `10^-places`, rounded away from zero and clamped: 3 gives millicores.
    pub fn scaled(&self, places: i32) -> i64 {
        let mut rounded = self.clone();
        rounded.round_up_to(places);
        let length = usize::try_from(rounded.point + places).unwrap_or(0);
        let sign = if self.negative { -1 } else { 1 };
        let digits = rounded.digits.iter().chain(std::iter::repeat(&0)).take(length);
        digits.fold(0, |sum: i64, digit| {
            sum.saturating_mul(10).saturating_add(sign * i64::from(*digit))
        })
    }

    /// The exact value in billionths, clamped.
    pub fn nanos(&self) -> i128 {
        let length = usize::try_from(self.point + DECIMAL_PLACES).unwrap_or(0);
        let digits = self.digits.iter().chain(std::iter::repeat(&0)).take(length);
        let size = digits
            .fold(0, |sum: i128, digit| sum.saturating_mul(10).saturating_add(i128::from(*digit)));
        if self.negative { -size } else { size }
    }

    /// Treats the digits as an integer, and replaces it by `digits × factor + addend`.
    fn multiply_add(&mut self, factor: u32, addend: u32) {
        let mut carry = addend;
        for digit in self.digits.iter_mut().rev() {
            carry += u32::from(*digit) * factor;
            *digit = (carry % 10) as u8;
            carry /= 10;
        }
        while carry > 0 {
            self.digits.insert(0, (carry % 10) as u8);
            self.point += 1;
            carry /= 10;
        }
    }

    /// Rounds away from zero to `places` decimal places, and restores the canonical form.
    fn round_up_to(&mut self, places: i32) {
        self.trim_zeros();
        let kept = usize::try_from(self.point + places).unwrap_or(0);
        if self.digits.len() > kept {
            self.digits.truncate(kept);
            self.point = self.point.max(-places);
            self.multiply_add(1, 1);
            self.trim_zeros();
        }
    }

    fn trim_zeros(&mut self) {
        let leading = self.digits.iter().take_while(|digit| **digit == 0).count();
        self.digits.drain(..leading);
        while self.digits.pop_if(|digit| *digit == 0).is_some() {}
        self.point = if self.is_zero() { 0 } else { self.point - leading as i32 };
    }
}

/// The text of a string or a number.
pub(crate) fn spelling(json: Json<'_>) -> Option<Text<'_>> {
    json.as_text().or_else(|| json.as_number().map(Text::Borrowed))
}

fn split_digits(text: &str) -> (&str, &str) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at_checked(digits).unwrap_or((text, ""))
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = (!self.is_zero(), self.point, &self.digits).cmp(&(
            !other.is_zero(),
            other.point,
            &other.digits,
        ));
        other.negative.cmp(&self.negative).then(if self.negative {
            by_size.reverse()
        } else {
            by_size
        })
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
