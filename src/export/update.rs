//! Exporting over an earlier export without touching what the user wrote or changed.

use std::collections::BTreeMap;

use super::File;

/// Lists what an export wrote, with a fingerprint of each file.
pub const MANIFEST: &str = ".loopwright-export.json";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Update<'a> {
    pub write: Vec<&'a File>,
    /// Unchanged files of the earlier export that the new one does not have.
    pub remove: Vec<String>,
    /// Files that the user wrote or changed, and of which the export has a newer version.
    pub kept: Vec<&'a File>,
    /// Files that the user changed, and that the export would write just as it did before.
    pub changed: Vec<&'a File>,
    /// If the package has a new name: the user's changed files that lie in the old one, or name it.
    pub stranded: Vec<String>,
}

pub(super) fn manifest(files: &[File]) -> File {
    let entry = |file: &File| (file.path.clone(), fingerprint(file.text.as_bytes()).into());
    let listing: crate::model::Object = files.iter().map(entry).collect();
    let text = format!("{:#}\n", serde_json::Value::from(listing));
    File::new(MANIFEST, text)
}

fn earlier_manifest<E>(
    read: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
) -> Result<BTreeMap<String, String>, E> {
    Ok(read(MANIFEST)?.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())
}

/// The export of a file that it also holds. Once edited, that is the user's, and is left out.
pub fn leaving_source<E>(
    files: &[File],
    source: &str,
    read: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
) -> Result<Vec<File>, E> {
    let present = read(source)?.map(|bytes| fingerprint(&bytes));
    let is_edited = earlier_manifest(read)?.remove(source) != present;
    let is_left = |file: &&File| file.path == MANIFEST || (is_edited && file.path == source);
    let mut files: Vec<File> = files.iter().filter(|file| !is_left(file)).cloned().collect();
    files.push(manifest(&files));
    Ok(files)
}

/// `read` gives the present contents of a path, if it exists.
pub fn plan<'a, E>(
    files: &'a [File],
    read: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
) -> Result<Update<'a>, E> {
    let mut earlier = earlier_manifest(&read)?;
    let mut update = Update::default();
    for file in files {
        let (old, new) = (earlier.remove(&file.path), fingerprint(file.text.as_bytes()));
        match read(&file.path)?.map(|bytes| fingerprint(&bytes)) {
            Some(present) if present == new => {}
            Some(present) if Some(&present) != old.as_ref() && file.path != MANIFEST => {
                if old == Some(new) { &mut update.changed } else { &mut update.kept }.push(file);
            }
            _ => update.write.push(file),
        }
    }
    let has_moved =
        |path: &str| files.iter().any(|file| file.is_program && module(&file.path) == module(path));
    if earlier.keys().any(|path| has_moved(path)) {
        let names_it = |file: &&&File| !matches!(&*file.path, "README.md" | "workflow.yaml");
        update.stranded.extend(update.kept.iter().filter(names_it).map(|file| file.path.clone()));
    }
    for (path, old) in earlier.into_iter().filter(|(path, _)| stays_inside(path)) {
        match read(&path)? {
            Some(bytes) if fingerprint(&bytes) == old => update.remove.push(path),
            Some(_) if has_moved(&path) => update.stranded.push(path),
            _ => {}
        }
    }
    Ok(update)
}

/// It ignores carriage returns, which Git may add on checkout.
pub fn fingerprint(bytes: &[u8]) -> String {
    let bytes: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:08x}-{}", rawzip::crc32(&bytes), bytes.len())
}

/// A path without its package.
fn module(path: &str) -> Option<&str> {
    Some(path.split_once('/')?.1)
}

fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !matches!(part, "" | ".."))
}
