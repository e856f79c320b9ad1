//! Short ways to run an SQL statement, which each connection prepares only once.

use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

pub trait Statements {
    fn run(&self, sql: &str, values: impl Params) -> Result<usize>;
    fn one<T>(&self, sql: &str, values: impl Params, read: impl ReadRow<T>) -> Result<Option<T>>;
    fn all<T>(&self, sql: &str, values: impl Params, read: impl ReadRow<T>) -> Result<Vec<T>>;
}

pub trait ReadRow<T>: Fn(&Row) -> Result<T> {}
impl<T, F: Fn(&Row) -> Result<T>> ReadRow<T> for F {}

impl Statements for Connection {
    fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        self.prepare_cached(sql)?.execute(values)
    }

    fn one<T>(&self, sql: &str, values: impl Params, read: impl ReadRow<T>) -> Result<Option<T>> {
        self.prepare_cached(sql)?.query_row(values, read).optional()
    }

    fn all<T>(&self, sql: &str, values: impl Params, read: impl ReadRow<T>) -> Result<Vec<T>> {
        self.prepare_cached(sql)?.query_map(values, read)?.collect()
    }
}
