//! Printing. Whatever a file or its name holds, it stays text.

use std::io::{ErrorKind, Write};

use crate::status::Failure;

/// Writes a result to standard output, in colour only if that is a terminal.
pub fn print(text: &str) -> Result<(), Failure> {
    finish(anstream::stdout().write_all(text.as_bytes()))
}

/// Writes a file's contents to standard output, untouched.
pub fn print_bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = std::io::stdout();
    finish(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Failure> {
    print_bytes(loopwright::format::value_to_json(value).as_bytes())
}

/// A reader that has seen enough, as `head` does, is no failure.
fn finish(written: std::io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn note(text: &str) {
    tell(&labelled("note", text));
}

pub fn labelled(label: &str, text: &str) -> String {
    format!("{label}: {}", printable(text))
}

/// One line with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' | '\n' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(harmless).collect()
}
