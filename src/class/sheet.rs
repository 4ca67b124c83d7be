//! A CSV file however a spreadsheet saved it, and the same file with some cells changed.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::text::{self, pattern};

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    span: Range<usize>,
}

impl Row {
    /// A cell without its padding. A short row's missing cells are empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn find(&self, heading: &str) -> Option<usize> {
        let plain =
            |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        self.cells.iter().position(|cell| plain(cell) == plain(heading))
    }
}

pub struct Sheet {
    /// Without the empty ones.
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
        let is_workbook =
            bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        ensure!(!is_workbook, "{} is a workbook; save it as CSV", path.display());
        let ((encoding, mark), text) =
            (text::encoding_of(&bytes), text::decode_keeping_line_ends(&bytes));
        // The separator is the one that gives the first rows the most cells that are all alike in number.
        let splits = [b'\t', b';', b','].map(|delimiter| (delimiter, split(&text, delimiter)));
        let evenness = |(_, rows): &(u8, Vec<Row>)| {
            let widths: Vec<usize> = rows.iter().take(20).map(|row| row.cells.len()).collect();
            let heading = widths
                .iter()
                .copied()
                .find(|&width| width > 2)
                .or(widths.iter().copied().max())
                .unwrap_or(1);
            (heading - 1) * widths.iter().filter(|&&width| width > 1 && width <= heading).count()
        };
        let (delimiter, mut rows) =
            splits.into_iter().max_by_key(evenness).expect("three separators");
        rows.retain(|row| !row.cell(0).starts_with("sep="));
        Ok(Self { rows, text, delimiter, encoding, byte_order_mark: bytes[..mark].to_vec() })
    }

    /// Whether some cell is a number with this decimal mark.
    pub fn has_number_with(&self, mark: char) -> bool {
        let mut cells = self.rows.iter().flat_map(|row| &row.cells);
        cells.any(|cell| cell.contains(mark) && number(cell).is_some())
    }

    /// The file with a new value in `column` of some rows. Every other row keeps its very bytes.
    pub fn with(&self, column: usize, values: &[(&Row, String)]) -> Result<Vec<u8>> {
        let mut edits = Vec::new();
        for (row, value) in values {
            let mut cells = row.cells.clone();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column].clone_from(value);
            let mut writer =
                csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
            writer.write_record(&cells)?;
            edits.push((
                row.span.clone(),
                String::from_utf8(writer.into_inner()?)?.trim_end_matches('\n').to_owned(),
            ));
        }
        let text = crate::text::replace(&self.text, edits);
        let bytes: Vec<u8> = match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            encoding => encoding.encode(&text).0.into(),
        };
        Ok([&self.byte_order_mark[..], &bytes].concat())
    }
}

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut from, mut line) = (Vec::new(), csv::StringRecord::new(), 0, 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        let to = reader.position().byte() as usize;
        let raw = text[from..to].trim_start_matches(['\r', '\n']);
        let start = to - raw.len();
        let breaks =
            |part: &str| part.matches(if text.contains('\n') { '\n' } else { '\r' }).count();
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let span = start..start + raw.trim_end_matches(['\r', '\n']).len();
            rows.push(Row {
                line: line + breaks(&text[from..start]),
                cells: record.iter().map(String::from).collect(),
                span,
            });
        }
        (line, from) = (line + breaks(&text[from..to]), to);
    }
    rows
}

/// `7.5` or `7,5`. A comma before three digits could also be a thousands separator, and is refused.
pub fn number(cell: &str) -> Option<f64> {
    let is_plain =
        pattern!(r"^\+?([0-9]+(\.[0-9]*|,[0-9]{1,2})?|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?$")
            .is_match(cell.trim());
    cell.trim().replace(',', ".").parse().ok().filter(|_| is_plain)
}

/// An id without what a spreadsheet or an LMS may add or drop: letter case, leading zeros, `.0`,
/// Brightspace's `#`, and the quote that keeps a cell text.
pub fn loose_id(id: &str) -> String {
    id.trim_start_matches(['#', '\'', '0']).trim_end_matches(".0").to_lowercase()
}

#[test]
fn numbers_and_ids_survive_a_spreadsheet() {
    assert_eq!(["7,5", "7.50E+00", "1,000", "n/a"].map(number), [Some(7.5), Some(7.5), None, None]);
    assert_eq!(["#04021", "4021.0"].map(loose_id), ["4021"; 2]);
}
