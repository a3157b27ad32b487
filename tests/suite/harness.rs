//! Runs the real binary in a folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use serde_json::Value;

pub const SAMPLE: &str = include_str!("../../data/sample.txt");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_summarize"));
        command.args(args).current_dir(self.0.path()).env_clear();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        finish(&mut self.command(args), b"")
    }
}

pub fn finish(command: &mut Command, stdin: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // Bad usage exits without reading.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn pipe(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    finish(&mut Folder::new().command(args), stdin.as_ref())
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (0, ""));
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails(self, code: i32, cause: &str) {
        assert!(self.code == code && self.err.contains(cause) && self.out.is_empty(), "{self:?}");
    }
}

/// One field of each element of a JSON list.
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|element| element[field].clone()).collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// zstd that unpacks to one line of this many MiB.
pub fn packed_letters(mebibytes: usize) -> Vec<u8> {
    zstd::encode_all(&vec![b'a'; 1 << 20][..], 0).unwrap().repeat(mebibytes)
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

/// An invented word that no stemmer or stop list touches.
pub fn invented(number: usize) -> String {
    let letter = |place: u32| char::from(b"bdfgvzmn"[number / 8_usize.pow(place) % 8]);
    format!("{}a{}o{}u{}k", letter(0), letter(1), letter(2), letter(3))
}

pub fn invented_text(sentences: &[Vec<usize>]) -> String {
    let line =
        |words: &Vec<usize>| words.iter().map(|&word| invented(word)).collect::<Vec<_>>().join(" ");
    sentences.iter().map(|words| line(words) + ".\n\n").collect()
}

/// Sentences of `length` words, each drawn from `vocabulary` with a bias to the first ones.
pub fn random_sentences(count: usize, length: usize, vocabulary: usize) -> Vec<Vec<usize>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut below = |limit: usize| random.usize(..limit);
    (0..count)
        .map(|_| (0..length).map(|_| below(vocabulary).min(below(vocabulary))).collect())
        .collect()
}
