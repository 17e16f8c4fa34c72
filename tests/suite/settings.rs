//! Settings as text, and the marks that stand in for them.

use exactwalk::{
    Area, Board, Error, Fault, Moves, Query, Rule, Setting,
    formats::{MapFile, MapReader, WeightsReader},
};

fn walks(query: Query) -> Vec<String> {
    query.list().unwrap().map(|walk| walk.unwrap().to_string()).collect()
}

#[test]
fn each_setting_does_what_its_method_does() {
    let plain = Query::new(&Board::open(3, 3).unwrap(), (0, 0), 4).to((1, 1));
    let query = || plain.clone();
    for (name, text, typed) in [
        ("from", "right\n2,0", query().starts([Area::Right, Area::Cell((2, 0).into())])),
        ("to", "0,2\n2,2", query().goals([(0, 2), (2, 2)])),
        ("via", "0,1\n0,2", query().via((0, 1)).via((0, 2))),
        ("steps", "..2", query().steps(..=2)),
        ("rule", "no-u-turn", query().rule(Rule::NoUTurn)),
        ("moves", "king", query().moves(Moves::KING)),
        ("turns", "2", query().turns(2)),
        ("straight", "1", query().straight(1)),
        ("first-arrival", "true", query().first_arrival(true)),
        ("order", "nesw", query().order("nesw".parse().unwrap())),
    ] {
        let set = walks(query().set(Setting::named(name).unwrap(), text).unwrap());
        assert_eq!(set, walks(typed), "{name}");
        assert_ne!(set, walks(query()), "{name}");
    }
}

#[test]
fn a_bad_value_or_a_foreign_setting_is_named() {
    let query = || Query::on(&Board::plane());
    for (setting, error) in [
        (Setting::To, query().set(Setting::To, "").err()),
        (Setting::FirstArrival, query().set(Setting::FirstArrival, "yes").err()),
        (Setting::Walls, query().set(Setting::Walls, "#").err()),
        (Setting::SkipRows, MapReader::new().set(Setting::SkipRows, "-1").err()),
        (Setting::Floor, WeightsReader::new().set(Setting::Floor, ".").err()),
    ] {
        assert!(matches!(error, Some(Error::Input(bad)) if bad.setting() == Some(setting)));
    }
}

#[test]
fn marks_stand_in_only_for_what_is_left_out() {
    let on = |map: &str, setting, text| {
        let map: MapFile = map.parse().unwrap();
        Query::on_map(&map, &[(Setting::Steps, "1"), (setting, text)]).map(walks)
    };
    assert_eq!(on(".SG", Setting::Rule, "free").unwrap(), ["R"]);
    assert_eq!(on(".SG", Setting::To, "any").unwrap(), ["L", "R"]);
    assert_eq!(on("SGS", Setting::From, "0,2").unwrap(), ["L"]);
    let two_starts = on("SGS", Setting::Rule, "free");
    assert!(matches!(two_starts, Err(Error::Input(bad)) if bad.fault() == Fault::Ambiguous));
}

#[test]
fn other_settings_change_a_puzzle_wherever_they_stand() {
    let reader = MapReader::new().set(Setting::Clues, "steps").unwrap();
    let map = reader.read(". 1\n. .".as_bytes()).unwrap();
    let query = Query::on_map(&map, &[(Setting::Steps, "1"), (Setting::Clues, "steps")]);
    assert_eq!(walks(query.unwrap()), ["D", "L"]);
}
