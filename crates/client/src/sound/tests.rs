//! Tests of the mix itself: samples are pulled by hand, with no device.

use adit_sim::{Command, Sim};
use adit_world::{CellBox, Sound, Terrain, World};
use glam::{DVec3, dvec3};
use serde_json::{Value, json};

use super::effects::Effect;
use super::mixer::{Cue, Drone, Mixer};
use super::soundscape::survey;
use super::sources::Sources;

const RATE: u32 = 16_000;

struct Mix(Vec<[f32; 2]>);

impl Mix {
    fn of(mixer: &mut Mixer, seconds: f32) -> Self {
        let mut frames = vec![[0.0; 2]; (seconds * RATE as f32) as usize];
        for period in frames.chunks_mut(160) {
            mixer.fill(period);
        }
        Self(frames)
    }

    fn of_cue(cue: Cue) -> Self {
        let mut mixer = Mixer::new(RATE);
        play(&mut mixer, cue);
        Self::of(&mut mixer, 0.4)
    }

    /// The root mean square at one ear.
    fn level_at(&self, ear: usize) -> f32 {
        (self.0.iter().map(|frame| frame[ear].powi(2)).sum::<f32>() / self.0.len() as f32).sqrt()
    }

    fn level(&self) -> f32 {
        self.level_at(0).hypot(self.level_at(1))
    }

    /// It grows with the mean pitch.
    fn brightness(&self) -> f32 {
        let steps = self.0.array_windows().map(|[a, b]| [b[0] - a[0], b[1] - a[1]]);
        Self(steps.collect()).level() / self.level()
    }

    fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |most, sample| most.max(sample.abs()))
    }
}

fn play(mixer: &mut Mixer, cue: Cue) {
    mixer.play(cue, cue.effect.clip(0));
}

fn apply(sim: &mut Sim, command: Value) {
    sim.apply(serde_json::from_value::<Command>(command).unwrap()).unwrap();
}

fn fill(from: [i32; 3], to: [i32; 3], block: &str) -> Value {
    json!({"op": "fill", "from": from, "to": to, "block": block})
}

/// Flat ground with these edits, live and with its air solved.
fn site(commands: impl IntoIterator<Item = Value>) -> Sim {
    let mut sim = Sim::new(World::new(Terrain::flat(0)));
    for command in commands {
        apply(&mut sim, command);
    }
    sim.go_live();
    sim.keep_loaded(CellBox::new([-64; 3].into(), [63; 3].into()).chunks());
    settle(&mut sim);
    sim
}

fn settle(sim: &mut Sim) {
    sim.poll();
    while sim.is_loading() || sim.is_solving_airflow() {
        std::thread::sleep(std::time::Duration::from_millis(2));
        sim.poll();
    }
}

/// A mixer that plays all that runs round an ear which faces north.
fn listen(sim: &Sim, ear: DVec3) -> Mixer {
    let (drones, room) = survey(sim.world(), ear, Sources::default().find(sim, ear));
    let mut mixer = Mixer::new(RATE);
    mixer.ear.position = ear;
    mixer.sustain(&drones);
    mixer.enter(room);
    mixer
}

fn heard(sim: &Sim, ear: DVec3) -> Mix {
    Mix::of(&mut listen(sim, ear), 1.0)
}

/// A short duct along z whose fan stands near `[x, y, z]`.
fn fan(x: f64, y: f64, z: f64) -> Value {
    json!({"op": "add", "kind": "duct", "id": "fan", "radius": 0.3, "nodes": [[x, y, z], [x, y, z + 1.5]],
        "fan": {"pressure": 300}})
}

#[test]
fn a_sound_is_louder_in_the_ear_that_faces_it() {
    let dig = Cue::new(Effect::Dig(Sound::Stone)).level(0.5);
    let [left, ahead, right] = [-DVec3::X, -DVec3::Z, DVec3::X].map(|way| Mix::of_cue(dig.at(way * 6.0)));
    assert!(left.level_at(0) > 3.0 * left.level_at(1));
    assert!(right.level_at(1) > 3.0 * right.level_at(0));
    assert!((ahead.level_at(0) / ahead.level_at(1) - 1.0).abs() < 1e-3);
    assert!((ahead.level() / left.level() - 1.0).abs() < 1e-3, "turning the head changes no loudness");

    let mut turned = Mixer::new(RATE);
    turned.ear.right = -DVec3::X;
    play(&mut turned, dig.at(DVec3::X * 6.0));
    assert_eq!(Mix::of(&mut turned, 0.4).0, left.0);
}

#[test]
fn a_sound_fades_with_distance_and_a_blast_carries_furthest() {
    let level = |effect, metres: f64| Mix::of_cue(Cue::new(effect).at(DVec3::Z * metres)).level();
    let levels = [2.0, 10.0, 40.0, 200.0].map(|metres| level(Effect::Dig(Sound::Wood), metres));
    assert!(levels.array_windows().all(|[near, far]| *far < near * 0.6), "{levels:?}");
    assert!(levels[3] < 1e-6);
    assert!(level(Effect::Blast, 200.0) > levels[2]);
}

