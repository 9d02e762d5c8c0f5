//! The `RUN:` lines of LLVM's tests. They are read for their target, passes and flags, and never
//! given to a shell.

mod flags;

use std::path::Path;

/// The tool that a RUN line tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunTool {
    /// `opt`.
    Opt,
    /// `llc`.
    Llc,
}

/// One use of `opt` or `llc` on the test file. A pipe of several `opt`s counts as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunLine {
    /// The line on which the command starts, from 1.
    pub line: u32,
    /// The tool.
    pub tool: RunTool,
    /// The triple, from `-mtriple` and `-march`.
    pub triple: Option<String>,
    /// `-mcpu`.
    pub mcpu: Option<String>,
    /// Every `-mattr`, joined by commas.
    pub mattr: Option<String>,
    /// The passes of `opt` in order, in either spelling, as a list for
    /// [`Transform::llvm_passes`](crate::Transform::llvm_passes).
    pub passes: Option<String>,
    /// The other flags that can affect the IR.
    pub flags: Vec<String>,
    /// The flags and passes left out because they could write files, load code or run programs.
    pub dropped: Vec<String>,
}

impl RunLine {
    /// The RUN lines of a test, in order. Lines that expect the tool to fail (`not opt`), or that
    /// run it on something other than the test file, are left out.
    pub fn read_all(text: &str) -> Vec<Self> {
        let commands = commands(text).into_iter();
        commands.flat_map(|(line, command)| Self::of_command(line, &command)).collect()
    }

    /// Whether the line is for an `amdgcn` target, or leaves the target to the module.
    pub fn is_amdgcn(&self) -> bool {
        self.triple
            .as_deref()
            .is_none_or(|triple| triple.starts_with("amdgcn") || triple.starts_with("amdgpu"))
    }

    fn new(line: u32, tool: RunTool) -> Self {
        Self {
            line,
            tool,
            triple: None,
            mcpu: None,
            mattr: None,
            passes: None,
            flags: Vec::new(),
            dropped: Vec::new(),
        }
    }

    fn of_command(line: u32, command: &str) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        // `carries_test`: the pipe holds the test's IR. `from_opt`: it is the output of the last
        // `opt` in `found`.
        let mut carries_test = false;
        let mut from_opt = false;
        for (piped, stage) in stages(command) {
            let Some(words) = shlex::split(stage) else { break };
            let reads_file = words.iter().any(|word| word.trim_start_matches('<') == "%s");
            let reads_test = reads_file || piped && carries_test;
            let continues = from_opt && piped && !reads_file;
            let is_setting = |word: &&String| *word == "env" || word.contains('=');
            let mut words = words.iter().skip_while(is_setting).map(String::as_str);
            let program = words.next().and_then(|word| Path::new(word).file_name()?.to_str());
            carries_test = false;
            from_opt = false;
            match program {
                Some("opt") if reads_test => {
                    if !continues {
                        found.push(Self::new(line, RunTool::Opt));
                    }
                    found.last_mut().expect("an entry for this pipe").add_arguments(words);
                    carries_test = true;
                    from_opt = true;
                }
                Some("llc") if reads_test => {
                    let mut run = Self::new(line, RunTool::Llc);
                    run.add_arguments(words);
                    if continues && let Some(opt) = found.last() {
                        run.triple = run.triple.or(opt.triple.clone());
                        run.mcpu = run.mcpu.or(opt.mcpu.clone());
                    }
                    found.push(run);
                }
                Some("cat" | "sed" | "llvm-as" | "llvm-dis") => {
                    carries_test = reads_test;
                    from_opt = continues;
                }
                _ => {}
            }
        }
        found
    }
}

/// Each command with its continuations, and the line on which it starts.
fn commands(text: &str) -> Vec<(u32, String)> {
    let mut commands: Vec<(u32, String)> = Vec::new();
    let mut continued = false;
    for (number, line) in (1..).zip(text.lines()) {
        let comment = line.trim_start_matches(['\u{feff}', ' ', '\t']);
        if !comment.starts_with(';') {
            continue;
        }
        let rest = comment.trim_start_matches([';', ' ', '\t']).strip_prefix("RUN:");
        let Some(rest) = rest else { continue };
        let part = rest.trim_end().trim_end_matches('\\');
        match commands.last_mut() {
            Some((_, command)) if continued => command.push_str(part),
            _ => commands.push((number, part.to_owned())),
        }
        continued = rest.trim_end().ends_with('\\');
    }
    commands
}

/// The simple commands, each with whether a pipe feeds it.
fn stages(command: &str) -> Vec<(bool, &str)> {
    let mut stages = Vec::new();
    let mut start = 0;
    let mut piped = false;
    let mut quote = None;
    let mut characters = command.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        match (quote, character) {
            (None | Some('"'), '\\') => drop(characters.next()),
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, '|' | '&' | ';') => {
                let doubled = characters.next_if(|&(_, next)| next == character).is_some();
                // A single `&` is part of a redirection such as `2>&1`.
                if character != '&' || doubled {
                    stages.push((piped, &command[start..at]));
                    piped = character == '|' && !doubled;
                    start = at + 1 + usize::from(doubled);
                }
            }
            _ => {}
        }
    }
    stages.push((piped, &command[start..]));
    stages
}
