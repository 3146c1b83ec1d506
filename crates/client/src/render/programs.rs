//! The shader programs, each compiled when it is first needed.

use std::cell::OnceCell;

use adit_assets::Shader;

use super::gl::{Program, Unit};
use super::quality::Quality;

/// One way of drawing.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Solid,
    CutOut,
    Plants,
    Glass,
    Water,
    SolidCaster,
    CutOutCaster,
    Cap,
    Preview,
    Structure,
    StructureCaster,
    StructureGhost,
    Cubes,
    Puffs,
    Held,
    Sky,
    Marks,
    GatherGlow,
    BlurGlow,
    AddGlow,
}

impl Paint {
    const COUNT: usize = Self::AddGlow as usize + 1;

    /// Its shader, and the names that choose its part of that.
    fn source(self) -> (Shader, &'static [&'static str]) {
        match self {
            Self::Solid => (Shader::Voxels, &[]),
            Self::CutOut => (Shader::Voxels, &["CUT_OUT"]),
            Self::Plants => (Shader::Voxels, &["PLANTS"]),
            Self::Glass => (Shader::Voxels, &["GLASS"]),
            Self::Water => (Shader::Voxels, &["WATER"]),
            Self::SolidCaster => (Shader::Voxels, &["CASTER"]),
            Self::CutOutCaster => (Shader::Voxels, &["CASTER", "CUT_OUT"]),
            Self::Cap => (Shader::Voxels, &["CAP"]),
            Self::Preview => (Shader::Voxels, &["PREVIEW"]),
            Self::Structure => (Shader::Structures, &[]),
            Self::StructureCaster => (Shader::Structures, &["CASTER"]),
            Self::StructureGhost => (Shader::Structures, &["GHOST"]),
            Self::Cubes => (Shader::Cubes, &[]),
            Self::Held => (Shader::Cubes, &["HELD"]),
            Self::Puffs => (Shader::Puffs, &[]),
            Self::Sky => (Shader::Sky, &[]),
            Self::Marks => (Shader::Marks, &[]),
            Self::GatherGlow => (Shader::Bloom, &["GATHER"]),
            Self::BlurGlow => (Shader::Bloom, &[]),
            Self::AddGlow => (Shader::Bloom, &["COMBINE"]),
        }
    }
}

/// The programs for one set of effects.
pub(super) struct Programs {
    header: &'static str,
    effects: Vec<&'static str>,
    compiled: [OnceCell<Result<Program, String>>; Paint::COUNT],
}

impl Programs {
    pub fn new(header: &'static str) -> Self {
        Self { header, effects: Vec::new(), compiled: Default::default() }
    }

    /// Starts afresh if `quality` has other effects than before.
    pub fn suit(&mut self, quality: &Quality) {
        let switches = [
            ("SHADOWS", quality.shadows),
            ("ANTI_ALIASING", quality.anti_aliasing),
            ("CLOUDS", quality.clouds),
            ("LUSH", quality.lush_plants),
            ("RIPPLES", quality.rippling_water),
        ];
        let effects: Vec<_> = switches.into_iter().filter_map(|(name, on)| on.then_some(name)).collect();
        if effects != self.effects {
            *self = Self { effects, ..Self::new(self.header) };
        }
    }

    /// `None` if the driver refuses it.
    pub fn get(&self, paint: Paint) -> Option<&Program> {
        self.compiled[paint as usize].get_or_init(|| self.compile(paint)).as_ref().ok()
    }

    /// What the driver did, if it refused a program, with its log.
    pub fn failure(&self) -> Option<&str> {
        self.compiled.iter().find_map(|program| program.get()?.as_ref().err()).map(String::as_str)
    }

    fn compile(&self, paint: Paint) -> Result<Program, String> {
        let (shader, names) = paint.source();
        let defines: String =
            names.iter().chain(&self.effects).map(|name| format!("#define {name}\n")).collect();
        let stage = |stage| format!("{}\n#define {stage}\n{defines}{}", self.header, shader.source());
        let program = Program::link(&stage("VERTEX"), &stage("FRAGMENT"))
            .map_err(|log| format!("refused the {shader:?} shader:\n{}", log.to_string().trim()))?;
        program.bind();
        for (unit, sampler) in Unit::ALL {
            program.set(sampler, unit);
        }
        Ok(program)
    }
}
