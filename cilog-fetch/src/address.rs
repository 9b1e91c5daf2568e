//! Tells the addresses of this machine and of its private network from those of the internet.

use std::net::IpAddr;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;
use url::{Host, Url};

pub(crate) fn is_loopback(url: &Url) -> bool {
    url.host_str() == Some("localhost") || literal(url).is_some_and(|address| address.is_loopback())
}

/// Whether the URL itself shows that it is private. A name has to be resolved.
pub(crate) fn is_plainly_private(url: &Url) -> bool {
    is_loopback(url) || literal(url).is_some_and(is_private)
}

fn literal(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

pub(crate) fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            // "This network", and the range that carriers and some clouds use inside.
            let is_reserved = matches!(address.octets(), [0, ..] | [100, 64..=127, ..]);
            address.is_loopback() || address.is_private() || address.is_link_local() || is_reserved
        }
        IpAddr::V6(address) => {
            address.is_loopback()
                || address.is_unspecified()
                || address.is_unique_local()
                || address.is_unicast_link_local()
        }
    }
}

/// Checks the very addresses that are connected to, so a name cannot answer differently for the check.
#[derive(Debug, Default)]
pub(crate) struct PublicOnly(DefaultResolver);

pub(crate) const PRIVATE: &str =
    "it leads from a public address to a private one, which cilog does not follow";

impl Resolver for PublicOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = self.0.resolve(uri, config, timeout)?;
        let is_proxy = config.proxy().is_some_and(|proxy| proxy.uri() == uri);
        if !is_proxy && addresses.iter().any(|address| is_private(address.ip())) {
            return Err(std::io::Error::other(PRIVATE).into());
        }
        Ok(addresses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_private_address_is_one() {
        let is_private =
            |host: &str| is_plainly_private(&format!("http://{host}/").parse().unwrap());
        for host in [
            "localhost",
            "127.1",
            "0x7f000001",
            "0.0.0.0",
            "10.0.0.1",
            "169.254.0.1",
            "100.64.0.1",
            "[::1]",
            "[::ffff:10.0.0.1]",
            "[fd00::1]",
        ] {
            assert!(is_private(host), "{host}");
        }
        for host in ["example.com", "192.0.2.7", "[2001:db8::7]"] {
            assert!(!is_private(host), "{host}");
        }
    }
}
