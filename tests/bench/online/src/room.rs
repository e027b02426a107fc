//! The four clients of one room, in either server's protocol. They search messages and parse none, so
//! that the load costs less than serving it.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_websockets::{ClientBuilder, Message, WebSocketStream};

use crate::server::Product;

const SEATS: usize = 4;

struct Client {
    socket: WebSocketStream<TcpStream>,
    /// The message that it last waited for.
    latest: Message,
}

impl Client {
    async fn connect(address: SocketAddr, path: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let builder = ClientBuilder::new().uri(&format!("ws://{address}/{path}"))?;
        Ok(Self {
            socket: builder.connect_on(stream).await?.0,
            latest: Message::text(""),
        })
    }

    async fn send(&mut self, text: impl Into<String>) -> Result<()> {
        Ok(self.socket.send(Message::text(text.into())).await?)
    }

    async fn wait_for(&mut self, words: &str) -> Result<()> {
        loop {
            self.latest = (self.socket.next().await).context("a connection has ended")??;
            match self.latest.as_text().unwrap_or_default() {
                // Socket.IO's ping.
                "2" => self.send("3").await?,
                text if text.contains(words) => return Ok(()),
                text => ensure!(
                    !text.contains(r#""type":"error""#) && !text.contains(r#""type":"refused""#),
                    "{text}"
                ),
            }
        }
    }

    /// The word or number after the last `key` in the latest message.
    fn value(&self, key: &str) -> Result<&str> {
        let text = self.latest.as_text().unwrap_or_default();
        let (_, rest) = (text.rsplit_once(key)).with_context(|| format!("no {key} in {text}"))?;
        Ok(rest.split([',', '"', ']']).next().unwrap_or(rest))
    }
}

pub struct Room {
    product: Product,
    number: u32,
    clients: Vec<Client>,
    answers: usize,
}

impl Room {
    /// Its game has begun.
    pub async fn open(product: Product, address: SocketAddr, number: u32) -> Result<Self> {
        let mut room = Self {
            product,
            number,
            clients: Vec::new(),
            answers: 0,
        };
        match product {
            Product::Fuda => room.join_fuda(address).await?,
            Product::BoardgameIo => room.join_boardgame_io(address).await?,
        }
        room.wait_until_shown().await?;
        Ok(room)
    }

    async fn join_fuda(&mut self, address: SocketAddr) -> Result<()> {
        let mut path = String::from("rooms");
        for seat in 0..SEATS {
            let mut client = Client::connect(address, &path).await?;
            let token = format!("{:031}{seat}", self.number);
            let kind = match seat {
                0 => r#""create","game":"shed","plan":{"start_when_full":true}"#,
                _ => r#""join""#,
            };
            (client.send(format!(
                r#"{{"type":{kind},"protocol":1,"token":"{token}"}}"#
            )))
            .await?;
            client.wait_for(r#""type":"room""#).await?;
            path = format!("rooms/{}", client.value(r#""id":""#)?);
            let sit = format!(r#"{{"type":"sit","name":"","entropy":"{token}","seat":{seat}}}"#);
            client.send(sit).await?;
            self.clients.push(client);
        }
        Ok(())
    }

    /// Socket.IO over a WebSocket from the start, with no polling. The first `sync` makes the match.
    async fn join_boardgame_io(&mut self, address: SocketAddr) -> Result<()> {
        let number = self.number;
        for seat in 0..SEATS {
            let mut client =
                Client::connect(address, "socket.io/?EIO=4&transport=websocket").await?;
            client.wait_for("0{").await?;
            client.send("40/shed,").await?;
            client.wait_for("40/shed,").await?;
            let sync = format!(r#"42/shed,["sync","match{number}","{seat}",null,{SEATS}]"#);
            client.send(sync).await?;
            self.clients.push(client);
        }
        Ok(())
    }

    /// The seat whose turn it is discards a card. This returns once all four have been shown that.
    pub async fn answer(&mut self) -> Result<()> {
        let (seat, state, number) = (self.answers % SEATS, self.answers, self.number);
        let client = &mut self.clients[seat];
        let answer = match self.product {
            Product::Fuda => {
                // An ask ends with the cards that may be picked.
                let (card, ask) = (client.value(r#""handle":"#)?, state / SEATS + 1);
                format!(r#"{{"cards":[{card}],"ask":{ask}}}"#)
            }
            Product::BoardgameIo => {
                let payload = format!(r#"{{"type":"discard","args":[0],"playerID":"{seat}"}}"#);
                let action = format!(r#"{{"type":"MAKE_MOVE","payload":{payload}}}"#);
                format!(r#"42/shed,["update",{action},{state},"match{number}","{seat}"]"#)
            }
        };
        client.send(answer).await?;
        self.answers += 1;
        self.wait_until_shown().await
    }

    /// Each answer scores a point, and both servers write the scores alike.
    async fn wait_until_shown(&mut self) -> Result<()> {
        let [a, b, c, d] = [3, 2, 1, 0].map(|later| (self.answers + later) / SEATS);
        let scores = format!(r#""scores":[{a},{b},{c},{d}]"#);
        for client in &mut self.clients {
            client.wait_for(&scores).await?;
        }
        Ok(())
    }
}
