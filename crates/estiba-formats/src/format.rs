//! The formats, and their names.

/// The formats that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Xsb,
    Sok,
    /// SOK with each board on one run-length line.
    Rle,
    #[cfg(feature = "heavy-readers")]
    Slc,
    /// A `niveles_NAME.js` set.
    #[cfg(feature = "heavy-readers")]
    Js,
    /// SokoPlayer links, one to a line.
    Link,
    #[cfg(feature = "heavy-readers")]
    World,
    /// `niveles.dat`, which holds only the walls of a world.
    #[cfg(feature = "heavy-readers")]
    Dat,
    /// The solutions alone, as `N: moves`.
    Lurd,
}

#[cfg(feature = "heavy-readers")]
impl Format {
    /// By the names that people give them, which are also the endings of their files.
    pub const NAMED: [(&str, Self); 9] = [
        ("xsb", Self::Xsb),
        ("sok", Self::Sok),
        ("slc", Self::Slc),
        ("js", Self::Js),
        ("rle", Self::Rle),
        ("link", Self::Link),
        ("lurd", Self::Lurd),
        ("dat", Self::Dat),
        ("world", Self::World),
    ];
}
