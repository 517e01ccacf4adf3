//! Sets of whole numbers that may be far too large to list.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most values that may have to be listed to merge ranges that interleave.
const MAX_INTERLEAVED: u64 = 1_000_000;

/// The numbers `from`, `from + step`, ... as far as `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub from: u64,
    pub to: u64,
    pub step: u64,
}

impl Span {
    pub fn single(value: u64) -> Self {
        Self { from: value, to: value, step: 1 }
    }

    fn len(self) -> u64 {
        ((self.to - self.from) / self.step).saturating_add(1)
    }

    fn values(self) -> impl Iterator<Item = u64> + Clone {
        (0..self.len()).map(move |index| self.from + index * self.step)
    }

    fn contains(self, value: u64) -> bool {
        (self.from..=self.to).contains(&value) && (value - self.from).is_multiple_of(self.step)
    }

    /// Whether `other` starts on one of this span's values and keeps to the same grid.
    fn absorbs(self, other: Self) -> bool {
        let inside = other.to <= self.to && other.step.is_multiple_of(self.step);
        self.contains(other.from) && (inside || other.len() == 1 || other.step == self.step)
    }
}

/// Why spans make no [`ValueSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSpans {
    #[error("there is no value")]
    Empty,
    #[error("the step is 0")]
    ZeroStep,
    #[error("the range from {from} to {to} runs backwards")]
    Backwards { from: u64, to: u64 },
    #[error("ranges with different steps may overlap in {MAX_INTERLEAVED} values at most")]
    TooManyInterleaved,
}

/// Distinct whole numbers in ascending order, never none. Equal sets are stored alike, however
/// they were spelled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Span>", try_from = "Vec<Span>")]
pub struct ValueSet {
    spans: Vec<Span>,
    /// For each span, how many values there are up to its end.
    ends: Vec<u64>,
}

impl ValueSet {
    /// The union of the spans.
    pub fn new(mut spans: Vec<Span>) -> Result<Self, BadSpans> {
        for span in &mut spans {
            match *span {
                Span { step: 0, .. } => return Err(BadSpans::ZeroStep),
                Span { from, to, .. } if from > to => return Err(BadSpans::Backwards { from, to }),
                Span { from, to, step } => span.to = to - (to - from) % step,
            }
        }
        let spans = longest_runs(disjoint(spans)?);
        if spans.is_empty() {
            return Err(BadSpans::Empty);
        }
        let mut ends = Vec::with_capacity(spans.len());
        let mut total: u64 = 0;
        for span in &spans {
            total = total.saturating_add(span.len());
            ends.push(total);
        }
        Ok(Self { spans, ends })
    }

    pub fn single(value: u64) -> Self {
        Self { spans: vec![Span::single(value)], ends: vec![1] }
    }

    pub fn range(from: u64, to: u64) -> Result<Self, BadSpans> {
        Self::new(vec![Span { from, to, step: 1 }])
    }

    pub fn of(values: impl IntoIterator<Item = u64>) -> Result<Self, BadSpans> {
        Self::new(values.into_iter().map(Span::single).collect())
    }

