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
}

pub(super) fn manifest(files: &[File]) -> File {
    let entry = |file: &File| (file.path.clone(), fingerprint(file.text.as_bytes()).into());
    let listing: crate::model::Object = files.iter().map(entry).collect();
    let text = format!("{:#}\n", serde_json::Value::from(listing));
    File::new(MANIFEST, text)
}

/// `read` gives the present contents of a path, if it exists.
pub fn plan<'a, E>(
    files: &'a [File],
    read: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
) -> Result<Update<'a>, E> {
    let mut earlier: BTreeMap<String, String> =
        read(MANIFEST)?.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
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
    for (path, old) in earlier.into_iter().filter(|(path, _)| stays_inside(path)) {
        if read(&path)?.is_some_and(|bytes| fingerprint(&bytes) == old) {
            update.remove.push(path);
        }
    }
    Ok(update)
}

/// It ignores carriage returns, which Git may add on checkout.
pub fn fingerprint(bytes: &[u8]) -> String {
    let bytes: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:08x}-{}", rawzip::crc32(&bytes), bytes.len())
}

fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|part| !matches!(part, "" | ".."))
}
