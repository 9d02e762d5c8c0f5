//! Turns bugs into the folders of a campaign.

use super::folder::Folder;
use super::{Cause, Event, Observer, Saved};
use crate::bug::gist;
use crate::{Bug, Error, Symptom};

pub(super) struct Cabinet<'a> {
    pub folder: Folder<'a>,
    pub observer: &'a dyn Observer,
    /// The pass list, pipeline or command of the campaign.
    pub passes: &'a str,
}

impl Cabinet<'_> {
    /// Saves the reduced `bug`, which the kernel of `seed` showed, unless its cause has a folder.
    pub fn save(&self, bug: &Bug, seed: u64) -> Result<(), Error> {
        let (saved, is_new) = self.write(&Cause::of(self.passes, bug).name(), bug, seed, true)?;
        if is_new {
            self.observer.event(Event::Found(&saved));
        }
        Ok(())
    }

    /// Saves `bug` as it is. `rough` is the cause that its kernel suggested.
    pub fn save_unreduced(&self, bug: &Bug, rough: &Cause, seed: u64) -> Result<Saved, Error> {
        Ok(self.write(&format!("unreduced-{}-{seed}", rough.name()), bug, seed, false)?.0)
    }

    fn write(
        &self,
        name: &str,
        bug: &Bug,
        seed: u64,
        reduced: bool,
    ) -> Result<(Saved, bool), Error> {
        let message = match bug.symptom() {
            Symptom::Miscompile(_, _, witness) => witness.finding.message.clone(),
            Symptom::Failure(failure) => match gist(failure) {
                gist if gist.is_empty() => failure.kind.to_string(),
                gist => format!("{}: {gist}", failure.kind),
            },
        };
        let mut saved = Saved {
            dir: name.into(),
            cause: Cause::of(self.passes, bug),
            pass: bug.pass().unwrap_or(self.passes).to_owned(),
            message,
            seed,
            lines: bug.lines(),
            reduced,
            known: bug
                .filing()
                .filter(|_| reduced || bug.is_hang())
                .and_then(|filing| filing.known.clone()),
            hits: 1,
        };
        let mut files = bug.files();
        let report = self.observer.report(bug);
        files.push(("report.md", &report));
        let is_new = self.folder.save(name, &mut saved, &files)?;
        Ok((saved, is_new))
    }
}
