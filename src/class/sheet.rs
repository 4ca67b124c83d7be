//! A CSV file however a spreadsheet saved it, and the same file with some cells changed.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::text::{self, pattern};

/// How `.xlsx` and `.xls` files start.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// Of those that fit a file equally well, the last is taken.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
/// Enough rows to tell the delimiter by, even under a title and a few notes.
const ROWS_SAMPLED: usize = 20;

#[derive(Clone)]
pub struct Row {
    /// The line of the file that it starts on, from 1.
    pub line: usize,
    pub cells: Vec<String>,
    /// Where it is in the text, without its line end.
    span: Range<usize>,
}

impl Row {
    /// A cell without its padding. A short row's missing cells are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The same row with a new value in one cell.
    pub fn with(&self, column: usize, value: String) -> Self {
        let mut row = self.clone();
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = value;
        row
    }

    /// The column with this heading, whatever its letter case and spacing.
    pub fn find(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| plain_heading(cell) == plain_heading(heading))
    }
}

fn plain_heading(heading: &str) -> String {
    let words: Vec<&str> = heading.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

pub struct Sheet {
    /// The rows that are not empty.
    pub rows: Vec<Row>,
    text: String,
    pub delimiter: u8,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

impl Sheet {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let is_workbook = WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start));
        ensure!(
            !is_workbook,
            "{} is a workbook or a zip; give the sheet saved as CSV",
            path.display()
        );
        Ok(Self::parse(&bytes))
    }

    pub fn parse(bytes: &[u8]) -> Self {
        let (encoding, mark_length) = text::encoding_of(bytes);
        let text = text::decode_keeping_line_ends(bytes);
        let delimiter = DELIMITERS
            .into_iter()
            .max_by_key(|&delimiter| {
                let rows = split(&text, delimiter);
                (is_even_table(&rows), likeness_to_a_table(&rows))
            })
            .expect("there are delimiters");
        let mut rows = split(&text, delimiter);
        // Excel may name the delimiter on a line of its own.
        rows.retain(|row| !row.cell(0).starts_with("sep="));
        Self { rows, text, delimiter, encoding, byte_order_mark: bytes[..mark_length].to_vec() }
    }

    /// Whether some cell is a number with this decimal mark.
    pub fn has_number_with(&self, mark: char) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.any(|cell| cell.contains(mark) && number(cell).is_some())
    }

    /// Whether a quoted cell of `row` runs to the end of the file, or is closed only by a quote
    /// that was meant to open a cell on a later line.
    pub fn has_open_quote(&self, row: &Row) -> bool {
        let written = &self.text[row.span.clone()];
        let swallows_next_line = split(&format!("{written}\nnext"), self.delimiter).len() == 1;
        let has_odd_quotes = written.matches('"').count() % 2 == 1;
        swallows_next_line || written.contains(['\n', '\r']) && has_odd_quotes
    }

    /// The file with some of its rows changed. Every other row keeps its very bytes.
    pub fn with(&self, changed: &[Row]) -> Result<Vec<u8>> {
        Ok(self.encoded(&self.text_with(changed)?))
    }

    /// As [`Sheet::with`], and with more rows at the end. A file whose encoding lacks some letter
    /// of the new text becomes UTF-8.
    pub fn with_added(&self, changed: &[Row], added: &[Vec<String>]) -> Result<Vec<u8>> {
        let mut text = self.text_with(changed)?;
        let line_end =
            ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        for cells in added {
            if !text.ends_with(['\n', '\r']) {
                text += line_end;
            }
            text += &(self.line_of(cells)? + line_end);
        }
        let (.., lacks_a_letter) = self.encoding.encode(&text);
        Ok(if lacks_a_letter {
            format!("\u{feff}{text}").into_bytes()
        } else {
            self.encoded(&text)
        })
    }

    /// A row with no cells is taken out, with its line end.
    fn text_with(&self, changed: &[Row]) -> Result<String> {
        let mut edits = Vec::new();
        for row in changed {
            if row.cells.is_empty() {
                let after = self.text[row.span.end..].trim_start_matches(['\r', '\n']);
                edits.push((row.span.start..self.text.len() - after.len(), String::new()));
            } else {
                edits.push((row.span.clone(), self.line_of(&row.cells)?));
            }
        }
        Ok(text::replace(&self.text, edits))
    }

    /// A row as it is written in the file, without a line end.
    fn line_of(&self, cells: &[String]) -> Result<String> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(cells)?;
        let line = String::from_utf8(writer.into_inner()?)?;
        Ok(line.trim_end_matches('\n').into())
    }

    /// `text` saved as this file was. encoding_rs reads UTF-16, but does not write it.
    fn encoded(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.byte_order_mark.clone();
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, ..) = self.encoding.encode(text);
            bytes.extend_from_slice(&encoded);
        }
        bytes
    }
}

