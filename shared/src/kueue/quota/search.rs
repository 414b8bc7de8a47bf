//! Whether any assignment of pod sets to flavors fits. That is bin packing, so the search is bounded.

/// The flavors that may be tried before the search gives up.
const MAX_TRIES: u32 = 200_000;

/// Pod sets that take one flavor together.
pub struct Item {
    /// Of each resource.
    pub amounts: Vec<i128>,
    /// The numbers of the flavors that suit it.
    pub flavors: Vec<usize>,
}

/// Whether the items can all be placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    /// They can.
    Possible,
    /// It is certain that they cannot.
    Hopeless,
    /// The search gave up.
    Undecided,
}

/// `room` holds what each flavor has of each resource.
pub fn pack(items: &[Item], room: &[Vec<i128>]) -> Packing {
    let mut search = Search { room: room.to_vec(), tries: 0 };
    let mut items: Vec<_> = items.iter().collect();
    // The most constrained first, so that a dead end shows early.
    items.sort_by_cached_key(|item| {
        item.flavors.iter().filter(|flavor| search.fits(item, **flavor)).count()
    });
    if exceeds_all_room(&items, room) {
        Packing::Hopeless
    } else if search.place(&items) {
        Packing::Possible
    } else if search.tries > MAX_TRIES {
        Packing::Undecided
    } else {
        Packing::Hopeless
    }
}

/// Whether the items need more of a resource than all their flavors have together.
fn exceeds_all_room(items: &[&Item], room: &[Vec<i128>]) -> bool {
    let is_usable = |flavor: &usize| items.iter().any(|item| item.flavors.contains(flavor));
    let usable: Vec<_> =
        (0..room.len()).filter(is_usable).filter_map(|flavor| room.get(flavor)).collect();
    let resources = items.first().map_or(0, |item| item.amounts.len());
    (0..resources).any(|resource| {
        let needed = items.iter().filter_map(|item| item.amounts.get(resource));
        let available = usable.iter().filter_map(|room| room.get(resource));
        sum(needed) > sum(available)
    })
}

fn sum<'a>(amounts: impl Iterator<Item = &'a i128>) -> i128 {
    amounts.fold(0, |sum, amount| sum.saturating_add(*amount))
}

struct Search {
    room: Vec<Vec<i128>>,
    tries: u32,
}

impl Search {
    fn fits(&self, item: &Item, flavor: usize) -> bool {
        let room = self.room.get(flavor).into_iter().flatten();
        item.amounts.iter().zip(room).all(|(amount, room)| amount <= room)
    }

    /// False also once the tries have run out.
    fn place(&mut self, items: &[&Item]) -> bool {
        let Some((item, rest)) = items.split_first() else { return true };
        for &flavor in &item.flavors {
            self.tries += 1;
            if self.tries > MAX_TRIES {
                return false;
            }
            if !self.fits(item, flavor) {
                continue;
            }
            self.change_room(flavor, item, -1);
            if self.place(rest) {
                return true;
            }
            self.change_room(flavor, item, 1);
        }
        false
    }

    fn change_room(&mut self, flavor: usize, item: &Item, sign: i128) {
        for (room, amount) in self.room.get_mut(flavor).into_iter().flatten().zip(&item.amounts) {
            *room += sign * amount;
        }
    }
}
