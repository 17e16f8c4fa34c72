//! Motzkin words, and their ranks: a minimal perfect hash of the ways that strands cross a frontier.
//!
//! A word has two bits for each slot, the first slot highest. Ranks follow the words' order as numbers.

/// No strand crosses here.
pub(super) const EMPTY: u64 = 0;
/// The right end of an arc.
pub(super) const CLOSE: u64 = 1;
/// The left end of an arc.
pub(super) const OPEN: u64 = 2;

/// How many words have so many slots.
pub(super) fn motzkin_number(slots: u32) -> f64 {
    let next = |(before, last): (f64, f64), n: f64| {
        (last, ((2.0 * n + 1.0) * last + 3.0 * (n - 1.0) * before) / (n + 2.0))
    };
    (1..=slots).map(f64::from).fold((0.0, 1.0), next).1
}

/// The shift of the other end of the arc that ends at `shift`.
#[inline(always)]
pub(super) fn partner(word: u64, mut shift: u32) -> u32 {
    let rise = |shift: u32| [0, -1, 1, 0][(word >> shift & 3) as usize];
    let mut depth: i32 = rise(shift);
    let onward = -2 * depth;
    while depth != 0 {
        shift = shift.wrapping_add_signed(onward);
        depth += rise(shift);
    }
    shift
}

/// All the words of one length, each as a head and a tail that meet at the same depth.
pub(super) struct Words {
    pub(super) tail_bits: u32,
    /// Each head in order, with its depth.
    pub(super) heads: Vec<(u64, usize)>,
    /// For each depth, its tails in order.
    pub(super) tails: Vec<Vec<u64>>,
    /// The rank of each head's first word, and each tail's place among those of its depth.
    head_ranks: Vec<u32>,
    tail_ranks: Vec<u32>,
    pub(super) len: usize,
}

impl Words {
    /// Takes time and memory of about 2 to the power of `slots`. The words must number under 2^32.
    pub(super) fn new(slots: u32) -> Words {
        let (head_slots, tail_slots) = (slots - slots / 2, slots / 2);
        let tails = Vec::from_iter((0..=head_slots as usize).map(|depth| {
            let all = parts(depth, tail_slots).into_iter();
            Vec::from_iter(all.filter(|&(_, end)| end == 0).map(|(tail, _)| tail))
        }));
        let mut tail_ranks = vec![0; 1 << (2 * tail_slots)];
        for (rank, &tail) in tails.iter().flat_map(|tails| (0..).zip(tails)) {
            tail_ranks[tail as usize] = rank;
        }
        let (heads, mut head_ranks, mut len) =
            (parts(0, head_slots), vec![0; 1 << (2 * head_slots)], 0);
        for &(head, depth) in &heads {
            head_ranks[head as usize] = len as u32;
            len += tails[depth].len();
        }
        Words { tail_bits: 2 * tail_slots, heads, tails, head_ranks, tail_ranks, len }
    }

    #[inline(always)]
    pub(super) fn rank(&self, word: u64) -> usize {
        let (head, tail) = (word >> self.tail_bits, word & ((1 << self.tail_bits) - 1));
        (self.head_ranks[head as usize] + self.tail_ranks[tail as usize]) as usize
    }
}

/// In order, every row of `slots` that can follow `depth` open arcs, with the depth that it ends on.
fn parts(depth: usize, slots: u32) -> Vec<(u64, usize)> {
    let longer = |(part, depth): (u64, usize)| {
        let depths = [(EMPTY, Some(depth)), (CLOSE, depth.checked_sub(1)), (OPEN, Some(depth + 1))];
        depths.into_iter().filter_map(move |(slot, depth)| Some((part << 2 | slot, depth?)))
    };
    (0..slots).fold(vec![(0, depth)], |parts, _| parts.into_iter().flat_map(longer).collect())
}
