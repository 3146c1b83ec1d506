//! The compressed form of a chunk, as it is kept when cold, in undo history and on disk.
//!
//! These bytes are part of the world format: see `docs/world-format.md`.

use std::sync::Arc;

use super::layers::Layers;
use crate::{CHUNK_VOLUME, Chunk};

const RUNS_LZ4: u8 = 1;

/// Two layers in which every cell is a run of its own, with a three-byte id.
const MAX_RUN_BYTES: usize = 2 * CHUNK_VOLUME * 4;

/// A chunk's layers, compressed.
#[derive(Clone, Debug)]
pub(crate) struct Compressed(pub Arc<[u8]>);

impl Compressed {
    pub fn new(layers: &Layers) -> Self {
        let mut runs = Vec::new();
        write_layer(&layers.base, &mut runs);
        write_layer(&layers.overlay, &mut runs);
        Self([&[RUNS_LZ4][..], &lz4_flex::compress_prepend_size(&runs)].concat().into())
    }

    /// The error says what is wrong with the bytes.
    pub fn expand(&self) -> Result<Layers, &'static str> {
        let [RUNS_LZ4, block @ ..] = &*self.0 else { return Err("its codec is unknown") };
        let (size, block) = lz4_flex::block::uncompressed_size(block).map_err(|_| "it is cut short")?;
        if size > MAX_RUN_BYTES {
            return Err("it claims to be larger than any chunk");
        }
        let runs = lz4_flex::decompress(block, size).map_err(|_| "it does not decompress")?;
        let mut runs = runs.iter().copied();
        let layers = read_layer(&mut runs).zip(read_layer(&mut runs)).filter(|_| runs.next().is_none());
        layers.map(|(base, overlay)| Layers { base, overlay }).ok_or("its runs do not add up to a chunk")
    }
}

fn write_layer(layer: &Chunk, out: &mut Vec<u8>) {
    layer.for_each_run(|id, length| {
        let ((id, id_size), (length, length_size)) = (varint(id), varint((length - 1) as u16));
        // Writes eight bytes and drops those not needed, because a branch on the size is often mispredicted.
        let end = out.len() + id_size + length_size;
        out.extend_from_slice(&(id | length << (8 * id_size)).to_le_bytes());
        out.truncate(end);
    });
}

fn read_layer(bytes: &mut impl Iterator<Item = u8>) -> Option<Chunk> {
    Chunk::from_runs(|| Some((read_varint(bytes)?, usize::from(read_varint(bytes)?) + 1)))
}

/// The bytes of a varint, first byte lowest, and how many there are.
fn varint(value: u16) -> (u64, usize) {
    let value = u64::from(value);
    let [second, third] = [value >> 7, value >> 14].map(|rest| u64::from(rest != 0));
    let digits = value & 0x7f | (value >> 7 & 0x7f) << 8 | value >> 14 << 16;
    (digits | second << 7 | third << 15, (1 + second + third) as usize)
}

fn read_varint(bytes: &mut impl Iterator<Item = u8>) -> Option<u16> {
    let mut value = 0u32;
    for shift in [0, 7, 14] {
        let byte = bytes.next()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return value.try_into().ok();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn layer() -> impl Strategy<Value = Chunk> {
        vec((prop_oneof![0..4u16, any::<u16>()], prop_oneof![1..4usize, 1..9000usize]), 1..40).prop_map(
            |runs| {
                let mut ids = runs.iter().flat_map(|&(id, length)| std::iter::repeat_n(id, length)).cycle();
                Chunk::from_cells(&std::array::from_fn(|_| ids.next().unwrap()))
            },
        )
    }

    #[test]
    fn the_bytes_of_a_solid_chunk_are_as_documented() {
        let bytes = [1, 8, 0, 0, 0, 0x80, 1, 0xff, 0xff, 1, 0, 0xff, 0xff, 1];
        assert_eq!(Compressed(bytes.into()).expand(), Ok(Layers::bare(Chunk::uniform(1))));
    }

    #[test]
    fn every_varint_comes_back_from_its_shortest_form() {
        for value in 0..=u16::MAX {
            let (bytes, size) = varint(value);
            assert_eq!((size as u32, bytes >> (8 * size)), (value.max(1).ilog2() / 7 + 1, 0));
            assert_eq!(read_varint(&mut bytes.to_le_bytes().into_iter().take(size)), Some(value));
        }
    }

    #[test]
    fn the_least_regular_chunk_fits_the_size_limit() {
        let layer = Chunk::from_cells(&std::array::from_fn(|index| 20_000 + index as u16));
        let layers = Layers { base: layer.clone(), overlay: layer };
        assert_eq!(Compressed::new(&layers).expand(), Ok(layers));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn layers_come_back_and_no_truncation_does(base in layer(), overlay in layer()) {
            let layers = Layers { base, overlay };
            let record = Compressed::new(&layers);
            prop_assert_eq!(record.expand(), Ok(layers));
            for length in (0..record.0.len()).rev().take(300) {
                prop_assert!(Compressed(record.0[..length].into()).expand().is_err());
            }
        }

        #[test]
        fn spoilt_bytes_are_refused_or_give_a_sound_chunk(base in layer(), faults in vec(any::<(usize, u8)>(), 20)) {
            let record = Compressed::new(&Layers::bare(base));
            for (at, byte) in faults {
                let mut bytes = record.0.to_vec();
                bytes[at % record.0.len()] = byte;
                if let Ok(layers) = Compressed(bytes.into()).expand() {
                    prop_assert_eq!(Compressed::new(&layers).expand(), Ok(layers));
                }
            }
        }
    }
}
