use adit_formats::schedule::Schedule;
use adit_mesher::structure::{Duct, Laneway, LanewayNode, Scene, Structure, Wall};

fn rows(structures: impl IntoIterator<Item = Structure>) -> Vec<Vec<String>> {
    let mut file = Vec::new();
    Schedule::new(Scene::from_structures(structures).unwrap().iter()).write(&mut file).unwrap();
    let records = csv::Reader::from_reader(&file[..]).into_records();
    records.map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn measures_follow_the_formulas() {
    let duct = Duct::new([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0]], 0.5);
    let laneway = Laneway::new([0.0, 100.0].map(|x| LanewayNode::new([x, -9.0, 0.0], 2.0, 2.0, 3.0)));
    let rows = rows([Structure::new("a", duct), Structure::new("b", laneway)]);
    assert_eq!(rows[0], ["a", "", "duct", "19.571", "0.785", "61.483", "15.371", ""]);
    assert_eq!(rows[1], ["b", "", "laneway", "100", "14.283", "1444.288", "", "1428.319"]);
}

#[test]
fn names_stay_text() {
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-350 level", "'-350 level"),
        ("a;=1\n+2", "a;'=1\n'+2"),
        ("风筒, \"A-1\"", "风筒, \"A-1\""),
    ] {
        assert_eq!(rows([Structure::new("+w", Wall::new([0.0; 3])).named(name)])[0][..2], ["'+w", cell]);
    }
}
