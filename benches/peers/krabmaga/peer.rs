//! The `statement` rules in krABMaga. It takes and prints what `../protocol.py` describes.
//!
//! With `KRAB_DIRECT=1` the same agents step without the scheduler, which is faster.

use krabmaga::engine::{
    agent::Agent, agentimpl::AgentImpl, fields::dense_number_grid_2d::DenseNumberGrid2D,
    location::Int2D, schedule::Schedule, state::State,
};
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::any::Any;

/// The 4 neighbours come first.
const AROUND: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Zombie,
    Victim,
    Hunter,
}
use Kind::*;

// The grid is double-buffered; sequential moves need the write buffer only, so update() is a no-op.
struct Town {
    start: [usize; 3],
    left: [usize; 3],
    grid: DenseNumberGrid2D<Kind>,
    people: Vec<Int2D>,
    rng: Pcg64Mcg,
    tally: [usize; 4],
    direct: bool,
}

impl Town {
    fn at(&self, p: Int2D) -> Option<Kind> {
        self.grid.get_value_unbuffered(&p)
    }
    #[inline]
    fn near(&self, p: Int2D, k: usize, want: Option<Kind>) -> ([Int2D; 8], usize) {
        let (mut v, mut n) = ([p; 8], 0);
        for (dx, dy) in &AROUND[..k] {
            let q = Int2D { x: p.x + dx, y: p.y + dy };
            if (0..20).contains(&q.x) && (0..20).contains(&q.y) {
                v[n] = q;
                n += (self.at(q) == want) as usize;
            }
        }
        (v, n)
    }
    fn walk(&mut self, i: usize) {
        let p = self.people[i];
        let kind = self.at(p).unwrap();
        let (free, n) = self.near(p, if kind == Zombie { 4 } else { 8 }, None);
        if n > 0 {
            let q = free[self.rng.random_range(0..n)];
            self.grid.remove_value_location(&p);
            self.grid.set_value_location(kind, &q);
            self.people[i] = q;
        }
    }
    fn hunt(&mut self, i: usize) {
        let (mut v, n) = self.near(self.people[i], 8, Some(Zombie));
        if n == 0 {
            return;
        }
        let k = n.min(2);
        for q in v[..n].partial_shuffle(&mut self.rng, k).0 {
            self.grid.remove_value_location(q);
        }
        self.left[0] -= k;
        self.tally[k - 1] += 1;
    }
}

#[derive(Clone, Copy)]
enum Act {
    Move(usize),
    Hunt(usize),
}
impl Agent for Act {
    fn step(&mut self, state: &mut dyn State) {
        let s = state.as_any_mut().downcast_mut::<Town>().unwrap();
        match *self {
            Act::Move(i) => s.walk(i),
            Act::Hunt(i) => s.hunt(i),
        }
    }
}

impl State for Town {
    fn init(&mut self, _: &mut Schedule) {
        self.reset();
        let mut cells: Vec<_> = (0..400).map(|i| Int2D { x: i / 20, y: i % 20 }).collect();
        let [x, y, z] = self.start;
        self.people = cells.partial_shuffle(&mut self.rng, x + y + z).0.to_vec();
        for (i, p) in self.people.iter().enumerate() {
            self.grid.set_value_location(
                if i < x {
                    Zombie
                } else if i < x + y {
                    Victim
                } else {
                    Hunter
                },
                p,
            );
        }
    }
    fn reset(&mut self) {
        self.grid = DenseNumberGrid2D::new(20, 20);
        self.left = self.start;
        self.tally = [0; 4];
    }
    fn update(&mut self, _: u64) {}
    // No random activation in Schedule: shuffle by hand and enqueue one-shot events each turn.
    fn before_step(&mut self, schedule: &mut Schedule) {
        let all = || self.people.iter().enumerate();
        let mut moves: Vec<_> = all()
            .filter(|(_, &p)| self.at(p) != Some(Victim) || self.near(p, 8, Some(Zombie)).1 > 0)
            .map(|(i, _)| Act::Move(i))
            .collect();
        let mut hunts: Vec<_> =
            all().filter(|(_, &p)| self.at(p) == Some(Hunter)).map(|(i, _)| Act::Hunt(i)).collect();
        moves.shuffle(&mut self.rng);
        hunts.shuffle(&mut self.rng);
        for (o, mut a) in moves.into_iter().chain(hunts).enumerate() {
            if self.direct {
                a.step(self)
            } else {
                schedule.schedule_once(
                    AgentImpl::new(Box::new(a), o as u32),
                    schedule.step as f32,
                    o as i32,
                );
            }
        }
    }
    fn after_step(&mut self, _: &mut Schedule) {
        let grid = &self.grid;
        self.people.retain(|p| grid.get_value_unbuffered(p).is_some());
        let bitten: Vec<_> = self
            .people
            .iter()
            .copied()
            .filter(|&p| self.at(p) != Some(Zombie) && self.near(p, 4, Some(Zombie)).1 > 0)
            .collect();
        for p in bitten {
            let k = self.at(p).unwrap() as usize;
            self.left[k] -= 1;
            self.left[0] += 1;
            self.tally[k + 1] += 1;
            self.grid.set_value_location(Zombie, &p);
        }
    }
    fn end_condition(&mut self, _: &mut Schedule) -> bool {
        self.left[0] == 0 || self.left[1] + self.left[2] == 0
    }
    fn as_any(&self) -> &dyn Any {
        self
    }
    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }
    fn as_state(&self) -> &dyn State {
        self
    }
    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

fn main() {
    let a: Vec<usize> =
        std::env::args().skip(1).map(|s| s.parse().expect("x y z t runs")).collect();
    assert!(a.len() == 5 && a[0] + a[1] + a[2] <= 400, "x y z t runs, with x + y + z <= 400");
    let (t, runs, direct) = (a[3], a[4], std::env::var_os("KRAB_DIRECT").is_some());
    let mut s = Town {
        start: [a[0], a[1], a[2]],
        left: [0; 3],
        grid: DenseNumberGrid2D::new(20, 20),
        people: vec![],
        rng: Pcg64Mcg::seed_from_u64(1),
        tally: [0; 4],
        direct,
    };
    let (mut rows, started) = (vec![], cpu_time::ProcessTime::now());
    for _ in 0..runs {
        let (mut sch, mut turns) = (Schedule::new(), 0);
        s.init(&mut sch);
        while turns < t && !s.end_condition(&mut sch) {
            if direct {
                s.before_step(&mut sch);
                s.after_step(&mut sch)
            } else {
                sch.step(&mut s)
            }
            turns += 1;
        }
        let k = s.tally;
        rows.push(
            [k[0], k[1], k[0] + 2 * k[1], k[2], k[3], s.left[0], s.left[1], s.left[2], turns]
                .map(|v| v as f64),
        );
    }
    println!("{}", started.elapsed().as_secs_f64());
    let n = runs as f64;
    for i in 0..9 {
        let m = rows.iter().map(|r| r[i]).sum::<f64>() / n;
        println!(
            "{m} {}",
            (rows.iter().map(|r| (r[i] - m).powi(2)).sum::<f64>() / (n - 1.0)).sqrt()
        );
    }
}
