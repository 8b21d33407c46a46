//! Writing a file so that it is never seen half written.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
};

/// Keeps an existing file's permissions, and writes through a symbolic link.
pub fn save(path: &Path, contents: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = if permissions.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = target.with_file_name(format!(".loopwright-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = permissions
        .map_or(Ok(()), |permissions| file.set_permissions(permissions))
        .and_then(|()| file.write_all(contents))
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&draft, &target));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}
