//! Tables of weights: what changes nothing, what reads two ways, and what is wrong.

use exactwalk::formats::Separator;

use super::{
    readings::{Reading, weights},
    said::Noting,
};

#[test]
fn dress_changes_nothing() {
    for file in [
        "5 1 7\n2 8 3",
        "  5  1 7 \n\n \t\n2\t8 3\n\n",
        "5,1,7\r\n2,8,3\r\n",
        "5,1,7\r2,8,3",
        "\u{FEFF}5;1;7;\n;;;\n2;8;3;\n",
        "5, 1, 7,\n2,8,3",
        "5\t1\t7\n2\t8\t3",
        "\t5\t1\t7\n\t2\t8\t3",
        "\"5\",\"1\",\"7\"\n\"2\", \"8\", '3'",
        "\"5\" \"1\"\t\"7\"\n2 8 3",
        "5,0;1;7,00\n2;8,0;3",
        "5,0\t1,0\t7,0\n2,0\t8,0\t3,0",
        "2 3\n5 1 7\n2 8 3",
        "2 3\n5,1,7\n2,8,3",
        "2,3\n5,1,7\n2,8,3",
        "2x3\n5 1 7\n2 8 3",
        "Yields in 2020\n\n5 1 7\n2 8 3",
        "Case 1\n2 3\n5 1 7\n2 8 3",
        "Yields, by plot; dry\n5 1 7\n2 8 3",
        "Yields,,\nRows,2,\nwest,middle,east\n5,1,7\n2,8,3",
        "2 3\na,b,c\n5,1,7\n2,8,3",
        "\"a, b\",\"c\nd\",e\n5,1,7\n2,8,3",
        "2020-01,2020-02,2020-03\n5,1,7\n2,8,3",
        "sep=;\n5;1;7\n2;8;3",
        "# 9 9 9\n5 1 7\n2 8 3\n# the end",
        "```csv\n5,1,7\n2,8,3\n```",
    ] {
        weights().reads(file, "5 1 7/2 8 3");
    }
}

#[test]
fn row_labels_change_nothing() {
    for file in [
        ",0,1,2\n0,5,1,7\n1,2,8,3",
        ",0,1,2\n17,5,1,7\n4,2,8,3",
        ",1,2,3\n1,5,1,7\n2,2,8,3",
        ",2019,2020,2022\n0,5,1,7\n1,2,8,3",
        ",2019,2020,2022\nnorth,5,1,7\nsouth,2,8,3",
        "\"\",\"a\",\"b\",\"c\"\n\"1990\",5,1,7\n\"2000\",2,8,3",
        ",,a,b,c\n0,0,5,1,7\n0,1,2,8,3",
        "\t0\t1\t2\n0\t5\t1\t7\n1\t2\t8\t3",
        "\ta\tb\tc\nZone 1\t5\t1\t7\nZone 2\t2\t8\t3",
        "Plots\n;a;b;c\n9;5;1;7\n9;2;8;3",
        "town,a,b,c\n\"Ayr, north\",5,1,7\nEly,2,8,3",
        "   0  1  2\n0  5  1  7\n1  2  8  3",
        "   a  b  c\n0  5  1  7\n1  2  8  3",
        "\"a\" \"b\" \"c\"\n\"1\" 5 1 7\n\"2\" 2 8 3",
    ] {
        weights().reads(file, "5 1 7/2 8 3");
    }
    weights().skip_rows(1).reads(",0,1\n0,5,1\n1,2,8", "5 1/2 8");
    weights().skip_cols(1).reads(",0,1\n0,5,1\n1,2,8", "5 1/2 8");
    weights().reads(",0\n0,5\n1,2", "5/2");
}

