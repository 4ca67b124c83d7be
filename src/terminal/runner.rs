//! The way in: everything that the grader runs is started here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::containment::Containment;
use super::helper::Helper;
use super::inherited;
use super::launch::{Launch, Run};
use super::layers::Layers;
use super::limits::Limits;
use super::pipes::{self, Captured, Pace};
use super::scratch::Scratch;
use super::session::Session;
use super::warm_parent::WarmParent;

/// Starts programs, and answers for leaving none behind.
pub struct Runner {
    containment: Arc<Containment>,
}

impl Runner {
    /// Must be called before any thread is started, because it forks.
    pub fn new(shared: Vec<PathBuf>) -> Result<Self> {
        inherited::raise_soft_limits();
        #[cfg(target_os = "linux")]
        let layers = Layers::find(super::sandbox::trial::try_layers)?;
        #[cfg(not(target_os = "linux"))]
        let layers = Layers::find(|| Layers::NONE)?;
        #[cfg(target_os = "linux")]
        super::sys::schedule_as_batch();
        Ok(Self { containment: Arc::new(Containment::new(layers, shared)?) })
    }

    /// Starts a program, and returns when it first waits or has ended.
    pub fn start_at_terminal(&self, run: Run) -> Result<Session> {
        Session::start(&self.containment, run)
    }

    /// `None` where games cannot be forked, on this machine or for this program.
    pub fn start_warm_parent(&self, launch: Launch, limits: Limits) -> Result<Option<WarmParent>> {
        WarmParent::start(&self.containment, launch, limits)
    }

    /// Runs a program to its end.
    pub fn pipe(&self, run: Run, input: &[u8], pace: Pace) -> Result<Captured> {
        pipes::run_to_end(&self.containment, run, input, pace)
    }

    pub fn start_helper(&self, run: Run) -> Result<Helper> {
        Helper::start(&self.containment, run)
    }

    /// A new, empty folder, removed when the value is dropped.
    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new_in(&self.containment.root)
    }

    /// The folder that holds the scratch folder, for messages.
    pub fn scratch_disk(&self) -> &Path {
        let root = &self.containment.root;
        root.parent().unwrap_or(root)
    }

    /// If this has grown since a program started, one of its writes may have failed.
    pub fn times_disk_was_full(&self) -> usize {
        self.containment.times_disk_was_full()
    }

    pub fn layers(&self) -> &Layers {
        &self.containment.layers
    }

    /// What the instructor lets every program read.
    pub fn shared(&self) -> &[PathBuf] {
        &self.containment.shared
    }

    /// Whether programs can be given a clock on this platform.
    pub fn sets_clocks(&self) -> bool {
        self.containment.clock.is_some()
    }
}
