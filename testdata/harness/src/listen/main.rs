//! `listen PORT FOLDER [--keep]` receives problems from the Competitive Companion extension, until a
//! batch is complete or, with `--keep`, for ever.
//!
//! It unpacks each problem into a numbered folder in FOLDER, and prints the number. The shell then
//! makes a problem from that folder, and shows every other line to the user.
//!
//! It is a program of its own so that a first verdict does not wait for it to compile.

mod batches;
mod http;
#[path = "../json.rs"]
mod json;
mod name;
mod problem;

use batches::Batches;
use problem::Problem;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::os::unix::process::parent_id;
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// After this long with no problem, the listener checks whether it should end.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// A request that is silent for this long is dropped.
const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// A problem, and the connection on which its sender waits for a reply.
struct Arrival {
    problem: Problem,
    stream: TcpStream,
}

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(cause) => {
            eprintln!("run_tests.sh: {cause}");
            ExitCode::from(2)
        }
    }
}

/// Returns whether every problem arrived.
fn run() -> Result<bool, String> {
    let shell = parent_id();
    let mut arguments = std::env::args_os().skip(1);
    let port = arguments.next().unwrap_or_default();
    let port = port.to_string_lossy().parse().map_err(|_| "--port must be at most 65535")?;
    let folder = arguments.next().ok_or("the listener needs a folder; use run_tests.sh")?;
    let keeps_on = arguments.next().is_some();

    let arrivals = start_listening(port)?;
    receive(&arrivals, folder.as_ref(), keeps_on, shell)
}

/// Starts the threads that accept requests. Port 0 stands for any free port.
fn start_listening(port: u16) -> Result<Receiver<Arrival>, String> {
    let (port, listeners) = bind(port).map_err(|error| explain_bind_error(port, error))?;
    let (sender, receiver) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || accept_requests(listener, sender));
    }
    println!("Listening on port {port}. Click Competitive Companion on a problem or a contest.");
    Ok(receiver)
}

/// Unpacks each problem as it arrives. Returns whether every problem arrived.
fn receive(
    arrivals: &Receiver<Arrival>,
    folder: &Path,
    keeps_on: bool,
    shell: u32,
) -> Result<bool, String> {
    let mut batches = Batches::default();
    let mut heard_at = Instant::now();
    let mut count = 0;

    // A listener that outlived its shell would keep the port.
    while parent_id() == shell {
        if let Ok(Arrival { problem, stream }) = arrivals.recv_timeout(CHECK_INTERVAL) {
            // The reply comes only now, so that problems that are sent in turn are made in turn.
            http::respond(&stream, "200 OK");

            count += 1;
            if let Err(error) = problem.unpack(&folder.join(count.to_string())) {
                return Err(format!("cannot write in {}: {error}", folder.display()));
            }
            println!("{count}");

            batches.add(&problem.batch, problem.batch_size, &problem.origin);
            heard_at = Instant::now();
        } else if batches.are_over(heard_at.elapsed()) {
            let gaps = batches.gaps();
            for gap in &gaps {
                println!("{gap}");
            }
            if !keeps_on {
                return Ok(gaps.is_empty());
            }
            batches = Batches::default();
        }
    }
    Ok(false)
}

/// Listens on both loopback addresses, as `localhost` may mean either. Returns the real port too.
fn bind(port: u16) -> io::Result<(u16, Vec<TcpListener>)> {
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = ipv4.local_addr()?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Ok(ipv6) => Ok((port, vec![ipv4, ipv6])),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        // A machine may have no IPv6.
        Err(_) => Ok((port, vec![ipv4])),
    }
}

fn explain_bind_error(port: u16, error: io::Error) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is in use; close what has it (another --listen, or an editor's contest \
            plug-in), or give --port N and add N to the extension's custom ports"
        ),
        _ => format!("cannot listen on port {port}: {error}"),
    }
}

/// Each request gets a thread, so that a request that stalls keeps no other waiting.
fn accept_requests(listener: TcpListener, sender: Sender<Arrival>) {
    for stream in listener.incoming().flatten() {
        let sender = sender.clone();
        thread::spawn(move || serve(stream, sender));
    }
}

/// Passes a problem on to the main thread, and refuses any other request.
fn serve(stream: TcpStream, sender: Sender<Arrival>) {
    let _ = stream.set_read_timeout(Some(READ_TIMEOUT));
    match read_problem(&stream) {
        Ok(Some(problem)) => {
            let _ = sender.send(Arrival { problem, stream });
        }
        Ok(None) => {}
        Err(cause) => {
            eprintln!("run_tests.sh: ignored a request: {cause}");
            http::respond(&stream, "400 Bad Request");
            http::drain(&stream);
        }
    }
}

/// `None` if the connection brings no request at all.
fn read_problem(stream: &TcpStream) -> Result<Option<Problem>, String> {
    match http::read_body(stream, stream)? {
        Some(body) => {
            let json = json::parse(&body)?;
            Ok(Some(Problem::read(&json)?))
        }
        None => Ok(None),
    }
}