#[test]
fn a_closed_door_muffles_a_fan() {
    let door = json!({"left": 1, "right": 4, "bottom": 0, "top": 3, "door": "open"});
    let wall = json!({"op": "add", "kind": "wall", "id": "w", "origin": [0, -20, 3], "yaw": 90, "length": 5,
        "height": 4, "openings": [door]});
    let mut sim = site([fill([-20, -20, -2], [20, -17, 2], "air"), wall, fan(-8.0, -18.5, 0.0)]);
    let ear = dvec3(6.0, -18.5, 0.5);
    let open = heard(&sim, ear);
    apply(&mut sim, json!({"op": "toggle_door", "id": "w", "opening": 0}));
    settle(&mut sim);
    let closed = heard(&sim, ear);
    assert!(closed.level() < open.level() * 0.4, "{} {}", closed.level(), open.level());
    assert!(closed.level() > open.level() * 0.05, "it is still heard");
    assert!(closed.brightness() < open.brightness() * 0.5, "{} {}", closed.brightness(), open.brightness());
}

#[test]
fn a_sound_comes_round_a_corner_and_not_through_the_rock() {
    // The fan is to the north-west of the ear, and the only way to it starts to the east.
    let passages = [
        fill([0, -20, 0], [8, -18, 2], "air"),
        fill([6, -20, -10], [8, -18, 2], "air"),
        fill([-10, -20, -10], [8, -18, -8], "air"),
    ];
    let mut sim = site(passages.into_iter().chain([fan(-8.0, -18.5, -9.5)]));
    let ear = dvec3(1.5, -18.5, 1.5);
    let balance = |mix: &Mix| mix.level_at(1) / mix.level_at(0);
    let round = heard(&sim, ear);
    apply(&mut sim, fill([6, -20, -5], [8, -18, -5], "stone"));
    settle(&mut sim);
    let through = heard(&sim, ear);
    assert!(balance(&round) > 1.1 && balance(&through) < 0.9, "{} {}", balance(&round), balance(&through));
    assert!(through.level() < round.level() * 0.3);
}

#[test]
fn a_step_echoes_underground_and_longer_in_a_cavern() {
    let sim = site([fill([-50, -20, 0], [-1, -18, 2], "air"), fill([10, -40, -12], [40, -20, 12], "air")]);
    let tail = |ear| {
        let mut mixer = listen(&sim, ear);
        Mix::of(&mut mixer, 0.5);
        play(&mut mixer, Cue::new(Effect::Step(Sound::Stone)));
        let step = Mix::of(&mut mixer, 0.3);
        Mix::of(&mut mixer, 0.5).level() / step.level()
    };
    let [open, tunnel, cavern] =
        [dvec3(0.5, 1.6, 0.5), dvec3(-25.0, -18.4, 1.5), dvec3(25.0, -38.4, 0.5)].map(tail);
    assert!(open < 1e-3 && tunnel > 0.02 && cavern > tunnel * 2.0, "{open} {tunnel} {cavern}");
}

#[test]
fn fans_and_wind_follow_the_solved_flow() {
    let node = |x: i32| json!({"at": [x, 0, 0], "left": 2, "right": 2, "height": 4});
    let drive = json!({"op": "add", "kind": "laneway", "id": "drive", "nodes": [node(-300), node(300)]});
    let mut sim = site([drive]);
    let mut with_fan = |change: Value| {
        let mut update = json!({"op": "update", "id": "drive"});
        update.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        apply(&mut sim, update);
        settle(&mut sim);
        let fan = sim.structures().get("drive").unwrap().fan().unwrap().centre;
        // By the fan, in the laneway beyond its reach, and beside the laneway there.
        let far = if fan.x < 0.0 { 200.0 } else { -200.0 };
        [fan + DVec3::X, dvec3(far, 1.6, 0.0), dvec3(far, 1.6, 12.0)].map(|ear| heard(&sim, ear).level())
    };
    let gentle = with_fan(json!({"fan": {"flow": 15}}));
    let strong = with_fan(json!({"fan": {"flow": 90}}));
    let off = with_fan(json!({"fan_state": "off"}));
    assert!(strong[0] > gentle[0] * 1.2 && gentle[0] > gentle[1] * 2.0, "{gentle:?} {strong:?}");
    assert!(strong[1] > gentle[1] * 3.0 && gentle[1] > 1e-3, "{gentle:?} {strong:?}");
    assert!(strong[2] < 1e-6 && off.iter().all(|&level| level < 1e-6), "{strong:?} {off:?}");
}

#[test]
fn water_and_rock_sound_while_they_move() {
    for (block, effect) in [("water", Effect::RunningWater), ("gravel", Effect::FallingRock)] {
        let mut sim = site([fill([2, -3, -2], [6, -1, 2], "air")]);
        apply(&mut sim, fill([3, 3, -1], [4, 4, 0], block));
        let (mut sources, ear) = (Sources::default(), dvec3(0.0, 1.6, 0.0));
        let mut sounds = || {
            for _ in 0..12 {
                sim.tick();
                let changes = sim.take_changes();
                sources.notice(sim.world(), &changes.cells, ear);
            }
            sources.find(&sim, ear).iter().any(|drone| drone.cue.effect == effect)
        };
        let heard: Vec<bool> = (0..60).map(|_| sounds()).collect();
        assert!(heard[..10].contains(&true) && !heard[55..].contains(&true), "{block}: {heard:?}");
    }
}

