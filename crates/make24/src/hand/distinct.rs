//! Which forms are the same solution.
//!
//! A form *wastes* cards where some terms of a sum come to 0, or some factors of a product come
//! to 1. Take that piece out, and two forms are the same solution if both the piece and what is
//! left are the same. A piece that is two equal cards is the same piece in a sum and in a product.
//! Sameness carries through chains of such moves, so the solutions are the connected components.

use std::ops::Range;

use card_core::{Stop, memory};

use super::forms::{Code, FormId, Forms, Rank};
use super::group::{Group, Members};
use crate::Op;
use crate::ratio::Ratio;
use crate::rules::Steps;

/// One way to take a wasted piece out of a form.
#[derive(Clone, Copy)]
struct Removal {
    /// A form of at most eight cards has at most fifteen symbols.
    piece: u64,
    rest: u64,
    /// The rest as a form, where one member is all that is left of the group.
    lone: Option<FormId>,
}

/// The simplest form of each distinct solution among `ids`, simplest first.
pub(crate) fn distinct(forms: &Forms, ids: &[FormId]) -> Result<Vec<Rank>, Stop> {
    let mut waste = Waste {
        forms,
        of_member: memory::filled(None, forms.forms.len())?,
        removals: Vec::new(),
        totals: [(); 2].map(|()| vec![0.0; forms.hand.subsets()]),
    };
    let mut keys: Vec<(u64, u32)> = Vec::new();
    let mut found = Vec::new();
    for (i, &id) in (0..).zip(ids) {
        if i % 4096 == 4095 {
            forms.control.proceed()?;
        }
        found.clear();
        waste.find(id, &mut found)?;
        memory::reserve(&mut keys, found.len())?;
        let key = |r: &Removal| Code(r.rest.into()).then(Code(r.piece.into())).0 as u64;
        keys.extend(found.iter().map(|removal| (key(removal), i)));
    }
    // For the ranks, the marks and the leaders.
    memory::claim(ids.len() * 24)?;
    let mut ranks = Vec::from_iter(ids.iter().map(|&id| forms.rank(id)));
    let mut kept = vec![true; ids.len()];
    if forms.hand.steps == Steps::Positive {
        // Where cards may be left out, what is left without the piece is itself a solution.
        keys.iter().for_each(|&(_, i)| kept[i as usize] = false);
    } else {
        keys.sort_unstable_by_key(|&(key, _)| key);
        let mut leader: Vec<u32> = (0..ids.len() as u32).collect();
        for pair in keys.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let [a, b] = [pair[0].1, pair[1].1].map(|i| find_leader(&mut leader, i));
            if a != b {
                let (simpler, other) = if ranks[a] < ranks[b] { (a, b) } else { (b, a) };
                (leader[other], kept[other]) = (simpler as u32, false);
            }
        }
    }
    let mut kept = kept.into_iter();
    ranks.retain(|_| kept.next() == Some(true));
    ranks.sort_unstable();
    Ok(ranks)
}

fn find_leader(leader: &mut [u32], start: u32) -> usize {
    let mut i = start as usize;
    while leader[i] as usize != i {
        leader[i] = leader[leader[i] as usize];
        i = leader[i] as usize;
    }
    i
}

/// The code of the form with these members. If they come to nothing (`idle`), the two sides may
/// change places, and a zero that is not a card leads its product.
fn encode(ops: [Op; 2], sides: &mut [Members<u64>; 2], idle: bool) -> u64 {
    let chain = |side: &mut Members<u64>| {
        side.sort_unstable();
        if idle && ops[0] == Op::Multiply && side.last().is_some_and(|&code| code >= 16) {
            side.rotate_right(1);
        }
        let codes = side.iter().map(|&code| Code(code.into()));
        codes.reduce(|chain, member| chain.join(ops[0], member))
    };
    let code = match (chain(&mut sides[0]), chain(&mut sides[1])) {
        (Some(a), Some(b)) if idle => a.max(b).join(ops[1], a.min(b)),
        (Some(a), Some(b)) => a.join(ops[1], b),
        (a, b) => a.or(b).expect("a group has members"),
    };
    code.0 as u64
}

/// The members whose bits are set.
fn chosen(side: &[FormId], bits: usize) -> impl Iterator<Item = FormId> + '_ {
    let members = side.iter().enumerate();
    members.filter_map(move |(i, &id)| (bits >> i & 1 == 1).then_some(id))
}

struct Waste<'a> {
    forms: &'a Forms<'a>,
    /// Members are shared between many forms, so their removals are kept.
    of_member: Vec<Option<Range<u32>>>,
    removals: Vec<Removal>,
    /// Room for the rounded total of each subset of a group's two sides.
    totals: [Vec<f64>; 2],
}

