//! The real binary, run in a scratch folder.

mod check;
mod export;
mod manual;
mod other_commands;
mod rehearse;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Has no findings.
pub const SOUND: &str = "\
# Slogans
loopwright: 1

nodes:
  start: { kind: entry }
  draft: { kind: agent, prompt: Write a slogan., loop_mode: fresh } # the writer
  review: { kind: router, decided_by: person, prompt: Is it good }
  done: { kind: end }

edges:
  - { from: start, to: draft }
  - { from: draft, to: review }
  - { from: review, to: draft, description: Try again., max_times: 3 }
  - { from: review, to: done, description: Accept it. }
";

pub fn with_an_error() -> String {
    SOUND.replace("  done:", "  lost: { kind: end }\n  done:")
}

pub fn with_a_fixable_warning() -> String {
    SOUND.replace("loop_mode: fresh", "loop_mode: continue")
}

pub struct Folder(pub PathBuf);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// An empty folder named after the running test, then filled.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let test = std::thread::current().name().unwrap().replace("::", "-");
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join(test));
        let _ = fs::remove_dir_all(&folder.0);
        fs::create_dir_all(&folder.0).unwrap();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.0.join(name).parent().unwrap()).unwrap();
        fs::write(self.0.join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopwright"));
        command.args(words.split(' ')).current_dir(&self.0).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, words: &str) -> Run {
        let output = self.command(words).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap();
        Run { status, out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
