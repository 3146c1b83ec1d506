//! Between the components and their saved form.

use adit_mesher::structure::{
    Across, ArrowDirection, CARVING_VERSION, Cable, Color, Corner, Cylinder, Door, Duct, DuctPath, Ends, Fan,
    FanState, Hanging, Laneway, LanewayNode, Lining, Opening, Order, Pipe, Profile, Pump, Rail, RouteLeg,
    Shape, Structure, StructureId, Wall,
};

use super::saved;

const SAME_RELEASE: &str = "adit-mesher and adit-sim are released together, and know the same variants";

pub fn to_saved(structure: &Structure) -> saved::Structure {
    let shape = match structure.shape {
        Shape::Duct(ref duct) => saved::Shape::Duct(write_duct(duct)),
        Shape::Laneway(ref laneway) => saved::Shape::Laneway(write_laneway(laneway)),
        Shape::Cylinder(Cylinder { start, end, radius, sides, roll, color, .. }) => saved::Shape::Cylinder {
            start: start.into(),
            end: end.into(),
            radius,
            sides,
            roll,
            color: color.to_rgba(),
        },
        Shape::Cable(ref cable) if !cable.swings() => saved::Shape::RoutedCable {
            route: write_route(&cable.route, cable.vertical_offset, cable.hanging),
            radius: cable.radius,
            links: cable.links,
            color: cable.color.to_rgba(),
        },
        Shape::Pipe(ref pipe) => saved::Shape::Pipe {
            radius: pipe.radius,
            nodes: write_nodes(&pipe.path),
            route: write_route(pipe.path.route(), pipe.vertical_offset, pipe.hanging),
            sides: pipe.sides,
            color: pipe.color.to_rgba(),
            pump: pipe.pump.map(|pump| (pump.flow, pump.is_on)),
        },
        Shape::Rail(ref rail) => saved::Shape::Rail {
            nodes: write_nodes(&rail.path),
            route: write_route(rail.path.route(), None, rail.hanging),
        },
        Shape::Cable(Cable { start, end, length, radius, links, color, .. }) => saved::Shape::Cable {
            start: start.into(),
            end: end.into(),
            length,
            radius,
            links,
            color: color.to_rgba(),
        },
        Shape::Wall(ref wall) => saved::Shape::Wall(write_wall(wall)),
        _ => unreachable!("{SAME_RELEASE}"),
    };
    saved::Structure {
        name: structure.name.clone(),
        hidden: structure.hidden,
        highlight: structure.highlight,
        shape,
    }
}

/// `None` for a laneway that was carved by a rule that this release lacks.
pub fn from_saved(id: StructureId, saved: saved::Structure) -> Option<Structure> {
    let shape = match saved.shape {
        saved::Shape::Duct(duct) => Shape::Duct(read_duct(duct)),
        saved::Shape::Laneway(laneway) if !(1..=CARVING_VERSION).contains(&laneway.carving) => return None,
        saved::Shape::Laneway(laneway) => Shape::Laneway(read_laneway(laneway)),
        saved::Shape::Cylinder { start, end, radius, sides, roll, color } => {
            let mut cylinder = Cylinder::new(start, end, radius);
            (cylinder.sides, cylinder.roll, cylinder.color) = (sides, roll, Color::from_rgba(color));
            Shape::Cylinder(cylinder)
        }
        saved::Shape::Cable { start, end, length, radius, links, color } => {
            let mut cable = Cable::new(start, end, length);
            (cable.radius, cable.links, cable.color) = (radius, links, Color::from_rgba(color));
            Shape::Cable(cable)
        }
        saved::Shape::RoutedCable { route, radius, links, color } => {
            let mut cable = Cable::routed(read_legs(route.legs));
            cable.vertical_offset = route.vertical_offset;
            cable.hanging = read_hanging(route.hanging);
            cable.radius = radius;
            cable.links = links;
            cable.color = Color::from_rgba(color);
            Shape::Cable(cable)
        }
        saved::Shape::Pipe { radius, nodes, route, sides, color, pump } => {
            let mut pipe = match route.legs.is_empty() {
                true => Pipe::new(nodes, radius),
                false => Pipe::routed(read_legs(route.legs), radius),
            };
            pipe.vertical_offset = route.vertical_offset;
            pipe.hanging = read_hanging(route.hanging);
            pipe.sides = sides;
            pipe.color = Color::from_rgba(color);
            pipe.pump = pump.map(read_pump);
            Shape::Pipe(pipe)
        }
        saved::Shape::Rail { nodes, route } => {
            let mut rail = match route.legs.is_empty() {
                true => Rail::new(nodes),
                false => Rail::routed(read_legs(route.legs)),
            };
            rail.hanging = read_hanging(route.hanging);
            Shape::Rail(rail)
        }
        saved::Shape::Wall(wall) => Shape::Wall(read_wall(wall)),
    };
    let mut structure = Structure::new(id, shape).named(saved.name);
    (structure.hidden, structure.highlight) = (saved.hidden, saved.highlight);
    Some(structure)
}

