//! Runs blocking work off the async threads, with a limit on how much runs and how much waits.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::{HttpError, HttpResult};

/// Each kind of work has a pool of its own, so that a flood of one holds up no other.
pub struct BlockingPool {
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

impl BlockingPool {
    pub fn new(running: usize, waiting: usize) -> Self {
        let admitted = Semaphore::new(running + waiting);
        Self { running: Arc::new(Semaphore::new(running)), admitted }
    }

    /// Refuses at once if too many are waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> HttpResult<T> + Send + 'static,
    ) -> HttpResult<T> {
        let _admission = self.admitted.try_acquire().map_err(|_| HttpError::busy())?;
        let permit =
            Arc::clone(&self.running).acquire_owned().await.map_err(|_| HttpError::busy())?;
        // Work cannot be cancelled, so it keeps its permit even if its client has gone.
        let finished = tokio::task::spawn_blocking(move || (work(), drop(permit)).0);
        finished.await.map_err(|_| HttpError::internal())?
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_pool_refuses_at_once_and_takes_work_again_later() {
        let (pool, (release, held)) = (BlockingPool::new(1, 1), std::sync::mpsc::channel());
        let mut running = Box::pin(pool.run(move || Ok(held.recv().unwrap())));
        let mut waiting = Box::pin(pool.run(|| Ok(2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
        assert_eq!(pool.run(|| Ok(3)).await.unwrap_err().status, 503);
        release.send(1).unwrap();
        assert_eq!([running.await.unwrap(), waiting.await.unwrap()], [1, 2]);
        assert_eq!(pool.run(|| Ok(3)).await.unwrap(), 3);
    }
}
