//! Puts logic in an order in which each part comes after all that it reads.

use super::json::{Bit, ByNet};

/// Takes each part's inputs and outputs. Gives the parts' numbers, each with whether it has been cut out
/// of a loop, so that it comes before some of its inputs.
pub fn in_order(parts: &[(Vec<Bit>, &[Bit])]) -> Vec<(usize, bool)> {
    let mut drivers = ByNet::new();
    for (index, (_, outputs)) in parts.iter().enumerate() {
        outputs.iter().for_each(|&net| drivers.set(net, index));
    }
    let mut order = Vec::new();
    let (mut is_seen, mut is_placed) = (vec![false; parts.len()], vec![false; parts.len()]);
    for start in 0..parts.len() {
        let mut trail = Vec::new();
        if !std::mem::replace(&mut is_seen[start], true) {
            trail.push((start, parts[start].0.iter()));
        }
        while let Some((part, inputs)) = trail.last_mut() {
            let (part, driver) =
                (*part, inputs.find_map(|&net| drivers.get(net).filter(|&it| !is_placed[it])));
            match driver {
                Some(driver) if !std::mem::replace(&mut is_seen[driver], true) => {
                    trail.push((driver, parts[driver].0.iter()));
                }
                _ => {
                    order.push((part, driver.is_some()));
                    is_placed[part] = true;
                    trail.pop();
                }
            }
        }
    }
    order
}
