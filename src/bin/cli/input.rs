//! The files that commands read.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use loopwright::{
    compile::Checked,
    format::{self, MAX_FILE_BYTES, Opened, ReadError},
};

use crate::{check, status::Failure, terminal};

pub struct Input {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Input {
    /// `-` is standard input. Reading stops just past the size limit, which is enough to refuse.
    pub fn read(path: &Path) -> io::Result<Self> {
        let source: Box<dyn Read> =
            if is_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Self { path: path.to_owned(), bytes })
    }

    /// Tells the user what an import guessed or left out.
    pub fn open(&self) -> Result<Opened, ReadError> {
        let opened = format::open(&self.bytes)?;
        for note in &opened.notes {
            terminal::note(&format!("{}: {note}", self.path.display()));
        }
        Ok(opened)
    }
}

pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path) -> Result<(Input, Opened), Failure> {
    if path.is_dir() {
        return Err(Failure::at(path, "this is a folder; give the workflow's file"));
    }
    let input = Input::read(path).map_err(|error| Failure::at(path, error))?;
    let opened = input.open().map_err(|error| Failure(check::render_refusal(&input, error)))?;
    Ok((input, opened))
}

/// `None` if the workflow has errors, which are then shown on standard error.
pub fn open_checked(path: &Path) -> Result<Option<Checked>, Failure> {
    let (input, opened) = open(path)?;
    let checked = Checked::new(&opened.workflow);
    Ok(checked.map_err(|report| terminal::tell(&check::render(&input, &opened, report))).ok())
}
