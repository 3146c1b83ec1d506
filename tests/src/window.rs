//! Playing the game in a real window, by keyboard and mouse.
//!
//! The game acts on input in the order in which it was made, however slow its frames, so a test
//! sends its keys and clicks without pauses and then waits once, with [`Game::sync`].

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use adit_sim::Sim;

use crate::binary::Site;
use crate::desktop::Desktop;
pub use crate::desktop::Drag;
use crate::picture::Picture;
use crate::xvfb::Xvfb;

/// Far longer than anything takes on a loaded machine with a software renderer.
const PATIENCE: Duration = Duration::from_secs(180);
/// The last bytes of every PNG file.
const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";

/// A mouse button, with the number that X gives it.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Button {
    Left = 1,
    Middle = 2,
    Right = 3,
    WheelUp = 4,
    WheelDown = 5,
}

/// A running game on an X server of its own. It is killed when dropped.
pub struct Game<'a> {
    site: &'a Site,
    process: Child,
    window: u32,
    xvfb: Xvfb,
}

impl<'a> Game<'a> {
    /// The window's width and height. It lies in the screen's top left corner.
    pub const SIZE: (u32, u32) = (640, 400);

    /// Plays the site's world, with more flags if any. `None` means that the test is skipped.
    pub fn start(site: &'a Site, flags: &[&str]) -> Option<Self> {
        Self::start_with(site, &[&[Site::WORLD], flags].concat())
    }

    /// Runs `adit` with these arguments, and waits until a world is being played.
    pub fn start_with(site: &'a Site, args: &[&str]) -> Option<Self> {
        let mut game = Self::open_window(site, args)?;
        game.sync();
        Some(game)
    }

    /// Runs `adit` in a small window with a short view.
    pub fn open_window(site: &'a Site, args: &[&str]) -> Option<Self> {
        Self::launch(site, Xvfb::start()?, Self::command(site, args))
    }

    /// `adit` with these arguments, a small window and a short view.
    pub fn command(site: &Site, args: &[&str]) -> Command {
        let size = format!("{}x{}", Self::SIZE.0, Self::SIZE.1);
        site.command(&[args, &["--size", &size, "--view-distance", "32"]].concat())
    }

    /// Runs `command` on that server, and waits for its window.
    pub fn launch(site: &'a Site, xvfb: Xvfb, mut command: Command) -> Option<Self> {
        xvfb.run("xdotool", &["version"])?;
        command.env("DISPLAY", xvfb.display()).stderr(File::create(site.file("errors.txt")).unwrap());
        let mut game = Self { site, process: command.spawn().unwrap(), window: 0, xvfb };
        game.window = game.wait_for("the window", |game| {
            game.xdotool(&["search", "--onlyvisible", "--name", "^Adit$"])?.trim().parse().ok()
        });
        game.send(&["windowfocus", "--sync", &game.window.to_string()]);
        Some(game)
    }

    /// The X server that it runs on.
    pub fn server(&self) -> &Xvfb {
        &self.xvfb
    }

    /// A file in the folder where the game at `site` keeps its settings, worlds and screenshots.
    pub fn user_file(site: &Site, name: &str) -> PathBuf {
        site.file("adit").join(name)
    }

