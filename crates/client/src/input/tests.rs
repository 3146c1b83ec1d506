use super::Event::{Clock, Down, FocusLost, Pointer, Up, Wheel};
use super::*;

const LEFT: Trigger = Trigger::Mouse(MouseButton::Left);

/// A panel that covers everything right of x = 100.
struct SidePanel {
    typing: bool,
}

impl Panels for SidePanel {
    fn is_typing(&self) -> bool {
        self.typing
    }

    fn covers(&self, pixel: Vec2) -> bool {
        pixel.x > 100.0
    }
}

const IDLE: SidePanel = SidePanel { typing: false };

fn tap(key: KeyCode) -> [Event; 2] {
    [Down(Trigger::key(key)), Up(Trigger::key(key))]
}

fn at(x: f32) -> Event {
    Pointer(Vec2::new(x, 0.0))
}

#[test]
fn a_tap_within_one_frame_still_moves() {
    let mut input = Input::default();
    input.advance([tap(KeyCode::W), tap(KeyCode::Space)].concat(), &IDLE);
    assert!(input.held(Action::Forward) && input.held(Action::Jump));
    input.advance([], &IDLE);
    assert!(!input.held(Action::Forward));
}

#[test]
fn clicks_in_one_slow_frame_each_land_where_they_were_made() {
    let mut input = Input::default();
    let mut events = vec![at(10.0), Down(LEFT), Up(LEFT), at(20.0), Down(LEFT), Up(LEFT), at(30.0)];
    let mut clicks = Vec::new();
    for _ in 0..5 {
        input.advance(events.drain(..), &IDLE);
        clicks.extend(input.pressed(Action::Break).then_some(input.pointer().x));
    }
    assert_eq!(clicks, [10.0, 20.0]);
    assert_eq!(input.pointer().x, 30.0);
}

#[test]
fn a_quick_chord_keeps_its_modifier() {
    let mut input = Input::default();
    let [ctrl_down, ctrl_up] = tap(KeyCode::RightControl);
    let [z_down, z_up] = tap(KeyCode::Z);
    input.advance([ctrl_down, z_down, ctrl_up, z_up], &IDLE);
    assert!(input.pressed(Action::Undo));
}

#[test]
fn a_chord_on_a_movement_key_acts_before_the_next_key() {
    let mut input = Input::default();
    let [ctrl_down, ctrl_up] = tap(KeyCode::LeftControl);
    input.advance([&[ctrl_down][..], &tap(KeyCode::A), &[ctrl_up], &tap(KeyCode::O)].concat(), &IDLE);
    assert!(input.key_pressed(KeyCode::A) && !input.key_pressed(KeyCode::O));
    input.advance([], &IDLE);
    assert!(input.key_pressed(KeyCode::O));
}

#[test]
fn a_held_key_repeats_without_being_pressed_again() {
    let mut input = Input::default();
    let [down, _] = tap(KeyCode::Equal);
    input.advance([down], &IDLE);
    input.advance([down], &IDLE);
    assert!(input.repeated(Action::Grow) && !input.pressed(Action::Grow));
}

#[test]
fn typing_and_clicks_on_a_panel_do_not_reach_the_world() {
    let mut input = Input::default();
    let events = [&tap(KeyCode::F)[..], &[at(200.0), Wheel(Vec2::Y), Down(LEFT)]].concat();
    input.advance(events, &SidePanel { typing: true });
    assert!(!input.pressed(Action::Fly) && !input.pressed(Action::Break));
    assert_eq!(input.wheel(), 0.0);
    input.advance([at(10.0)], &IDLE);
    assert!(!input.button_held(MouseButton::Left));
}

#[test]
fn a_drag_within_one_slow_frame_is_seen_at_its_end_even_over_a_panel() {
    let mut input = Input::default();
    input.advance([at(10.0), Down(LEFT), at(200.0), Up(LEFT)], &IDLE);
    input.advance([], &IDLE);
    assert!(input.is_over_panel() && input.button_held(MouseButton::Left));
    input.advance([], &IDLE);
    assert!(!input.button_held(MouseButton::Left));
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut input = Input::default();
    input.advance([tap(KeyCode::W)[0]], &IDLE);
    input.advance([FocusLost], &IDLE);
    assert!(input.focus_lost() && !input.held(Action::Forward));
}

#[test]
fn a_touchpad_adds_up_to_whole_steps() {
    let mut input = Input::default();
    let steps = [0.5; 4].map(|notches| {
        input.advance([Wheel(Vec2::Y * notches)], &IDLE);
        input.wheel_steps()
    });
    assert_eq!(steps, [0, 1, 0, 1]);
}

/// How many frames see `is_it` while `events` are taken.
fn count(input: &mut Input, events: &[Event], is_it: impl Fn(&Input) -> bool) -> usize {
    let mut events = events.to_vec();
    let mut frame = |_: &usize| {
        input.advance(events.drain(..), &IDLE);
        is_it(input)
    };
    (0..20).filter(&mut frame).count()
}

#[test]
fn a_double_tap_goes_by_when_the_keys_were_struck_however_slow_the_frame() {
    let doubles = |times: &[u32]| {
        let [down, up] = tap(KeyCode::Space);
        let events: Vec<_> = times.iter().flat_map(|&time| [Clock(time), down, down, up]).collect();
        count(&mut Input::default(), &events, |input| input.double_tapped(Action::Jump))
    };
    assert_eq!(doubles(&[0]), 0);
    assert_eq!(doubles(&[0, 400, 800]), 0);
    assert_eq!(doubles(&[0, 200, 400]), 1);
    assert_eq!(doubles(&[u32::MAX - 50, 100, 200, 300]), 2);
}

#[test]
fn on_azerty_a_tap_of_ctrl_z_undoes_and_sprinting_never_does() {
    let ([ctrl, ctrl_up], [z, z_up]) = (tap(KeyCode::LeftControl), tap(KeyCode::Z));
    let undos_and_moves = |events: &[Event]| {
        let azerty = || Input { bindings: Bindings::default().on(&Layout::azerty()), ..Input::default() };
        let undos = count(&mut azerty(), events, |input| input.repeated(Action::Undo));
        (undos, count(&mut azerty(), events, |input| input.held(Action::Forward)) > 0)
    };
    assert_eq!(undos_and_moves(&[ctrl, z, Clock(90), ctrl_up, z_up]), (1, false));
    assert_eq!(undos_and_moves(&[ctrl, z, z_up, z, z_up, ctrl_up]), (2, false));
    assert_eq!(undos_and_moves(&[ctrl, z, Clock(500), z, z]), (0, true));
    assert_eq!(undos_and_moves(&[z, ctrl, z, z_up, z, z_up, ctrl_up]), (0, true));
    assert_eq!(undos_and_moves(&[z, ctrl, z_up, ctrl_up, ctrl, z, z_up]), (1, true));
    assert_eq!(undos_and_moves(&[ctrl, z, FocusLost]), (0, false));
}

#[test]
fn text_reaches_its_field_before_tab_leaves_it() {
    let (mut input, tab) = (Input::default(), Down(Trigger::Key(KeyCode::Tab)));
    let mut frame = |events: &[Event]| {
        input.advance(events.iter().copied(), &SidePanel { typing: true });
        input.events().iter().map(|&(event, _)| event).collect::<Vec<_>>()
    };
    assert_eq!(frame(&[Event::Text('4'), tab, Event::Text('7')]), [Event::Text('4')]);
    assert_eq!([frame(&[]), frame(&[])], [[tab], [Event::Text('7')]]);
}
