//! Numbers as people type them, with either decimal mark and with their thousands grouped.

/// Past this, a file could not hold the number exactly.
const LARGEST: f64 = 1e15;

/// What settles "1,250", the one spelling that means two things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Either mark groups thousands.
    Whole,
    DecimalPoint,
    DecimalComma,
}

pub fn typed_number(text: &str, notation: Notation) -> Option<f64> {
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && !"'’_".contains(c)).collect();
    let is_grouped = |&(group, point): &(char, char)| {
        let (whole, fraction) = text.split_once(point).unwrap_or((&text, ""));
        let groups: Vec<&str> = whole.trim_start_matches(['-', '+']).split(group).collect();
        let [first, thousands @ ..] = &groups[..] else { return false };
        let is_usual = match notation {
            Notation::Whole => true,
            Notation::DecimalPoint => group == ',',
            Notation::DecimalComma => false,
        };
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && thousands.iter().all(|digits| digits.len() == 3)
            && !fraction.contains(group)
            && thousands.len() > usize::from(!is_usual && !text.contains(point))
    };
    let plain = match [(',', '.'), ('.', ',')].into_iter().find(is_grouped) {
        Some((group, _)) => text.replace(group, ""),
        None => text,
    };
    let number: f64 = plain.replace(',', ".").parse().ok()?;
    let fits = number.abs() < LARGEST && (notation != Notation::Whole || number.fract() == 0.0);
    fits.then_some(number)
}
