//! The entities of a drawing.

use glam::{DAffine3, DMat3, DVec3, dvec3};

use super::outline::{Outline, plane};
use super::records::Record;
use crate::Result;

/// Kinds that annotate a drawing, and are never a route.
const ANNOTATIONS: &str = "TEXT MTEXT ATTDEF POINT DIMENSION ARC_DIMENSION LEADER MULTILEADER MLEADER TOLERANCE \
                           HATCH SOLID WIPEOUT IMAGE VIEWPORT ACAD_TABLE XLINE RAY OLE2FRAME";

pub(super) struct Entity<'a> {
    pub(super) kind: &'a [u8],
    pub(super) layer: usize,
    /// What Adit called the line when it wrote it.
    pub(super) name: Option<String>,
    pub(super) is_invisible: bool,
    pub(super) is_in_paper_space: bool,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Curve(Outline),
    Insert(Box<Insert>),
    /// What cannot be read as a line.
    Other,
}

impl Entity<'_> {
    pub(super) fn is_annotation(&self) -> bool {
        ANNOTATIONS.split(' ').any(|kind| kind.as_bytes() == self.kind)
    }
}

/// For a message about an entity that cannot be read as a line.
pub(super) fn kind_name(kind: &[u8]) -> String {
    match kind {
        b"INSERT" => "INSERT of a block that is not in the file".into(),
        b"POLYLINE" => "POLYLINE that is a mesh or a point".into(),
        _ => kind[..kind.len().min(40)].escape_ascii().to_string(),
    }
}

/// One copy of a block, or rows and columns of them.
pub(super) struct Insert {
    pub(super) block: usize,
    plane: DMat3,
    /// These are all in its plane.
    at: DVec3,
    turn: DMat3,
    scale: DVec3,
    columns: u32,
    rows: u32,
    spacing: DVec3,
}

impl Insert {
    pub(super) fn of(record: &Record, block: usize) -> Result<Self> {
        let [x, y, z] = [41, 42, 43].map(|code| record.number_or(code, 1.0));
        Ok(Self {
            block,
            plane: plane(record)?,
            at: record.point(10)?,
            turn: DMat3::from_rotation_z(record.number(50)?.to_radians()),
            scale: dvec3(x?, y?, z?),
            columns: (record.number(70)? as u32).max(1),
            rows: (record.number(71)? as u32).max(1),
            spacing: dvec3(record.number(44)?, record.number(45)?, 0.0),
        })
    }

    pub(super) fn copies(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }

    /// For each copy, the way from the coordinates of a block with this base point to those around it.
    pub(super) fn placements(&self, base: DVec3) -> impl Iterator<Item = DAffine3> {
        let axes = self.plane * self.turn * DMat3::from_diagonal(self.scale);
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (column, row)));
        cells.map(move |(column, row)| {
            // The spacing turns with the block, but is not scaled.
            let at = self.at + self.turn * (self.spacing * dvec3(column.into(), row.into(), 0.0));
            DAffine3::from_mat3_translation(axes, self.plane * at - axes * base)
        })
    }
}

/// A POLYLINE, whose vertices follow it as records of their own.
pub(super) struct Polyline {
    is_closed: bool,
    is_3d: bool,
    is_mesh: bool,
    elevation: Option<f64>,
    plane: DMat3,
    corners: Vec<(DVec3, f64)>,
}

impl Polyline {
    pub(super) fn of(record: &Record) -> Result<Self> {
        let is_3d = record.has_flag(8)?;
        Ok(Self {
            is_closed: record.has_flag(1)?,
            is_3d,
            is_mesh: record.has_flag(16 | 64)?,
            // Some programs write heights on the vertices and forget the 3D flag.
            elevation: [record.number(30)?, record.number(38)?].into_iter().find(|&z| z != 0.0 && !is_3d),
            plane: if is_3d { DMat3::IDENTITY } else { plane(record)? },
            corners: Vec::new(),
        })
    }

    pub(super) fn add_vertex(&mut self, vertex: &Record) -> Result<()> {
        const SPLINE_FRAME: i32 = 16;
        if !self.is_mesh && !vertex.has_flag(SPLINE_FRAME)? {
            let at = vertex.point(10)?;
            let bulge = if self.is_3d { 0.0 } else { vertex.number(42)? };
            self.corners.push((at.with_z(self.elevation.unwrap_or(at.z)), bulge));
        }
        Ok(())
    }

    /// `None` for a mesh, or a single point.
    pub(super) fn outline(self) -> Option<Outline> {
        Outline::through(self.corners, self.is_closed, self.plane)
    }
}