fn write_nodes(path: &DuctPath) -> Vec<saved::Point> {
    let nodes = if let DuctPath::Nodes(nodes) = path { &nodes[..] } else { &[] };
    nodes.iter().map(|node| node.to_array()).collect()
}

fn write_legs(route: &[RouteLeg]) -> Vec<saved::Leg> {
    route.iter().map(|leg| (leg.laneway.to_string(), leg.order == Order::Reverse)).collect()
}

fn read_legs(saved: Vec<saved::Leg>) -> impl Iterator<Item = RouteLeg> {
    saved
        .into_iter()
        .map(|(id, reverse)| RouteLeg::new(id, if reverse { Order::Reverse } else { Order::Forward }))
}

fn write_route(route: &[RouteLeg], vertical_offset: Option<f64>, hanging: Hanging) -> saved::Route {
    saved::Route { legs: write_legs(route), vertical_offset, hanging: (hanging.side, hanging.extend) }
}

fn read_hanging((side, extend): saved::Hanging) -> Hanging {
    let mut hanging = Hanging::at_side(side);
    hanging.extend = extend;
    hanging
}

fn read_pump((flow, is_on): (f64, bool)) -> Pump {
    let mut pump = Pump::new(flow);
    pump.is_on = is_on;
    pump
}

fn write_duct(duct: &Duct) -> saved::Duct {
    saved::Duct {
        radius: duct.radius,
        nodes: write_nodes(&duct.path),
        route: write_legs(duct.route()),
        vertical_offset: duct.vertical_offset,
        bezier: duct.corner == Corner::Bezier,
        sides: duct.sides,
        bend_steps: duct.bend_steps,
        caps: duct.caps,
        colors: [duct.start_color, duct.end_color].map(Color::to_rgba),
        show_arrows: duct.show_arrows,
        arrow_speed: duct.arrow_speed,
        arrows_reversed: duct.arrow_direction == ArrowDirection::Reverse,
        fan: duct.fan.as_ref().map(write_fan),
        friction: duct.friction,
        leakage: duct.leakage,
        fan_at: Some(duct.fan_at).filter(|&at| at != 0.0),
        fan_state: write_fan_state(duct.fan_state),
        shock: duct.shock,
        hanging: (duct.hanging != Hanging::default()).then_some((duct.hanging.side, duct.hanging.extend)),
        straight_ends: duct.ends == Ends::Straight,
    }
}

fn read_duct(saved: saved::Duct) -> Duct {
    let mut duct = match saved.route.is_empty() {
        true => Duct::new(saved.nodes, saved.radius),
        false => Duct::routed(read_legs(saved.route), saved.radius),
    };
    duct.vertical_offset = saved.vertical_offset;
    duct.corner = if saved.bezier { Corner::Bezier } else { Corner::Arc };
    (duct.sides, duct.bend_steps, duct.caps) = (saved.sides, saved.bend_steps, saved.caps);
    [duct.start_color, duct.end_color] = saved.colors.map(Color::from_rgba);
    (duct.show_arrows, duct.arrow_speed) = (saved.show_arrows, saved.arrow_speed);
    duct.arrow_direction =
        if saved.arrows_reversed { ArrowDirection::Reverse } else { ArrowDirection::Forward };
    (duct.fan, duct.friction, duct.leakage) = (saved.fan.map(read_fan), saved.friction, saved.leakage);
    duct.fan_at = saved.fan_at.unwrap_or(0.0);
    duct.fan_state = read_fan_state(saved.fan_state);
    duct.shock = saved.shock;
    duct.hanging = saved.hanging.map(read_hanging).unwrap_or_default();
    duct.ends = if saved.straight_ends { Ends::Straight } else { Ends::Anchored };
    duct
}

fn write_laneway(laneway: &Laneway) -> saved::Laneway {
    let node = |node: &LanewayNode| {
        (node.at.into(), [node.left, node.right, node.height], [node.left2, node.right2], node.use_second)
    };
    let rises: Vec<_> = laneway.nodes.iter().map(|node| node.rise).collect();
    saved::Laneway {
        carving: laneway.carving,
        nodes: laneway.nodes.iter().map(node).collect(),
        profile: match laneway.profile {
            Profile::Arch => None,
            Profile::Round => Some(saved::Profile::Round),
            _ => unreachable!("{SAME_RELEASE}"),
        },
        lining: match laneway.lining {
            Lining::Shotcrete => saved::Lining::Shotcrete,
            Lining::Concrete => saved::Lining::Concrete,
            Lining::None => saved::Lining::None,
            _ => unreachable!("{SAME_RELEASE}"),
        },
        fan: laneway.fan.as_ref().map(write_fan),
        friction: laneway.friction,
        resistance: laneway.resistance,
        portal: laneway.portal,
        fan_at: Some(laneway.fan_at).filter(|&at| at != 0.0),
        fan_state: write_fan_state(laneway.fan_state),
        shock: laneway.shock,
        lamps: laneway.lamps,
        rises: rises.iter().any(Option::is_some).then_some(rises),
    }
}

