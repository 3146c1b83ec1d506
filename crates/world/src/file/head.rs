//! The first pages of a world file as they are on disk, whatever a log beside it holds.
//! The offsets are those of <https://www.sqlite.org/fileformat2.html>.

use std::hash::{BuildHasher, RandomState};

use super::fault::Fault;
use super::pin::Pin;
use super::versions::{APPLICATION_ID, FORMAT_VERSION};
use crate::FileFault;

/// The page of the `commits` table, which is the second one made.
pub(super) const COMMITS_PAGE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    /// Whether it is in WAL mode, as it is from a writer's first commit until it closes.
    pub is_logged: bool,
    pub page_size: u64,
    pub pages: u64,
    /// Names the last commit that has reached the file.
    pub stamp: u64,
    /// Format 1 has no stamps, so the checksum of the page stands in.
    pub is_stamped: bool,
}

impl Head {
    pub fn read(pin: &Pin) -> Result<Self, Fault> {
        const MAGIC: &[u8] = b"SQLite format 3\0";
        let header = pin.read(0, 100)?;
        if header.is_empty() || header.iter().zip(MAGIC).any(|(a, b)| a != b) {
            return Err(FileFault::NotAWorld.into());
        }
        if header.len() < 100 {
            return Err(FileFault::CutShort.into());
        }
        if big_endian(&header[68..72]) != APPLICATION_ID {
            return Err(FileFault::NotAWorld.into());
        }
        let version = big_endian(&header[60..64]);
        if version > FORMAT_VERSION {
            return Err(FileFault::NewerFormat(version).into());
        }
        let page_size = match big_endian(&header[16..18]) {
            1 => 1 << 16,
            size if size >= 512 && size.is_power_of_two() => u64::from(size),
            _ => return Err(Fault::damaged("its header cannot be read")),
        };
        let page = pin.read(u64::from(COMMITS_PAGE - 1) * page_size, page_size)?;
        if (page.len() as u64) < page_size {
            return Err(FileFault::CutShort.into());
        }
        let stamps = Stamps::in_page(&page);
        Ok(Self {
            is_logged: header[19] == 2,
            page_size,
            pages: big_endian(&header[28..32]).into(),
            stamp: stamps.map_or_else(|| crc32fast::hash(&page).into(), |stamps| stamps.own),
            is_stamped: stamps.is_some(),
        })
    }
}

/// The names of a commit and of the one before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamps {
    pub previous: u64,
    pub own: u64,
}

impl Stamps {
    /// A random name, which follows no other.
    pub fn fresh() -> Self {
        Self { previous: 0, own: RandomState::new().hash_one(0) }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [self.previous.to_le_bytes(), self.own.to_le_bytes()].concat()
    }

    /// From the one row of a page of `commits`, if that ends in a blob of 16 bytes.
    pub fn in_page(page: &[u8]) -> Option<Self> {
        const BLOB_OF_16: u8 = 12 + 2 * 16;
        let cell = page.get(big_endian(page.get(8..10)?) as usize..)?;
        // The row's length, its id and the length of its list of types each take one byte.
        let row = cell.get(2..2 + usize::from(*cell.first()?))?;
        let types = row.get(1..usize::from(*row.first()?))?;
        let (rest, own) = row.split_last_chunk()?;
        let previous = rest.last_chunk()?;
        (types.last() == Some(&BLOB_OF_16))
            .then(|| Self { previous: u64::from_le_bytes(*previous), own: u64::from_le_bytes(*own) })
    }
}

pub(super) fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
