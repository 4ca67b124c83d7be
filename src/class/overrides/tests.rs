//! Reading and changing the file, for a class of two.

use proptest::prelude::*;

use super::*;
use crate::verdict::CheckId;

fn ids() -> Ids<'static> {
    Ids { own: vec!["042", "43", "=bo.c"], on_sheet: vec![("#cy", "43")] }
}

fn checks() -> [Check; 2] {
    ["sum", "mean"].map(|id| Check::new(CheckId::named(id), "", 5.0))
}

fn parsed(bytes: &[u8]) -> Result<Overrides> {
    Overrides::of(Sheet::parse(bytes), "it", &checks(), &ids())
}

fn refusal(rows: &str) -> String {
    format!("{:#}", parsed(format!("{EMPTY_FILE}{rows}").as_bytes()).err().expect("a refusal"))
}

fn change(student: &str, check: &str, was: Entry, entry: Entry) -> Change {
    let basis = "files none".into();
    Change {
        student: student.into(),
        check: check.into(),
        was: was.hash(),
        rows_shown: 0,
        entry,
        basis,
    }
}

fn saved(file: &[u8], change: Change) -> Result<Vec<u8>> {
    parsed(file)?.with(&[change], "Ada", &checks(), &ids())
}

#[test]
fn a_row_that_cannot_be_meant_is_refused_with_its_line() {
    for (rows, complaint) in [
        ("42,sum,6,", "line 2: the points must be a number from 0 to 5"),
        ("42,sum,,", "line 2: the points must be"),
        ("44,sum,1,", "line 2: no submission has the id `44`"),
        ("42,maen,1,", "did you mean `mean`?"),
        ("42,sum,1,good, but late", "line 2: it has more cells"),
        ("42,sum,1,\n042,sum,2,", "line 3: an earlier line"),
        ("42,adjust,-1,late\n42,adjust,-1,late", "line 3: an earlier line"),
        ("42,adjust,-101%,", "an adjustment is"),
        ("42,extension,3/2/2027,", "an extension is"),
    ] {
        assert!(refusal(rows).contains(complaint), "{}", refusal(rows));
    }
}

#[test]
fn an_open_quote_is_refused_wherever_it_ends() {
    for rows in [
        "42,sum,1,\"good",
        "42,sum,1,\"good\n43,sum,2,bad\n",
        "42,sum,1,\"good\n43,sum,2,\"bad\"\n",
        "42,sum,1,\"good\n43,sum,2,a 5\"\n",
    ] {
        assert!(refusal(rows).contains("line 2: a quote is opened"), "{}", refusal(rows));
    }
    let closed =
        "id,check,points,comment\n42,sum,1,\"good,\nand \"\"neat\"\"\"\n43,sum,1,a 5\" disk";
    assert_eq!(parsed(closed.as_bytes()).unwrap().rows[0].entry.comment, "good,\nand \"neat\"");
}

#[test]
fn no_classmate_and_no_total_is_suggested() {
    assert!(!refusal("=bp.c,sum,1,").contains("bo.c"));
    assert!(!refusal("42,totals,1,").contains("`total`"));
}

#[test]
fn a_comma_in_a_comment_is_not_taken_for_a_name() {
    for file in [
        "id,check,points,comment,by\n42,sum,1,good, but late",
        "id,check,points,comment,for,by\n42,sum,1,good,but late",
    ] {
        assert!(parsed(file.as_bytes()).is_err(), "{file}");
    }
}

#[test]
fn a_row_above_the_headings_is_not_dropped() {
    let error = parsed(b"42,sum,1\nid,check,points").err().unwrap().to_string();
    assert!(error.contains("line 1: this row is above the headings"));
}

#[test]
fn the_sheets_id_serves_too_and_a_reworded_comment_is_the_same_decision() {
    let row = |row: &str| parsed(format!("{EMPTY_FILE}{row}").as_bytes()).unwrap().rows.remove(0);
    assert_eq!(row("#cy,sum,1,\"Try:\n42,43,44\"").key(), row("43,sum,1.0,Other words").key());
    assert_ne!(row("43,sum,1,").key(), row("43,sum,2,").key());
}

#[test]
fn a_save_keeps_the_other_rows_and_the_instructors_own_column() {
    let file = b"id;check;points;seen\r\n43;sum; 2,5 ;x\r\n42;sum;1;y\r\n42;mean;1;z";
    let one = Entry::new("1", "");
    let file = saved(file, change("042", "sum", one.clone(), Entry::new("2", "a;b"))).unwrap();
    let file = saved(&file, change("042", "mean", one, Entry::default())).unwrap();
    assert_eq!(
        String::from_utf8(file).unwrap(),
        "id;check;points;seen;comment;for;by\r\n43;sum; 2,5 ;x\r\n042;sum;2;y;\"a;b\";files none;Ada\r\n"
    );
}

#[test]
fn a_row_that_someone_else_has_changed_is_not_overwritten_but_adjustments_add_up() {
    let file = b"id,check,points,comment,by\n42,sum,3,neat,Bo\n42,adjust,-1,late,Bo\n";
    let conflict = saved(file, change("042", "sum", Entry::default(), Entry::new("1", "")));
    assert!(
        conflict.unwrap_err().to_string().starts_with("Bo has just decided `sum` for 042: 3 neat")
    );
    let second = change("042", "adjust", Entry::default(), Entry::new("-10%", "no comments"));
    assert!(saved(file, second.clone()).is_err(), "its marker has not seen Bo's");
    let second = Change { rows_shown: 1, ..second };
    assert_eq!(parsed(&saved(file, second).unwrap()).unwrap().rows.len(), 3);
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn any_comment_comes_back_as_it_was_typed_and_is_no_formula(
        comment in "[-=@a李é,;\t\"\n ]{0,12}",
        start in prop::sample::select(vec![EMPTY_FILE.as_bytes(), b"id;check;points;comment\n43;sum;1;caf\xe9", b""]),
    ) {
        let entry = Entry::new("1", &comment);
        let file = saved(start, change("=bo.c", "sum", Entry::default(), entry.clone())).unwrap();
        prop_assert!(parsed(&file).unwrap().rows.last().unwrap().entry == entry);
        let cells = Sheet::parse(&file).rows.pop().unwrap().cells;
        prop_assert!(cells.iter().all(|cell| !cell.starts_with(['=', '@', '-'])));
    }
}
