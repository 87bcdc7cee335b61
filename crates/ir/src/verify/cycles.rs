//! The cycles of a function, irreducible ones included, nested as LLVM nests them: a cycle's header is the block of it
//! that a depth-first search meets first, and inner cycles are those that remain without the header.
//!
//! This is Havlak's algorithm ("Nesting of Reducible and Irreducible Loops", 1997), kept almost linear as Ramalingam
//! does ("Identifying Loops in Almost Linear Time", 1999): an edge is ignored until the search is back at the common
//! ancestor of its ends. Blocks are known by their position in the search.

use crate::*;

pub(super) struct Cycles {
    numbers: SecondaryMap<Block, usize>,
    /// For a header the header of the next cycle out, and for any other block that of its innermost cycle.
    parents: Vec<Option<usize>>,
    is_header: Vec<bool>,
    is_irreducible: Vec<bool>,
}

fn find(leaders: &mut [usize], mut node: usize) -> usize {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}

impl Cycles {
    pub fn new(body: &Body, cfg: &Cfg) -> Cycles {
        let (count, mut numbers) = (cfg.preorder.len(), SecondaryMap::new());
        cfg.preorder.iter().enumerate().for_each(|(number, &(block, _))| numbers[block] = number);
        let (mut latches, mut deferred, mut path) = (vec![Vec::new(); count], vec![Vec::new(); count], Vec::new());
        // The last block below each in the search, and the first and last that have an edge into it.
        let (mut ends, mut sources) = (vec![0; count], vec![(usize::MAX, 0); count]);
        for (from, &(block, parent)) in cfg.preorder.iter().enumerate() {
            path.truncate(path.partition_point(|&above| above <= parent as usize));
            path.push(from);
            for to in body.successors(block).map(|successor| numbers[successor]) {
                sources[to] = (sources[to].0.min(from), sources[to].1.max(from));
                match path[path.partition_point(|&above| above <= to) - 1] {
                    ancestor if ancestor == to => latches[to].push(from),
                    ancestor => deferred[ancestor].push((from, to)),
                }
            }
        }
        let (mut leaders, mut incoming): (Vec<_>, _) = ((0..count).collect(), vec![Vec::new(); count]);
        let (mut parents, mut is_header, mut is_irreducible) =
            (vec![None; count], vec![false; count], vec![false; count]);
        for header in (0..count).rev() {
            ends[header] = ends[header].max(header);
            let above = cfg.preorder[header].1 as usize;
            ends[above] = ends[above].max(ends[header]);
            deferred[header].iter().for_each(|&(from, to)| incoming[find(&mut leaders, to)].push(from));
            let mut work = std::mem::take(&mut latches[header]);
            is_header[header] = !work.is_empty();
            while let Some(member) = work.pop().map(|node| find(&mut leaders, node)) {
                if member != header {
                    let (first, last) = sources[member];
                    is_irreducible[header] |= first < header || last > ends[header];
                    sources[header] = (sources[header].0.min(first), sources[header].1.max(last));
                    (leaders[member], parents[member]) = (header, Some(header));
                    work.append(&mut incoming[member]);
                }
            }
        }
        Cycles { numbers, parents, is_header, is_irreducible }
    }

    /// How many cycles hold `block` but not `above`, which dominates it. Counts no further than two.
    pub fn entered_since(&self, above: Block, block: Block) -> usize {
        let number = self.numbers[block];
        let innermost = if self.is_header[number] { Some(number) } else { self.parents[number] };
        // Both a header and `above` are on the search's path to `block`, so their order says which holds which.
        let headers = std::iter::successors(innermost, |&header| self.parents[header]);
        headers.take(2).filter(|&header| header > self.numbers[above]).count()
    }

    /// Whether the block heads a cycle that has no other way in.
    pub fn is_sole_entry(&self, block: Block) -> bool {
        self.is_header[self.numbers[block]] && !self.is_irreducible[self.numbers[block]]
    }
}
