//! Values as the page receives them.

use estiba_formats::Problem;
use estiba_rules::Message;
use serde::Serialize;

/// A message as its key and its arguments.
#[derive(Serialize)]
pub struct Said(&'static str, Vec<(&'static str, String)>);

impl From<Message> for Said {
    fn from(message: Message) -> Self {
        Self(message.key, message.arguments)
    }
}

pub fn all_said(messages: impl IntoIterator<Item = Message>) -> Vec<Said> {
    messages.into_iter().map(Said::from).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    is_error: bool,
    level: Option<usize>,
    message: Said,
    /// Line and column.
    place: Option<[u32; 2]>,
}

impl Finding {
    pub fn new(problem: &Problem, level: Option<usize>) -> Self {
        Self {
            is_error: problem.is_error(),
            level,
            message: problem.message.clone().into(),
            place: problem.place.map(|place| [place.line, place.column]),
        }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// What a call throws.
pub fn refusal(problem: &Problem) -> String {
    to_json(&Finding::new(problem, None))
}

pub fn refuse(message: Message) -> String {
    refusal(&Problem::error(message))
}
