//! What a running process group has used so far, and what it is doing.
//!
//! The system reports a child's totals only once the child has ended. To stop a program at its limits,
//! the runner samples it and all that it has started: from /proc on Linux, and from `ps` on macOS.

use crate::files;
use crate::system;
use std::fs;
use std::ops::Range;
use std::process::Command;
use std::time::Duration;

/// /proc counts CPU time in hundredths of a second.
const MILLISECONDS_PER_TICK: u64 = 10;

/// Places in /proc/PID/stat, among the fields after the program's name.
const STATE_FIELD: usize = 0;
const PARENT_FIELD: usize = 1;
/// User and system time, of the process itself and of its finished children.
const TIME_FIELDS: Range<usize> = 11..15;

#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    /// The bytes in memory, known as the resident set size or RSS.
    pub resident: u64,
}

impl Usage {
    pub fn max(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.max(other.cpu), resident: self.resident.max(other.resident) }
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Member {
    pid: u32,
    parent: u32,
    usage: Usage,
    is_running: bool,
}

#[derive(Default)]
pub struct Group {
    members: Vec<Member>,
    /// Whether a member waits for a timer, and so will wake by itself. Only Linux reports it.
    pub is_sleeping: bool,
}

impl Group {
    pub fn sample(leader: u32) -> Group {
        let members = processes(Some(leader));
        let is_sleeping = members.iter().any(|member| waits_for_timer(member.pid));
        Group { members, is_sleeping }
    }

    /// `peak`, raised to what the group uses now.
    pub fn raise(&self, peak: Usage) -> Usage {
        let mut cpu = Duration::ZERO;
        let mut largest_rss = 0;
        let mut total_rss = 0;
        for member in &self.members {
            cpu += member.usage.cpu;
            largest_rss = member.usage.resident.max(largest_rss);
            total_rss += member.usage.resident;
        }

        // The total RSS counts shared pages many times, so the truth is the PSS, which is slow to
        // read. The PSS is never above the total RSS, so it is read only if it could be a new peak.
        let mut resident = largest_rss;
        if self.members.len() > 1 && total_rss > peak.resident {
            // The PSS is briefly too high when a member starts or ends, so it is read twice.
            let pss = self.total_pss().min(self.total_pss());
            resident = resident.max(pss);
        }
        peak.max(Usage { cpu, resident })
    }

    /// Whether a member has a processor, is in the queue for one, or waits for the disk.
    pub fn is_running(&self) -> bool {
        self.members.iter().any(|member| member.is_running)
    }

