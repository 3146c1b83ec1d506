//! Choosing the instruction set at run time.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::simd::Isa;
#[cfg(target_arch = "x86_64")]
use crate::simd::{Avx2, Avx512};

/// The instruction set that the mesher uses. All of them give identical quads, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Runs anywhere, on the 128-bit vectors that the target always has: SSE2 or NEON, for example.
    Portable,
    /// x86-64 with AVX2 and BMI2: Intel Haswell, AMD Zen and later.
    Avx2,
    /// x86-64 with AVX-512: Intel Skylake-SP, AMD Zen 4 and later. It uses VBMI2 and GFNI if they are there.
    Avx512,
}

/// A name that is no [`Backend`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a mesher back end: use avx512, avx2 or portable")]
pub struct UnknownBackend(String);

impl Backend {
    const ALL: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Portable];

    /// The best that this processor has, capped by the environment variable `ADIT_SIMD` (`avx512`,
    /// `avx2` or `portable`), which is read once. A value that names none is ignored here; a
    /// program can report it with [`env_cap`](Self::env_cap).
    pub fn detect() -> Self {
        static BEST: OnceLock<Backend> = OnceLock::new();
        *BEST.get_or_init(|| Self::env_cap().ok().flatten().unwrap_or(Self::ALL[0]).or_next_best().0)
    }

    /// Those that this processor has and `ADIT_SIMD` allows, best first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&backend| backend <= Self::detect() && backend.isa().is_some())
    }

    /// The cap that `ADIT_SIMD` sets, or `None` if it is unset or blank.
    ///
    /// # Errors
    /// If it names no back end.
    pub fn env_cap() -> Result<Option<Self>, UnknownBackend> {
        let value = std::env::var_os("ADIT_SIMD").unwrap_or_default();
        Some(value.to_string_lossy().trim()).filter(|name| !name.is_empty()).map(str::parse).transpose()
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The best back end up to this one that the processor has.
    pub(crate) fn or_next_best(self) -> (Self, Isa) {
        let mut allowed = Self::ALL.into_iter().filter(|&backend| backend <= self);
        allowed.find_map(|backend| Some((backend, backend.isa()?))).unwrap_or((Self::Portable, Isa::Portable))
    }

    fn isa(self) -> Option<Isa> {
        match self {
            Self::Portable => Some(Isa::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().map(Isa::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().map(Isa::Avx512Vbmi).or(Avx512::detect().map(Isa::Avx512)),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => None,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Parses a [`name`](Backend::name), in any letter case.
impl FromStr for Backend {
    type Err = UnknownBackend;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|backend| backend.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownBackend(name.to_owned()))
    }
}
