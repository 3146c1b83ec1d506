//! Pictures from `adit render`, under Xvfb. They test pixels and counts, never times.

mod blocks;
mod command_line;
mod entities;
mod far;
mod light;
mod packs;
mod shapes;
mod smoke;
mod structures;
mod water;

use adit_tests::binary::Site;
use adit_tests::picture::Picture;
use adit_tests::xvfb::Xvfb;
use glam::DVec3;
use serde_json::{Value, json};

/// A world and a display to take pictures of it on.
struct Set {
    site: Site,
    xvfb: Xvfb,
}

impl Set {
    /// `None` if the test is skipped.
    fn new(terrain: &str, commands: &[Value]) -> Option<Self> {
        let set = Self { xvfb: Xvfb::start()?, site: Site::new(&["--terrain", terrain, "--seed", "565"]) };
        set.build(commands);
        Some(set)
    }

    fn build(&self, commands: &[Value]) {
        for reply in self.site.run(commands) {
            assert_eq!(reply["ok"], true, "{reply}");
        }
    }

    /// A picture of 320 x 200 pixels, and the report. `flags` may override the size and the effects.
    fn report(&self, eye: impl Into<DVec3>, target: impl Into<DVec3>, flags: &[&str]) -> (Picture, Value) {
        let [eye, target] = [eye.into(), target.into()].map(|at| format!("{},{},{}", at.x, at.y, at.z));
        let mut command = self.site.command(&[
            "render",
            Site::WORLD,
            "p.png",
            "--json",
            "--eye",
            &eye,
            "--target",
            &target,
        ]);
        for default in [["--size", "320x200"], ["--quality", "low"], ["--view-distance", "64"]] {
            command.args(default.iter().filter(|_| !flags.contains(&default[0])));
        }
        let output = command.args(flags).env("DISPLAY", self.xvfb.display()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        (Picture::read(self.site.file("p.png")), serde_json::from_slice(&output.stdout).unwrap())
    }

    fn picture(&self, eye: impl Into<DVec3>, target: impl Into<DVec3>, flags: &[&str]) -> Picture {
        self.report(eye, target, flags).0
    }
}

fn fill(from: [i32; 3], to: [i32; 3], block: &str) -> Value {
    json!({"op": "fill", "from": from, "to": to, "block": block})
}

/// The mean colour of the few pixels in the middle.
fn middle(picture: &Picture) -> [f64; 3] {
    let (x, y) = (picture.size().0 / 2, picture.size().1 / 2);
    picture.crop(x - 4..x + 4, y - 4..y + 4).mean()
}

/// Whether it is the reddish brown of brick, and not grass, sky or stone.
fn is_brick([r, g, b]: [u8; 3]) -> bool {
    r > 60 && r / 3 * 2 > g && r / 3 * 2 > b
}

fn is_red([r, g, b]: [u8; 3]) -> bool {
    r > 60 && r / 2 > g && r / 2 > b
}