/// Whether every row is as wide as the headings, which commas inside cells do not bring about by chance.
fn is_even_table(rows: &[Row]) -> bool {
    rows.len() > 1
        && rows.iter().all(|row| row.cells.len() > 2 && row.cells.len() == rows[0].cells.len())
}

/// The right delimiter gives many headings, and many rows that are split but no wider than they.
fn likeness_to_a_table(rows: &[Row]) -> usize {
    let widths: Vec<usize> = rows.iter().take(ROWS_SAMPLED).map(|row| row.cells.len()).collect();
    let widest = widths.iter().copied().max().unwrap_or(1);
    // A title above the headings may hold a comma, so two cells are not yet taken for headings.
    let headings = widths.iter().copied().find(|&width| width > 2).unwrap_or(widest);
    let fitting_rows = widths.iter().filter(|&&width| width > 1 && width <= headings).count();
    (headings - 1) * fitting_rows
}

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let (mut read_from, mut line) = (0, 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        // What was read may have blank lines before the row, and its line end after it.
        let read_to = reader.position().byte() as usize;
        let from_row_on = text[read_from..read_to].trim_start_matches(['\r', '\n']);
        let start = read_to - from_row_on.len();
        let end = start + from_row_on.trim_end_matches(['\r', '\n']).len();
        line += text[read_from..start].matches(line_end).count();
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let cells = record.iter().map(String::from).collect();
            rows.push(Row { line, cells, span: start..end });
        }
        line += from_row_on.matches(line_end).count();
        read_from = read_to;
    }
    rows
}

/// `7.5` or `7,5`. A comma before three digits could also be a thousands separator, and is refused.
pub fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let plain_number =
        pattern!(r"^\+?([0-9]+(\.[0-9]*|,[0-9]{1,2})?|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?$");
    if !plain_number.is_match(cell) {
        return None;
    }
    cell.replace(',', ".").parse().ok()
}

/// An id without what a spreadsheet or an LMS may add or drop: letter case, leading zeros, `.0`,
/// Brightspace's `#`, and the quote that keeps a cell text.
pub fn loose_id(id: &str) -> String {
    id.trim_start_matches(['#', '\'', '0']).trim_end_matches(".0").to_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_and_ids_survive_a_spreadsheet() {
        assert_eq!(
            ["7,5", "7.50E+00", "1,000", "n/a"].map(number),
            [Some(7.5), Some(7.5), None, None]
        );
        assert_eq!(["#04021", "4021.0"].map(loose_id), ["4021"; 2]);
    }

    #[test]
    fn commas_in_the_cells_do_not_outvote_the_tabs() {
        let sheet = Sheet::parse(b"id\tgrade\tnotes\n1\t\ta,b,c,d,e,f,g\n2\t\ta,b,c\n");
        assert_eq!(sheet.delimiter, b'\t');
    }

    fn saved(table: &[Vec<String>], delimiter: u8, as_utf16: bool) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        writer.write_record(["id", "name", "grade", "group"]).unwrap();
        for row in table {
            writer.write_record(row).unwrap();
        }
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        if !as_utf16 {
            return text.into_bytes();
        }
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_changed_cell_leaves_every_other_byte(
            mut table in prop::collection::vec(prop::collection::vec("[aé][a ,;\t\"\n]{0,4}", 4), 1..5),
            delimiter in prop::sample::select(&DELIMITERS[..]),
            as_utf16: bool,
            row: prop::sample::Index,
            column in 0..4_usize,
        ) {
            let sheet = Sheet::parse(&saved(&table, delimiter, as_utf16));
            let row = row.index(table.len());
            let changed = sheet.with(&[sheet.rows[row + 1].with(column, "7,5".into())]).unwrap();
            table[row][column] = "7,5".into();
            prop_assert_eq!(changed, saved(&table, delimiter, as_utf16));
        }

        #[test]
        fn any_text_is_read_and_written_back_as_it_was(text in "[a1é,;\t\"\r\n ]{0,40}") {
            prop_assert_eq!(Sheet::parse(text.as_bytes()).with(&[]).unwrap(), text.as_bytes());
        }
    }
}
