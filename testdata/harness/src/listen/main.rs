//! `listen PORT FOLDER [--keep]` receives problems from the Competitive Companion extension, until a
//! batch is complete or, with `--keep`, for ever. It unpacks each into a numbered folder in FOLDER and
//! prints the number, and the shell makes a problem from that folder. It is a program of its own so
//! that a first verdict does not wait for it to compile.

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
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let port = arguments.get(1).and_then(|port| port.to_str()?.parse().ok());
    let result = match port.zip(arguments.get(2)) {
        Some((port, folder)) => listen(port, folder.as_ref(), arguments.len() > 3),
        None => Err("--port must be at most 65535".into()),
    };
    if let Err(cause) = &result {
        eprintln!("run_tests.sh: {cause}");
    }
    ExitCode::from(result.map_or(2, |is_complete| u8::from(!is_complete)))
}

/// Returns whether every problem arrived.
fn listen(port: u16, folder: &Path, keeps_on: bool) -> Result<bool, String> {
    let (shell, (sender, receiver)) = (parent_id(), mpsc::channel::<(Problem, TcpStream)>());
    let (port, listeners) = bind(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is in use; close what has it (another --listen, or an editor's contest \
            plug-in), or give --port N and add N to the extension's custom ports"
        ),
        _ => format!("cannot listen on port {port}: {error}"),
    })?;
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || {
            listener.incoming().flatten().for_each(|it| serve(it, sender.clone()))
        });
    }
    println!("Listening on port {port}. Click Competitive Companion on a problem or a contest.");
    let (mut batches, mut heard_at) = (Batches::default(), Instant::now());
    let mut count = 0;
    // A listener that outlived its shell would keep the port.
    while parent_id() == shell {
        if let Ok((problem, stream)) = receiver.recv_timeout(Duration::from_millis(100)) {
            // The reply comes only now, so that problems that are sent in turn are made in turn.
            http::respond(&stream, "200 OK");
            count += 1;
            let unpacked = problem.unpack(&folder.join(count.to_string()));
            unpacked.map_err(|error| format!("cannot write in {}: {error}", folder.display()))?;
            println!("{count}");
            batches.add(&problem.batch, problem.batch_size, &problem.origin);
            heard_at = Instant::now();
        } else if batches.are_over(heard_at.elapsed()) {
            let gaps = std::mem::take(&mut batches).gaps();
            gaps.iter().for_each(|gap| println!("{gap}"));
            if !keeps_on {
                return Ok(gaps.is_empty());
            }
        }
    }
    Ok(false)
}

/// `localhost` may be either loopback address, and a machine may lack the second.
fn bind(port: u16) -> io::Result<(u16, Vec<TcpListener>)> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = first.local_addr()?.port();
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        second => Ok((port, [first].into_iter().chain(second).collect())),
    }
}

/// Each request has a thread, so that one that stalls keeps no other waiting.
fn serve(stream: TcpStream, sender: Sender<(Problem, TcpStream)>) {
    thread::spawn(move || {
        let _ = stream.set_read_timeout(Some(Duration::from_secs(10)));
        let problem = http::read_body(&stream, &stream).and_then(|body| match body {
            Some(body) => Problem::read(&json::parse(&body)?).map(Some),
            None => Ok(None),
        });
        match problem {
            Ok(None) => {}
            Ok(Some(problem)) => drop(sender.send((problem, stream))),
            Err(cause) => {
                eprintln!("run_tests.sh: ignored a request: {cause}");
                http::respond(&stream, "400 Bad Request");
                http::drain(&stream);
            }
        }
    });
}
