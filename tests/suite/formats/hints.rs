//! Errors and notes can be worded in another front end's names.

use exactwalk::{Board, Hint, Query, Setting};

use super::readings::{map, weights};

fn keyword(hint: &Hint) -> String {
    format!("{}={}", hint.setting().name().replace('-', "_"), hint.value().unwrap_or("..."))
}

#[test]
fn an_error_keeps_its_hints_apart_from_the_text_that_it_quotes() {
    let error = map().read(&b"0,1,0\n0,--walls,1"[..]).unwrap_err();
    assert_eq!(error.message().to_string(), error.to_string());
    assert_eq!(
        error.message().worded(keyword),
        "line 2, column 2: \"--walls\" is not a known tile; name the walls with walls=..., which opens all else"
    );
}

#[test]
fn a_value_is_quoted_only_for_the_shell() {
    let message = weights().read(&b"7;1.000\n3;4"[..]).unwrap_err().message();
    assert!(message.to_string().ends_with("(use --separator ';')"));
    assert_eq!(message.hints().map(Hint::value).collect::<Vec<_>>(), [Some(";")]);
    assert!(weights().read(&b"7,,1"[..]).unwrap_err().to_string().contains("--nodata ''"));
}

#[test]
fn notes_and_limits_have_hints_too() {
    let file = map().walls("X").read(&b"S#"[..]).unwrap();
    assert!(file.messages()[0].to_string().contains("that --walls names"));
    assert!(file.messages()[0].worded(keyword).contains("that walls=... names"));
    let stopped = Query::new(&Board::plane(), (0, 0), 10u64.pow(18)).count().unwrap_err().message();
    assert_eq!(stopped.hints().last().map(Hint::setting), Some(Setting::MemoryLimit));
}
