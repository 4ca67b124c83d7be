//! What the grader asks a person when a program's own words leave a check in doubt.

use serde::{Deserialize, Serialize};

use crate::text::{one_line, printable};

/// Every topic but the first is answered once for a whole assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    SameMeaning,
    AsksForMore,
    FurtherNumbers,
    MoreDecimals,
    FewerDecimals,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// The words in doubt, with `#` for what varies.
    pub solution: String,
    pub program: String,
    pub example: Example,
}

/// The whole exchange in which a question came up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Example {
    /// The end of the game so far, down to the typed line.
    pub before: String,
    pub solution_reply: String,
    pub program_reply: String,
}

impl Question {
    pub fn new(topic: Topic, solution: &str, program: &str) -> Self {
        Self {
            topic,
            solution: solution.into(),
            program: program.into(),
            example: Example::default(),
        }
    }

    /// The question as one sentence or two, safe to print.
    pub fn text(&self) -> String {
        let (solution, program) = (one_line(&self.solution), one_line(&self.program));
        match self.topic {
            Topic::SameMeaning => format!(
                "The solution says `{solution}` where the program says `{program}`. Is it the same?"
            ),
            Topic::AsksForMore => "May a program ask for more where the solution ends?".into(),
            Topic::FurtherNumbers => {
                format!("May a program show further numbers, as in `{program}`?")
            }
            Topic::MoreDecimals => format!(
                "May a program show more decimals than the solution, as `{program}` for `{solution}`?"
            ),
            Topic::FewerDecimals => format!(
                "May a program show fewer decimals than the solution, as `{program}` for `{solution}`?"
            ),
        }
    }
}

impl Example {
    /// The exchange, with `-` before the solution's lines and `+` before the program's. It is safe to print.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (sign, part) in
            [(' ', &self.before), ('-', &self.solution_reply), ('+', &self.program_reply)]
        {
            for line in printable(part).lines().filter(|line| !line.trim().is_empty()) {
                text += &format!("{sign} {}\n", line.trim_end());
            }
        }
        text
    }
}
