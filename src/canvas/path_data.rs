//! Paths and coordinates as SVG spells them, on the screen and in pictures.

use std::fmt::{self, Write};

use kurbo::PathEl::{self, ClosePath, CurveTo, LineTo, MoveTo, QuadTo};

/// The `d` attribute of an SVG path.
pub fn path_data(path: impl IntoIterator<Item = PathEl>) -> String {
    let mut data = String::with_capacity(128);
    for element in path {
        let (command, points): (_, &[_]) = match element {
            MoveTo(to) => ('M', &[to]),
            LineTo(to) => ('L', &[to]),
            QuadTo(via, to) => ('Q', &[via, to]),
            CurveTo(first, second, to) => ('C', &[first, second, to]),
            ClosePath => ('Z', &[]),
        };
        data.push(command);
        for (index, point) in points.iter().enumerate() {
            data += if index == 0 { "" } else { " " };
            _ = write!(data, "{},{}", Tenths(point.x), Tenths(point.y));
        }
    }
    data
}

/// A number to a tenth of a pixel, which keeps the text short and the same on every platform.
///
/// `{:.1}` would do, but round numbers send it down a path that is many times slower.
pub struct Tenths(pub f64);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round_ties_even() as i64;
        // Filled from the end, with room for any `i64`, its point and its sign.
        let mut text = [b'-'; 21];
        let (mut start, mut rest) = (text.len() - 2, tenths.unsigned_abs());
        text[start..].copy_from_slice(&[b'.', b'0' + (rest % 10) as u8]);
        loop {
            rest /= 10;
            start -= 1;
            text[start] = b'0' + (rest % 10) as u8;
            if rest < 10 {
                break;
            }
        }
        f.write_str(str::from_utf8(&text[start - usize::from(tenths < 0)..]).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::Tenths;

    #[test]
    fn agrees_with_the_standard_format() {
        for number in [0.0, 0.04, -0.5, 0.25, 0.75, 9.96, -9.96, -400.0, 1e7 + 0.3] {
            assert_eq!(Tenths(number).to_string(), format!("{number:.1}"));
        }
    }
}
