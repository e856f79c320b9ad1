//! Work that blocks, kept off the async threads and within bounds.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::refusal::{Answer, Refusal};

/// Each kind of work has a lane of its own, so that a flood of one holds up no other.
pub struct Lane {
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

impl Lane {
    pub fn new(running: usize, waiting: usize) -> Self {
        let admitted = Semaphore::new(running + waiting);
        Self { running: Arc::new(Semaphore::new(running)), admitted }
    }

    /// Refuses at once if too many are waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let _place = self.admitted.try_acquire().map_err(|_| Refusal::busy())?;
        let turn = Arc::clone(&self.running).acquire_owned().await.map_err(|_| Refusal::busy())?;
        // Work cannot be cancelled, so it keeps its turn even if its client has gone.
        let finished = tokio::task::spawn_blocking(move || (work(), drop(turn)).0);
        finished.await.map_err(|_| Refusal::internal())?
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_lane_refuses_at_once_and_takes_work_again_later() {
        let (lane, (release, held)) = (Lane::new(1, 1), std::sync::mpsc::channel());
        let mut running = Box::pin(lane.run(move || Ok(held.recv().unwrap())));
        let mut waiting = Box::pin(lane.run(|| Ok(2)));
        assert!((&mut running).now_or_never().is_none() && (&mut waiting).now_or_never().is_none());
        assert_eq!(lane.run(|| Ok(3)).await.unwrap_err().status, 503);
        release.send(1).unwrap();
        assert_eq!([running.await.unwrap(), waiting.await.unwrap()], [1, 2]);
        assert_eq!(lane.run(|| Ok(3)).await.unwrap(), 3);
    }
}
