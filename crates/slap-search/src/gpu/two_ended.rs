//! The host's side of the two-ended kernel, which serves every family that has no boards.

use std::slice::ChunksExact;

use super::kernel::Kernel;
use super::shader::Shader;
use crate::Simd;
use crate::engine::two_ended::{self, DENSE, Root, SKELETON};
use crate::engine::{Finisher, Slice};
use crate::tally::Tally;
use crate::units::{Family, Roots, Space, Unit};

/// The kernel, and then its sift.
static FILES: [&str; 3] = [
    include_str!("wgsl/two_ended.wgsl"),
    include_str!("wgsl/board.wgsl"),
    include_str!("wgsl/sift.wgsl"),
];

pub(super) struct TwoEnded<'a> {
    space: &'a Space,
    kernel: two_ended::Kernel<'a>,
    roots: Roots<'a>,
}

impl<'a> TwoEnded<'a> {
    pub fn new(space: &'a Space, family: Family, bar: usize) -> Option<Self> {
        let kernel = two_ended::Kernel::new(space, family, bar)?;
        Some(Self {
            space,
            roots: space.roots(&[], family, 0),
            kernel,
        })
    }
}

impl Kernel for TwoEnded<'_> {
    fn shader(&self) -> Shader {
        let (kernel, setting) = (&self.kernel, &self.kernel.setting);
        Shader {
            // Hardly any node of the other modes ripens.
            sifts: kernel.fills(),
            files: if kernel.fills() { &FILES } else { &FILES[..1] },
            numbers: vec![
                ("W", kernel.width as i32),
                ("B", kernel.behind as i32),
                // A board for the sift holds half a skeleton on each side, and the cells up to a wall.
                ("S", if setting.span <= 320 { 8 } else { 16 }),
                ("REACH", setting.reach),
                ("SPAN", setting.span),
                ("MEAN", setting.walk.mean),
                ("DEFICIT", setting.walk.deficit),
            ],
            others: vec![
                ("STEPS", format!("{}u", setting.steps as u32)),
                ("SKELETON", (kernel.mode == SKELETON).to_string()),
                ("DENSE", (kernel.mode == DENSE).to_string()),
            ],
            anchor: setting.anchor,
            node_words: kernel.words.0,
            stub_words: kernel.words.1,
            // Every step, and a stop.
            most_pushes: setting.reach as u32 + 1,
        }
    }

    fn aim(&mut self, bar: usize) -> i32 {
        self.kernel.aim(bar);
        self.kernel.setting.goal
    }

    fn start(&mut self, units: &[Unit]) {
        self.roots = (self.space).roots(units, self.kernel.family, self.kernel.opening());
    }

    fn next_root(&mut self, tally: &mut Tally) -> Option<Root> {
        (self.roots.find_map(|moves| self.kernel.plant(&moves))).inspect(|_| tally.nodes += 1)
    }

    fn finish(&self, stubs: ChunksExact<i32>, tally: &mut Tally, slice: &Slice) -> bool {
        (self.finisher()).finish_rows(stubs, self.kernel.fills(), tally, slice)
    }

    fn finisher(&self) -> Finisher<'_> {
        Finisher::new(self.kernel.steps, Simd::fastest())
    }
}
