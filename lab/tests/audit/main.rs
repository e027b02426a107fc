//! Tests of the audit, and of the engine by it.

mod bundled;
mod generated;
mod hands;
mod leaks;
mod lines;
mod positions;

use fuda_compiler::{Source, compile};
use fuda_core::{Rules, Setup};
use fuda_lab::audit::{Dealer, Finding, Lesson, Report, Secret, audit};

fn rules_of(files: &[(&str, &str)]) -> &'static Rules<'static> {
    let compiled = compile(&Source::from_files(files));
    let pack = (compiled.unwrap_or_else(|errors| panic!("{errors}"))).pack;
    Box::leak(Box::new(Rules::load(pack.leak()).unwrap()))
}

fn setup_of(source: &str) -> Setup<'static> {
    Setup::new(rules_of(&[("test.fuda", source)]))
}

fn bundled(name: &str) -> Setup<'static> {
    Setup::new(rules_of(fuda_games::find(name).unwrap().files))
}

#[track_caller]
fn assert_no_leak(report: &Report<'_>, context: &str) {
    let leaks = report.leaks.iter().map(|(leak, finding)| {
        let example = &finding.example;
        let (seat, sent, otherwise) = (example.seat, &example.sent, &example.otherwise);
        format!("{leak:?} to seat {seat}: {sent}, or else {otherwise}\n")
    });
    assert!(
        report.leaks.is_empty(),
        "{}{context}",
        String::from_iter(leaks)
    );
}

/// The lines that tell in which order the cards of a hand came.
fn told_of_order(report: &Report<'_>) -> Vec<String> {
    let told = (report.lessons.iter()).filter(|(_, it)| it.secrets.contains(&Secret::Order));
    let line = |(lesson, finding): (&Lesson<'_>, &Finding)| {
        let (sent, otherwise) = (&finding.example.sent, &finding.example.otherwise);
        format!("{}: {sent}, or else {otherwise}", lesson.line.unwrap())
    };
    told.map(line).collect()
}

fn audited(setup: &Setup<'static>, games: Option<u64>, dealer: &dyn Dealer) -> Report<'static> {
    audit(setup.clone().set_seed_number(1), games, dealer).unwrap()
}