    /// Taps keys in turn, named as xdotool does and parted by spaces: `"Tab ctrl+z Return"`.
    pub fn key(&mut self, keys: &str) -> &mut Self {
        self.send(&["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>())
    }

    /// Types into the field that has the keyboard.
    pub fn write(&mut self, text: &str) -> &mut Self {
        self.send(&["type", "--", text])
    }

    /// Clicks where the cursor or the crosshair is.
    pub fn click(&mut self, button: Button) -> &mut Self {
        self.send(&["click", &(button as u8).to_string()])
    }

    /// Moves the free cursor to a pixel of the window. After a key that frees it, [`sync`](Self::sync) first.
    pub fn point(&mut self, (x, y): (u32, u32)) -> &mut Self {
        self.send(&["mousemove", "--window", &self.window.to_string(), &x.to_string(), &y.to_string()])
    }

    /// Left-clicks a pixel of the window.
    pub fn click_at(&mut self, pixel: (u32, u32)) -> &mut Self {
        self.point(pixel).click(Button::Left)
    }

    /// Drags with the left button, and lets the game see the cursor at its end before letting go.
    pub fn drag(&mut self, from: (u32, u32), to: (u32, u32)) -> &mut Self {
        self.point(from).send(&["mousedown", "1"]).point(to).sync().send(&["mouseup", "1"])
    }

    /// Turns the view right and down by this many degrees. After a key that grabs the mouse,
    /// [`sync`](Self::sync) first.
    pub fn turn(&mut self, right: f64, down: f64) -> &mut Self {
        const RADIANS_A_COUNT: f64 = 0.0025;
        let [x, y] =
            [right, down].map(|degrees| (degrees.to_radians() / RADIANS_A_COUNT).round().to_string());
        self.send(&["mousemove_relative", "--", &x, &y])
    }

    /// Runs any xdotool command, such as `["keydown", "w"]`.
    pub fn send(&mut self, command: &[&str]) -> &mut Self {
        assert!(
            self.xdotool(command).is_some(),
            "xdotool {command:?} failed; the game said: {}",
            self.errors()
        );
        self
    }

    /// Drops a file's path on the window, as plain text.
    pub fn drop_file(&mut self, path: &std::path::Path) -> &mut Self {
        self.drop_data(Drag::ThroughProxy, "UTF8_STRING", path.as_os_str().as_encoded_bytes())
    }

    /// Drags data of some type onto the window. The game must accept it, and say when it is done.
    pub fn drop_data(&mut self, drag: Drag, kind: &str, data: &[u8]) -> &mut Self {
        Desktop::connect(self.xvfb.display()).drop_data(self.window, drag, kind, data);
        self
    }

    /// Waits until the game has acted on all input so far.
    pub fn sync(&mut self) -> &mut Self {
        self.screenshot();
        self
    }

    /// The world as it is drawn after all input so far, without the panels. Ground may still be loading.
    pub fn picture(&mut self) -> Picture {
        Picture::read(self.screenshot())
    }

    /// The window as it is now, panels and all.
    pub fn screen(&self) -> Picture {
        self.xvfb.capture(self.window)
    }

    /// Tries `attempt` until it gives something.
    ///
    /// # Panics
    /// If that never happens, or the game ends first.
    pub fn wait_for<T>(&mut self, what: &str, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            let ended = self.process.try_wait().unwrap();
            if let Some(result) = attempt(self) {
                return result;
            }
            assert!(ended.is_none(), "the game ended with {ended:?} before {what}: {}", self.errors());
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}: {}", self.errors());
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits until the world file, as another process reads it, passes `test`.
    pub fn wait_for_saved(&mut self, what: &str, test: impl Fn(&Sim) -> bool) -> &mut Self {
        self.wait_for(what, |game| Sim::open_read_only(game.site.world()).ok().filter(&test));
        self
    }

    /// What the game has written to standard error.
    pub fn errors(&self) -> String {
        fs::read_to_string(self.site.file("errors.txt")).unwrap_or_default()
    }

    /// Closes the window as its close button does, once all input is acted on. The game must end well.
    pub fn quit(&mut self) {
        self.sync();
        Desktop::connect(self.xvfb.display()).close(self.window);
        assert!(self.wait_for_end().success(), "{}", self.errors());
    }

    /// Sends a signal such as `TERM`, and waits for the end.
    /// A runner in the background ignores `INT`, and so would the game.
    pub fn signal(&mut self, name: &str) -> ExitStatus {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.wait_for_end()
    }

    /// Waits for the process to end.
    pub fn wait_for_end(&mut self) -> ExitStatus {
        self.wait_for("the end", |game| game.process.try_wait().unwrap())
    }

    /// Presses F2 and waits for its file.
    fn screenshot(&mut self) -> PathBuf {
        let folder = Self::user_file(self.site, "screenshots");
        fs::remove_dir_all(&folder).ok();
        self.key("F2").wait_for("a screenshot", |_| {
            let path = fs::read_dir(&folder).ok()?.next()?.ok()?.path();
            fs::read(&path).ok()?.ends_with(PNG_END).then_some(path)
        })
    }

    fn xdotool(&self, command: &[&str]) -> Option<String> {
        self.xvfb.run("xdotool", command)
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        if self.process.kill().is_ok() {
            self.process.wait().ok();
        }
    }
}