#[test]
fn clean_files_that_resemble_headings_are_data() {
    for file in ["2 0/1 1", "2 2/1 1", "3 2/1 1/4 4", "2/5/7", "0/5/7", "0 1 2/3 4 5", "7", "1 2"] {
        weights().reads(file.replace('/', "\n"), file);
    }
    weights().reads("2\n2 0\n1 1", "2 0/1 1");
    weights().reads("0,1,2", "0 1 2");
    weights().reads("1,2,3\n4,5,6", "1 2 3/4 5 6");
    weights().reads("a,b,c\n0,1,2\n1,2,3", "0 1 2/1 2 3");
    weights().reads("1,234\n5,678", "1 234/5 678");
    weights().reads("100,007\n020,050", "100 7/20 50");
    weights().reads("My grid\n1 2 3\n2 3 4", "1 2 3/2 3 4");
    weights().reads("people\n12\n345", "12/345");
}

#[test]
fn a_first_line_that_is_both_size_and_row_is_ambiguous() {
    for (file, as_row, as_size) in [
        ("2 2\n1 0\n0 1", "2 2/1 0/0 1", "1 0/0 1"),
        ("1,2\n3,4", "1 2/3 4", "3 4"),
        ("1\n5", "1/5", "5"),
    ] {
        weights().refuses(file, "Ambiguous line 1|size|--skip-rows 1|--skip-rows 0");
        weights().skip_rows(0).reads(file, as_row);
        weights().skip_rows(1).reads(file, as_size);
    }
    weights().refuses("Plots\n\n1 2\n3 4", "Ambiguous line 3|--skip-rows 3|--skip-rows 2");
}

#[test]
fn numbers_that_may_be_names_or_labels_are_ambiguous() {
    let pandas = "0,1,2\n5,1,7";
    weights().refuses(pandas, "Ambiguous line 1|pandas|--skip-rows 1|--skip-rows 0");
    weights().skip_rows(0).reads(pandas, "0 1 2/5 1 7");
    weights().skip_rows(1).reads(pandas, "5 1 7");
    for labelled in ["id,a\n7,5\n9,2", "     a\n7    5\n9    2"] {
        weights().refuses(labelled, "Ambiguous line 2|--skip-cols 1|--skip-cols 0");
        weights().skip_cols(0).reads(labelled, "7 5/9 2");
        weights().skip_cols(1).reads(labelled, "5/2");
    }
    let corner = ",2,3\n4,5,6\n7,8,9";
    weights().refuses(corner, "Ambiguous line 1, column 1|empty|--skip-rows 1 --skip-cols 1");
    weights().skip_rows(1).skip_cols(1).reads(corner, "5 6/8 9");
}

#[test]
fn totals_and_named_indices_are_ambiguous() {
    let (row, column) = (",a\nx,1\ny,2\nTotal,3", "a,b,Sum\n1,2,3");
    weights().refuses(row, "Ambiguous line 4, column 1|sums|--skip-cols 1");
    weights().skip_cols(1).reads(row, "1/2/3");
    weights().refuses(column, "Ambiguous line 1, column 3|sums|--skip-rows 1");
    weights().skip_rows(1).reads(column, "1 2 3");
    weights().refuses("plot,a\n0,7\n1,3\n2,9\n3,4", "Ambiguous line 2|--skip-cols 1");
    weights().reads("a,b\n0,1\n1,2\n2,3\n3,4", "0 1/1 2/2 3/3 4");
}

#[test]
fn marks_inside_numbers_are_never_guessed() {
    weights().refuses("1,000\n12,500", "Ambiguous line 1|thousands|--separator ,");
    weights().separator(Separator::Char(',')).reads("1,000\n12,500", "1 0/12 500");
    weights().refuses("\"1,000\",2\n3,4", "Ambiguous line 1, column 1|thousands");
    weights().refuses("5\t1,000\n3\t4", "Ambiguous line 1, column 2|thousands");
    weights().refuses("1 200;1 300\n3;4", "line 1, column 1|thousands");
    weights().refuses("5 1,000\n3 4", "line 1, column 2|thousands");
    weights().decimals(1).refuses("1.600;2\n3;2,5", "Ambiguous line 2, column 2|thousands");
    weights().refuses("7;1.000\n3;4", "Ambiguous line 1, column 2|thousands|--separator ';'");
    weights().separator(Separator::Char(';')).reads("7;1.000\n3;4", "7 1/3 4");
    weights().reads("7.000;1.000", "7 1");
    weights().decimals(3).reads("7;1.125;0.5", "7000 1125 500");
    weights().decimals(3).reads("1,234;5", "1234 5000");
    weights().decimals(1).reads("\"2,5\",1", "25 10");
    weights().refuses("012\n345", "Ambiguous line 1|--separator none|--separator space");
    weights().separator(Separator::Spaces).reads("012\n345", "12/345");
    weights().separator(Separator::None).reads("2 3\n012\n345", "0 1 2/3 4 5");
}

