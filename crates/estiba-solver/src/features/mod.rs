//! What a search knows of a position: a few small numbers, each better when it is lower.
//!
//! They are worked out for all the hauls of a position at once, by difference, without making
//! any child.

mod assignment;
mod crowd;
mod hotspots;
mod plan;
mod supply;

pub(crate) use assignment::{Assignment, Precision};
pub(crate) use crowd::Crowd;
pub(crate) use hotspots::Hotspots;
pub(crate) use plan::{Placement, Plan};
pub(crate) use supply::Supply;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Feature {
    /// The stages of the plan still to do. Without a plan, the boxes off target.
    Unpacked,
    /// The separate free regions.
    Regions,
    /// The passages between rooms that boxes close, although there is a way round.
    Plugs,
    /// The boxes on squares that packing is about to cut off.
    Astray,
    /// The pairs of boxes of which one is in the other's way.
    Hotspots,
    /// The steps of the cheapest assignment of boxes to targets.
    Distance,
    /// The opposite, which keeps waiting boxes away from the entrance.
    Nearness,
    /// The opposite of the steps that the boxes have come from their origins.
    Homeliness,
    /// The boxes still on their origins.
    Lingering,
    /// A random number for each move, which makes one run differ from the next.
    Chance,
    /// How closely boxes crowd around the most obstructive one.
    Crowding,
}

const COUNT: usize = 11;
const WIDTHS: [u32; COUNT] = [8, 7, 4, 4, 8, 14, 14, 14, 8, 3, 8];

/// The bits that an [`Order`] may use.
pub(crate) const SCORE_BITS: u32 = 48;

#[derive(Clone, Copy, Default)]
pub(crate) struct Features([u32; COUNT]);

impl Features {
    #[inline(always)]
    pub fn set(&mut self, feature: Feature, value: u32) {
        self.0[feature as usize] = value.min((1 << WIDTHS[feature as usize]) - 1);
    }

    /// For a feature that is better when `value` is higher.
    #[inline(always)]
    pub fn set_inverted(&mut self, feature: Feature, value: u32) {
        self.0[feature as usize] = ((1u32 << WIDTHS[feature as usize]) - 1).saturating_sub(value);
    }

    /// A bit for each feature that is lower here.
    #[inline(always)]
    pub fn gains_over(&self, other: &Self) -> u16 {
        (0..COUNT).map(|i| u16::from(self.0[i] < other.0[i]) << i).sum()
    }
}

impl Feature {
    pub const fn bit(self) -> u16 {
        1 << self as u8
    }
}

/// Packs features into one number that compares as they do, the first one foremost.
#[derive(Clone, Copy)]
pub(crate) struct Order([u64; COUNT]);

impl Order {
    pub fn new(features: &[Feature]) -> Self {
        let (mut scales, mut used) = ([0; COUNT], 0);
        for &feature in features {
            used += WIDTHS[feature as usize];
            scales[feature as usize] = 1 << (SCORE_BITS - used);
        }
        Self(scales)
    }

    #[inline(always)]
    pub fn uses(&self, feature: Feature) -> bool {
        self.0[feature as usize] != 0
    }

    #[inline(always)]
    pub fn score(&self, features: &Features) -> u64 {
        self.0.iter().zip(features.0).map(|(scale, value)| scale * u64::from(value)).sum()
    }
}
