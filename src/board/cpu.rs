//! Which instruction set this processor runs.

use std::sync::OnceLock;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// `OUTFLANK_CPU` names a code path that cannot run here.
#[derive(Clone, Debug, thiserror::Error)]
#[error("OUTFLANK_CPU is {requested:?}, but this processor offers only: {offered}")]
pub(crate) struct UnavailableCpu {
    requested: String,
    offered: String,
}

impl Cpu {
    /// Every path that runs here, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector =
            [super::Avx512::detect().map(Self::Avx512), super::Avx2::detect().map(Self::Avx2)];
        #[cfg(target_arch = "aarch64")]
        let vector = [Some(Self::Neon)];
        #[cfg(target_feature = "simd128")]
        let vector = [Some(Self::Simd128)];
        #[cfg(not(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        )))]
        let vector = [None];
        vector.into_iter().flatten().chain([Self::Portable])
    }

    fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// The path that `OUTFLANK_CPU` names, or else the fastest.
    pub fn requested() -> Result<Self, UnavailableCpu> {
        let requested = std::env::var_os("OUTFLANK_CPU").unwrap_or_default();
        if requested.is_empty() {
            return Ok(Self::fastest());
        }
        Self::available().find(|cpu| requested.eq_ignore_ascii_case(cpu.name())).ok_or_else(|| {
            UnavailableCpu {
                requested: requested.to_string_lossy().into_owned(),
                offered: Self::available().map(Self::name).collect::<Vec<_>>().join(", "),
            }
        })
    }

    /// The path in use. The command line refuses a bad request; the library takes the fastest.
    pub fn current() -> Self {
        static CURRENT: OnceLock<Cpu> = OnceLock::new();
        *CURRENT.get_or_init(|| Self::requested().unwrap_or_else(|_| Self::fastest()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
        }
    }
}

/// Evaluates an expression with `$isa` bound to the [`Isa`](super::Isa) of a [`Cpu`], compiling it for each.
macro_rules! with_isa {
    ($cpu:expr, |$isa:ident| $body:expr) => {
        match $cpu {
            $crate::board::Cpu::Portable => {
                let $isa = $crate::board::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::board::Cpu::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::board::Cpu::Avx512($isa) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::board::Cpu::Neon => {
                let $isa = $crate::board::Neon;
                $body
            }
            #[cfg(target_feature = "simd128")]
            $crate::board::Cpu::Simd128 => {
                let $isa = $crate::board::Simd128;
                $body
            }
        }
    };
}
pub(crate) use with_isa;