    /// The proportional set size, which divides each page among its users. Only Linux reports it.
    fn total_pss(&self) -> u64 {
        let mut total = 0;
        for member in &self.members {
            total += bytes_at("\nPss:", &proc_file(member.pid, "smaps_rollup"));
        }
        total
    }
}

/// Signals a process and its descendants, even those in a group of their own, as `timeout` makes.
pub fn signal_tree(pid: u32, signal: i32) {
    let all = processes(None);
    let mut waiting = vec![pid];
    while let Some(parent) = waiting.pop() {
        system::signal_process(parent, signal);
        for process in &all {
            if process.parent == parent {
                waiting.push(process.pid);
            }
        }
    }
}

/// The members of a process group, or else every process.
fn processes(group: Option<u32>) -> Vec<Member> {
    if cfg!(target_os = "linux") {
        read_proc(group)
    } else {
        run_ps(group)
    }
}

/// It is empty if the process has gone, or the system has no /proc.
fn proc_file(pid: u32, name: &str) -> String {
    let bytes = fs::read(format!("/proc/{pid}/{name}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

/// `wchan` names the function of the kernel in which a process waits.
fn waits_for_timer(pid: u32) -> bool {
    proc_file(pid, "wchan").contains("nanosleep")
}

/// Reads a line such as `VmRSS:   3 kB`. It gives 0 if there is no such line.
fn bytes_at(label: &str, text: &str) -> u64 {
    let (_, after_label) = text.split_once(label).unwrap_or_default();
    let number = after_label.split_whitespace().next().unwrap_or("");
    let kilobytes: u64 = number.parse().unwrap_or(0);
    kilobytes * 1024
}

fn read_proc(group: Option<u32>) -> Vec<Member> {
    let mut members = Vec::new();
    if let Ok(entries) = fs::read_dir("/proc") {
        for entry in entries.flatten() {
            if let Some(member) = read_member(&entry, group) {
                members.push(member);
            }
        }
    }
    members
}

/// `None` if this entry of /proc is not a process, or the process is in another group or has gone.
fn read_member(entry: &fs::DirEntry, group: Option<u32>) -> Option<Member> {
    let pid = entry.file_name().to_str()?.parse().ok()?;
    let its_group = system::group_of(pid)?;
    if group.is_some() && group != Some(its_group) {
        return None;
    }
    let mut member = parse_proc(pid, &proc_file(pid, "stat"), &proc_file(pid, "status"))?;
    member.is_running = member.is_running || has_running_thread(pid);
    Some(member)
}

/// Many solutions work in a thread with a large stack, while the main thread waits for it.
fn has_running_thread(pid: u32) -> bool {
    for thread in &files::children(format!("/proc/{pid}/task").as_ref()) {
        let stat = proc_file(pid, &format!("task/{}/stat", files::name(thread)));
        if after_name(&stat).starts_with(" R") {
            return true;
        }
    }
    false
}

/// A `stat` file starts with `PID (NAME)`, and the name may itself hold spaces and brackets.
fn after_name(stat: &str) -> &str {
    stat.rsplit(')').next().unwrap_or("")
}

fn parse_proc(pid: u32, stat: &str, status: &str) -> Option<Member> {
    let fields: Vec<&str> = after_name(stat).split_whitespace().collect();
    let mut ticks = 0;
    for field in fields.get(TIME_FIELDS)? {
        ticks += field.parse::<u64>().unwrap_or(0);
    }
    let cpu = Duration::from_millis(ticks * MILLISECONDS_PER_TICK);
    Some(Member {
        pid,
        parent: fields[PARENT_FIELD].parse().ok()?,
        usage: Usage { cpu, resident: bytes_at("VmRSS:", status) },
        // D is a wait for the disk.
        is_running: matches!(fields[STATE_FIELD], "R" | "D"),
    })
}

fn run_ps(group: Option<u32>) -> Vec<Member> {
    let mut ps = Command::new("ps");
    ps.arg("-A").env("LC_ALL", "C");
    // The `=` leaves out the column's title.
    for column in ["pid=", "ppid=", "pgid=", "rss=", "time=", "stat="] {
        ps.arg("-o").arg(column);
    }
    match ps.output() {
        Ok(output) => parse_ps(&String::from_utf8_lossy(&output.stdout), group),
        Err(_) => Vec::new(),
    }
}

fn parse_ps(listing: &str, group: Option<u32>) -> Vec<Member> {
    listing.lines().filter_map(|line| parse_ps_line(line, group)).collect()
}

/// `None` if the process is in another group.
fn parse_ps_line(line: &str, group: Option<u32>) -> Option<Member> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [pid, parent, its_group, kilobytes, time, state] =
        <[&str; 6]>::try_from(&fields[..]).ok()?;
    if group.is_some() && group != its_group.parse().ok() {
        return None;
    }
    let kilobytes: u64 = kilobytes.parse().ok()?;
    Some(Member {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        usage: Usage { cpu: parse_time(time)?, resident: kilobytes * 1024 },
        // A wait for the disk is D on Linux, and U on macOS.
        is_running: state.starts_with(['R', 'D', 'U']),
    })
}

/// Reads `1:02.50`, as macOS writes a time, or `01:00:03`, as Linux does.
fn parse_time(time: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for part in time.split(':') {
        seconds = 60.0 * seconds + part.parse::<f64>().ok()?;
    }
    Some(Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage(milliseconds: u64, resident: u64) -> Usage {
        Usage { cpu: Duration::from_millis(milliseconds), resident }
    }

    fn member(pid: u32, milliseconds: u64, resident: u64, is_running: bool) -> Member {
        Member { pid, parent: 1, usage: usage(milliseconds, resident), is_running }
    }

    #[test]
    fn reads_the_times_that_ps_prints_on_macos_and_linux() {
        let listing = "7 1  7  100  1:02.50 R+\n70 1 70  5  0:09.00 R\n8 1  7  28 01:00:03 S\n";
        let expected = [member(7, 62_500, 102_400, true), member(8, 3_603_000, 28_672, false)];
        assert_eq!(parse_ps(listing, Some(7)), expected);
    }

    #[test]
    fn reads_proc_whatever_the_program_is_called() {
        let stat = "9 (a) S b) R 1 9 9 0 -1 0 70 0 0 0 1 20 300 4000 20 0";
        let status = "VmHWM:\t 99 kB\nVmRSS:\t 3 kB\n";
        assert_eq!(parse_proc(9, stat, status), Some(member(9, 43_210, 3072, true)));
    }

    #[test]
    fn the_times_of_a_group_add_up_and_its_peak_never_falls() {
        let group = Group {
            members: vec![member(0, 30, 5, false), member(0, 40, 7, true)],
            is_sleeping: false,
        };
        assert!(group.is_running());
        assert_eq!(group.raise(Usage::default()), usage(70, 7));
        assert_eq!(group.raise(usage(60, 99)), usage(70, 99));
    }
}
