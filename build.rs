//! Lists the built editor's files, if there are any, for `loopwright serve` to embed.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=LOOPWRIGHT_SITE");
    // A checkout's `dist` may be stale, so it counts only when `make` vouches for it.
    let is_packaged = Path::new("Cargo.toml.orig").exists() && Path::new("dist").exists();
    let site =
        env::var_os("LOOPWRIGHT_SITE").map(PathBuf::from).or(is_packaged.then(|| "dist".into()));
    let mut rows = Vec::new();
    if let Some(site) = site {
        println!("cargo::rerun-if-changed={}", site.display());
        list(&site.canonicalize()?, "", &mut rows)?;
        rows.sort();
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("site.rs"), format!("&[{}]", rows.join(",\n")))
}

fn list(path: &Path, address: &str, rows: &mut Vec<String>) -> io::Result<()> {
    if path.is_file() {
        rows.push(format!("({address:?}, include_bytes!({path:?}))"));
        return Ok(());
    }
    fs::read_dir(path)?.try_for_each(|entry| {
        let entry = entry?;
        list(&entry.path(), &format!("{address}/{}", entry.file_name().display()), rows)
    })
}
