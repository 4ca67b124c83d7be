//! Finding the student whom an id means.

use anyhow::{Result, bail};

use crate::class::file_names::without_extension;
use crate::class::sheet::loose_id;

/// The ids by which a class's students are known.
#[derive(Default)]
pub struct Ids<'a> {
    pub own: Vec<&'a str>,
    /// An id on the sheet, with the student's own where that differs, as it does in Brightspace.
    pub on_sheet: Vec<(&'a str, &'a str)>,
}

impl<'a> Ids<'a> {
    /// The student's own id, though a spreadsheet may have changed how `id` is written.
    pub fn find(&self, id: &str) -> Result<&'a str> {
        let own: Vec<(&str, &str)> = self.own.iter().map(|&own| (own, own)).collect();
        for names in [&own, &self.on_sheet] {
            let exact = only_one(names, |name| name == id);
            if let Some(found) = exact.or(only_one(names, |name| loose_id(name) == loose_id(id))) {
                return Ok(found);
            }
        }
        // No id is suggested for being spelled alike, because one that is a letter off is a classmate's.
        match only_one(&own, |name| without_extension(name) == Some(id)) {
            Some(file) => bail!("no submission has the id `{id}`; did you mean `{file}`?"),
            None => bail!(
                "no submission has the id `{id}`, nor has any row of a sheet that was given with --gradebook"
            ),
        }
    }
}

fn only_one<'a>(names: &[(&str, &'a str)], fits: impl Fn(&str) -> bool) -> Option<&'a str> {
    match names.iter().filter(|(name, _)| fits(name)).collect::<Vec<_>>()[..] {
        [(_, own)] => Some(own),
        _ => None,
    }
}