#[test]
fn a_pump_and_a_cart_sound_only_while_they_work() {
    let pipe = json!({"op": "add", "kind": "pipe", "id": "p", "radius": 0.15, "pump": {"flow": 0.5},
        "nodes": [[-5.5, -2.5, 0.5], [-5.5, 1.5, 0.5], [-15.5, 1.5, 0.5]]});
    let rail = json!({"op": "add", "kind": "rail", "id": "r", "nodes": [[6, 0, 0], [40, 0, 0]]});
    let cart = |drive: &str| json!({"op": "cart", "id": "c", "rail": "r", "at": 3, "drive": drive});
    let mut sim = site([fill([-8, -3, -2], [-4, -1, 2], "water"), pipe, rail, cart("brake")]);
    let ear = dvec3(0.0, 1.6, 0.0);
    let mut after = |command: Value| {
        apply(&mut sim, command);
        for _ in 0..70 {
            sim.tick();
        }
        heard(&sim, ear)
    };
    let pumping = after(cart("brake"));
    assert!(pumping.level_at(0) > 0.01 && pumping.level_at(0) > pumping.level_at(1) * 2.0);
    let idle = after(json!({"op": "update", "id": "p", "pump": {"flow": 0.5, "on": false}}));
    assert!(idle.level() < 1e-6);
    let rolling = after(cart("forward"));
    assert!(rolling.level_at(1) > 0.005 && rolling.level_at(1) > rolling.level_at(0) * 2.0);
}

#[test]
fn nothing_clips_however_much_sounds_at_once() {
    let mut mixer = Mixer::new(RATE);
    mixer.enter(super::echo::Room { enclosure: 1.0, seconds: 3.5 });
    mixer.sustain(&(0..10).map(|source| Drone { source, cue: Cue::new(Effect::Fan) }).collect::<Vec<_>>());
    for _ in 0..100 {
        play(&mut mixer, Cue::new(Effect::Blast).level(2.0));
    }
    let mix = Mix::of(&mut mixer, 1.0);
    assert!(mix.0.as_flattened().iter().all(|sample| sample.is_finite()));
    assert!((0.8..0.91).contains(&mix.peak()), "{}", mix.peak());
    // A clipped wave would lie flat along its peak.
    let flat = mix.0.iter().filter(|frame| frame[0].abs().max(frame[1].abs()) > mix.peak() * 0.999).count();
    assert!(flat < mix.0.len() / 50, "{flat}");
}

#[test]
fn volume_scales_the_mix_and_0_is_silence() {
    let [silent, half, full] = [0.0, 0.5, 1.0].map(|volume| {
        let mut mixer = Mixer::new(RATE);
        mixer.volume = volume;
        mixer.sustain(&[Drone { source: 0, cue: Cue::new(Effect::Fan) }]);
        play(&mut mixer, Cue::new(Effect::Blast));
        Mix::of(&mut mixer, 0.3)
    });
    assert_eq!(silent.peak(), 0.0);
    assert!(full.level() > 0.1 && (half.level() / full.level() - 0.25).abs() < 1e-3);
}

#[test]
fn materials_sound_different_and_water_over_the_head_muffles() {
    let step = |sound| Mix::of_cue(Cue::new(Effect::Step(sound))).brightness();
    let rising = [Sound::Cloth, Sound::Stone, Sound::Leaves].map(step);
    assert!(rising.array_windows().all(|[dull, bright]| *bright > dull * 1.3), "{rising:?}");

    let mut diver = Mixer::new(RATE);
    diver.ear.is_submerged = true;
    play(&mut diver, Cue::new(Effect::Step(Sound::Leaves)));
    assert!(Mix::of(&mut diver, 0.4).brightness() < rising[2] * 0.6);
}

#[test]
fn no_clip_clicks_at_its_ends() {
    use Effect::*;
    let struck = Sound::ALL.iter().flat_map(|&sound| [Step(sound), Dig(sound)]);
    for effect in struck.chain([Splash, Blast, DoorOpening, DoorClosing, Switch]) {
        let clip = effect.clip(0);
        assert!(clip[0] == 0.0 && clip[clip.len() - 1] == 0.0, "{effect:?} is longer than its track");
    }
    for effect in [Fan, Wind, RunningWater, Surf, FallingRock, Pump, Cart] {
        let clip = effect.clip(0);
        let greatest_step = clip.array_windows().fold(0.0_f32, |most, [a, b]| most.max((b - a).abs()));
        assert!((clip[0] - clip[clip.len() - 1]).abs() < greatest_step * 0.7, "{effect:?} has a seam");
    }
}
