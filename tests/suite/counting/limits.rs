//! Hopeless work is refused, and long work can be watched and stopped.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use exactwalk::{Board, Count, Error, Limits, Query, Stop};

use super::{HUGE, RULES, scattered_walls};

fn stop<T>(result: Result<T, Error>) -> Option<Stop> {
    match result {
        Ok(_) => None,
        Err(Error::Undecided(why)) => Some(why.stop()),
        Err(error) => panic!("{error}"),
    }
}

/// Cancels any work that lasts for about a tenth of a second.
fn impatient() -> Limits {
    let calls = Mutex::new(0);
    Limits::default().observer(move |_| {
        *calls.lock().unwrap() += 1;
        if *calls.lock().unwrap() > 100 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

#[test]
fn hopeless_work_is_refused_before_it_starts() {
    let boards = [
        Board::plane(),
        Board::open(HUGE, HUGE).unwrap(),
        Board::open(3, HUGE).unwrap(),
        scattered_walls(150),
    ];
    let is_refused = |stop| matches!(stop, Some(Stop::Time | Stop::Memory));
    for board in &boards {
        for (rule, steps) in RULES.into_iter().flat_map(|rule| [(rule, HUGE), (rule, 1 << 40)]) {
            for first_arrival in [false, true] {
                let query = Query::new(board, (0, 0), steps)
                    .to((0, 6))
                    .rule(rule)
                    .first_arrival(first_arrival);
                let query = || query.clone().limits(impatient());
                assert!(is_refused(stop(query().count())), "{:?}", query());
                assert!(is_refused(stop(query().count_mod(1000))), "{:?}", query());
                assert!(is_refused(stop(query().list_from(&Count::from(5)))), "{:?}", query());
                assert!(is_refused(stop(query().sample(1))), "{:?}", query());
            }
        }
    }
}

#[test]
fn a_count_that_is_quick_to_find_but_too_long_to_print_is_refused() {
    let plane = Board::plane();
    let query = Query::new(&plane, (0, 0), 4_000_000_000);
    assert_eq!(stop(query.limits(Limits::default().memory(u64::MAX)).count()), Some(Stop::Time));
}

#[test]
fn long_work_reports_its_progress_and_can_be_cancelled() {
    let (plane, map) = (Board::plane(), scattered_walls(70));
    let on_map = Query::new(&map, (0, 0), 9000).to((69, 69));
    let returns = Query::new(&plane, (0, 0), 20_000).to((0, 0)).first_arrival(true);
    let works: [fn(Query) -> Option<Stop>; 2] =
        [|query| stop(query.count()), |query| stop(query.sample(1))];
    for (query, work) in [(&on_map, works[0]), (&on_map, works[1]), (&returns, works[0])] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&seen);
        let limits = Limits::default().observer(move |progress| {
            let mut log = log.lock().unwrap();
            log.push(progress.fraction());
            if log.len() < 16 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(work(query.clone().limits(limits)), Some(Stop::Cancelled));
        let seen = seen.lock().unwrap();
        assert!(seen[14].is_some() && seen[14] < seen[15], "{seen:?}");
    }
}
