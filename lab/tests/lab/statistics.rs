//! Histograms and confidence intervals.

use fuda_lab::sim::{Bar, Histogram, Interval};

#[test]
fn bars_count_what_lies_in_them() {
    let samples: [Vec<u32>; 4] = [
        vec![7; 3],
        (0..5000).map(|n| n * n % 1777 + 300).collect(),
        (0..1000).chain([u32::MAX]).collect(),
        vec![0, u32::MAX, 1 << 31],
    ];
    for numbers in samples {
        let mut histogram = Histogram::default();
        numbers.iter().for_each(|&number| histogram.add(number));
        let bars = histogram.bars(12);
        assert!(histogram.is_valid() && bars.len() <= 12);
        assert_eq!(
            bars.iter().map(|bar| bar.count).sum::<u64>(),
            numbers.len() as u64
        );
        for Bar { from, to, count } in bars {
            let inside = numbers
                .iter()
                .filter(|&&it| (from..=to).contains(&it.into()));
            assert_eq!(inside.count() as u64, count, "{from} to {to}");
        }
    }
}

/// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
#[test]
fn shares_have_the_published_intervals() {
    let examples = [
        (81, 263, "0.2553 0.3662"),
        (15, 148, "0.0624 0.1605"),
        (0, 20, "0.0000 0.1611"),
        (1, 29, "0.0061 0.1718"),
    ];
    for (wins, games, expected) in examples {
        let Interval { low, high, .. } = Interval::of_share(wins as f64 / games as f64, games);
        assert_eq!(format!("{low:.4} {high:.4}"), expected);
    }
}

#[test]
fn a_mean_is_known_to_two_standard_errors() {
    // 2, 4, 4, 4, 5, 5, 7, 9: the mean is 5 and the standard error is √(32/7/8).
    let Interval { mean, high, .. } = Interval::of_mean(40.0, 232.0, 8);
    assert_eq!(format!("{mean} {high:.3}"), "5 6.482");
}
