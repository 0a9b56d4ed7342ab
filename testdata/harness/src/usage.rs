//! What a running process group has used so far.

use std::fs;
use std::process::Command;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident: u64,
}

impl Usage {
    pub fn of_group(group: u32) -> Usage {
        let members = if cfg!(target_os = "linux") { ask_proc(group) } else { ask_ps(group) };
        let members = members.unwrap_or_default();
        Usage {
            cpu: members.iter().map(|member| member.cpu).sum(),
            resident: members.iter().map(|member| member.resident).sum(),
        }
    }

    pub fn max(self, other: Usage) -> Usage {
        Usage { cpu: self.cpu.max(other.cpu), resident: self.resident.max(other.resident) }
    }
}

fn ask_proc(group: u32) -> Option<Vec<Usage>> {
    let member = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        let read = |name| {
            Some(String::from_utf8_lossy(&fs::read(entry.path().join(name)).ok()?).into_owned())
        };
        let stat = read("stat")?;
        // The fields follow the program's name, which may itself hold spaces and brackets.
        let fields: Vec<&str> = stat.rsplit(')').next()?.split_whitespace().collect();
        if fields.get(2)?.parse() != Ok(group) {
            return None;
        }
        // User and system time, its own and its finished children's, in hundredths of a second.
        let ticks: u64 =
            fields.get(11..15)?.iter().filter_map(|field| field.parse::<u64>().ok()).sum();
        let kilobytes: u64 =
            read("status")?.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok()?;
        Some(Usage { cpu: Duration::from_millis(10 * ticks), resident: kilobytes << 10 })
    };
    Some(fs::read_dir("/proc").ok()?.flatten().filter_map(member).collect())
}

fn ask_ps(group: u32) -> Option<Vec<Usage>> {
    let columns = ["-A", "-o", "pgid=", "-o", "rss=", "-o", "time="];
    let listing = Command::new("ps").args(columns).env("LC_ALL", "C").output().ok()?;
    Some(parse_ps(&String::from_utf8_lossy(&listing.stdout), group))
}

fn parse_ps(listing: &str, group: u32) -> Vec<Usage> {
    let member = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [its_group, kilobytes, time] if its_group.parse() == Ok(group) => {
            let append =
                |seconds: f64, part: &str| Some(60.0 * seconds + part.parse::<f64>().ok()?);
            let cpu = Duration::from_secs_f64(time.split(':').try_fold(0.0, append)?);
            Some(Usage { cpu, resident: kilobytes.parse::<u64>().ok()? << 10 })
        }
        _ => None,
    };
    listing.lines().filter_map(member).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_times_that_ps_prints_on_macos_and_linux() {
        let members = parse_ps("  7  100  1:02.50\n 70  5  0:09.00\n  7  28 01:00:03\n", 7);
        let seen: Vec<_> =
            members.iter().map(|usage| (usage.cpu.as_millis(), usage.resident)).collect();
        assert_eq!(seen, [(62_500, 102_400), (3_603_000, 28_672)]);
    }
}
