//! The manifest's `[late]`.

use serde::{Deserialize, Serialize};

use super::values::Amount;
use crate::moment::Moment;

/// What a late hand-in costs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LatePolicy {
    pub due: Moment,
    /// For each day that has begun.
    pub per_day: Size,
    /// The most that lateness can cost.
    pub at_most: Option<Size>,
    pub grace_minutes: u32,
}

/// The size of a change to a mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Size {
    Points(f64),
    /// Of the student's maximum, and not of what they earned.
    PerCent(f64),
}

impl Size {
    pub fn in_points(self, max_score: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::PerCent(per_cent) => per_cent * max_score / 100.0,
        }
    }
}

/// The table as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LateSettings {
    due: Deadline,
    per_day: Cost,
    at_most: Option<Cost>,
    #[serde(default)]
    grace_minutes: u32,
}

impl LateSettings {
    pub(super) fn policy(&self) -> LatePolicy {
        LatePolicy {
            due: self.due.0,
            per_day: self.per_day.0,
            at_most: self.at_most.as_ref().map(|cost| cost.0),
            grace_minutes: self.grace_minutes,
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Deadline(Moment);

impl TryFrom<toml::Value> for Deadline {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let text = match value {
            toml::Value::Datetime(moment) => moment.to_string(),
            other => other.as_str().unwrap_or_default().into(),
        };
        Moment::read_deadline(&text)
            .map(Self)
            .ok_or("it must be a time, such as 2027-02-01T23:59:00")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
struct Cost(Size);

impl TryFrom<toml::Value> for Cost {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        const FORMS: &str = "it must be points, such as 2, or from \"0%\" to \"100%\"";
        let points = match value {
            toml::Value::Integer(points) => points as f64,
            toml::Value::Float(points) => points,
            other => {
                let number = other.as_str().and_then(|text| text.strip_suffix('%')).ok_or(FORMS)?;
                return match number.trim().parse() {
                    Ok(per_cent @ 0.0..=100.0) => Ok(Self(Size::PerCent(per_cent))),
                    _ => Err(FORMS),
                };
            }
        };
        Ok(Self(Size::Points(Amount::try_from(points)?.0)))
    }
}
