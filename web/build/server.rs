//! A server for one page, on this machine alone.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn listen(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; --port names another"))
}

pub fn serve(server: &Server, page: &str) {
    let headers = ["Content-Type: text/html; charset=utf-8", "Cache-Control: no-cache"];
    let headers = headers.iter().filter_map(|header| header.parse::<Header>().ok());
    for request in server.incoming_requests() {
        let response = match request.url().split('?').next() {
            Some("/" | "/index.html") => {
                headers.clone().fold(Response::from_data(page), Response::with_header)
            }
            _ => Response::from_string("There is only the page, at /.").with_status_code(404),
        };
        // A browser that has gone is no reason to stop.
        _ = request.respond(response);
    }
}