fn read_laneway(saved: saved::Laneway) -> Laneway {
    let mut laneway =
        Laneway::new(saved.nodes.into_iter().map(|(at, [left, right, height], second, use_second)| {
            let mut node = LanewayNode::new(at, left, right, height);
            ([node.left2, node.right2], node.use_second) = (second, use_second);
            node
        }));
    for (node, rise) in laneway.nodes.iter_mut().zip(saved.rises.unwrap_or_default()) {
        node.rise = rise;
    }
    laneway.profile = match saved.profile {
        None => Profile::Arch,
        Some(saved::Profile::Round) => Profile::Round,
    };
    laneway.lining = match saved.lining {
        saved::Lining::Shotcrete => Lining::Shotcrete,
        saved::Lining::Concrete => Lining::Concrete,
        saved::Lining::None => Lining::None,
    };
    (laneway.fan, laneway.friction) = (saved.fan.map(read_fan), saved.friction);
    (laneway.resistance, laneway.portal) = (saved.resistance, saved.portal);
    laneway.fan_at = saved.fan_at.unwrap_or(0.0);
    laneway.fan_state = read_fan_state(saved.fan_state);
    laneway.shock = saved.shock;
    laneway.lamps = saved.lamps;
    laneway.carving = saved.carving;
    laneway
}

fn write_fan(fan: &Fan) -> saved::Fan {
    match fan {
        Fan::Pressure(pressure) => saved::Fan::Pressure(*pressure),
        Fan::Flow(flow) => saved::Fan::Flow(*flow),
        Fan::Curve(points) => saved::Fan::Curve(points.clone()),
        _ => unreachable!("{SAME_RELEASE}"),
    }
}

fn read_fan(saved: saved::Fan) -> Fan {
    match saved {
        saved::Fan::Pressure(pressure) => Fan::Pressure(pressure),
        saved::Fan::Flow(flow) => Fan::Flow(flow),
        saved::Fan::Curve(points) => Fan::Curve(points),
    }
}

fn write_fan_state(state: FanState) -> Option<saved::FanState> {
    match state {
        FanState::On => None,
        FanState::Off => Some(saved::FanState::Off),
        FanState::Reversed => Some(saved::FanState::Reversed),
    }
}

fn read_fan_state(saved: Option<saved::FanState>) -> FanState {
    match saved {
        None => FanState::On,
        Some(saved::FanState::Off) => FanState::Off,
        Some(saved::FanState::Reversed) => FanState::Reversed,
    }
}

fn write_wall(wall: &Wall) -> saved::Wall {
    let opening = |&Opening { left, right, bottom, top, door, .. }| {
        ([left, right, bottom, top], door.map(|door| door == Door::Open))
    };
    // A stopping's place is derived again on load.
    let placed = if wall.across.is_some() { &Wall::new([0.0; 3]) } else { wall };
    saved::Wall {
        origin: placed.origin.into(),
        yaw: placed.yaw,
        size: [placed.length, placed.height, wall.thickness],
        openings: wall.openings.iter().map(opening).collect(),
        material: wall.material.clone(),
        uv_scale: wall.uv_scale,
        across: wall.across.as_ref().map(|across| (across.laneway.to_string(), across.at)),
        fan: wall.fan.as_ref().map(write_fan),
        fan_state: write_fan_state(wall.fan_state),
    }
}

fn read_wall(saved: saved::Wall) -> Wall {
    let mut wall = Wall::new(saved.origin);
    [wall.length, wall.height, wall.thickness] = saved.size;
    (wall.yaw, wall.material, wall.uv_scale) = (saved.yaw, saved.material, saved.uv_scale);
    for ([left, right, bottom, top], is_open) in saved.openings {
        let mut opening = Opening::new(left, right, bottom, top);
        opening.door = is_open.map(|is_open| if is_open { Door::Open } else { Door::Closed });
        wall.openings.push(opening);
    }
    wall.across = saved.across.map(|(laneway, at)| Across::new(laneway, at));
    wall.fan = saved.fan.map(read_fan);
    wall.fan_state = read_fan_state(saved.fan_state);
    wall
}
