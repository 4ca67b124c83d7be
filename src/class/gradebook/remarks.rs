//! What the instructor should know about a gradebook before uploading it.

use std::collections::BTreeMap;

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    SomeoneElses,
    UnderAnotherName,
    Anonymous,
    Absent,
    Unlisted,
    Unclear,
    NotGraded,
    Undecided,
    KeptByMoodle,
    Excused,
    NotAssigned,
    Draft,
    Late,
    UnusualStatus,
    Capped,
    Replaced,
    Locked,
}

impl Remark {
    pub fn heading(self) -> &'static str {
        match self {
            Self::SomeoneElses => {
                "Left as it was, because the id and the name disagree; check that the sheet and the download are of one assignment"
            }
            Self::UnderAnotherName => {
                "Filled in by id, but handed in under another name. If that is a group's name, the download does not say who else is in the group, so give its other members the mark yourself"
            }
            Self::Anonymous => {
                "Not filled in, because an anonymous download does not say whose each file is. Enter these by their anonymous ids, or download again once the names are shown"
            }
            Self::Absent => "In the gradebook, with no submission",
            Self::Unlisted => "Handed in, but not in the gradebook",
            Self::Unclear => "Left as it was, because several submissions or rows fit",
            Self::NotGraded => "Left as it was, because the grader had trouble of its own",
            Self::Undecided => "Left blank until a person decides",
            Self::KeptByMoodle => {
                "No mark until a person decides, but Moodle skips a blank, so it keeps the earlier one"
            }
            Self::Excused => "Left as excused",
            Self::NotAssigned => "Left as N/A, which in Canvas means not assigned",
            Self::Draft => "Marked, but only a draft in Moodle",
            Self::Late => "Handed in late, which costs nothing here",
            Self::UnusualStatus => {
                "Marked, but with an unusual status in Moodle, which may mean a draft or a late hand-in"
            }
            Self::Capped => "Capped at the sheet's maximum",
            Self::Replaced => "An earlier mark is replaced",
            Self::Locked => "Locked in Moodle, which will ignore the mark",
        }
    }
}

/// The remarks that have been made so far, each with the people that it is about.
#[derive(Default)]
pub struct Remarks {
    people: BTreeMap<Remark, Vec<String>>,
}

impl Remarks {
    pub fn add(&mut self, remark: Remark, who: impl Into<String>) {
        self.people.entry(remark).or_default().push(who.into());
    }

    pub fn finish(mut self) -> BTreeMap<Remark, Vec<String>> {
        // With an anonymous download everyone looks absent, which is no news.
        if self.people.contains_key(&Remark::Anonymous) {
            self.people.remove(&Remark::Absent);
        }
        self.people
    }
}
