//! What validation can find wrong with a board or a map.

use crate::{Message, Severity, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub severity: Severity,
    pub message: Message,
    pub square: Option<Square>,
}

impl Flaw {
    pub fn error(message: Message, square: impl Into<Option<Square>>) -> Self {
        Self { severity: Severity::Error, message, square: square.into() }
    }

    pub fn warning(message: Message, square: impl Into<Option<Square>>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message, square) }
    }
}
