//! The order in which a marker goes through what is open.

use crate::class::Marks;
use crate::report::html::Pages;
use crate::report::questions::class_questions;

/// The questions come first, because each answer may settle many students.
pub struct Items(Vec<Item>);

struct Item {
    address: String,
    is_open: bool,
}

/// The links from one item's page.
pub struct Neighbours {
    pub previous: String,
    pub next: String,
    pub open: usize,
}

/// The class's own page, where a marker comes out when nothing else is open.
pub const CLASS_PAGE: &str = "";

pub fn question_address(key: &str) -> String {
    format!("question?key={key}")
}

impl Items {
    pub fn of(marks: &Marks) -> Self {
        let reports = &marks.results.submissions;
        let mut items = Vec::new();
        for question in class_questions(reports) {
            items.push(Item { address: question_address(&question.key), is_open: true });
        }
        for report in reports {
            items.push(Item {
                address: Pages::Served.student(report),
                is_open: report.needs_review,
            });
        }
        Self(items)
    }

    /// The open items around the page at `address`. The list goes round, and a page that is not in
    /// it stands before the first.
    pub fn around(&self, address: &str) -> Neighbours {
        let here = self.0.iter().position(|item| item.address == address);
        let (before, after) = match here {
            Some(at) => (&self.0[..at], &self.0[at + 1..]),
            None => (&[][..], &self.0[..]),
        };
        let others: Vec<&Item> = after.iter().chain(before).filter(|item| item.is_open).collect();
        let address_of =
            |item: Option<&&Item>| item.map_or(CLASS_PAGE, |item| &item.address).into();
        Neighbours {
            previous: address_of(others.last()),
            next: address_of(others.first()),
            open: self.0.iter().filter(|item| item.is_open).count(),
        }
    }
}

#[test]
fn the_open_items_go_round_and_end_at_the_class() {
    let items = |open: [bool; 3]| {
        let item = |(address, is_open): (&str, bool)| Item { address: address.into(), is_open };
        Items(["a", "b", "c"].into_iter().zip(open).map(item).collect())
    };
    let around = items([true, false, true]).around("c");
    assert_eq!((&*around.previous, &*around.next, around.open), ("a", "a", 2));
    assert_eq!(items([false, true, true]).around("gone").next, "b");
    assert_eq!(items([false, true, false]).around("b").next, CLASS_PAGE);
}
