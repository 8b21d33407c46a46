//! Numbers and switches that carry their default in their type, so that files can leave it out.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole number. It is signed because a limit out of range is a finding, not an unreadable file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline))]
pub struct Whole<const DEFAULT: i64 = 0>(pub i64);

/// A finite number whose default is `NUMERATOR / DENOMINATOR`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline))]
pub struct Decimal<const NUMERATOR: i32 = 0, const DENOMINATOR: i32 = 1>(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(inline))]
#[serde(transparent)]
pub struct Flag<const DEFAULT: bool>(pub bool);

impl<const DEFAULT: i64> Whole<DEFAULT> {
    /// The value as a count; a negative one counts nothing.
    pub fn count(self) -> u64 {
        self.0.try_into().unwrap_or(0)
    }
}

impl<const DEFAULT: i64> Default for Whole<DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<const N: i32, const D: i32> Default for Decimal<N, D> {
    fn default() -> Self {
        Self(f64::from(N) / f64::from(D))
    }
}

impl<const DEFAULT: bool> Default for Flag<DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

/// Past this, a float no longer holds every whole number.
const LARGEST_EXACT: f64 = 9_007_199_254_740_991.0;

fn as_whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= LARGEST_EXACT).then_some(number as i64)
}

impl<const N: i32, const D: i32> Serialize for Decimal<N, D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match as_whole(self.0) {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}

impl<'de, const DEFAULT: i64> Deserialize<'de> for Whole<DEFAULT> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let number = deserializer.deserialize_any(AnySpelling { whole: true })?;
        Ok(Self(number as i64))
    }
}

impl<'de, const N: i32, const D: i32> Deserialize<'de> for Decimal<N, D> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_any(AnySpelling { whole: false }).map(Self)
    }
}

/// Reads `15`, `15.0` and `"15"` alike.
struct AnySpelling {
    whole: bool,
}

impl de::Visitor<'_> for AnySpelling {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.whole { "a whole number of at most 15 digits" } else { "a number" })
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        let fits = if self.whole { as_whole(number).is_some() } else { number.is_finite() };
        if fits { Ok(number) } else { Err(E::invalid_value(de::Unexpected::Float(number), &self)) }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        match text.trim().parse() {
            Ok(number) => self.visit_f64(number),
            Err(_) => Err(E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}
