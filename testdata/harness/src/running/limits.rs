//! The limits of a solution, and those of the tools that follow from them.

use crate::system::{self, Resource};
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

/// A checker often does the solution's work again, in a plainer way.
const CHECKER_TIME_FACTOR: u32 = 5;
const LEAST_FOR_CHECKER: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 2048 * MEGABYTE,
    output: 64 * MEGABYTE,
    overtime: Duration::ZERO,
    allows_rough_peak: true,
};

/// A program may be idle for this many times its limit, and then for this long. That is generous,
/// so that a slow disk does not cause a TLE.
const WAITING_FACTOR: u32 = 3;
const EXTRA_WAITING: Duration = Duration::from_secs(5);

/// CPU time, and bytes.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    /// How far past `time` a program may run before it is stopped. It gets TLE all the same.
    pub overtime: Duration,
    /// Whether its peak memory may be measured a few megabytes too high. It then starts sooner.
    pub allows_rough_peak: bool,
}

impl Limits {
    /// For generators and references.
    pub const TOOL: Limits = Limits {
        time: Duration::from_secs(60),
        memory: 4096 * MEGABYTE,
        output: 1024 * MEGABYTE,
        overtime: Duration::ZERO,
        allows_rough_peak: true,
    };

    /// For the checker or interactor of a solution that has these limits.
    pub fn for_checker(&self) -> Limits {
        Limits {
            time: LEAST_FOR_CHECKER.time.max(CHECKER_TIME_FACTOR * self.time),
            memory: LEAST_FOR_CHECKER.memory.max(self.memory),
            output: LEAST_FOR_CHECKER.output.max(self.output),
            overtime: Duration::ZERO,
            allows_rough_peak: true,
        }
    }

    /// How long a program may be idle.
    pub fn waiting_time(&self) -> Duration {
        WAITING_FACTOR * self.time + EXTRA_WAITING
    }

    /// The longest that a dialogue may take on the clock.
    pub fn dialogue_time(&self) -> Duration {
        self.waiting_time() + self.for_checker().time
    }

    pub fn stack(&self) -> u64 {
        system::allowed(Resource::StackBytes, self.memory)
    }
}
