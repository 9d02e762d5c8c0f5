//! A reduced bug as a Markdown report that can be pasted into an issue, and followed without amdsim.

use std::path::Path;

use amdsim_campaign::{Bug, Depth, Filing, Lane, LaneStep, Presence, Release, Symptom, Witness};

use crate::markdown::{code, fenced};
use crate::text::{self, Terminal};
use crate::words::{self, command_line, count, depth};

/// The most operations that a title names.
const MOST_OPERATIONS: usize = 4;

/// The column in which the values of a lane start, unless an instruction is longer.
const VALUE_COLUMN: usize = 56;

/// How a bug was found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The words that name the passes, such as `pass=gvn`; none if both modules were given.
    pub passes: Vec<String>,
    /// The options of `check` that choose the target and the compiler, flags last.
    pub options: Vec<String>,
    /// The versions of amdsim and of the compiler.
    pub versions: Vec<String>,
}

/// The report for a folder that holds [`Bug::files`]: what goes wrong, the commands that show it
/// from inside that folder, and the files.
pub fn bug_report(bug: &Bug, origin: &Origin) -> String {
    let unfiled = Filing::default();
    let filing = bug.filing().unwrap_or(&unfiled);
    let mut parts = vec![format!("# {}", title(bug, filing))];
    parts.extend(facts(filing));
    if !filing.command.is_empty() {
        parts.extend(["## To reproduce".to_owned(), fenced(&command_line(&filing.command))]);
    }
    if let Some(test) = &filing.test {
        parts.extend([format!("{} is a test for lit:", code(Filing::TEST_FILE)), fenced(test)]);
    }
    parts.push("## What goes wrong".to_owned());
    match bug.symptom() {
        Symptom::Miscompile(checked, _, witness) => {
            parts.push("Here `before` is the IR that went in, whose result is the expected one, and `after` is what came out.".to_owned());
            let terminal = Terminal { verbose: true, ..Terminal::default() };
            parts.push(fenced(&text::saved_miscompile(checked, Path::new(""), terminal)));
            parts.extend((!checked.notes.is_empty()).then(|| {
                fenced(
                    &checked.notes.iter().map(|note| format!("note: {note}\n")).collect::<String>(),
                )
            }));
            parts.extend(filing.lane.iter().flat_map(|lane| one_lane(lane, witness, bug.depth())));
        }
        Symptom::Failure(failure) => parts.push(fenced(&failure.to_string())),
    }
    parts.push("## With amdsim".to_owned());
    for (purpose, words) in commands(bug, origin) {
        parts.extend([purpose.to_owned(), fenced(&command_line(&words))]);
    }
    // The test has the input, and the lane has the machine code that matters.
    let is_shown = |name: &str| {
        filing.test.is_some() && [Filing::TEST_FILE, bug.input_file()].contains(&name)
            || filing.lane.is_some() && name == "after.s"
    };
    for (name, text) in bug.files().into_iter().filter(|file| !is_shown(file.0)) {
        let lines = count(text.lines().filter(|line| !line.trim().is_empty()).count(), "line");
        parts.extend([format!("## {name} ({lines})"), fenced(text)]);
    }
    let versions: Vec<_> = origin.versions.iter().map(|version| code(version)).collect();
    parts.push(format!(
        "Found with {}. amdsim interprets the {}; nothing was run on a GPU.",
        versions.join(" and "),
        depth(bug.depth())
    ));
    parts.join("\n\n") + "\n"
}

fn title(bug: &Bug, filing: &Filing) -> String {
    let pass = bug.pass().map_or_else(|| "The change".to_owned(), code);
    let named: Vec<_> =
        filing.operations.iter().take(MOST_OPERATIONS).map(|name| code(name)).collect();
    let more = if filing.operations.len() > named.len() { " and more" } else { "" };
    let operations = (!named.is_empty()).then(|| named.join(", ") + more);
    let is_telling = |word: &&str| ["-O0", "-O1", "-O3", "-global-isel"].contains(word);
    let flags =
        match &filing.command.iter().map(String::as_str).filter(is_telling).collect::<Vec<_>>()[..]
        {
            [] => String::new(),
            flags => format!(" with {}", code(&flags.join(" "))),
        };
    match bug.symptom() {
        Symptom::Miscompile(checked, _, witness) => {
            let what = operations.unwrap_or_else(|| code(&format!("@{}", checked.function)));
            format!(
                "[AMDGPU] {pass} miscompiles {what} for {}{flags}: {}",
                checked.target.processor.name, witness.finding.kind
            )
        }
        Symptom::Failure(failure) => {
            let on = operations.map_or_else(String::new, |operations| format!(" on {operations}"));
            format!("[AMDGPU] {pass} {}{on}{flags}", failure.kind)
        }
    }
}