    pub fn len(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    pub fn min(&self) -> u64 {
        self.spans[0].from
    }

    pub fn max(&self) -> u64 {
        self.spans[self.spans.len() - 1].to
    }

    /// The value at an index below [`len`](Self::len).
    #[inline]
    pub fn get(&self, index: u64) -> u64 {
        let nth = self.ends.partition_point(|&end| end <= index);
        let span = self.spans[nth];
        span.to - (self.ends[nth] - 1 - index) * span.step
    }

    pub fn contains(&self, value: u64) -> bool {
        let index = self.spans.partition_point(|span| span.to < value);
        self.spans.get(index).is_some_and(|span| span.contains(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> + Clone {
        self.spans.iter().flat_map(|span| span.values())
    }

    /// The least value that passes a test which all greater ones pass too, or else the greatest.
    pub fn first_where(&self, passes: impl Fn(u64) -> bool) -> u64 {
        let (mut low, mut high) = (0, self.len() - 1);
        while low < high {
            let middle = low.midpoint(high);
            if passes(self.get(middle)) { high = middle } else { low = middle + 1 }
        }
        self.get(low)
    }

    /// The form that flags take, such as `1,5,10-20:2`, given how to write one number.
    pub fn show(&self, number: &dyn Fn(u64) -> String) -> String {
        let item = |span: &Span| {
            let [from, to, step] = [span.from, span.to, span.step].map(number);
            match span.len() {
                1 => from,
                2 => format!("{from},{to}"),
                _ if step == "1" => format!("{from}-{to}"),
                _ => format!("{from}-{to}:{step}"),
            }
        };
        self.spans.iter().map(item).collect::<Vec<_>>().join(",")
    }

    /// A value of `other` that this set lacks, if there is one.
    pub fn lacks_from(&self, other: &Self) -> Option<u64> {
        other.spans.iter().find_map(|span| {
            let mut value = span.from;
            while value <= span.to {
                let index = self.spans.partition_point(|own| own.to < value);
                let Some(own) = self.spans.get(index).filter(|own| own.contains(value)) else {
                    return Some(value);
                };
                // If the steps agree, `own` holds every value of the span up to its end.
                let covered = if span.step.is_multiple_of(own.step) { own.to - value } else { 0 };
                let jump = (covered / span.step + 1).checked_mul(span.step)?;
                value = value.checked_add(jump)?;
            }
            None
        })
    }
}

/// Sorts the spans, and joins or lists those that overlap.
fn disjoint(mut spans: Vec<Span>) -> Result<Vec<Span>, BadSpans> {
    spans.sort_unstable_by_key(|span| (span.from, std::cmp::Reverse(span.len())));
    // `dedup_by` hands over each span with the last one kept.
    spans.dedup_by(|next, kept| {
        let absorbed = kept.absorbs(*next);
        if absorbed {
            kept.to = kept.to.max(next.to);
        }
        absorbed
    });
    let mut result = Vec::new();
    let mut budget = MAX_INTERLEAVED;
    for group in overlapping_groups(&spans) {
        if let [alone] = group {
            result.push(*alone);
            continue;
        }
        let mut values = Vec::new();
        for span in group {
            budget = budget.checked_sub(span.len()).ok_or(BadSpans::TooManyInterleaved)?;
            values.extend(span.values());
        }
        values.sort_unstable();
        values.dedup();
        result.extend(values.into_iter().map(Span::single));
    }
    Ok(result)
}

/// Cuts sorted spans into groups, wherever one starts after all the earlier ones have ended.
fn overlapping_groups(spans: &[Span]) -> Vec<&[Span]> {
    let mut groups = Vec::new();
    let mut first = 0;
    let mut end = 0;
    for (index, span) in spans.iter().enumerate() {
        if index > first && span.from > end {
            groups.push(&spans[first..index]);
            first = index;
        }
        end = end.max(span.to);
    }
    groups.push(&spans[first..]);
    groups
}

/// Cuts disjoint spans anew, so that from the left each is as long as its first step allows.
fn longest_runs(spans: Vec<Span>) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for span in spans {
        let mut next = Some(span.from);
        while let Some(value) = next {
            match runs.last_mut() {
                Some(run) if run.from == run.to || value - run.to == run.step => {
                    run.step = value - run.to;
                    run.to = if run.step == span.step { span.to } else { value };
                }
                _ => runs.push(Span::single(value)),
            }
            let reached = runs[runs.len() - 1].to;
            next = (reached < span.to).then(|| reached + span.step);
        }
    }
    runs
}

impl TryFrom<Vec<Span>> for ValueSet {
    type Error = BadSpans;

    fn try_from(spans: Vec<Span>) -> Result<Self, BadSpans> {
        Self::new(spans)
    }
}

impl From<ValueSet> for Vec<Span> {
    fn from(set: ValueSet) -> Self {
        set.spans
    }
}

impl fmt::Display for ValueSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.show(&|value| value.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn spans() -> impl Strategy<Value = Vec<Span>> {
        let span = (0..40u64, 0..30u64, 1..5u64);
        let span = span.prop_map(|(from, length, step)| Span { from, to: from + length, step });
        prop::collection::vec(span, 1..5)
    }

    fn listed(spans: &[Span]) -> BTreeSet<u64> {
        spans.iter().flat_map(|span| (span.from..=span.to).step_by(span.step as usize)).collect()
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_set_is_the_sorted_union_however_it_is_spelled(spans in spans()) {
            let (set, values) = (ValueSet::new(spans.clone()).unwrap(), listed(&spans));
            prop_assert!(set.iter().eq(values.iter().copied()));
            prop_assert!((0..set.len()).map(|index| set.get(index)).eq(set.iter()));
            prop_assert!((0..80).filter(|&value| set.contains(value)).eq(set.iter()));
            prop_assert_eq!(set, ValueSet::of(values).unwrap());
        }

        #[test]
        fn the_first_lacking_value_is_found(a in spans(), b in spans()) {
            let expected = listed(&b).difference(&listed(&a)).next().copied();
            let (a, b) = (ValueSet::new(a).unwrap(), ValueSet::new(b).unwrap());
            prop_assert_eq!(a.lacks_from(&b), expected);
        }
    }

    #[test]
    fn huge_ranges_are_never_listed() {
        let span = |from, to, step| Span { from, to, step };
        let big = 10u64.pow(14);
        let set = ValueSet::new(vec![span(1, big, 1), span(5, 2 * big, 1), span(7, big, 7)]);
        assert_eq!(set, ValueSet::range(1, 2 * big));
        assert_eq!(
            set.unwrap().lacks_from(&ValueSet::range(9, 3 * big).unwrap()),
            Some(2 * big + 1)
        );
        assert_eq!(
            ValueSet::new(vec![span(0, big, 2), span(0, big, 3)]),
            Err(BadSpans::TooManyInterleaved)
        );
    }
}
