//! Running a child under a time limit.
//!
//! Its three streams are nameless temporary files. So nothing is left on disk however we end, no
//! pipe can fill up or be held open by a grandchild, and long dumps stay out of memory.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::children;
use crate::{Error, Failure, FailureKind};

/// How long a tool may run unless told otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The most bytes of an input file, or of what a tool prints. The IR of more would not fit in a few GiB
/// of memory.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// How often the output of a running tool is held against that limit.
const SIZE_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// How much of a tool's message is kept.
const MESSAGE_BYTES: u64 = 16 * 1024;

/// A child that has ended.
pub(super) struct Finished {
    /// `Err` holds the limit that it ran into.
    status: Result<ExitStatus, Duration>,
    stdout: File,
    pub(super) stderr: File,
}

pub(super) fn run<S: AsRef<OsStr>>(
    program: &Path,
    args: impl IntoIterator<Item = S>,
    input: &[u8],
    timeout: Duration,
) -> Result<Finished, Error> {
    let mut command = Command::new(program);
    // Symbolising a crash takes seconds, and a release build has few names to show.
    command.args(args).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let finished = run_once(&mut command, input, timeout)?;
    // Ctrl-C reaches the child too, and is no crash. A child that ends so twice does it by itself.
    if finished.was_interrupted() { run_once(&mut command, input, timeout) } else { Ok(finished) }
}

fn run_once(command: &mut Command, input: &[u8], timeout: Duration) -> Result<Finished, Error> {
    let mut stdin = tempfile::tempfile()?;
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let (mut child, listed) = children::spawn(command)
        .map_err(|source| Error::Unavailable { program: command.get_program().into(), source })?;
    #[cfg(target_os = "linux")]
    linux::confine(&child, timeout);
    let status = wait(&mut child, &stdout, timeout);
    if !matches!(status, Ok(Some(_))) {
        #[cfg(target_os = "linux")]
        linux::stop(&mut child);
        child.kill()?;
        child.wait()?;
    }
    drop(listed);
    stdout.rewind()?;
    stderr.rewind()?;
    let finished = Finished { status: status?.ok_or(timeout), stdout, stderr };
    if !finished.succeeded() {
        require_room([&finished.stdout, &finished.stderr])?;
    }
    Ok(finished)
}

/// How `child` ends, if it does within `timeout`. It is an error if `stdout` outgrows the limit.
fn wait(child: &mut Child, stdout: &File, timeout: Duration) -> Result<Option<ExitStatus>, Error> {
    let start = Instant::now();
    loop {
        let left = timeout.saturating_sub(start.elapsed());
        let status = child.wait_timeout(left.min(SIZE_CHECK_INTERVAL))?;
        require_within_limit(stdout.metadata()?.len())?;
        if status.is_some() || left.is_zero() {
            return Ok(status);
        }
    }
}

/// Fails if a text of this many `bytes` is too large to read.
pub(super) fn require_within_limit(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_FILE_BYTES { Err(Error::OutputTooLarge) } else { Ok(()) }
}

/// Fails if a child that wrote these files may have run out of room, which is no fault of its own.
fn require_room(files: [&File; 2]) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    for file in files {
        if file.metadata()?.len() >= linux::most_file_bytes() {
            return Err(io::Error::other(format!(
                "the compiler's output reached the limit of {} bytes",
                linux::most_file_bytes()
            )));
        }
    }
    tempfile::tempfile()?.write_all(b"\n")
}

