//! Statements that are prepared once for each connection.

use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::Stored;

pub trait Queries {
    fn run(&self, sql: &str, values: impl Params) -> Stored<usize>;
    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Option<T>>;
    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Vec<T>>;
}

type ReadRow<T> = fn(&Row) -> rusqlite::Result<T>;

impl Queries for Connection {
    fn run(&self, sql: &str, values: impl Params) -> Stored<usize> {
        Ok(self.prepare_cached(sql)?.execute(values)?)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: ReadRow<T>) -> Stored<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}
