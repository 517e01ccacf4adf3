//! The tuned engine, which plays every setup and gives the reference engine's rows.
//!
//! `phased` plays `statement`, `one-try` and `pursuit`, and `original` has a loop of its own. Both
//! keep maps as bytes (`layout`, `grid`), read a cell's neighbours at a glance (`mask`), shuffle
//! without allocating (`deck`), and start alike (`placement`). `classic` is a faster kernel
//! for the default map and assumptions alone.
//!
//! Whatever leads to a vector instruction is `#[inline(always)]`, so that it is compiled anew for
//! each instruction set (`vectors`).

mod classic;
mod deck;
mod grid;
mod layout;
mod mask;
mod original;
mod phased;
mod placement;
mod vectors;

use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use self::layout::Layout;
pub use self::vectors::InstructionSet;
use self::vectors::Kernel;
use super::job::{Job, Scorecard, Stopped};
use crate::model::{Edges, Label, MovePolicy, Parameter, Rules, Score, Setup};

/// What games must have in common to be played together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct World {
    rules: Rules,
    map_size: u32,
    edges: Edges,
    is_classic: bool,
}

/// The assumptions and readings that the kernels know. A setup that has any other off its default
/// is left to the reference engine.
const KNOWN: &[Parameter] = &[
    Parameter::Generator,
    Parameter::Edges,
    Parameter::Obstacles,
    Parameter::Outbreak,
    Parameter::KillLimit,
    Parameter::KillChance,
    Parameter::BiteChance,
];

impl World {
    /// The world of a setup, unless the tuned engine cannot play it.
    pub fn of(setup: &Setup) -> Option<Self> {
        let Setup { rules, map, map_size, edges, .. } = *setup;
        let departures = || setup.departures().map(|(parameter, _)| parameter);
        if map != Label::NONE || !departures().all(|parameter| KNOWN.contains(&parameter)) {
            return None;
        }
        let is_classic = matches!(rules, Rules::Statement | Rules::OneTry)
            && (map, map_size) == (Label::NONE, classic::MAP_SIZE)
            && departures().all(|parameter| parameter == Parameter::Generator);
        Some(Self { rules, map_size, edges, is_classic })
    }

    /// None under `original`, whose turn has no phases.
    fn move_policy(self) -> Option<MovePolicy> {
        match self.rules {
            Rules::Statement => Some(MovePolicy::AnyFreeCell),
            Rules::OneTry => Some(MovePolicy::OneTry),
            Rules::Pursuit => Some(MovePolicy::TowardsQuarry),
            Rules::Original => None,
        }
    }

    /// Enough games to keep the seats full for most of a batch.
    pub fn efficient_batch(self, people: u32) -> u64 {
        match self.rules {
            Rules::Original => 1,
            // Large games keep the processor busy with fewer, and take long enough to share out.
            _ if people > 2000 => phased::seats(self.map_size).min(12) as u64,
            _ if people > 500 => 36,
            _ => 96,
        }
    }
}

/// Fills in a score for each limit of each job. The jobs must all be of this world.
pub fn play(
    instructions: InstructionSet,
    world: World,
    jobs: &[Job],
    scores: &mut [Score],
    stop: &AtomicBool,
) -> Result<(), Stopped> {
    let batch = Batch { world, jobs, scores, stop };
    match world.is_classic && jobs.len() >= classic::FEWEST_GAMES {
        true => instructions.run(ClassicBatch(batch)),
        false => instructions.run(batch),
    }
}

struct Batch<'a> {
    world: World,
    jobs: &'a [Job<'a>],
    scores: &'a mut [Score],
    stop: &'a AtomicBool,
}

impl Kernel for Batch<'_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Self::Output {
        let layout = Layout::new(self.world.map_size, self.world.edges);
        let jobs = Scorecard::for_each(self.jobs, self.scores);
        match self.world.move_policy() {
            Some(policy) => phased::play(simd, &layout, policy, jobs, self.stop),
            None => original::play(simd, &layout, jobs, self.stop),
        }
    }
}

struct ClassicBatch<'a>(Batch<'a>);

impl Kernel for ClassicBatch<'_> {
    type Output = Result<(), Stopped>;
    const USES_AVX512: bool = true;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Self::Output {
        let Batch { world, jobs, scores, stop } = self.0;
        let policy = world.move_policy().expect("a classic game is played in phases");
        classic::play(simd, policy, Scorecard::for_each(jobs, scores), stop)
    }
}
