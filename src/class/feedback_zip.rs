//! `feedback.zip`: each student's feedback, under the name by which the LMS knows whose it is.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::report::{Report, text};
use crate::submission::archive::is_zip;
use crate::submission::lms::Layout;

pub struct FeedbackZip {
    layout: Layout,
    zip: ZipWriter<Cursor<Vec<u8>>>,
}

impl FeedbackZip {
    pub fn new(layout: Layout) -> Self {
        Self { layout, zip: ZipWriter::new(Cursor::default()) }
    }

    /// `report` is as its student may see it, and `page` is that as HTML.
    pub fn add(&mut self, path: &str, report: &Report, title: &str, page: &str) -> Result<()> {
        if self.layout != Layout::Canvas {
            return self.add_file(path, page.as_bytes());
        }
        // Canvas shows the file under the name of the student's own, so it must open as that would.
        let plain = anstream::adapter::strip_str(&text::render(report, title)).to_string();
        if !is_zip(path) {
            return self.add_file(path, plain.as_bytes());
        }
        let mut inner = Self::new(self.layout);
        inner.add_file("feedback.txt", plain.as_bytes())?;
        self.add_file(path, &inner.finish()?)
    }

    fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.zip.start_file(path, SimpleFileOptions::default())?;
        Ok(self.zip.write_all(bytes)?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.zip.finish()?.into_inner())
    }
}
