//! Short ways to run an SQL statement, which each connection prepares only once.

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::DbResult;

pub trait Statements {
    fn run(&self, sql: &str, values: impl Params) -> DbResult<usize>;
    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> DbResult<Option<T>>;
    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> DbResult<Vec<T>>;
}

type ReadRow<T> = fn(&Row) -> rusqlite::Result<T>;

impl Statements for Connection {
    fn run(&self, sql: &str, values: impl Params) -> DbResult<usize> {
        Ok(self.prepare_cached(sql)?.execute(values)?)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> DbResult<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> DbResult<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}
