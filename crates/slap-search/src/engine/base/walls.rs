//! Walls, in lanes. A *wall* is `reach` barred cells in a row, which no step crosses. So an end can
//! gain no more than the cells before its first wall, and no more cards than the free ones among those.

use crate::simd::Lanes;

/// The room of an end that nothing yet limits.
pub(crate) const ENDLESS: i32 = 1 << 28;

/// The cells that come before the first wall among the 64 ahead of an end.
pub(crate) struct BeforeWall<L: Lanes> {
    barred: [L; 2],
    cells: [L; 2],
    no_wall: L::Mask,
}

impl<L: Lanes> BeforeWall<L> {
    #[inline(always)]
    pub fn new(barred: [L; 2], reach: i32) -> Self {
        let walls = L::runs_of_ones(barred, reach);
        let far = L::select(walls[0].is_zero(), walls[1].below_lowest(), L::splat(0));
        Self {
            barred,
            cells: [walls[0].below_lowest(), far],
            no_wall: (walls[0] | walls[1]).is_zero(),
        }
    }

    #[inline(always)]
    pub fn room_in_cells(&self) -> L {
        self.count(self.cells[0], self.cells[1])
    }

    #[inline(always)]
    pub fn room_in_cards(&self) -> L {
        self.count(
            self.cells[0].without(self.barred[0]),
            self.cells[1].without(self.barred[1]),
        )
    }

    #[inline(always)]
    fn count(&self, near: L, far: L) -> L {
        L::select(self.no_wall, L::splat(ENDLESS), near.count_ones_with(far))
    }
}
