//! What a program may read and write.

use std::fs::{self, File};
use std::io::{self, ErrorKind::NotFound, ErrorKind::PermissionDenied};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, Scope,
};
use rustix::fs::{Mode, OFlags};

/// The newest version whose rights were tried. An older kernel applies the ones that it knows.
const VERSION: ABI = ABI::V6;

/// Not all of `/usr` and `/etc`: projects are kept in `/usr/src`, and keys in `/etc`.
const SYSTEM: &str = "/bin /lib /lib32 /lib64 /libx32 /usr/bin /usr/include /usr/lib /usr/lib32 \
    /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/include /usr/local/lib \
    /usr/local/lib64 /usr/local/libexec /nix/store /etc/ld.so.cache /etc/localtime /etc/passwd \
    /etc/nsswitch.conf /etc/terminfo /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf \
    /etc/crypto-policies /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu \
    /dev/random /dev/urandom";
/// Folders in `/etc` whose names start like this hold a language's settings.
const SETTINGS: [&str; 3] = ["java", "python", "perl"];
const DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/tty"];

type Grant = (File, BitFlags<AccessFs>);

/// Opened once, for all runs.
fn system_grants() -> Result<&'static [Grant]> {
    static GRANTS: OnceLock<Vec<Grant>> = OnceLock::new();
    if let Some(opened) = GRANTS.get() {
        return Ok(opened);
    }
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings.filter(|entry| {
        SETTINGS.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name))
    });
    let paths =
        SYSTEM.split_whitespace().map(PathBuf::from).chain(settings.map(|entry| entry.path()));
    let mut paths: Vec<PathBuf> = paths.filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    let opened = grants(paths.iter(), DEVICES.iter().map(Path::new))?;
    Ok(GRANTS.get_or_init(|| opened))
}

fn everything() -> BitFlags<AccessFs> {
    AccessFs::from_all(VERSION) & !(AccessFs::MakeChar | AccessFs::MakeBlock)
}

/// `None` for a path that is not there or is closed to the grader. Any other failure, such as
/// running out of descriptors, must not turn into a program that is refused its own files.
fn grant(path: &Path, rights: BitFlags<AccessFs>) -> Result<Option<Grant>> {
    let file = match File::options().read(true).custom_flags(libc::O_PATH).open(path) {
        Err(error) if matches!(error.kind(), NotFound | PermissionDenied) => return Ok(None),
        opened => opened.with_context(|| format!("cannot open {}", path.display()))?,
    };
    let is_folder = file.metadata()?.is_dir();
    Ok(Some((file, if is_folder { rights } else { rights & AccessFs::from_file(VERSION) })))
}

fn grants<'a>(
    readable: impl Iterator<Item = &'a PathBuf>,
    writable: impl Iterator<Item = &'a Path>,
) -> Result<Vec<Grant>> {
    let mut grants = Vec::new();
    for path in readable {
        grants.extend(grant(path, AccessFs::from_read(VERSION))?);
    }
    for path in writable {
        grants.extend(grant(path, everything())?);
    }
    Ok(grants)
}

pub fn rules<'a>(
    readable: impl Iterator<Item = &'a PathBuf>,
    writable: impl Iterator<Item = &'a Path>,
) -> Result<RulesetCreated> {
    let own = grants(readable, writable)?;
    let mut rules = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?;
    for (file, rights) in system_grants()?.iter().chain(&own) {
        rules = rules.add_rule(PathBeneath::new(file, *rights))?;
    }
    Ok(rules)
}

/// Confines the calling process. Of `/proc` it keeps only its own part, which runtimes read.
pub fn enter(rules: &RulesetCreated) -> io::Result<()> {
    let mut rules = rules.try_clone()?;
    let failed = |_| io::Error::last_os_error();
    if let Ok(own) = rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
    {
        rules = rules
            .add_rule(PathBeneath::new(own, AccessFs::ReadFile | AccessFs::ReadDir))
            .map_err(failed)?;
    }
    rules.restrict_self().map(drop).map_err(failed)
}