/// Whether it is known, and which versions have it.
fn facts(filing: &Filing) -> Option<String> {
    let own = filing.tool.as_ref()?;
    let name = |release: &Release| {
        let processor = release.processor.map_or_else(String::new, |name| format!(" (for {name})"));
        code(&release.program) + &processor
    };
    let with =
        |presence| filing.releases.iter().filter(move |release| release.presence == presence);
    let oldest = with(Presence::Present).next().unwrap_or(own);
    let mut lines = vec![
        match &filing.known {
            Some(known) => {
                format!("**{}.** {}.", words::upstream(known).replacen('p', "P", 1), known.what)
            }
            None => "**Not among the causes that amdsim knows.** Search the tracker before filing."
                .to_owned(),
        },
        format!("Version: {}, {}", code(&own.program), code(&own.version)),
        format!(
            "Oldest installed version with the fault: {}, {}",
            name(oldest),
            code(&oldest.version)
        ),
    ];
    for (presence, label) in
        [(Presence::Absent, "Right on this input"), (Presence::Unknown, "Cannot be tried with")]
    {
        let names: Vec<_> = with(presence).map(name).collect();
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}", names.join(", "))));
    }
    Some(lines.iter().map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n"))
}

/// The inputs and both results of one work-item, and its way through both sides.
fn one_lane(lane: &Lane, witness: &Witness, depth: Depth) -> Vec<String> {
    let mut facts = format!(
        "This is work-item {}. The launch is {}.",
        words::work_item(lane.item),
        code(&witness.summary)
    );
    if let Some(difference) = &witness.finding.difference {
        facts += &format!(
            " At byte {} of {}, it should leave {} and leaves {}.",
            difference.offset,
            code(&difference.place),
            code(&difference.before),
            code(&difference.after)
        );
    }
    let listing = |steps: &[LaneStep]| {
        let line = |LaneStep { text, value }: &LaneStep| match value {
            Some(value) => format!("{text:VALUE_COLUMN$} ; = {value}\n"),
            None => format!("{text}\n"),
        };
        fenced(&steps.iter().map(line).collect::<String>())
    };
    vec![
        "## One lane".to_owned(),
        facts,
        "The IR that went in, with the values that this lane gets:".to_owned(),
        listing(&lane.sides[0]),
        format!("The wrong {}:", words::depth(depth)),
        listing(&lane.sides[1]),
    ]
}

/// The commands of amdsim that show `bug`, each with its purpose.
fn commands(bug: &Bug, origin: &Origin) -> Vec<(&'static str, Vec<String>)> {
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let mut commands = Vec::new();
    let mut again = [words(&["amdsim", "check"]), origin.passes.clone()].concat();
    again.push(bug.input_file().to_owned());
    if let Symptom::Miscompile(_, stage, _) = bug.symptom() {
        let launch = ["--launch", "launch.toml"];
        let replay =
            [&["amdsim", "check", "before.ll", stage.after.saved_name()], &launch[..]].concat();
        commands.push(("Replay it, with no compiler:", words(&replay)));
        again.extend(words(&launch));
    }
    again.extend(origin.options.iter().cloned());
    if !bug.varied_flags().is_empty() && !origin.options.iter().any(|word| word == "--") {
        again.push("--".to_owned());
    }
    again.extend(bug.varied_flags().iter().cloned());
    if !origin.passes.is_empty() || bug.pass().is_some() {
        commands.push(("Run the compiler again:", again));
    }
    commands
}
