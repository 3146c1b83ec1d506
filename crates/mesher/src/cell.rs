//! The types of id that an array can have.

use bytemuck::{Pod, cast};
use wide::u8x16;

use crate::simd::{Row, Simd};

/// An array of either type.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Wide(&'a [u16]),
    Narrow(&'a [u8]),
}

/// `u16` or `u8`.
pub(crate) trait Cell: Pod + Into<u16> {
    const AIR: [Self; 32];

    fn cells(cells: &[Self]) -> Cells<'_>;
    /// Bit x is set if `a[x] == b[x]`.
    fn equal(simd: impl Simd, a: &[Self; 32], b: &[Self; 32]) -> u32;
    /// Bit x is set if `row[x] == row[x - 1]`. Bit 0 is clear.
    fn repeats(simd: impl Simd, row: &[Self; 32]) -> u32;

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    fn widen(row: &[Self; 32]) -> Row {
        let mut wide = [0; 32];
        for (wide, &id) in wide.iter_mut().zip(row) {
            *wide = id.into();
        }
        wide
    }
}

impl Cell for u16 {
    const AIR: Row = [0; 32];

    #[inline(always)]
    fn cells(cells: &[Self]) -> Cells<'_> {
        Cells::Wide(cells)
    }

    #[inline(always)]
    fn equal(simd: impl Simd, a: &Row, b: &Row) -> u32 {
        simd.equal(a, b)
    }

    #[inline(always)]
    fn repeats(simd: impl Simd, row: &Row) -> u32 {
        simd.repeats(row)
    }

    #[inline(always)]
    fn widen(row: &Row) -> Row {
        *row
    }
}

impl Cell for u8 {
    const AIR: [u8; 32] = [0; 32];

    #[inline(always)]
    fn cells(cells: &[Self]) -> Cells<'_> {
        Cells::Narrow(cells)
    }

    #[inline(always)]
    fn equal(_: impl Simd, a: &[u8; 32], b: &[u8; 32]) -> u32 {
        equal_halves(a, b) | equal_halves(&a[16..], &b[16..]) << 16
    }

    #[inline(always)]
    fn repeats(_: impl Simd, row: &[u8; 32]) -> u32 {
        equal_halves(&row[1..], row) << 1 | equal_halves(&row[16..], &row[15..]) << 16
    }
}

/// Compares the first 16 cells of `a` and `b`.
#[inline(always)]
fn equal_halves(a: &[u8], b: &[u8]) -> u32 {
    let load = |cells: &[u8]| cast::<[u8; 16], u8x16>(*cells.first_chunk().expect("half a row"));
    load(a).simd_eq(load(b)).to_bitmask()
}
