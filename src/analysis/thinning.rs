//! Picks a few of many, where a page or a screen cannot hold all.

/// At most `most` of the indices below `count`, a whole stride apart, and always the last.
pub fn spaced(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let last = count.saturating_sub(1);
    let gaps = most.saturating_sub(1);
    let stride = last.div_ceil(gaps.max(1)).max(1);
    // If only one index is wanted, it is the last.
    let earlier = if gaps == 0 { 0..0 } else { 0..last };
    earlier.step_by(stride).chain((count > 0).then_some(last))
}

/// At most `most` of the items, a whole stride apart, and always the last.
pub fn spaced_items<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    spaced(items.len(), most).map(|index| items[index].clone()).collect()
}

/// At most `most` of the indices below `count`, in order and spread over the whole range.
///
/// This is for rows, in which some parameter cycles: a fixed stride could land on the same value
/// of it every time. Steps of about `count` over the golden ratio favour no cycle.
pub fn sprinkled(count: usize, most: usize) -> Vec<usize> {
    const GOLDEN: f64 = 1.618_033_988_749_895;
    let mut step = (count as f64 / GOLDEN) as usize;
    while count > 1 && greatest_common_divisor(step, count) > 1 {
        step += 1;
    }
    let mut indices: Vec<usize> = (0..most.min(count)).map(|taken| taken * step % count).collect();
    indices.sort_unstable();
    indices
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_keeps_both_ends_and_never_too_many() {
        assert_eq!(Vec::from_iter(spaced(11, 4)), [0, 4, 8, 10]);
        assert_eq!(Vec::from_iter(spaced(7, 1)), [6]);
        assert_eq!(spaced(0, 5).count(), 0);
        for (count, most) in (1..60).flat_map(|count| (2..60).map(move |most| (count, most))) {
            let kept = Vec::from_iter(spaced(count, most));
            assert!(kept.is_sorted_by(|a, b| a < b) && kept.len() <= most);
            assert_eq!((kept[0], kept[kept.len() - 1]), (0, count - 1));
            assert_eq!(kept.len() == count, count <= most);
        }
    }

    #[test]
    fn sprinkling_is_fair_to_every_cycle() {
        for count in 0..40 {
            assert_eq!(sprinkled(count, 40), Vec::from_iter(0..count));
        }
        for (cycle, cycles) in [(2, 320), (2, 500), (3, 1000), (4, 2501), (10, 100_000)] {
            let kept = sprinkled(cycle * cycles, 60 * cycle);
            assert!(kept.is_sorted_by(|a, b| a < b));
            for phase in 0..cycle {
                assert_eq!(kept.iter().filter(|&index| index % cycle == phase).count(), 60);
            }
        }
    }
}
