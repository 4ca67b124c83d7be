//! What the first bytes of a built program or a script say about it.

use std::path::PathBuf;

use elf::abi;
use elf::endian::AnyEndian;
use elf::file::{FileHeader, parse_ident};
use elf::segment::SegmentTable;

pub fn is_script(bytes: &[u8]) -> bool {
    bytes.starts_with(b"#!")
}

pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&abi::ELFMAGIC)
}

pub fn is_for_windows(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MZ")
}

pub fn is_for_macos(bytes: &[u8]) -> bool {
    // A universal binary starts as a Java class does, but then counts a few processors.
    matches!(
        bytes,
        [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 1..=8, ..]
    )
}

/// Whether it is a script or this system's kind of program. An object file is neither.
pub fn is_runnable(bytes: &[u8]) -> bool {
    if is_elf(bytes) {
        return elf_header(bytes).is_none_or(|header| header.e_type != abi::ET_REL);
    }
    is_script(bytes) || (cfg!(target_os = "macos") && is_for_macos(bytes))
}

/// Whether an ELF file was built for this processor. On an unusual one, that is assumed.
pub fn is_for_this_machine(bytes: &[u8]) -> bool {
    let machine = match std::env::consts::ARCH {
        "x86_64" => abi::EM_X86_64,
        "aarch64" => abi::EM_AARCH64,
        "riscv64" => abi::EM_RISCV,
        _ => return true,
    };
    cfg!(target_os = "linux") && elf_header(bytes).is_some_and(|header| header.e_machine == machine)
}

pub fn is_static(bytes: &[u8]) -> bool {
    is_elf(bytes) && loader(bytes).is_none()
}

/// The dynamic loader that an ELF file names. A static program names none.
pub fn loader(bytes: &[u8]) -> Option<PathBuf> {
    let header = elf_header(bytes)?;
    let table = bytes.get(usize::try_from(header.e_phoff).ok()?..)?;
    let table = SegmentTable::new(header.endianness, header.class, table);
    let mut segments = table.iter().take(header.e_phnum.into());
    let segment = segments.find(|segment| segment.p_type == abi::PT_INTERP)?;
    let text = bytes.get(usize::try_from(segment.p_offset).ok()?..)?;
    let name = text.split(|&byte| byte == 0).next()?;
    Some(String::from_utf8_lossy(name).into_owned().into())
}

/// `ElfBytes` is not used, because it insists on a sound table of sections, and the kernel does not.
fn elf_header(bytes: &[u8]) -> Option<FileHeader<AnyEndian>> {
    let (ident, rest) = bytes.split_at_checked(abi::EI_NIDENT)?;
    FileHeader::parse_tail(parse_ident(ident).ok()?, rest).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// How a 64-bit, little-endian ELF file starts.
    const START: &[u8] = b"\x7fELF\x02\x01\x01";

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn this_program_is_for_this_machine_and_names_a_loader() {
        let bytes = std::fs::read("/proc/self/exe").unwrap();
        assert!(is_runnable(&bytes) && is_for_this_machine(&bytes));
        assert!(loader(&bytes).unwrap().is_file());
    }

    #[test]
    fn an_object_file_is_not_runnable() {
        let mut bytes = START.to_vec();
        bytes.resize(64, 0);
        bytes[abi::EI_NIDENT] = abi::ET_REL as u8;
        assert!(!is_runnable(&bytes));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_damaged_file_never_panics(rest in prop::collection::vec(prop_oneof![9 => Just(0), 1 => any::<u8>()], 0..200)) {
            let bytes = [START, &rest].concat();
            let _ = (is_runnable(&bytes), is_for_this_machine(&bytes), loader(&bytes));
        }
    }
}
