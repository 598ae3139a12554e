//! Which user is at the other end of a connection. Every user of a machine can reach loopback, but
//! the board shows one user's files.

use std::net::{SocketAddr, TcpStream};

const ROOT: u32 = 0;

/// Whether the peer is known to be neither this user nor root. Only Linux tells.
pub(super) fn is_another_user(stream: &TcpStream) -> bool {
    let (Ok(own), Ok(peer)) = (stream.local_addr(), stream.peer_addr()) else { return true };
    let tables = ["/proc/net/tcp", "/proc/net/tcp6"].map(std::fs::read_to_string);
    let table = String::from_iter(tables.into_iter().flatten());
    owner(&table, peer, own).is_some_and(|user| user != ROOT && Some(user) != own_user())
}

/// The user who has the socket from one address to another, by the kernel's table.
fn owner(table: &str, from: SocketAddr, to: SocketAddr) -> Option<u32> {
    // An IPv6 socket has the same digits after its prefix.
    let digits = |address| match address {
        SocketAddr::V4(it) => {
            Some(format!("{:08X}:{:04X}", u32::from_ne_bytes(it.ip().octets()), it.port()))
        }
        SocketAddr::V6(_) => None,
    };
    let (from, to) = (digits(from)?, digits(to)?);
    table.lines().find_map(|line| match Vec::from_iter(line.split_whitespace())[..] {
        [_, local, remote, _, _, _, _, user, ..]
            if local.ends_with(&from) && remote.ends_with(&to) =>
        {
            user.parse().ok()
        }
        _ => None,
    })
}

fn own_user() -> Option<u32> {
    #[cfg(unix)]
    // SAFETY: `geteuid` takes nothing, and cannot fail.
    return Some(unsafe { libc::geteuid() });
    #[cfg(not(unix))]
    None
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn the_owner_of_the_other_end_is_found() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (served, peer) = listener.accept().unwrap();
        let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
        assert_eq!(owner(&table, peer, client.peer_addr().unwrap()), own_user());
        assert_eq!(owner(&table, peer, peer), None);
        assert!(!is_another_user(&served));
    }
}
