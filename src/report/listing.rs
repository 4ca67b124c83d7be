//! A student's files, as a marker reads them.

use crate::submission::{File, Language};
use crate::text::{decode, one_line, printable};

/// No first-year program is this long, so what is past it is data.
const MOST_BYTES_SHOWN: usize = 200_000;
const MOST_FILES_SHOWN: usize = 40;

pub struct Listing {
    pub name: String,
    pub lines: Vec<String>,
    /// Why there are no lines, if there are none.
    pub left_out: Option<&'static str>,
}

/// The source comes first, so that data files cannot crowd it out.
pub fn listings(files: &[File]) -> Vec<Listing> {
    let mut files: Vec<&File> = files.iter().collect();
    files.sort_by_key(|file| Language::of(&file.name).is_none());
    let mut room = MOST_BYTES_SHOWN;
    let mut listings = Vec::new();
    for file in files {
        let mut listing = Listing { name: one_line(&file.name), lines: Vec::new(), left_out: None };
        if file.bytes.len() > room || listings.len() >= MOST_FILES_SHOWN {
            listing.left_out = Some("It is too much to show here.");
        } else if let Some(text) = text_of(file) {
            room -= file.bytes.len();
            listing.lines = printable(&text).lines().map(String::from).collect();
        } else {
            listing.left_out = Some("It is not text.");
        }
        listings.push(listing);
    }
    listings
}

fn text_of(file: &File) -> Option<String> {
    let text = decode(&file.bytes);
    if text.contains('\0') || text.starts_with("%PDF") { None } else { Some(text) }
}
