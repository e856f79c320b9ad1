//! A stroke that has begun.

use estiba_rules::Square;
use serde::Deserialize;

use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Fill,
    /// Marks an area, or drags the marked one.
    Select,
}

pub(crate) struct Stroke {
    /// While a stroke lasts, the editor's own state is only a preview.
    pub before: State,
    pub tool: Tool,
    pub symbol: char,
    pub path: Vec<Square>,
}
