//! An assignment whose files have all been read and found to fit together.

use anyhow::{Result, bail, ensure};

use super::check::{Check, DEFAULT_POINTS};
use super::folder::Folder;
use super::manifest::{CheckSettings, Manifest, Wording};
use crate::text::which_check;
use crate::verdict::CheckId;

/// The check that `wording = "marked"` adds.
pub const WORDING: &str = "wording";
/// Unless the manifest gives it points, the other required checks are worth this many times as much.
const WORDING_DIVISOR: f64 = 20.0;

pub struct Assignment {
    /// A built-in's name, or its folder's name.
    pub name: String,
    pub folder: Folder,
    pub manifest: Manifest,
    /// In the order of a report.
    pub checks: Vec<Check>,
    /// White space counts too.
    pub strict: bool,
}

impl Assignment {
    /// `checks` are as the judges name them. The manifest's settings are applied to them here.
    pub fn new(
        folder: Folder,
        manifest: Manifest,
        mut checks: Vec<Check>,
        strict: bool,
    ) -> Result<Self> {
        let marks_wording = manifest.wording() == Wording::Marked;
        let mut manual_checks = Vec::new();
        for (id, settings) in &manifest.checks {
            let known = checks.iter().position(|check| *check.id == *id.get_ref());
            if settings.manual {
                ensure!(
                    known.is_none() && !(id.get_ref() == WORDING && marks_wording),
                    "{}: the grader judges `{id}`, so a manual check needs another name",
                    manifest.place(id.span())
                );
                manual_checks.push(manual_check(id.get_ref(), settings));
                continue;
            }
            match known {
                Some(at) => settings.apply_to(&mut checks[at]),
                None if id.get_ref() == WORDING && marks_wording => {}
                None if id.get_ref() == WORDING && manifest.is_scripted() => bail!(
                    "{}: there is a check `wording` only with wording = \"marked\" under [compare]",
                    manifest.place(id.span())
                ),
                None if id.get_ref() == "variety" => bail!(
                    "{}: there is a check `variety` only where a script's recorded games vary",
                    manifest.place(id.span())
                ),
                None => bail!(
                    "{}: there is no check `{id}`; {}",
                    manifest.place(id.span()),
                    which_check(id.get_ref(), checks.iter().map(|check| &*check.id))
                ),
            }
        }
        if marks_wording {
            checks.push(wording_check(&[&checks[..], &manual_checks].concat(), &manifest));
        }
        checks.extend(manual_checks);
        Ok(Self { name: folder.name.clone(), folder, manifest, checks, strict })
    }

    pub fn title(&self) -> &str {
        self.manifest.title.as_deref().unwrap_or(&self.name)
    }

    pub fn is_hidden(&self, id: &str) -> bool {
        self.checks.iter().any(|check| check.hidden && *check.id == *id)
    }

    pub fn has_hidden_checks(&self) -> bool {
        self.checks.iter().any(|check| check.hidden)
    }
}

fn manual_check(id: &str, settings: &CheckSettings) -> Check {
    let mut check = Check::new(CheckId::named(id), "", DEFAULT_POINTS);
    settings.apply_to(&mut check);
    Check { manual: true, ..check }
}

fn wording_check(others: &[Check], manifest: &Manifest) -> Check {
    let points: f64 = others.iter().filter(|check| !check.extra).map(|check| check.points).sum();
    let mut check =
        Check::new(CheckId::named(WORDING), "uses the solution's words", points / WORDING_DIVISOR);
    if let Some(settings) = manifest.check(WORDING) {
        settings.apply_to(&mut check);
    }
    check
}
