//! Values and errors on their way to and from JavaScript.

use estiba_formats::Problem;
use estiba_rules::Message;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// A problem as a page shows it. It is also what a call throws when it refuses.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    pub is_error: bool,
    /// The number of the level that it is about.
    pub level: Option<usize>,
    pub message: Message,
    /// Line and column.
    pub place: Option<[u32; 2]>,
}

pub type Fallible<T> = Result<T, Diagnostic>;

#[derive(Serialize, Tsify)]
pub struct Messages(pub Vec<Message>);

impl Diagnostic {
    pub fn new(problem: &Problem, level: Option<usize>) -> Self {
        let place = problem.place.map(|place| [place.line, place.column]);
        Self { is_error: problem.is_error(), level, message: problem.message.clone(), place }
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        Self::new(&problem, None)
    }
}

impl From<Message> for Diagnostic {
    fn from(message: Message) -> Self {
        Problem::error(message).into()
    }
}

impl From<Diagnostic> for JsValue {
    fn from(diagnostic: Diagnostic) -> Self {
        to_js(&diagnostic).into()
    }
}

/// Every type that is sent has only strings as keys, so that nothing in it can fail to be JSON.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(value.into_js().map_or(JsValue::NULL, |value| value.as_ref().clone()))
}

#[cfg(feature = "full")]
pub fn all_to_js<T: Tsify + Serialize>(values: impl IntoIterator<Item = T>) -> Vec<Ts<T>> {
    values.into_iter().map(|value| to_js(&value)).collect()
}

/// The page is checked against the types, so only what comes from its storage can fail.
#[cfg(feature = "full")]
pub fn from_js<T: Tsify + serde::de::DeserializeOwned>(value: Ts<T>) -> Fallible<T> {
    T::from_js(value).map_err(|error| estiba_rules::msg!("storage.damaged", cause = error).into())
}
