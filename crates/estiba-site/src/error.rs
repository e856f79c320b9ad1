//! The error that a handler returns. The middleware turns it into a page or into JSON.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use estiba_formats::Problem;
use estiba_game::Language;
use estiba_publish::site_api::{ApiError, ApiProblem};
use estiba_rules::{Message, msg};

pub type HttpResult<T = Response> = Result<T, HttpError>;

#[derive(Clone, Debug)]
pub struct HttpError {
    pub status: StatusCode,
    pub message: Message,
    pub problems: Vec<InputProblem>,
    pub retry_after: Option<Duration>,
}

/// A problem in a submission or a score, with where it was found.
#[derive(Clone, Debug)]
pub struct InputProblem {
    /// `None` for a problem of the whole file.
    pub level: Option<usize>,
    pub problem: Problem,
    /// False for a problem in another field of the request.
    is_in_file: bool,
}

impl HttpError {
    pub fn new(status: StatusCode, message: Message) -> Self {
        Self { status, message, problems: Vec::new(), retry_after: None }
    }

    pub fn of_problems(message: Message, problems: Vec<InputProblem>) -> Self {
        let status = match problems.iter().any(|it| it.problem.is_limit()) {
            true => StatusCode::PAYLOAD_TOO_LARGE,
            false => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { problems, ..Self::new(status, message) }
    }

    pub fn invalid(message: Message) -> Self {
        Self::of_field(Problem::error(message))
    }

    pub fn of_field(problem: Problem) -> Self {
        let message = problem.message.clone();
        Self::of_problems(message, vec![InputProblem { level: None, problem, is_in_file: false }])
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

    pub fn for_api(&self, language: Language) -> ApiError {
        ApiError {
            code: self.message.key.split('.').next().unwrap_or_default(),
            message: language.say(&self.message),
            problems: self.problems.iter().map(|it| it.for_api(language)).collect(),
        }
    }
}

impl InputProblem {
    pub fn of_file(level: Option<usize>, problem: Problem) -> Self {
        Self { level, problem, is_in_file: true }
    }

    /// In one line, with its level and its place.
    pub fn to_line(&self, language: Language) -> String {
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

    pub fn for_api(&self, language: Language) -> ApiProblem {
        let Problem { severity, message, place, beside, .. } = &self.problem;
        let step = message.arguments.iter().find(|(name, _)| *name == "step");
        ApiProblem {
            level: self.level,
            severity: severity.name(),
            code: self.problem.code(),
            message: language.say(message),
            step: step.and_then(|(_, step)| step.parse::<usize>().ok()),
            file: self.is_in_file.then_some(if *beside { "solutions" } else { "levels" }),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
        }
    }
}

/// For a problem of a submitted file as a whole.
impl From<Problem> for HttpError {
    fn from(problem: Problem) -> Self {
        Self::of_problems(problem.message.clone(), vec![InputProblem::of_file(None, problem)])
    }
}

/// The response has no body yet. The middleware adds it, in the visitor's language.
impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}
