//! What `adit render` reports, and how it fails.

use adit_tests::binary::Site;

use crate::Set;

/// The message of a render that must fail with status 1.
fn failure(site: &Site, file: &str, environment: &[(&str, &str)]) -> String {
    let mut command =
        site.command(&["render", Site::WORLD, file, "--size", "32x32", "--view-distance", "16"]);
    let output = command.env_remove("DISPLAY").envs(environment.iter().copied()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && !message.contains("panicked"), "{message}");
    assert!(!site.file(file).exists());
    message
}

#[test]
fn it_reports_on_a_picture_of_any_size_and_leaves_the_world_alone() {
    let Some(set) = Set::new("natural", &[]) else { return };
    let before = std::fs::read(set.site.world()).unwrap();
    let (picture, report) = set.report([-50.0, 16.0, -135.0], [-95.0, 12.0, -143.0], &["--size", "1501x101"]);
    assert_eq!(picture.size(), (1501, 101));
    let figure = |name: &str| report[name].as_f64().unwrap();
    assert!(figure("first_frame_s") > 0.0 && figure("first_frame_s") <= figure("full_view_s"));
    assert!(
        figure("quads") > 1000.0
            && figure("draw_calls") > 5.0
            && figure("draw_calls") < figure("quads") / 20.0
    );
    assert_eq!(std::fs::read(set.site.world()).unwrap(), before);
}

#[test]
fn after_a_flight_the_view_is_the_same_as_if_it_had_started_there() {
    let Some(set) = Set::new("empty", &[crate::fill([-9, -3, -90], [9, -3, 40], "brick")]) else { return };
    let (flown, report) = set.report([0.0, 0.0, 0.0], [0.0, -50.0, -30.0], &["--flight", "70"]);
    assert!(report["flight"]["frame_p99_ms"].as_f64() > Some(0.0));
    let direct = set.picture([0.0, 0.0, -70.0], [0.0, -50.0, -100.0], &[]);
    assert!(direct.count(crate::is_brick) > 10_000 && flown.differences(&direct, 2) < 64);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    assert!(failure(&Site::new(&["--terrain", "flat"]), "p.png", &[]).contains("DISPLAY is not set"));
}

#[test]
fn too_old_an_opengl_and_an_unwritable_file_get_plain_messages() {
    let Some(set) = Set::new("flat", &[]) else { return };
    let display = ("DISPLAY", set.xvfb.display());
    let message = failure(&set.site, "p.png", &[display, ("MESA_GL_VERSION_OVERRIDE", "2.1")]);
    assert!(message.contains("needs OpenGL 3.1") && message.contains("offers 2.1"), "{message}");
    assert!(failure(&set.site, "missing/p.png", &[display]).contains("cannot write missing/p.png"));
}

#[test]
fn wrong_values_are_refused_by_name() {
    let site = Site::new(&["--terrain", "flat"]);
    for flags in [
        ["p.png", "--hour", "25"],
        ["p.png", "--hour", "nan"],
        ["p.png", "--view-distance", "0"],
        ["w.adit", "--hour", "1"],
    ] {
        assert_eq!(
            site.output(&[&["render", Site::WORLD], &flags[..]].concat(), b"").status.code(),
            Some(2),
            "{flags:?}"
        );
    }
    let render = |flags: &[&str]| site.failure(&[&["render", Site::WORLD, "p.png"], flags].concat());
    assert!(render(&["--eye", "1e300,0,0"]).contains("outside the world"));
    assert!(render(&["--eye", "1,2,3", "--target", "1,2,3"]).contains("the same point"));
}
