//! Whether a program's number is the solution's.

use std::cmp::Ordering;

use super::words::Number;
use crate::transcript::compare::Comparison;

/// Binary fractions make numbers differ by about this share, which is no difference at all.
const NOISE: f64 = 1e-9;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// As 37 and 37.00 are, or within the assignment's tolerance.
    Same,
    /// The same once both are rounded to the shorter one's decimals.
    MoreDecimals,
    FewerDecimals,
}

/// `None` if they are different numbers.
pub fn closeness(right: &Number, shown: &Number, comparison: &Comparison) -> Option<Closeness> {
    let gap = (right.value - shown.value).abs();
    // Two whole numbers have no noise, however large they are.
    let noise =
        if right.decimals + shown.decimals == 0 { 0.0 } else { NOISE * right.value.abs().max(1.0) };
    let is_tolerated =
        comparison.tolerance.is_some_and(|tolerance| tolerance.allows(right.value, shown.value));
    let is_beyond_floats = right.value.abs() > 1e15 && right.decimals + shown.decimals == 0;
    if is_tolerated
        || gap <= noise
            && (!is_beyond_floats || right.text.replace(',', "") == shown.text.replace(',', ""))
    {
        return Some(Closeness::Same);
    }
    let half_of_last_digit = 0.5 * 0.1f64.powi(right.decimals.min(shown.decimals) as i32);
    match shown.decimals.cmp(&right.decimals) {
        _ if gap > half_of_last_digit + noise => None,
        Ordering::Greater => Some(Closeness::MoreDecimals),
        Ordering::Less => Some(Closeness::FewerDecimals),
        Ordering::Equal => None,
    }
}

#[test]
fn only_rounding_makes_two_numbers_close() {
    let number = |text: &str| Number {
        value: text.parse().unwrap(),
        decimals: text.split_once('.').map_or(0, |(_, digits)| digits.len()),
        text: text.into(),
    };
    let close = |right, shown| closeness(&number(right), &number(shown), &Comparison::default());
    assert_eq!(close("37.00", "37"), Some(Closeness::Same));
    assert_eq!(close("0.3", "0.30000000000000004"), Some(Closeness::Same));
    assert_eq!(close("37.78", "37.7778"), Some(Closeness::MoreDecimals));
    assert_eq!(close("37.78", "37.8"), Some(Closeness::FewerDecimals));
    assert_eq!(
        [close("37.78", "37.77"), close("37.78", "37"), close("3000000001", "3000000002")],
        [None; 3]
    );
    assert_eq!(close("2432902008176640000", "2432902008176640001"), None);
}
