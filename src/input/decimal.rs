//! A number as its decimal digits. A float would round a long seed, or hide a small fraction.

/// As many significant digits as a spreadsheet shows. One operation's error lies beyond them.
const SHOWN_DIGITS: i64 = 15;
/// The digits of a float that can be trusted after some arithmetic, such as NumPy's `arange`.
const TRUSTED_DIGITS: i64 = 12;
/// No common program prints more digits of a float than NumPy's `savetxt` does.
const PRINTED_DIGITS: i64 = 19;
/// However large a number is, a thousandth is a fraction. However small, a billionth is noise.
const TRUSTED_DECIMALS: (i64, i64) = (3, 9);
/// As many as fit in a `u128`, with room to round.
const KEPT_DIGITS: usize = 36;

/// Why a text is not the number that is needed. It reads on from "the text is".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("not a number")]
    NoNumber,
    #[error("negative")]
    Negative,
    #[error("not a whole number")]
    Fraction,
    #[error("finer than a millionth")]
    TooFine,
    #[error("too large")]
    TooLarge,
    #[error("out of range")]
    OutOfRange,
    /// Holds what it is if its mark groups thousands.
    #[error("ambiguous: it could be {} or {}", .0 / 1000.0, .0)]
    Ambiguous(f64),
}

/// `digits` × 10^`power`, with no zero at the end of the digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    is_negative: bool,
    digits: u128,
    power: i64,
}

impl Decimal {
    pub fn new(is_negative: bool, mut digits: u128, mut power: i64) -> Self {
        if digits == 0 {
            return Self::default();
        }
        while digits.is_multiple_of(10) {
            (digits, power) = (digits / 10, power + 1);
        }
        Self { is_negative, digits, power }
    }

    /// From one or more ASCII digits.
    pub fn from_digits(is_negative: bool, digits: &str, power: i64) -> Option<Self> {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let digits = digits.trim_start_matches('0');
        let (kept, rest) = digits.split_at(digits.len().min(KEPT_DIGITS));
        // One more digit stands for all the rest, so that a fraction stays one.
        let last = u128::from(rest.bytes().any(|digit| digit != b'0'));
        let digits = kept.parse().unwrap_or(0) * 10 + last;
        Some(Self::new(is_negative, digits, power + rest.len() as i64 - 1))
    }

    /// This × 10^`power`.
    pub fn shifted(self, power: i64) -> Self {
        Self::new(self.is_negative, self.digits, self.power + power)
    }

    pub fn is_whole(self) -> bool {
        self.power >= 0
    }

    /// To this many decimals, with halves rounded up.
    pub fn rounded(self, decimals: i64) -> Self {
        let Ok(dropped @ 1..) = u32::try_from(-decimals - self.power) else { return self };
        let round = |unit| (self.digits + unit / 2 - u128::from(self.is_negative)) / unit;
        Self::new(self.is_negative, 10u128.checked_pow(dropped).map_or(0, round), -decimals)
    }

    /// Without the rounding error of a float, so that 0.30000000000000004 is 0.3.
    pub fn without_noise(self) -> Self {
        self.rounded((SHOWN_DIGITS - self.whole_digits()).clamp(0, SHOWN_DIGITS))
    }

    /// The number with this many decimals that a float has drifted from, if there is one:
    /// 0.9000000000000006 is 0.9, and so is 0.8999999761581421, as a 32-bit float holds it. Any other
    /// number stays as it is, so that it is not rounded twice.
    pub fn without_drift(self, decimals: i64) -> Self {
        if self.power >= -decimals || self.significant_digits() > PRINTED_DIGITS {
            return self;
        }
        let short = self.as_32_bit_float().unwrap_or(self);
        let (fewest, most) = TRUSTED_DECIMALS;
        let meant = short.rounded((TRUSTED_DIGITS - short.whole_digits()).clamp(fewest, most));
        if meant.power >= -decimals { meant } else { self }
    }

    /// Its short form, if it has many digits only because it was widened from 32 bits.
    fn as_32_bit_float(self) -> Option<Self> {
        if self.significant_digits() <= TRUSTED_DIGITS {
            return None;
        }
        let narrow = self.to_real() as f32;
        if f64::from(narrow) != self.to_real() {
            return None;
        }
        let text = narrow.abs().to_string();
        let (whole, fraction) = text.split_once('.')?;
        Self::from_digits(self.is_negative, &[whole, fraction].concat(), -(fraction.len() as i64))
    }

    fn whole_digits(self) -> i64 {
        self.significant_digits() + self.power
    }

    fn significant_digits(self) -> i64 {
        i64::from(self.digits.checked_ilog10().unwrap_or(0)) + 1
    }

    pub fn to_whole(self) -> Result<u64, Flaw> {
        if self.is_negative {
            return Err(Flaw::Negative);
        }
        let power = u32::try_from(self.power).map_err(|_| Flaw::Fraction)?;
        let whole = || u64::try_from(self.digits).ok()?.checked_mul(10u64.checked_pow(power)?);
        whole().ok_or(Flaw::TooLarge)
    }

    /// The nearest float.
    pub fn to_real(self) -> f64 {
        let sign = if self.is_negative { "-" } else { "" };
        format!("{sign}{}e{}", self.digits, self.power).parse().unwrap_or(f64::NAN)
    }
}