impl Waste<'_> {
    /// Adds every removal from the form `id`.
    fn find(&mut self, id: FormId, found: &mut Vec<Removal>) -> Result<(), Stop> {
        let Some(group) = self.forms.group(id) else {
            return Ok(());
        };
        let zero = self.forms.is_zero(self.forms.form(id));
        if zero && group.ops[0] == Op::Multiply {
            self.beside_zero(&group, found);
        } else {
            self.among_members(&group, zero, found);
        }
        for (s, side) in group.sides.iter().enumerate() {
            for (i, &member) in side.iter().enumerate() {
                if self.forms.form(member).code.is_card() {
                    continue;
                }
                for inner in self.within(member)? {
                    let mut others = [usize::MAX; 2];
                    others[s] ^= 1 << i;
                    let inner = self.removals[inner as usize];
                    found.push(self.put_back(&group, zero, others, s, inner));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn within(&mut self, member: FormId) -> Result<Range<u32>, Stop> {
        if let Some(known) = &self.of_member[member as usize] {
            return Ok(known.clone());
        }
        let mut found = Vec::new();
        self.find(member, &mut found)?;
        memory::reserve(&mut self.removals, found.len())?;
        let start = self.removals.len() as u32;
        self.removals.extend(found);
        let range = start..self.removals.len() as u32;
        Ok(self.of_member[member as usize].insert(range).clone())
    }

    #[inline(always)]
    fn codes(&self, group: &Group, bits: [usize; 2]) -> [Members<u64>; 2] {
        let mut codes = [Members::new(), Members::new()];
        for s in 0..2 {
            for id in chosen(&group.sides[s], bits[s]) {
                codes[s].push(self.forms.form(id).code.0 as u64);
            }
        }
        codes
    }

    /// The group's `others`, joined on `side` by what a removal left of one member.
    fn put_back(
        &self,
        group: &Group,
        zero: bool,
        others: [usize; 2],
        side: usize,
        inner: Removal,
    ) -> Removal {
        let mut codes = self.codes(group, others);
        match inner.lone.and_then(|lone| self.forms.group(lone)) {
            // (a + b) * 1 + c leaves the one sum a + b + c.
            Some(lone) if lone.ops == group.ops => {
                let [direct, inverse] = self.codes(&lone, [usize::MAX; 2]);
                codes[side].extend(direct);
                codes[1 - side].extend(inverse);
            }
            _ => codes[side].push(inner.rest),
        }
        Removal {
            piece: inner.piece,
            rest: encode(group.ops, &mut codes, zero),
            lone: None,
        }
    }

    /// Finds the members on one side that balance some on the other. Rounded values pick the
    /// candidates: they are never negative, so nothing cancels and the error stays tiny.
    fn among_members(&mut self, group: &Group, zero: bool, found: &mut Vec<Removal>) {
        let is_sum = group.ops[0] == Op::Add;
        let forms = self.forms;
        let value = |id| forms.form(id).value as usize;
        let rounded = |id| forms.rounded[value(id)];
        let exact = |side: usize, bits: usize| {
            let members = chosen(&group.sides[side], bits).map(|id| &forms.values[value(id)]);
            match is_sum {
                true => members.fold(Ratio::ZERO, |total, member| total.plus(member)),
                false => members.fold(Ratio::ONE, |total, member| total.times(member)),
            }
        };
        let nothing = if is_sum { 0.0 } else { 1.0 };
        let [direct, inverse] = &group.sides;
        // Members that all raise the total cannot come to nothing.
        if inverse.is_empty() && direct.iter().all(|&id| rounded(id) > nothing * 1.001) {
            return;
        }
        for (totals, side) in self.totals.iter_mut().zip(&group.sides) {
            totals[0] = nothing;
            for (i, &member) in side.iter().enumerate() {
                let (member, (without, with)) = (rounded(member), totals.split_at_mut(1 << i));
                for (with, total) in with.iter_mut().zip(&*without) {
                    *with = if is_sum {
                        total + member
                    } else {
                        total * member
                    };
                }
            }
        }
        let subsets = |side: usize| self.totals[side][..1 << group.sides[side].len()].iter();
        for (inverse, b) in subsets(1).enumerate() {
            for (direct, a) in subsets(0).enumerate() {
                let close = (a - b).abs() <= a * 1e-12 && direct | inverse != 0;
                if close && exact(0, direct).compare(&exact(1, inverse)).is_eq() {
                    found.extend(self.remove(group, zero, [direct, inverse]));
                }
            }
        }
    }

    /// A zero's product ignores its other factors, which are cards. So each 1, each further 0 and
    /// each pair among them is a piece.
    fn beside_zero(&self, group: &Group, found: &mut Vec<Removal>) {
        let members = &group.sides[0];
        // The members run from last to first, and the first is the zero.
        for (i, &member) in members[..members.len() - 1].iter().enumerate() {
            let value = &self.forms.values[self.forms.form(member).value as usize];
            if value.compare(&Ratio::ONE).is_le() {
                found.extend(self.remove(group, true, [1 << i, 0]));
            }
            if i + 2 < members.len() && members[i + 1] == member {
                found.extend(self.remove(group, true, [3 << i, 0]));
            }
        }
    }

    /// Takes out the members in `bits`, if what is left is an expression.
    fn remove(&self, group: &Group, zero: bool, bits: [usize; 2]) -> Option<Removal> {
        let others = bits.map(|bits| !bits);
        let mut rest = self.codes(group, others);
        // 1/x without its 1 is not an expression.
        if rest[0].is_empty() && (!zero || rest[1].is_empty()) {
            return None;
        }
        let mut left = (0..2).flat_map(|s| chosen(&group.sides[s], others[s]));
        let lone = left.next().filter(|_| left.next().is_none());
        let mut piece = self.codes(group, bits);
        let piece = match (&piece[0][..], &piece[1][..]) {
            (&[a], &[b]) | (&[a, b], &[]) if a == b && Code(a.into()).is_card() => {
                Code(a.into()).join(Op::Subtract, Code(b.into())).0 as u64
            }
            _ => encode(group.ops, &mut piece, true),
        };
        Some(Removal {
            piece,
            rest: encode(group.ops, &mut rest, zero),
            lone,
        })
    }
}
