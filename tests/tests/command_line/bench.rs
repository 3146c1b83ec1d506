use adit_tests::binary::Site;
use serde_json::{Value, json};

#[test]
fn bench_counts_the_chunks_and_quads_of_a_file_and_obeys_the_cap() {
    let site = Site::new(&["--terrain", "empty"]);
    site.ask(json!({"op": "fill", "from": [0, 0, 0], "to": [39, 2, 2], "block": "brick"}));
    site.json(&["export", Site::WORLD, "beam.vox"]);
    let capped = |cap| site.command(&["bench", "beam.vox", "--json"]).env("ADIT_SIMD", cap).output().unwrap();

    let report: Value = serde_json::from_slice(&capped("portable").stdout).unwrap();
    assert_eq!(
        [&report["backend"], &report["chunks"], &report["quads"]],
        [&json!("portable"), &json!(2), &json!(10)]
    );
    for latency in [&report, &report["edit"]] {
        let times = ["p50_us", "p99_us", "worst_us"].map(|field| latency[field].as_f64().unwrap());
        assert!(times[0] > 0.0 && times.is_sorted(), "{latency}");
    }

    let misspelt = capped("avx3");
    assert_eq!(misspelt.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&misspelt.stderr).contains(r#"ADIT_SIMD: "avx3" is not"#));
    assert!(site.failure(&["bench", "missing.vox"]).contains("missing.vox"));
}
