//! `--fix`

use std::io;

use loopwright::{
    diff::diff,
    format::{self, Opened, Origin},
    rules,
};

use crate::{input::Input, save::save, terminal};

/// Leaves the file alone unless there is something to fix.
pub fn in_place(input: &mut Input, opened: &mut Opened) -> io::Result<()> {
    let fixed = rules::fix_all(&opened.workflow);
    if fixed == opened.workflow {
        return Ok(());
    }
    let name = input.path.display();
    let mut text = match opened.origin {
        Origin::Yaml if input.path.is_file() => format::to_yaml(&fixed),
        Origin::Json if input.path.is_file() => format::to_json(&fixed),
        _ => {
            terminal::note(&format!("{name}: not fixed, as it is no Loopwright file on disk"));
            return Ok(());
        }
    };
    if format::has_crlf(&input.bytes) {
        text = text.replace('\n', "\r\n");
    }
    if text.len() > format::MAX_FILE_BYTES {
        return Err(io::Error::other("not fixed, as it would pass the limit on a file's size"));
    }
    save(&input.path, text.as_bytes())?;
    for change in diff(&opened.workflow, &fixed).changes {
        terminal::tell(&terminal::labelled("fixed", &format!("{name}: {}", change.sentence)));
    }
    (input.bytes, opened.workflow) = (text.into_bytes(), fixed);
    Ok(())
}
