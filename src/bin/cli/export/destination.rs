//! Where an export goes. A file there is replaced only if it is an earlier export, unchanged.

use std::{
    collections::BTreeMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use loopwright::export::{File, update};

use crate::{input::is_stream, save::save, status::Failure, terminal};

/// Holds a checksum of each file exported to its folder.
const RECORD: &str = ".loopwright-exports";

#[derive(clap::Args)]
pub struct Destination {
    /// The file to write; for a project, a folder or a .zip file [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Overwrites files that you wrote or changed
    #[arg(long)]
    force: bool,
}

impl Destination {
    pub fn write_file(&self, contents: &[u8]) -> Result<(), Failure> {
        let Some(path) = self.output.as_deref().filter(|path| !is_stream(path)) else {
            return terminal::print_bytes(contents);
        };
        // A pipe or device must be written to, never replaced.
        if path.exists() && !path.is_file() {
            return fs::write(path, contents).map_err(|error| Failure::at(path, error));
        }
        match (path.parent(), path.file_name().and_then(|name| name.to_str())) {
            (Some(folder), Some(name)) => self.write_named(folder, name, contents),
            _ => Err(Failure::at(path, "this is no usable file name")),
        }
    }

    fn write_named(&self, folder: &Path, name: &str, contents: &[u8]) -> Result<(), Failure> {
        let (path, record_path) = (folder.join(name), folder.join(RECORD));
        let record = read(&record_path)?.and_then(|json| serde_json::from_slice(&json).ok());
        let mut record: BTreeMap<String, String> = record.unwrap_or_default();
        let is_users = |present: Vec<u8>| {
            present != contents && record.get(name) != Some(&update::fingerprint(&present))
        };
        if !self.force && read(&path)?.is_some_and(is_users) {
            return Err(refusal(&[path.display().to_string()]));
        }
        write(&path, contents)?;
        record.insert(name.to_owned(), update::fingerprint(contents));
        write(&record_path, format!("{:#}\n", serde_json::json!(record)).as_bytes())
    }

    /// Writes nothing if the program would be left half old and half new.
    pub fn write_project(&self, files: &[File], source: &Path) -> Result<(), Failure> {
        let Some(folder) = self.output.as_deref().filter(|path| !is_stream(path)) else {
            return Err(Failure::new("a project needs a folder: add -o DIR"));
        };
        let present = |path: &str| read(&folder.join(path));
        let source = source.canonicalize().ok();
        let is_source = |file: &&File| {
            source.is_some() && folder.join(&file.path).canonicalize().ok() == source
        };
        let files = match files.iter().find(is_source) {
            Some(source) => &update::leaving_source(files, &source.path, present)?,
            None => files,
        };
        let mut update = update::plan(files, present)?;
        if self.force {
            update.write.splice(..0, update.kept.drain(..).chain(update.changed.drain(..)));
        }
        let shown = |file: &&File| folder.join(&file.path).display().to_string();
        let at_risk: Vec<_> = update.kept.iter().filter(|it| it.is_program).map(shown).collect();
        if !at_risk.is_empty() {
            return Err(refusal(&at_risk));
        }
        if !self.force && !update.stranded.is_empty() {
            return Err(Failure::new(format!(
                "nothing was exported, as the package has a new name and you changed {} in {}; \
                 move them out, export again, and carry your changes over",
                update.stranded.join(", "),
                folder.display()
            )));
        }
        for file in &update.write {
            write(&folder.join(&file.path), file.text.as_bytes())?;
        }
        for path in update.remove.iter().map(|path| folder.join(path)) {
            fs::remove_file(&path).map_err(|error| Failure::at(&path, error))?;
            // Only an empty folder can go.
            let parents = path.ancestors().skip(1).take_while(|parent| *parent != folder);
            parents.for_each(|parent| drop(fs::remove_dir(parent)));
        }
        for path in update.kept.iter().map(shown) {
            terminal::note(&format!("kept your {path}, of which the export has a newer version"));
        }
        for path in update.changed.iter().filter(|it| it.is_program).map(shown) {
            terminal::note(&format!("kept your changes to {path}"));
        }
        Ok(())
    }
}

fn refusal(paths: &[String]) -> Failure {
    Failure::new(format!(
        "nothing was exported, as it would overwrite what you wrote or changed in {}; \
         choose another path, or add --force",
        paths.join(", ")
    ))
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(|error| Failure::at(path, error)),
    }
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    save(path, contents).map_err(|error| Failure::at(path, error))
}
