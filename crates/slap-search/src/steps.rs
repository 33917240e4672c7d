//! The plain rule as steps along a line of cells.

use crate::Rules;
use crate::rules::gcd;

/// A plain rule's cards as steps of 1 to 31 cells along a line, which is what the bit-mask kernels
/// need. Scaling every card by one factor, even a negative one, changes no slap.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    by_symbol: Vec<i32>,
    /// Bit `s - 1` is set for each step `s`.
    pub mask: i32,
    /// The longest step.
    pub reach: i32,
}

impl Steps {
    pub fn new(rules: &Rules) -> Option<Self> {
        let cards = rules.cards().filter(|_| rules.is_plain())?;
        let divisor = cards.iter().map(|card| card.unsigned_abs()).fold(0, gcd);
        let unit = i128::from(divisor) * i128::from(cards[0].signum());
        let step = |&card: &i64| {
            let step = i128::from(card).checked_div(unit)?;
            (1..=31).contains(&step).then_some(step as i32)
        };
        let by_symbol: Vec<i32> = cards.iter().map(step).collect::<Option<_>>()?;
        Some(Self {
            mask: by_symbol.iter().map(|step| 1 << (step - 1)).sum(),
            reach: *by_symbol.iter().max()?,
            by_symbol,
        })
    }

    pub fn of(&self, symbol: u8) -> i32 {
        self.by_symbol[usize::from(symbol) - 1]
    }

    /// Whether every step up to the longest is there.
    pub fn is_full(&self) -> bool {
        self.by_symbol.len() == self.reach as usize
    }

    /// The cells at which a *wall* starts: so many barred cells in a row that no step crosses them.
    #[inline(always)]
    pub fn walls(&self, barred: u128) -> u128 {
        let (mut walls, mut run) = (barred, 1);
        while run < self.reach {
            walls &= walls >> run.min(self.reach - run);
            run *= 2;
        }
        walls
    }

    /// The symbols of the steps between ascending points, if each is a step.
    pub fn between(&self, points: &[i32]) -> Option<Vec<u8>> {
        let symbol = |pair: &[i32]| {
            let place = self
                .by_symbol
                .iter()
                .position(|&step| step == pair[1] - pair[0]);
            place.map(|place| place as u8 + 1)
        };
        points.windows(2).map(symbol).collect()
    }

    /// The points that the symbols step through, from 0.
    pub fn points(&self, symbols: &[u8]) -> Vec<i32> {
        let mut points = vec![0];
        for &symbol in symbols {
            points.push(points[points.len() - 1] + self.of(symbol));
        }
        points
    }
}