fn read_text(mut source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Finished {
    pub(super) fn succeeded(&self) -> bool {
        self.status.is_ok_and(|status| status.success())
    }

    /// Whether the child gave up by itself, as opposed to dying or being stopped.
    pub(super) fn refused(&self) -> bool {
        self.status.is_ok_and(|status| status.code() == Some(1))
    }

    /// Whether the child, or a program that its shell waited for, was told to end.
    fn was_interrupted(&self) -> bool {
        /// `SIGHUP`, `SIGINT` and `SIGTERM`, which have these numbers on every Unix.
        const REQUESTS: [i32; 3] = [1, 2, 15];
        let Ok(status) = self.status else { return false };
        let signal = status.code().and_then(|code| code.checked_sub(128));
        #[cfg(unix)]
        let signal = signal.or(std::os::unix::process::ExitStatusExt::signal(&status));
        signal.is_some_and(|signal| REQUESTS.contains(&signal))
    }

    pub(super) fn output(&self) -> io::Result<String> {
        read_text((&self.stdout).take(MAX_FILE_BYTES))
    }

    /// The start of what the child wrote to standard error.
    pub(super) fn message(&self) -> io::Result<String> {
        (&self.stderr).rewind()?;
        let text = read_text((&self.stderr).take(MESSAGE_BYTES))?;
        (&self.stderr).rewind()?;
        Ok(text.trim_end().to_owned())
    }

    /// All that the child wrote to standard error.
    pub(super) fn whole_message(&self) -> Result<String, Error> {
        require_within_limit(self.stderr.metadata()?.len())?;
        Ok(read_text(&self.stderr)?)
    }

    /// The failure of a child that did not succeed and said `message`.
    pub(super) fn failure(&self, pass: &str, message: &str) -> Failure {
        match self.status {
            Err(limit) => Failure::new(pass, FailureKind::TimedOut(limit), message),
            Ok(status) => {
                Failure::new(pass, FailureKind::Crashed, format!("{message}\n({status})").trim())
            }
        }
    }
}

/// The child stays in our process group, so that Ctrl-C reaches it. These cover the other ways in
/// which it could outlive us or leave files.
#[cfg(target_os = "linux")]
pub(super) mod linux {
    use std::process::Child;
    use std::time::Duration;

    use rustix::process::{
        Pid, Resource, Rlimit, Signal, getpid, getrlimit, kill_process, prlimit,
    };
    use wait_timeout::ChildExt;

    /// The most that a child may write to one file.
    const FILE_BYTES: u64 = 4 << 30;

    /// That, or what we may write ourselves if it is less.
    pub(super) fn most_file_bytes() -> u64 {
        getrlimit(Resource::Fsize).current.map_or(FILE_BYTES, |own| own.min(FILE_BYTES))
    }

    /// No core file, bounded output, and an end to a spinning child even if we are killed.
    pub(super) fn confine(child: &Child, timeout: Duration) {
        let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
        let seconds = timeout.as_secs().saturating_add(2).saturating_mul(cores);
        for (resource, limit) in
            [(Resource::Core, 0), (Resource::Fsize, most_file_bytes()), (Resource::Cpu, seconds)]
        {
            // This fails if the child has ended or the limit is already lower; both are fine.
            let limit = Rlimit { current: Some(limit), maximum: Some(limit) };
            let _ = prlimit(Some(Pid::from_child(child)), resource, limit);
        }
    }

    /// How long a child gets to say where it was.
    const LAST_WORDS: Duration = Duration::from_millis(500);

    /// Ends `child` and its descendants. LLVM answers `SIGABRT` with the pass and the function that it
    /// was at.
    pub(super) fn stop(child: &mut Child) {
        let root = Pid::from_child(child);
        // A signal fails only if its process has ended meanwhile.
        let _ = kill_process(root, Signal::STOP);
        let descendants = children(root);
        if descendants.is_empty() {
            let _ =
                kill_process(root, Signal::ABORT).and_then(|()| kill_process(root, Signal::CONT));
            let _ = child.wait_timeout(LAST_WORDS);
        }
        descendants.into_iter().for_each(kill_tree);
    }

    /// Ends those of our children that have one of these `ids`, and their descendants.
    pub(in crate::tool) fn kill_children(ids: &[u32]) {
        let is_listed = |child: &Pid| ids.contains(&child.as_raw_nonzero().get().unsigned_abs());
        children(getpid()).into_iter().filter(is_listed).for_each(kill_tree);
    }

    /// Ends `root` and its descendants. Each is stopped first, so that it starts no more.
    fn kill_tree(root: Pid) {
        let _ = kill_process(root, Signal::STOP);
        children(root).into_iter().for_each(kill_tree);
        let _ = kill_process(root, Signal::KILL);
    }

    fn children(parent: Pid) -> Vec<Pid> {
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            // The line is `pid (name) state parent ...`, and the name may hold anything.
            let its_parent = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
            (Pid::from_raw(its_parent) == Some(parent)).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
