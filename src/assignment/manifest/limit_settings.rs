//! The manifest's `[limits]`.

use std::time::Duration;

use serde::Deserialize;

use super::values::Positive;
use crate::terminal::{Limits, MIB};

const KIB: u64 = 1024;
/// Unless it is set, the disk has room for this many of the largest files.
const LARGEST_FILES_ON_DISK: u64 = 4;
const USUAL_VARIETY_TIME: Duration = Duration::from_secs(30);

/// A piped test gets one more second for each this many bytes of input and output.
const BYTES_PER_EXTRA_SECOND: u64 = 2 * MIB;
/// A number that takes a few bytes in the text may take dozens as an object in Python or Java.
const MEMORY_PER_BYTE: u64 = 30;
/// A right answer may be spaced more widely than the expected one.
const OUTPUT_PER_EXPECTED_BYTE: u64 = 3;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LimitSettings {
    cpu_seconds: Option<Positive>,
    wall_seconds: Option<Positive>,
    memory_mb: Option<Positive>,
    stack_mb: Option<Positive>,
    output_kb: Option<Positive>,
    file_mb: Option<Positive>,
    disk_mb: Option<Positive>,
    processes: Option<Positive>,
    variety_seconds: Option<Positive>,
}

impl LimitSettings {
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        let file_size = size(self.file_mb, MIB).unwrap_or(usual.file_size);
        let usual_disk = usual.disk.max(LARGEST_FILES_ON_DISK * file_size);
        Limits {
            cpu: time(self.cpu_seconds).unwrap_or(usual.cpu),
            wall: time(self.wall_seconds).unwrap_or(usual.wall),
            memory: size(self.memory_mb, MIB).unwrap_or(usual.memory),
            output: size(self.output_kb, KIB).unwrap_or(usual.output),
            stack: size(self.stack_mb, MIB).unwrap_or(usual.stack),
            file_size,
            disk: size(self.disk_mb, MIB).unwrap_or(usual_disk),
            processes: size(self.processes, 1).unwrap_or(usual.processes),
        }
    }

    pub fn piped_limits(&self, input_bytes: u64, output_bytes: u64) -> Limits {
        let mut limits = self.limits();
        let bytes = input_bytes + output_bytes;
        if self.cpu_seconds.is_none() {
            limits.cpu += Duration::from_secs(bytes / BYTES_PER_EXTRA_SECOND);
        }
        if self.memory_mb.is_none() {
            limits.memory += MEMORY_PER_BYTE * bytes;
        }
        if self.output_kb.is_none() {
            limits.output += OUTPUT_PER_EXPECTED_BYTE * output_bytes;
        }
        limits
    }

    pub fn variety_time(&self) -> Duration {
        time(self.variety_seconds).unwrap_or(USUAL_VARIETY_TIME)
    }
}

fn time(setting: Option<Positive>) -> Option<Duration> {
    setting.map(|Positive(seconds)| Duration::from_secs_f64(seconds))
}

fn size(setting: Option<Positive>, unit: u64) -> Option<u64> {
    setting.map(|Positive(units)| (units * unit as f64) as u64)
}
