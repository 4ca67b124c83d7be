//! A date and a time, as an LMS or an instructor writes them.

use std::fmt;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use regex::Captures;
use serde::{Deserialize, Serialize};

use crate::text::pattern;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// It starts as March does.
const NOVEMBER_IN_FINNISH: &str = "marras";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub clock: NaiveDateTime,
    /// How far that clock is ahead of UTC, in minutes, if the text says.
    pub utc_offset: Option<i64>,
}

impl Moment {
    /// Reads `Feb 3, 2031 205 PM`, `Monday, 3 February 2031, 14:05` or `2031-02-03T14:05:00-05:00`.
    /// `None` if the month is not in English, or the order of the day and the month is in doubt.
    pub fn read(text: &str) -> Option<Self> {
        let (date, rest) = date_in(text)?;
        let form = pattern!(
            r"(?x) (?<hour>[0-9]{1,2}) [-_:.h]? (?<minute>[0-9]{2}) (?:[-:](?<second>[0-9]{2})(?:\.[0-9]+)?)?
            \s? (?:(?<half>[AaPp])\.?[Mm]\.?)? \s? (?:(?<utc>Z|UTC) | (?<sign>[-+])(?<hours>[0-9]{2}):?(?<minutes>[0-9]{2}))?"
        );
        let found = form.captures(rest)?;
        Some(Self { clock: date.and_time(time_of_day(&found)?), utc_offset: utc_offset(&found) })
    }

    /// As [`Moment::read`], but a date alone stands for the last minute of that day.
    pub fn read_deadline(text: &str) -> Option<Self> {
        match date_in(text)? {
            (date, "") => Some(Self { clock: date.and_hms_opt(23, 59, 0)?, utc_offset: None }),
            _ => Self::read(text),
        }
    }

    /// How long after `deadline` this is. A time with no zone is taken to be in the deadline's.
    /// `None` if this has a zone and the deadline has none, since they may then be hours apart.
    pub fn after(self, deadline: Self) -> Option<TimeDelta> {
        let on_the_clock = self.clock - deadline.clock;
        match (self.utc_offset, deadline.utc_offset) {
            (None, _) => Some(on_the_clock),
            (Some(own), Some(other)) => Some(on_the_clock - TimeDelta::minutes(own - other)),
            (Some(_), None) => None,
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.clock.format("%Y-%m-%d %H:%M"))?;
        match self.utc_offset {
            Some(minutes) => {
                let sign = if minutes < 0 { '-' } else { '+' };
                write!(f, " {sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60)
            }
            None => Ok(()),
        }
    }
}

/// The date at the start of `text`, after any weekday, and the text that follows it.
fn date_in(text: &str) -> Option<(NaiveDate, &str)> {
    let text = pattern!(r"^\s*(?:\p{L}+, )?").find(text).map(|weekday| &text[weekday.end()..])?;
    let forms = [
        pattern!(r"^(?<month>[A-Za-z]{3,})\.? (?<day>[0-9]{1,2}),? (?<year>[0-9]{4})"),
        pattern!(r"^(?<day>[0-9]{1,2})\.? (?<month>[A-Za-z]{3,})\.?,? (?<year>[0-9]{4})"),
        pattern!(r"^(?<year>[0-9]{4})-(?<month>[0-9]{2})-(?<day>[0-9]{2})"),
    ];
    let found = forms.iter().find_map(|form| form.captures(text))?;
    let (year, day) = (found["year"].parse().ok()?, found["day"].parse().ok()?);
    let date = NaiveDate::from_ymd_opt(year, month_number(&found["month"])?, day)?;
    Some((date, text[found.get_match().end()..].trim()))
}

fn month_number(month: &str) -> Option<u32> {
    let month = month.to_lowercase();
    if month.starts_with(NOVEMBER_IN_FINNISH) {
        return None;
    }
    match MONTHS.iter().position(|name| month.starts_with(name)) {
        Some(index) => Some(index as u32 + 1),
        None => month.parse().ok(),
    }
}

fn time_of_day(found: &Captures) -> Option<NaiveTime> {
    let hour: u32 = found["hour"].parse().ok()?;
    let hour = match found.name("half").map(|half| half.as_str()) {
        Some("P" | "p") => hour % 12 + 12,
        Some(_) => hour % 12,
        None => hour,
    };
    let second = found.name("second").map_or("0", |second| second.as_str());
    NaiveTime::from_hms_opt(hour, found["minute"].parse().ok()?, second.parse().ok()?)
}

fn utc_offset(found: &Captures) -> Option<i64> {
    if found.name("utc").is_some() {
        return Some(0);
    }
    let sign = if found.name("sign")?.as_str() == "-" { -1 } else { 1 };
    let (hours, minutes): (i64, i64) =
        (found["hours"].parse().ok()?, found["minutes"].parse().ok()?);
    Some(sign * (60 * hours + minutes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        Some(Moment::read(text)?.to_string())
    }

    #[test]
    fn each_lms_s_way_to_write_a_time_is_read() {
        for text in [
            "Feb 3, 2031 205 PM",
            "February 3, 2031 2_05 p.m.",
            "3 Feb 2031 1405",
            "3. Februar 2031 14h05",
            "2031-02-03 14_05",
            "2031-02-03-14-05-09",
            "Monday, 3 February 2031, 2:05 PM",
            "Monday, February 3, 2031, 2:05\u{202f}PM",
        ] {
            assert_eq!(read(text).as_deref(), Some("2031-02-03 14:05"), "{text}");
        }
        assert_eq!(read("Jan 30, 2031 1205 AM").unwrap(), "2031-01-30 00:05");
        assert_eq!(
            read("2031-02-03 14:05:09.123456000 -08:00").unwrap(),
            "2031-02-03 14:05 -08:00"
        );
    }

    #[test]
    fn a_date_that_could_be_misread_is_not_read() {
        for text in ["3 février 2031 1405", "3. marraskuuta 2031 14.05", "03/02/2031 14:05", "-"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn zones_are_compared_only_when_both_are_known() {
        let after = |time, due| Moment::read(time)?.after(Moment::read_deadline(due)?);
        assert_eq!(
            after("2031-02-04 05:00:00 Z", "2031-02-03T23:00:00-05:00"),
            Some(TimeDelta::hours(1))
        );
        assert_eq!(after("2031-02-04 05:00:00 Z", "2031-02-03T23:00:00"), None);
        assert_eq!(after("2031-02-04 00:59", "2031-02-03"), Some(TimeDelta::hours(1)));
    }
}
