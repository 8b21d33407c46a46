//! What unquoted YAML stands for, by YAML 1.2's core schema: `yes`, `no` and dates are text.

use serde_json::Number;

use super::Data;

/// `None` for infinity and not-a-number, which JSON cannot hold.
pub fn resolve(text: &str) -> Option<Data<'_>> {
    let unsigned = text.trim_prefix(['+', '-']);
    match text {
        _ if is_null(text) => Some(Data::Null),
        "true" | "True" | "TRUE" => Some(Data::Bool(true)),
        "false" | "False" | "FALSE" => Some(Data::Bool(false)),
        _ if matches!(unsigned, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN") => None,
        _ if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            Some(Data::Text(text.into()))
        }
        _ => match (whole(text), text.parse()) {
            (Some(number), _) => Some(Data::Number(number)),
            (None, Ok(float)) if would_lose_digits(unsigned, float) => {
                Some(Data::Text(text.into()))
            }
            (None, Ok(float)) => Number::from_f64(float).map(Data::Number),
            (None, Err(_)) => Some(Data::Text(text.into())),
        },
    }
}

/// As a long card or account number would.
fn would_lose_digits(digits: &str, float: f64) -> bool {
    digits.bytes().all(|byte| byte.is_ascii_digit()) && float.abs().to_string() != digits
}

pub fn is_null(text: &str) -> bool {
    matches!(text, "null" | "Null" | "NULL")
}

fn whole(text: &str) -> Option<Number> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        _ => (text, 10),
    };
    Number::from_i128(i128::from_str_radix(digits, radix).ok()?)
}
