//! The members of the team that run on one thread, interleaved by counted work.

use std::sync::Arc;

use estiba_rules::boxes::Handling;

use super::commons::{Commons, lock};
use super::end::End;
use super::kit::{Kit, Kits};
use super::member::Member;
use super::roster::roster;
use super::stage::Stage;
use super::tree::Tree;
use crate::board::{Hauler, State};
use crate::search::Divisible;
use crate::{Limit, Limits, Outcome, Search};

/// The work of one turn: long enough to warm the caches.
const TURN: u64 = 60_000;

pub(super) struct Crew<const N: usize> {
    number: usize,
    stage: Arc<Stage<N>>,
    commons: Arc<Commons<N>>,
    /// The nodes are this crew's own. The memory is that of all the crews together.
    limits: Limits,
    /// What each detector may take.
    detector_bytes: usize,
    /// Made at the first step, so that a solver is cheap to create and to split.
    pub kits: Option<Kits<N>>,
    members: Vec<Member<N>>,
    /// The member at work, and what it will have spent when its turn ends.
    turn: (usize, u64),
    /// Work granted and not yet done. A long step overdraws it.
    credit: i64,
    outcome: Outcome,
}

impl<const N: usize> Crew<N> {
    pub fn new(stage: Stage<N>, limits: Limits) -> Self {
        let members = roster(stage.box_count(), stage.live_count);
        Self::of(0, Arc::new(stage), Arc::new(Commons::new()), limits, members, 1)
    }

    fn of(
        number: usize,
        stage: Arc<Stage<N>>,
        commons: Arc<Commons<N>>,
        limits: Limits,
        members: Vec<Member<N>>,
        crews: usize,
    ) -> Self {
        let detector_bytes = (limits.memory / 8 / crews).min(32 << 20);
        Self {
            number,
            stage,
            commons,
            limits,
            detector_bytes,
            kits: None,
            members,
            turn: (0, 0),
            credit: 0,
            outcome: Outcome::Paused,
        }
    }

    fn work(&mut self) -> Result<(), Outcome> {
        if self.kits.is_none() {
            let hauler = Hauler::new(self.stage.board);
            let kits = [Handling::Push, Handling::Pull].map(|handling| {
                let mut hauler = hauler.clone();
                Kit::new(self.stage.course(&mut hauler, handling), hauler, self.detector_bytes)
            });
            self.commons
                .account(0, kits.iter().map(|kit| kit.course.bytes() + self.detector_bytes).sum());
            self.kits = Some(kits);
        }
        if self.members[self.turn.0].spent >= self.turn.1 {
            self.change_turn()?;
        }
        let Some(kits) = &mut self.kits else { return Ok(()) };
        let member = &mut self.members[self.turn.0];
        while self.credit > 0 && member.spent < self.turn.1 {
            if kits.iter().map(|kit| kit.expanded).sum::<u64>() >= self.limits.nodes {
                return Err(Outcome::Stopped(Limit::Nodes));
            }
            let result = member.step(kits, &self.commons);
            let work = 1 + kits.iter_mut().map(Kit::take_work).sum::<u64>();
            (member.spent, self.credit) = (member.spent + work, self.credit - work as i64);
            match result {
                Ok(()) => {}
                Err(End::Exhausted) => return Err(Outcome::Exhausted),
                Err(End::Path(path)) => return Err(self.replay(&path)),
            }
        }
        Ok(())
    }

    /// Exchanges news with the other searches, and picks the member that is furthest behind.
    fn change_turn(&mut self) -> Result<(), Outcome> {
        for (kit, shared) in self.kits.iter_mut().flatten().zip(&self.commons.patterns) {
            let mut shared = lock(shared);
            let news =
                shared[kit.patterns_read..].iter().filter(|(finder, _)| *finder != self.number);
            news.for_each(|&(_, pattern)| kit.detector.learn(pattern));
            shared.extend(kit.detector.discoveries.drain(..).map(|pattern| (self.number, pattern)));
            kit.patterns_read = shared.len();
        }
        if !lock(&self.commons.letters).is_empty() {
            let mut trees = self.members.iter().flat_map(Member::trees);
            if let Some(path) = trees.find_map(Tree::read_letters) {
                return Err(self.replay(&path));
            }
        }
        let last = &mut self.members[self.turn.0];
        let bytes = last.bytes();
        self.commons.account(std::mem::replace(&mut last.accounted, bytes), bytes);
        if self.commons.bytes() > self.limits.memory || last.trees().any(|tree| tree.is_full()) {
            let largest =
                (0..self.members.len()).max_by_key(|&index| self.members[index].accounted);
            self.commons.account(self.members.remove(largest.unwrap_or(0)).accounted, 0);
        }
        let behind =
            self.members.iter().enumerate().min_by_key(|(_, member)| member.spent / member.share);
        let (index, member) = behind.ok_or(Outcome::Stopped(Limit::Memory))?;
        self.turn = (index, member.spent + TURN);
        Ok(())
    }

    fn replay(&self, path: &[State<N>]) -> Outcome {
        Outcome::of_replay(self.stage.solution(&mut Hauler::new(self.stage.board), path), None)
    }
}

impl<const N: usize> Search for Crew<N> {
    fn run(&mut self, work: u64) -> Outcome {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 && matches!(self.outcome, Outcome::Paused) {
            if let Err(outcome) = self.work() {
                self.outcome = outcome;
            }
        }
        self.outcome.clone()
    }

    fn nodes(&self) -> u64 {
        self.kits.iter().flatten().map(|kit| kit.expanded).sum()
    }
}

impl<const N: usize> Divisible for Crew<N> {
    fn split(mut self: Box<Self>, threads: usize) -> Vec<Box<dyn Divisible>> {
        let count = threads.min(self.members.len());
        if count < 2 || self.kits.is_some() {
            return vec![self];
        }
        let mut hands: Vec<Vec<Member<N>>> = (0..count).map(|_| Vec::new()).collect();
        for member in std::mem::take(&mut self.members) {
            let load =
                |hand: &&mut Vec<Member<N>>| hand.iter().map(|member| member.share).sum::<u64>();
            if let Some(hand) = hands.iter_mut().min_by_key(load) {
                hand.push(member);
            }
        }
        let crew = |(number, members)| -> Box<dyn Divisible> {
            let limits = self.limits.with_nodes(self.limits.share(number, count).nodes);
            let (stage, commons) = (Arc::clone(&self.stage), Arc::clone(&self.commons));
            Box::new(Self::of(number, stage, commons, limits, members, count))
        };
        hands.into_iter().enumerate().map(crew).collect()
    }
}

#[test]
fn a_solution_that_fails_its_replay_is_reported_as_a_bug() {
    use estiba_rules::boxes::Level;

    let [searched, replayed] = ["@$ . #", "@$  .#"].map(|row| Level::from_symbols(row).unwrap());
    let terrain = crate::terrain::Terrain::new(searched.floor(), searched.start()).unwrap();
    let layout = crate::board::Layout::new(&terrain.floor).unwrap();
    let stage = Stage::<2>::new(&replayed, searched.start(), &terrain, layout);
    assert_eq!(Crew::new(stage, Limits::default()).run(u64::MAX), Outcome::Bug);
}
