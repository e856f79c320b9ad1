//! Why a request was not carried out. A page or JSON is made of it at the edge.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use estiba_formats::Problem;
use estiba_game::Language;
use estiba_rules::{Message, msg};
use serde_json::{Value, json};

pub type Answer<T = Response> = Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: Message,
    pub faults: Vec<Fault>,
    pub retry_after: Option<Duration>,
}

/// A problem of a submission or a score.
#[derive(Clone, Debug)]
pub struct Fault {
    /// `None` for a problem of the whole file.
    pub level: Option<usize>,
    pub problem: Problem,
    /// Otherwise it is about another field of the request.
    is_in_file: bool,
}

impl Refusal {
    pub fn new(status: StatusCode, message: Message) -> Self {
        Self { status, message, faults: Vec::new(), retry_after: None }
    }

    pub fn of_faults(message: Message, faults: Vec<Fault>) -> Self {
        let status = match faults.iter().any(|fault| fault.problem.is_limit()) {
            true => StatusCode::PAYLOAD_TOO_LARGE,
            false => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { faults, ..Self::new(status, message) }
    }

    pub fn invalid(message: Message) -> Self {
        Self::of_field(Problem::error(message))
    }

    pub fn of_field(problem: Problem) -> Self {
        let message = problem.message.clone();
        Self::of_faults(message, vec![Fault { level: None, problem, is_in_file: false }])
    }

    pub fn malformed(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, msg!("bad-request", cause = cause))
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, msg!("not-found"))
    }

    pub fn conflict(message: Message) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub fn unauthorized(message: Message) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    pub fn busy() -> Self {
        let retry_after = Some(Duration::from_secs(5));
        Self { retry_after, ..Self::new(StatusCode::SERVICE_UNAVAILABLE, msg!("busy")) }
    }

    pub fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, msg!("internal"))
    }

    pub fn to_json(&self, language: Language) -> Value {
        json!({
            "code": self.message.key.split('.').next(),
            "message": language.say(&self.message),
            "problems": Value::from_iter(self.faults.iter().map(|fault| fault.to_json(language))),
        })
    }
}

impl Fault {
    pub fn of_file(level: Option<usize>, problem: Problem) -> Self {
        Self { level, problem, is_in_file: true }
    }

    /// In one line, with its level and its place.
    pub fn in_words(&self, language: Language) -> String {
        let level =
            self.level.map(|number| language.say(&msg!("web.level", number = number)) + ":");
        let place = self.place().map(|place| format!("({})", language.say(&place)));
        let parts = [level, Some(language.say(&self.problem.message)), place];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    pub fn place(&self) -> Option<Message> {
        let (line, column) = self.problem.place.map(|place| (place.line, place.column))?;
        Some(match self.problem.beside {
            true => msg!("site.in-solutions", line = line, column = column),
            false => msg!("site.in-levels", line = line, column = column),
        })
    }

    pub fn to_json(&self, language: Language) -> Value {
        let Problem { severity, message, place, beside, .. } = &self.problem;
        let step = message.arguments.iter().find(|(name, _)| *name == "step");
        json!({
            "level": self.level,
            "severity": severity.name(),
            "code": self.problem.code(),
            "message": language.say(message),
            "step": step.and_then(|(_, step)| step.parse::<usize>().ok()),
            "file": self.is_in_file.then_some(if *beside { "solutions" } else { "levels" }),
            "line": place.map(|place| place.line),
            "column": place.map(|place| place.column),
        })
    }
}

/// For a problem of a submitted file as a whole.
impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::of_faults(problem.message.clone(), vec![Fault::of_file(None, problem)])
    }
}

/// The gate, which knows the visitor's language, gives it its body.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}
