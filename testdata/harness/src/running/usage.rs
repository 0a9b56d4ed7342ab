//! What a running process group has used so far, and what it is doing.

use crate::files;
use crate::system;
use std::fs;
use std::process::Command;
use std::time::Duration;

#[derive(Clone, Copy, Default, Debug, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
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
        let is_sleeping = members.iter().any(|it| proc_file(it.pid, "wchan").contains("nanosleep"));
        Group { members, is_sleeping }
    }

    /// `peak`, raised to what the group uses now.
    pub fn raise(&self, peak: Usage) -> Usage {
        let residents = || self.members.iter().map(|member| member.usage.resident);
        let mut resident = residents().max().unwrap_or(0);
        // The sum of the RSS counts shared pages many times, but shows when the slow PSS is not needed.
        if self.members.len() > 1 && residents().sum::<u64>() > peak.resident {
            // The PSS is briefly too high when a member starts or ends, so it is read twice.
            resident = resident.max(self.total_pss().min(self.total_pss()));
        }
        peak.max(Usage { cpu: self.members.iter().map(|member| member.usage.cpu).sum(), resident })
    }

    /// Whether a member has a processor, is in the queue for one, or waits for the disk.
    pub fn is_running(&self) -> bool {
        self.members.iter().any(|member| member.is_running)
    }

    /// The proportional set size, which divides each page among its users. Only Linux reports it.
    fn total_pss(&self) -> u64 {
        let pss = |member: &Member| bytes_at("\nPss:", &proc_file(member.pid, "smaps_rollup"));
        self.members.iter().map(pss).sum()
    }
}

/// Signals a process and its descendants, even those in a group of their own, as `timeout` makes.
pub fn signal_tree(pid: u32, signal: i32) {
    let (all, mut tree) = (processes(None), vec![pid]);
    while let Some(parent) = tree.pop() {
        system::signal_process(parent, signal);
        tree.extend(all.iter().filter(|it| it.parent == parent).map(|it| it.pid));
    }
}

/// The members of a process group, or else every process.
fn processes(group: Option<u32>) -> Vec<Member> {
    if cfg!(target_os = "linux") { read_proc(group) } else { run_ps(group) }.unwrap_or_default()
}

fn proc_file(pid: u32, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{name}")).unwrap_or_default()).into()
}

fn bytes_at(label: &str, text: &str) -> u64 {
    let number = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    number.and_then(|kilobytes| kilobytes.parse::<u64>().ok()).unwrap_or(0) << 10
}

fn read_proc(group: Option<u32>) -> Option<Vec<Member>> {
    let member = |entry: fs::DirEntry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        system::group_of(pid).filter(|&its_group| group.map_or(true, |it| it == its_group))?;
        let mut member = parse_proc(pid, &proc_file(pid, "stat"), &proc_file(pid, "status"))?;
        member.is_running = member.is_running || has_running_thread(pid);
        Some(member)
    };
    Some(fs::read_dir("/proc").ok()?.flatten().filter_map(member).collect())
}

/// Many solutions work in a thread with a large stack, while the main one waits for it.
fn has_running_thread(pid: u32) -> bool {
    let threads = files::children(format!("/proc/{pid}/task").as_ref());
    threads.iter().any(|thread| {
        let stat = proc_file(pid, &format!("task/{}/stat", files::name(thread)));
        stat.rsplit(')').next().map_or(false, |fields| fields.starts_with(" R"))
    })
}

fn parse_proc(pid: u32, stat: &str, status: &str) -> Option<Member> {
    // The fields follow the program's name, which may itself hold spaces and brackets.
    let fields: Vec<&str> = stat.rsplit(')').next()?.split_whitespace().collect();
    // User and system time, its own and its finished children's, in hundredths of a second.
    let ticks: u64 = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum();
    let usage =
        Usage { cpu: Duration::from_millis(10 * ticks), resident: bytes_at("VmRSS:", status) };
    let (parent, is_running) = (fields[1].parse().ok()?, ["R", "D"].contains(&fields[0]));
    Some(Member { pid, parent, usage, is_running })
}

fn run_ps(group: Option<u32>) -> Option<Vec<Member>> {
    let columns = ["pid=", "ppid=", "pgid=", "rss=", "time=", "stat="].map(|name| ["-o", name]);
    let listing =
        Command::new("ps").arg("-A").args(columns.concat()).env("LC_ALL", "C").output().ok()?;
    Some(parse_ps(&String::from_utf8_lossy(&listing.stdout), group))
}

fn parse_ps(listing: &str, group: Option<u32>) -> Vec<Member> {
    let member = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [pid, parent, its_group, kilobytes, time, state]
            if group.is_none() || its_group.parse().ok() == group =>
        {
            let append =
                |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
            let cpu = Duration::from_secs_f64(time.split(':').try_fold(0.0, append)?);
            let usage = Usage { cpu, resident: kilobytes.parse::<u64>().ok()? << 10 };
            let (pid, parent) = (pid.parse().ok()?, parent.parse().ok()?);
            Some(Member { pid, parent, usage, is_running: state.starts_with(['R', 'D', 'U']) })
        }
        _ => None,
    };
    listing.lines().filter_map(member).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(pid: u32, milliseconds: u64, resident: u64, is_running: bool) -> Member {
        let usage = Usage { cpu: Duration::from_millis(milliseconds), resident };
        Member { pid, parent: 1, usage, is_running }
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
        assert_eq!(group.raise(Usage::default()), member(0, 70, 7, true).usage);
        assert_eq!(group.raise(member(0, 60, 99, true).usage), member(0, 70, 99, true).usage);
    }
}
