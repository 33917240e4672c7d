//! What a kernel hands to the finisher.

use crate::chain::End;
use crate::engine::base::ENDLESS;

/// Points to be completed.
#[derive(Clone, Debug)]
pub(crate) struct Stub {
    /// In any order.
    pub points: Vec<i32>,
    /// How many cells the left and the right end may still gain.
    pub room: [i32; 2],
    /// Whether points may be added between these, as well as beyond them. Only for full steps.
    pub fill: bool,
}

impl Stub {
    pub fn new(points: Vec<i32>, fill: bool) -> Self {
        Self {
            points,
            room: [ENDLESS; 2],
            fill,
        }
    }

    /// Whether some shift puts all these points among those, which ascend.
    #[cfg(test)]
    pub fn is_part_of(&self, points: &[i32]) -> bool {
        let fits = |shift: i32| {
            self.points
                .iter()
                .all(|point| points.binary_search(&(point + shift)).is_ok())
        };
        points.iter().any(|first| fits(first - self.points[0]))
    }

    /// The points that some moves lay down from 0. A step of 0 is a stop, which leaves its end no room.
    pub fn from_moves(moves: &[(End, i32)], fill: bool) -> Self {
        let (mut stub, mut ends) = (Self::new(vec![0], fill), [0, 0]);
        for &(end, step) in moves {
            if step == 0 {
                stub.room[end as usize] = 0;
            } else {
                ends[end as usize] += if end == End::Left { -step } else { step };
                stub.points.push(ends[end as usize]);
            }
        }
        stub
    }
}
