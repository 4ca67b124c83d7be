//! What a late hand-in costs.

use chrono::{TimeDelta, Timelike};

use super::overrides::Extension;
use super::record::Student;
use crate::assignment::manifest::LatePolicy;
use crate::report::Adjustment;
use crate::text::count;

const SECONDS_IN_A_DAY: f64 = 24.0 * 60.0 * 60.0;

#[derive(Debug, PartialEq)]
pub enum Lateness {
    /// The days that have begun since the deadline, which is 0 for a hand-in that is on time.
    Days(usize),
    NoTime,
    /// The hand-in's time has a zone, and the deadline has none.
    NoZone,
}

pub fn lateness(policy: &LatePolicy, student: &Student, extension: Option<Extension>) -> Lateness {
    let Some(handed_in) = student.handed_in else { return Lateness::NoTime };
    let usual = student.own_deadline.unwrap_or(policy.due);
    let (mut due, days_granted) = match extension {
        Some(Extension::Until(deadline)) => (deadline, 0.0),
        Some(Extension::Days(days)) => (usual, days),
        None => (usual, 0.0),
    };
    due.utc_offset = due.utc_offset.or(policy.due.utc_offset);
    // A deadline of 23:59 lasts to the end of that minute.
    if due.clock.second() == 0 {
        due.clock += TimeDelta::seconds(59);
    }
    let Some(after) = handed_in.after(due) else { return Lateness::NoZone };
    let over = after - TimeDelta::minutes(policy.grace_minutes.into());
    let days = over.num_seconds() as f64 / SECONDS_IN_A_DAY - days_granted;
    Lateness::Days(days.ceil().max(0.0) as usize)
}

pub fn penalty(policy: &LatePolicy, days: usize, max_score: f64) -> Adjustment {
    let most = policy.at_most.map_or(max_score, |most| most.in_points(max_score));
    let cost = (days as f64 * policy.per_day.in_points(max_score)).min(most);
    Adjustment::new(-cost, format!("{} late", count(days, "day")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::manifest::Size;
    use crate::moment::Moment;

    fn policy() -> LatePolicy {
        let due = Moment::read("2027-02-01T23:59:00").unwrap();
        LatePolicy {
            due,
            per_day: Size::PerCent(10.0),
            at_most: Some(Size::Points(5.0)),
            grace_minutes: 0,
        }
    }

    fn of(time: &str, extension: Option<Extension>) -> Lateness {
        lateness(
            &policy(),
            &Student { handed_in: Moment::read(time), ..Student::default() },
            extension,
        )
    }

    #[test]
    fn each_day_that_has_begun_counts() {
        for (time, days) in [
            ("2027-02-01 23:59:59", 0),
            ("2027-02-02 00:00", 1),
            ("2027-02-02 23:59", 1),
            ("2027-02-03 00:00", 2),
        ] {
            assert_eq!(of(time, None), Lateness::Days(days), "{time}");
        }
        assert_eq!(
            [of("-", None), of("2027-02-05 00:00 Z", None)],
            [Lateness::NoTime, Lateness::NoZone]
        );
    }

    #[test]
    fn more_days_are_added_to_the_lms_s_own_extension() {
        let (handed_in, own_deadline) =
            (Moment::read("2027-02-06 09:00"), Moment::read("2027-02-05 12:00"));
        let student = Student { handed_in, own_deadline, ..Student::default() };
        assert_eq!(lateness(&policy(), &student, Some(Extension::Days(1.0))), Lateness::Days(0));
    }

    #[test]
    fn an_extension_moves_the_deadline_and_the_cost_has_a_limit() {
        assert_eq!(of("2027-02-04 10:00", Some(Extension::Days(2.0))), Lateness::Days(1));
        let until = Extension::Until(Moment::read_deadline("2027-02-04").unwrap());
        assert_eq!(of("2027-02-04 10:00", Some(until)), Lateness::Days(0));
        assert_eq!([2, 3].map(|days| penalty(&policy(), days, 20.0).points), [-4.0, -5.0]);
    }
}