#[test]
fn spaces_between_tabs_may_mark_thousands() {
    let file = "a\tb\n1 200\t2 300\n3 500\t4 100";
    weights().refuses(file, "Ambiguous line 2, column 1|thousands|--separator space");
    weights().separator(Separator::Spaces).reads(file, "1 200 2 300/3 500 4 100");
    weights().refuses("2 2\n5\t1 200 000\n7\t2 300.5", "Ambiguous line 2, column 2|thousands");
    weights().refuses("\ta\nx\t1 200\ny\t2 300", "Ambiguous line 2, column 2|thousands");
    weights().reads("1 200\t2 30\n3 500\t4 100", "1 200 2 30/3 500 4 100");
    weights().reads("3\t500\t400\n1 200\t300", "3 500 400/1 200 300");
    weights().reads("\t1 200\n\t3 500", "1 200/3 500");
}

#[test]
fn points_that_may_mark_thousands_are_refused_or_noted() {
    let rounding = || weights().decimals(0);
    let notes = |file: &str| rounding().noted(file);
    let mixed = "1.250\t2.000\n3.000\t950";
    rounding().refuses(mixed, "Ambiguous line 1, column 1|thousands|--separator tab");
    weights().refuses("1.000 950", "Ambiguous line 1, column 1|thousands|--separator space");
    rounding().separator(Separator::Char('\t')).reads(mixed, "1 2/3 950");
    for file in ["1.000;2.000\n3.000;4.000", "1.000\t2.000", "1.250 950"] {
        assert!(notes(file).contains("thousands"), "{file}");
    }
    for file in ["2.000 1.500", "1.250,950", "1.250\t0.500\t950", "1.000;2.5"] {
        assert_eq!(notes(file), "", "{file}");
    }
}

#[test]
fn a_named_first_column_may_count_from_any_start() {
    let rows = "2019,1,2\n2020,3,4\n2021,5,6";
    for names in ["season,a,b", "a,b"] {
        let file = format!("{names}\n{rows}\n2022,7,8");
        weights().refuses(&file, "Ambiguous line 2|--skip-cols 1|--skip-cols 0");
        weights().skip_cols(1).reads(&file, "1 2/3 4/5 6/7 8");
    }
    weights().refuses("Year,a,b\n2010,1,2\n2020,3,4", "Ambiguous line 2|--skip-cols 1");
    weights().reads("a,b\n5,6\n6,7\n7,8\n8,9", "5 6/6 7/7 8/8 9");
}

#[test]
fn a_damaged_first_row_is_not_taken_for_a_heading() {
    for (first, place) in [
        ("5,x,7", "column 2"),
        ("x,y,7", "column 1"),
        ("5,,7", "column 2"),
        ("2,3,", "column 3"),
        ("nan,NaN,n/a", "column 1"),
        ("#DIV/0!,#N/A,#REF!", "column 1"),
        ("$5,$1,$7", "column 1"),
        ("about 5,1,7", "column 1"),
        ("5,1", "column 3"),
        ("5,1,7,9", "column 4"),
    ] {
        weights()
            .refuses(format!("{first}\n2,8,3\n4,4,6"), &format!("line 1, {place}|--skip-rows 1"));
    }
    weights().refuses("about 5 1 7\n2 8 3\n4 4 6", "line 1, column 1");
    weights().refuses("Yield 2020\n1 2\n3 4", "line 1, column 1|--skip-rows 1");
    weights().refuses("5x 1\n2 8", "line 1, column 1");
    weights().refuses("12kg\n5\n6", "line 1, column 1");
    weights().refuses("north,5,1\nsouth,2,8", "line 1, column 1|--skip-cols 1");
}

