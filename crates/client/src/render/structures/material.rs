//! How each part of a structure looks.

use adit_assets::{Side, Surface as Picture};
use adit_mesher::structure::{Color, Finish, Shape, Surface};
use adit_sim::Airway;
use adit_world::{Block, Registry, blocks};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::render::gl::Program;
use crate::render::look::Look;
use crate::render::textures::surface_layer;

/// The share of their air's speed at which arrows move. At all of it they would be a blur.
const ARROW_PACE: f64 = 0.25;
const WHITE: [u8; 4] = [u8::MAX; 4];

#[derive(Clone, Copy)]
pub(super) struct Material {
    /// At the start and at the end, in sRGB with opacity.
    pub colors: [[u8; 4]; 2],
    layer: f32,
    /// Whether the layer is one of the blocks' textures.
    is_block: bool,
    /// Whether it is part of a wall, and so may have other light behind it than in front.
    is_wall: bool,
    repeats: Vec2,
    /// The radius of a cable, which is never drawn thinner than a pixel. Huge for all else.
    radius: f32,
    gloss: f32,
    glows: bool,
    /// Repeats a second towards the end, or `None` without arrows. Negative zero points back.
    pub arrows: Option<f64>,
    pub both_sides: bool,
}

impl Material {
    pub fn of(shape: &Shape, surface: Surface, registry: &Registry) -> Self {
        let plain = Self::finished(shape.finish(surface), registry);
        match shape {
            Shape::Duct(duct) => Self {
                layer: if surface == Surface::Duct { plain.layer } else { surface_layer(Picture::Steel) },
                arrows: (duct.show_arrows && surface == Surface::Duct)
                    .then(|| duct.arrow_speed * f64::from(duct.arrow_direction.sign())),
                ..plain.repeated(vec2(duct.corner.texture_repeat() as f32 / 2.56, 1.0))
            },
            Shape::Cable(cable) => Self { radius: cable.radius as f32, ..plain },
            Shape::Wall(wall) => {
                Self { is_wall: true, both_sides: surface == Surface::Wall && wall.thickness == 0.0, ..plain }
            }
            _ => plain,
        }
    }

    fn finished(finish: Finish, registry: &Registry) -> Self {
        let lining = |picture| Self::matt(picture).repeated(Vec2::splat(0.4));
        match finish {
            Finish::Fabric(colors) => Self {
                colors: colors.map(Color::to_rgba),
                both_sides: true,
                ..Self::glossy(Picture::Fabric, WHITE)
            },
            Finish::Steel(color) => Self::glossy(Picture::Steel, color.to_rgba()),
            Finish::Strands(color) => Self::glossy(Picture::Cable, color.to_rgba()),
            Finish::Block(name) => Self::named(name, registry),
            Finish::Door => Self::matt(Picture::Door).repeated(vec2(1.0, -1.0)),
            Finish::Floor => lining(Picture::Floor),
            Finish::Shotcrete => lining(Picture::Shotcrete),
            Finish::Concrete => lining(Picture::Concrete),
        }
    }

    pub fn glossy(picture: Picture, color: [u8; 4]) -> Self {
        Self { colors: [color; 2], gloss: 1.0, ..Self::matt(picture) }
    }

    fn matt(picture: Picture) -> Self {
        Self {
            colors: [WHITE; 2],
            layer: surface_layer(picture),
            is_block: false,
            is_wall: false,
            repeats: Vec2::ONE,
            radius: f32::MAX,
            gloss: 0.0,
            glows: false,
            arrows: None,
            both_sides: false,
        }
    }

    /// Like the block of that name, or of that `#rrggbb`. Any other name is concrete.
    fn named(name: &str, registry: &Registry) -> Self {
        let colored = name.parse::<Color>().map(Color::to_rgba).map(|[r, g, b, _]| Block::colored([r, g, b]));
        let block = colored.or_else(|_| registry.describe(name));
        let block = block.unwrap_or_else(|_| registry.block(blocks::CONCRETE).clone());
        let look = Look::of(&block);
        let ([r, g, b], layer) = look.tint_and_layer(Side::Side);
        let opacity = if block.opacity() == adit_world::Opacity::SeeThrough { 90 } else { u8::MAX };
        let plain = Self::matt(Picture::Concrete).repeated(vec2(1.0, -1.0));
        Self {
            colors: [[r, g, b, opacity]; 2],
            layer: layer.into(),
            is_block: true,
            glows: look.glows,
            ..plain
        }
    }

    /// With arrows that follow the air, if this is a duct that has both.
    pub fn carrying(self, shape: &Shape, airway: &Airway) -> Self {
        let duct = shape.as_duct().filter(|_| airway.is_ventilated() && self.arrows.is_some());
        duct.map_or(self, |duct| Self {
            arrows: Some(airway.speed * ARROW_PACE / duct.corner.texture_repeat()),
            ..self
        })
    }

    pub fn seen_from_both_sides(self) -> Self {
        Self { both_sides: true, ..self }
    }

    fn repeated(self, repeats: Vec2) -> Self {
        Self { repeats, ..self }
    }

    pub fn is_see_through(&self) -> bool {
        self.colors.iter().any(|color| color[3] < u8::MAX)
    }

    pub fn select(&self, program: &Program, seconds: f64) {
        let [start, end] = self.colors.map(|color| Vec4::from(color.map(f32::from)) / 255.0);
        let arrows = |speed: f64| {
            vec3(speed.signum() as f32, (speed.abs() * seconds).fract() as f32, surface_layer(Picture::Arrow))
        };
        program.set(c"u_start_color", start);
        program.set(c"u_is_wall", f32::from(self.is_wall));
        program.set(c"u_radius", self.radius);
        program.set(c"u_end_color", end);
        program.set(c"u_texture", self.repeats.extend(self.layer).extend(self.is_block.into()));
        program.set(c"u_arrows", self.arrows.map_or(Vec3::ZERO, arrows));
        program.set(c"u_finish", vec3(self.gloss, self.glows.into(), self.is_see_through().into()));
    }
}
