//! The files that a path stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

pub struct Candidate {
    pub path: PathBuf,
    /// Whether it must be a workflow, as opposed to having turned up in a folder.
    pub is_named: bool,
}

pub fn candidates(path: &Path) -> impl Iterator<Item = Candidate> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry)).filter_map(|entry| {
        let (path, is_named) = match entry {
            Ok(entry) if entry.depth() == 0 && !entry.path().is_dir() => (entry.into_path(), true),
            Ok(entry) if may_be_workflow(entry.path()) => (entry.into_path(), false),
            Ok(_) => return None,
            // Reading it fails in the same way, and is reported like any unreadable file.
            Err(error) => (error.path().unwrap_or(path).to_owned(), true),
        };
        Some(Candidate { path, is_named })
    })
}

fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || matches!(&*name, "node_modules" | "target")
}

fn may_be_workflow(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json", "zip"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        && path.is_file()
}