#[test]
fn faults_are_placed() {
    weights().refuses("1 2 3\n4 5", "line 2, column 3|2 cells|have 3");
    weights().refuses("1 2\n3 4 5\n6 7", "line 2, column 3|3 cells|have 2");
    weights().refuses("1,2\n\n3,4\n,5", "line 4, column 1|empty");
    weights().refuses("1,2,3\n4,5,", "line 2, column 3|empty");
    weights().refuses("a,b,c\n1,2,\n4,5,", "line 2, column 3|empty");
    weights().refuses(",a\nx,1\n\"y\nz\",2", "line 3|span lines");
    weights().refuses("1\t2\t3\n4\t\t6", "line 2, column 2|empty|--separator space");
    weights().refuses("1 2 3\r\n4 -5 6", "line 2, column 2|negative");
    weights().refuses("1 2\n3 4\ntotal 6", "line 3, column 1|\"total\" is not a number");
    weights().refuses("1 2\n3", "line 2, column 2|1 cell");
    weights().refuses("1\n2 3", "line 1|neither a full row nor the size");
    weights().refuses("3 3\n1 2 3\n4 5 6", "line 1|size of the 2x3 grid");
    weights().refuses("3 2\n1 2 3\n4 5 6", "line 1|rows come first");
    weights().refuses("1|2\n3|4", "line 1|--separator");
    weights().skip_rows(0).refuses("a,b\n1,2", "line 1, column 1");
    weights().skip_cols(2).refuses("1,2\n3,4", "--skip-cols");
    weights().skip_rows(usize::MAX).refuses("1,2", "no rows");
    weights().refuses(" \n", "empty");
    weights().separator(Separator::Char('é')).refuses("1", "cannot separate");
    weights().refuses(b"PK\x03\x04", ".xlsx");
    weights().refuses(b"1\x002\x00", "NUL");
}

#[test]
fn quotations_are_short_and_harmless() {
    let file = format!("1 2 3\n4 5 \x1B[2J\u{202E}{}", "x".repeat(10_000));
    let message = weights().read(file.as_bytes()).unwrap_err().to_string();
    assert!(message.is_ascii() && message.len() < 200, "{message}");
    assert!(message.contains(r#""\u{1b}[2J\u{202e}xx"#), "{message}");
}

#[test]
fn what_is_skipped_is_noted() {
    let notes = |file: &str| Vec::from_iter(weights().noted(file).lines().map(str::to_owned));
    assert_eq!(
        notes("Plots\n1 2\n,a,b\n0,5,6"),
        [
            r#"skipped line 1 as a heading: "Plots""#,
            r#"skipped line 2 as the size: "1 2""#,
            r#"skipped line 3 as column names: ",a,b""#,
            "skipped 1 column of row labels",
        ]
    );
    assert!(notes("0\n5\n7")[0].contains("pandas"));
    assert!(notes("5,6,\n7,8,")[0].contains("empty field"));
    assert!(notes("5 6\n\n7 8\n").is_empty());
    assert!(notes(&"# note\n1\n".repeat(1000)).len() < 20);
}

#[test]
fn long_rows_and_long_columns_are_read() {
    for (gap, rows, cols) in [(",", 1, 300_000), (" ", 1, 300_000), ("\r\n", 300_000, 1)] {
        let file: Vec<_> = (5..300_005).map(|value| value.to_string()).collect();
        let grid = weights().read(file.join(gap).as_bytes()).unwrap().into_weights();
        assert_eq!((grid.rows(), grid.cols(), grid.total()), (rows, cols, 45_001_350_000));
    }
    let late_fault = "10,20\r\n".repeat(50_000) + "1,x";
    weights().refuses(late_fault, "line 50001, column 2");
}
