//! Where an export goes. A file there is replaced only if it is an earlier export, unchanged.

use std::{
    collections::BTreeMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{input::is_stream, save::save, status::Failure, terminal};

/// Holds a checksum of each file exported to its folder.
const RECORD: &str = ".loopwright-exports";

#[derive(clap::Args)]
pub struct Destination {
    /// The file to write, or the folder for a project [default: standard output]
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
            (Some(folder), Some(name)) => self.write_files(folder, &[(name, contents)]),
            _ => Err(Failure::at(path, "this is no usable file name")),
        }
    }

    /// Writes all the files, named relative to the folder, or none if one would cost the user work.
    pub fn write_files(&self, folder: &Path, files: &[(&str, &[u8])]) -> Result<(), Failure> {
        let record_path = folder.join(RECORD);
        let record =
            fs::read(&record_path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let mut record: BTreeMap<String, String> = record.unwrap_or_default();
        let is_users = |&&(name, contents): &&(&str, &[u8])| match fs::read(folder.join(name)) {
            Ok(present) => present != contents && record.get(name) != Some(&checksum(&present)),
            Err(error) => error.kind() != ErrorKind::NotFound,
        };
        let shown = |(name, _): &(&str, &[u8])| folder.join(name).display().to_string();
        let at_risk: Vec<String> = files.iter().filter(is_users).map(shown).collect();
        if !at_risk.is_empty() && !self.force {
            return Err(Failure::new(format!(
                "nothing was exported, as it would overwrite what you wrote or changed in {}; \
                 choose another path, or add --force",
                at_risk.join(", ")
            )));
        }
        for &(name, contents) in files {
            write(&folder.join(name), contents)?;
            record.insert(name.to_owned(), checksum(contents));
        }
        write(&record_path, format!("{:#}\n", serde_json::json!(record)).as_bytes())
    }
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    save(path, contents).map_err(|error| Failure::at(path, error))
}

fn checksum(contents: &[u8]) -> String {
    format!("{:08x}-{}", crc32fast::hash(contents), contents.len())
}
