//! Running the `adit` binary as its users do.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The binary under test: `ADIT_BIN` if that is set, otherwise this workspace's, built if need be.
pub fn path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        std::env::var_os("ADIT_BIN").map(PathBuf::from).unwrap_or_else(|| {
            let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../Cargo.toml");
            let build = escargot::CargoBuild::new().manifest_path(workspace).arg("--workspace").bin("adit");
            build.current_release().run().expect("adit builds").path().to_owned()
        })
    });
    &PATH
}

/// A folder with a world in it, removed when dropped.
pub struct Site {
    folder: tempfile::TempDir,
}

impl Site {
    /// The world's name within the folder.
    pub const WORLD: &str = "w.adit";

    /// A folder with no world yet.
    pub fn vacant() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    /// Runs `adit new` with these flags.
    pub fn new(flags: &[&str]) -> Self {
        let site = Self::vacant();
        site.json(&[&["new", Self::WORLD], flags].concat());
        site
    }

    /// A file in the folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The world file.
    pub fn world(&self) -> PathBuf {
        self.file(Self::WORLD)
    }

    /// The names of the files in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let files = std::fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `adit` with these arguments, to be run in the folder, which is also its home folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(path());
        command.args(args).current_dir(self.folder.path());
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.folder.path())));
        // A test is silent, unless it writes this file.
        command.env("ALSA_CONFIG_PATH", self.file("alsa.conf"));
        command
    }

    /// Runs `adit` to its end with `input` on standard input.
    pub fn output(&self, args: &[&str], input: &[u8]) -> Output {
        let mut command = self.command(args);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // It may stop reading at a failure.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        })
    }

    /// Runs `adit` with `--json`, which must succeed, and gives its report.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Value {
        let output = self.output(&[args, &["--json"]].concat(), b"");
        assert!(output.status.success(), "adit {args:?}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs `adit`, which must fail with status 1, and gives its message.
    #[track_caller]
    pub fn failure(&self, args: &[&str]) -> String {
        let output = self.output(args, b"");
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(1), "adit {args:?}: {message}");
        message
    }

    /// Runs script commands in one process, going on after failures, and gives a reply for each.
    #[track_caller]
    pub fn run(&self, commands: &[Value]) -> Vec<Value> {
        let script: String = commands.iter().map(|command| format!("{command}\n")).collect();
        let output = self.output(&["run", Self::WORLD, "-", "--keep-going"], script.as_bytes());
        let replies = replies(&output);
        assert_eq!(replies.len(), commands.len(), "{}", String::from_utf8_lossy(&output.stderr));
        replies
    }

    /// Runs one script command, which must succeed, and gives its reply.
    #[track_caller]
    pub fn ask(&self, command: Value) -> Value {
        let reply = self.run(&[command]).remove(0);
        assert_eq!(reply["ok"], true, "{reply}");
        reply
    }
}

/// An `adit run WORLD -` that stays open between commands. It is killed when dropped.
pub struct Dialogue {
    /// The running process.
    pub process: Child,
    replies: BufReader<ChildStdout>,
}

impl Dialogue {
    /// Starts `command`, which must come to run a script from its standard input.
    pub fn start(mut command: Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    /// Starts it on the site's world.
    pub fn at(site: &Site) -> Self {
        Self::start(site.command(&["run", Site::WORLD, "-", "--keep-going"]))
    }

    /// Sends a command without waiting for its reply.
    pub fn send(&mut self, command: Value) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{command}\n").as_bytes()).unwrap();
    }

    /// Sends a command and gives its reply.
    pub fn ask(&mut self, command: Value) -> Value {
        self.send(command);
        serde_json::from_str(&self.replies.by_ref().lines().next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        if self.process.kill().is_ok() {
            self.process.wait().ok();
        }
    }
}

/// The lines that `adit run` printed.
pub fn replies(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
