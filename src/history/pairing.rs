//! Tells which symbol of an older version became which of a newer one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::layout::Part;

/// For each of the `new` parts, the position of its former self among the `old`.
pub fn pair(old: &[&Part], new: &[&Part]) -> Vec<Option<usize>> {
    let mut pairing = Pairing { old, new, former: vec![None; new.len()], taken: vec![false; old.len()] };
    // Overloads share a name, so the surest signs go first.
    pairing.by(Ties::InOrder, |part| (&part.symbol.qualified, part.whole));
    pairing.by(Ties::InOrder, |part| (&part.symbol.qualified, &part.symbol.signature));
    pairing.by(Ties::InOrder, |part| &part.symbol.qualified);
    // Under another owner, then under another name.
    pairing.by(Ties::Unpaired, |part| (&part.symbol.name, part.whole));
    pairing.by(Ties::Unpaired, |part| (part.symbol.kind, part.nameless));
    pairing.by(Ties::Unpaired, |part| (&part.symbol.name, &part.symbol.signature));
    pairing.former
}

/// What to do with several parts that show the same sign.
#[derive(PartialEq)]
enum Ties {
    InOrder,
    Unpaired,
}

struct Pairing<'a> {
    old: &'a [&'a Part],
    new: &'a [&'a Part],
    former: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    fn by<Sign: Hash + Eq>(&mut self, ties: Ties, sign: impl Fn(&'a Part) -> Sign) {
        let mut groups = FxHashMap::<Sign, (Vec<usize>, Vec<usize>)>::default();
        for at in (0..self.old.len()).filter(|&at| !self.taken[at]) {
            groups.entry(sign(self.old[at])).or_default().0.push(at);
        }
        for at in (0..self.new.len()).filter(|&at| self.former[at].is_none()) {
            if let Some((_, new)) = groups.get_mut(&sign(self.new[at])) {
                new.push(at);
            }
        }
        for (old, new) in groups.into_values() {
            if ties == Ties::InOrder || (old.len(), new.len()) == (1, 1) {
                for (old, new) in old.into_iter().zip(new) {
                    (self.former[new], self.taken[old]) = (Some(old), true);
                }
            }
        }
    }
}
