//! Numbered migrations, which bring a database of any earlier version up to date.

use rusqlite::Connection;

pub struct Schema {
    /// Tells the file from any other SQLite database.
    pub application_id: i64,
    /// A database's version is the number of these that it has had. None is ever changed.
    pub migrations: &'static [&'static str],
}

impl Schema {
    pub fn latest_version(&self) -> i64 {
        self.migrations.len() as i64
    }

    /// Runs the migrations that are due. The caller's transaction must hold the write lock, since
    /// another process may be about to do the same.
    pub fn migrate(&self, transaction: &Connection) -> rusqlite::Result<()> {
        let done = version(transaction)?;
        for (script, reached) in self.migrations.iter().zip(1..).filter(|&(_, it)| it > done) {
            transaction.execute_batch(script)?;
            transaction.pragma_update(None, "user_version", reached)?;
            transaction.pragma_update(None, "application_id", self.application_id)?;
        }
        Ok(())
    }
}

/// 0 for a database that is still empty.
pub fn version(connection: &Connection) -> rusqlite::Result<i64> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}
