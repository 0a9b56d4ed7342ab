//! Starts a program under limits, in a process group of its own.
//!
//! `Command` can set limits only after a `fork`, which copies the runner's memory map. For a small
//! random case, those copies cost more than all the rest of the runner's work. So on Linux a child
//! can borrow the runner's memory until its `exec`, while the thread that started it waits.

use super::{setrlimit, signals, soft_limit, Resource, Rlimit};
use std::ffi::{CString, OsStr};
use std::fs::File;
use std::io::{self, Read};
use std::os::raw::{c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::io::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::{env, ptr};

const ENOEXEC: i32 = 8;

/// It runs a script that has no `#!` line, as it would for a user.
const SHELL: &str = "/bin/sh";

extern "C" {
    fn fork() -> c_int;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn chdir(folder: *const c_char) -> c_int;
    fn setpgid(pid: c_int, group: c_int) -> c_int;
    fn execv(program: *const c_char, arguments: *const *const c_char) -> c_int;
    fn execve(
        program: *const c_char,
        arguments: *const *const c_char,
        variables: *const *const c_char,
    ) -> c_int;
    fn write(file: c_int, bytes: *const u8, count: usize) -> isize;
    fn _exit(status: c_int) -> !;
}

/// Where a child's memory comes from, until its `exec`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Copied,
    /// This is quicker, but the program's peak then starts from the runner's highest ever.
    Borrowed,
}

pub struct StandardFiles {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

/// Returns the child's process number. `command` gives a full path, the arguments, the folder and
/// any added variables.
pub fn spawn(
    command: &Command,
    files: StandardFiles,
    limits: &[(Resource, u64)],
    memory: Memory,
) -> io::Result<u32> {
    let mut soft_limits = Vec::new();
    for &(resource, wanted) in limits {
        soft_limits.push((resource, soft_limit(resource, wanted)));
    }
    let (mut failure_reader, failure_writer) = UnixStream::pair()?;
    let recipe = Recipe {
        shell_and_arguments: shell_and_arguments(command)?,
        variables: variables(command)?,
        folder: c_string(command.get_current_dir().map_or(".".as_ref(), AsRef::as_ref))?,
        limits: soft_limits,
        files,
        failure_writer,
    };
    let pid = start_child(&recipe, memory);
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    drop(recipe);

    // An `exec` closes the child's end of the socket, so there is then nothing to read.
    let mut error = [0; 4];
    if failure_reader.read_exact(&mut error).is_err() {
        return Ok(pid as u32);
    }
    super::wait(pid as u32);
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(error)))
}

/// All that the child needs. It is made beforehand, because the child must not allocate.
struct Recipe {
    shell_and_arguments: Strings,
    /// `None` keeps the runner's own environment.
    variables: Option<Strings>,
    folder: CString,
    limits: Vec<(Resource, Rlimit)>,
    files: StandardFiles,
    failure_writer: UnixStream,
}

fn start_child(recipe: &Recipe, memory: Memory) -> c_int {
    let recipe = recipe as *const Recipe as *mut c_void;
    if memory == Memory::Borrowed {
        #[cfg(target_os = "linux")]
        return start_in_borrowed_memory(recipe);
    }
    // SAFETY: the child only calls `run_child`, with its own copy of the recipe.
    match unsafe { fork() } {
        0 => run_child(recipe),
        pid => pid,
    }
}

#[cfg(target_os = "linux")]
fn start_in_borrowed_memory(recipe: *mut c_void) -> c_int {
    const CLONE_VM: c_int = 0x100;
    const CLONE_VFORK: c_int = 0x4000;
    /// In units of 16 bytes, to which a stack is aligned. A signal's handler may need most of it.
    const STACK_UNITS: usize = 3000;
    extern "C" {
        fn clone(
            function: extern "C" fn(*mut c_void) -> c_int,
            stack_top: *mut c_void,
            flags: c_int,
            argument: *mut c_void,
            ...
        ) -> c_int;
    }
    let mut stack: Vec<u128> = Vec::with_capacity(STACK_UNITS);
    // SAFETY: this thread waits until the child has called exec or has ended, so the stack and the
    // recipe outlive their use. The child writes only to that stack.
    unsafe {
        let top = stack.as_mut_ptr().add(STACK_UNITS);
        clone(run_child, top.cast(), CLONE_VM | CLONE_VFORK | signals::SIGCHLD, recipe)
    }
}

extern "C" fn run_child(recipe: *mut c_void) -> c_int {
    // SAFETY: the pointer is to a live `Recipe`. These are plain system calls, on its open files and
    // its strings that end in a NUL.
    unsafe {
        let recipe = &*(recipe as *const Recipe);
        let StandardFiles { stdin, stdout, stderr } = &recipe.files;
        signals::restore_sigpipe();
        for (resource, limit) in &recipe.limits {
            setrlimit(*resource as c_int, limit);
        }
        let is_ready = dup2(stdin.as_raw_fd(), 0) >= 0
            && dup2(stdout.as_raw_fd(), 1) >= 0
            && dup2(stderr.as_raw_fd(), 2) >= 0
            && chdir(recipe.folder.as_ptr()) == 0
            && setpgid(0, 0) == 0;
        if is_ready {
            let with_shell = &recipe.shell_and_arguments.pointers;
            exec(&with_shell[1..], &recipe.variables);
            if last_error() == ENOEXEC {
                exec(with_shell, &recipe.variables);
            }
        }
        let error = last_error().to_ne_bytes();
        write(recipe.failure_writer.as_raw_fd(), error.as_ptr(), error.len());
        _exit(1)
    }
}

/// It returns only if it fails.
unsafe fn exec(arguments: &[*const c_char], variables: &Option<Strings>) {
    match variables {
        Some(variables) => execve(arguments[0], arguments.as_ptr(), variables.pointers.as_ptr()),
        None => execv(arguments[0], arguments.as_ptr()),
    };
}

fn last_error() -> i32 {
    io::Error::last_os_error().raw_os_error().unwrap_or(0)
}

/// A list of strings as C wants it, with a null pointer at its end.
struct Strings {
    pointers: Vec<*const c_char>,
    _owners: Vec<CString>,
}

impl Strings {
    fn new(strings: Vec<CString>) -> Strings {
        let mut pointers: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(ptr::null());
        Strings { pointers, _owners: strings }
    }
}

fn shell_and_arguments(command: &Command) -> io::Result<Strings> {
    let mut words = vec![c_string(SHELL.as_ref())?, c_string(command.get_program())?];
    for argument in command.get_args() {
        words.push(c_string(argument)?);
    }
    Ok(Strings::new(words))
}

fn variables(command: &Command) -> io::Result<Option<Strings>> {
    if command.get_envs().len() == 0 {
        return Ok(None);
    }
    let setting = |name: &OsStr, value: &OsStr| {
        CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())
    };
    let mut settings = Vec::new();
    for (name, value) in env::vars_os() {
        if command.get_envs().all(|(changed, _)| changed != name) {
            settings.push(setting(&name, &value)?);
        }
    }
    for (name, value) in command.get_envs() {
        if let Some(value) = value {
            settings.push(setting(name, value)?);
        }
    }
    Ok(Some(Strings::new(settings)))
}

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}
