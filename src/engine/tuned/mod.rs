//! The tuned engine, which gives the reference engine's rows.
//!
//! `phased` plays `statement`, `one-try` and `pursuit`, and `original` has a loop of its own. Both
//! keep maps as bytes (`layout`, `grid`), read a cell's neighbours at a glance (`mask`), shuffle
//! without allocating (`deck`), start alike (`placement`) and end their turns alike (`referee`).
//! Two more kernels are faster for some games: `classic` for the default map, assumptions and
//! readings, and `tiny` for the smallest maps.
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
mod referee;
mod terms;
mod tiny;
mod vectors;

use std::sync::atomic::AtomicBool;

use fearless_simd::Simd;

use self::layout::Layout;
use self::referee::Referee;
pub use self::vectors::InstructionSet;
use self::vectors::Kernel;
use super::census::Census;
use super::frozen::FreezeWatch;
use super::job::{Job, Scorecard, Stopped};
use crate::model::{Edges, Label, MovePolicy, Panic, Parameter, Rules, Score, Setup};

/// What games must have in common to be played together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct World {
    rules: Rules,
    map: Label,
    map_size: u32,
    edges: Edges,
    panic: Panic,
    shortcut: Option<Shortcut>,
}

/// A kernel that is faster than the general ones, for the games that it can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortcut {
    Classic,
    Tiny,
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
    Parameter::MoveOrder,
    Parameter::Panic,
    Parameter::Aim,
    Parameter::BiteLimit,
    Parameter::NewZombies,
];

impl World {
    /// The world of a setup, unless the tuned engine cannot play it.
    pub fn of(setup: &Setup) -> Option<Self> {
        let Setup { rules, map, map_size, edges, panic, .. } = *setup;
        let is_within = |known: &[Parameter]| {
            setup.has_only_defaults() || setup.departures().all(|(it, _)| known.contains(&it))
        };
        // Neither shortcut knows a drawn map, or looks for games that are frozen.
        let shortcut = match (rules, map_size) {
            _ if map != Label::NONE || FreezeWatch::is_needed(setup) => None,
            (Rules::Statement | Rules::OneTry, classic::MAP_SIZE) if is_within(classic::KNOWN) => {
                Some(Shortcut::Classic)
            }
            (Rules::Statement | Rules::OneTry | Rules::Pursuit, ..=tiny::LARGEST_SIDE)
                if is_within(tiny::KNOWN) =>
            {
                Some(Shortcut::Tiny)
            }
            _ => None,
        };
        is_within(KNOWN).then_some(Self { rules, map, map_size, edges, panic, shortcut })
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

/// Jobs of one [`World`], and where their results go.
pub struct Batch<'a> {
    pub world: World,
    pub jobs: &'a [Job<'a>],
    /// One for each limit of each job.
    pub scores: &'a mut [Score],
    pub census: Option<&'a mut Census>,
    pub stop: &'a AtomicBool,
}

pub fn play(instructions: InstructionSet, batch: Batch) -> Result<(), Stopped> {
    let suits_classic = batch.jobs.len() >= classic::FEWEST_GAMES && batch.census.is_none();
    if batch.world.shortcut == Some(Shortcut::Classic) && suits_classic {
        instructions.run(ClassicBatch(batch))
    } else {
        instructions.run(batch)
    }
}

impl Kernel for Batch<'_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Self::Output {
        let Self { world, jobs, scores, census, stop } = self;
        let jobs = Scorecard::for_each(jobs, scores);
        if let (Some(Shortcut::Tiny), Some(policy)) = (world.shortcut, world.move_policy()) {
            return tiny::play(simd, world.map_size, policy, jobs, census, stop);
        }
        let layout = Layout::new(world.map_size, world.edges);
        let referee = Referee::new(&layout, census);
        match world.move_policy() {
            Some(policy) => phased::play(simd, &layout, world, policy, jobs, referee, stop),
            None => original::play(simd, &layout, world, jobs, referee, stop),
        }
    }
}

struct ClassicBatch<'a>(Batch<'a>);

impl Kernel for ClassicBatch<'_> {
    type Output = Result<(), Stopped>;
    const USES_AVX512: bool = true;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Self::Output {
        let Batch { world, jobs, scores, stop, .. } = self.0;
        let policy = world.move_policy().expect("a classic game is played in phases");
        classic::play(simd, policy, Scorecard::for_each(jobs, scores), stop)
    }
}
