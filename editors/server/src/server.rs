//! The protocol: its life cycle, and which function answers which message.

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentFormattingParams, TextDocumentContentChangeEvent as Change, TextEdit,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use crate::diagnostics::Publisher;
use crate::document::Document;
use crate::workspace::{Disk, Open, Workspace};
use crate::{Reply, assistance, fixes, navigation, rename, symbols, testing, uri};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    New,
    Running,
    ShutDown,
    Exited { was_shut_down: bool },
}

/// The server of one client.
pub struct Server {
    stage: Stage,
    /// Whether the client can be asked to tell of changes on the disk.
    watches_files: bool,
    workspace: Workspace,
    publisher: Publisher,
    outbox: Vec<Message>,
}

fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.to_string(),
        data: None,
    }
}

impl Server {
    /// A server that awaits `initialize`.
    pub fn new(disk: impl Disk + 'static) -> Self {
        Self {
            stage: Stage::New,
            watches_files: false,
            workspace: Workspace::new(Box::new(disk)),
            publisher: Publisher::default(),
            outbox: Vec::new(),
        }
    }

    /// Takes a message from the client, and gives those to send back.
    pub fn handle(&mut self, message: Message) -> Vec<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let response_result = self.request(&method, params);
                self.outbox.push(
                    Response {
                        id,
                        response_result,
                    }
                    .into(),
                );
            }
            Message::Notification(Notification { method, params }) => {
                if let Err(error) = self.notification(&method, params) {
                    let params = json!({ "type": 1, "message": format!("{method}: {error}") });
                    self.outbox
                        .push(Notification::new("window/logMessage".to_owned(), params).into());
                }
            }
            Message::Response(_) => {}
        }
        std::mem::take(&mut self.outbox)
    }

    /// The diagnostics that have changed. Call it when no message is waiting, so that quick typing
    /// is analysed once.
    pub fn diagnostics(&mut self) -> Vec<Message> {
        if self.stage != Stage::Running {
            return Vec::new();
        }
        let changed = self.publisher.changes(&mut self.workspace).into_iter();
        changed
            .map(|params| {
                Notification::new("textDocument/publishDiagnostics".to_owned(), params).into()
            })
            .collect()
    }

    /// [`handle`](Self::handle) and then [`diagnostics`](Self::diagnostics), in JSON with no headers.
    pub fn exchange(&mut self, message: &str) -> Vec<String> {
        let replies = match serde_json::from_str(message) {
            Ok(message) => [self.handle(message), self.diagnostics()]
                .concat()
                .iter()
                .map(|reply| json!(reply))
                .collect(),
            Err(error) => {
                vec![json!({ "id": null, "error": failure(ErrorCode::ParseError, error) })]
            }
        };
        let with_version = |mut reply: Value| {
            reply["jsonrpc"] = json!("2.0");
            reply.to_string()
        };
        Vec::from_iter(replies.into_iter().map(with_version))
    }

    /// Once the client has said `exit`: whether it had said `shutdown` first.
    pub fn exit(&self) -> Option<bool> {
        match self.stage {
            Stage::Exited { was_shut_down } => Some(was_shut_down),
            _ => None,
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        match (self.stage, method) {
            (Stage::New, "initialize") => return Ok(self.initialize(&params)),
            (Stage::New, _) => {
                return Err(failure(
                    ErrorCode::ServerNotInitialized,
                    "`initialize` comes first",
                ));
            }
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                return Ok(Value::Null);
            }
            (Stage::Running, _) => {}
            _ => {
                return Err(failure(
                    ErrorCode::InvalidRequest,
                    "the server has been shut down",
                ));
            }
        }
        let workspace = &mut self.workspace;
        match method {
            "textDocument/hover" => answer(workspace, params, assistance::hover),
            "textDocument/completion" => answer(workspace, params, assistance::completion),
            "textDocument/signatureHelp" => answer(workspace, params, assistance::signature_help),
            "textDocument/definition" => answer(workspace, params, navigation::definition),
            "textDocument/references" => answer(workspace, params, navigation::references),
            "textDocument/documentHighlight" => answer(workspace, params, navigation::highlights),
            "textDocument/prepareRename" => answer(workspace, params, rename::prepare),
            "textDocument/rename" => answer(workspace, params, rename::rename),
            "textDocument/documentSymbol" => answer(workspace, params, symbols::of_document),
            "workspace/symbol" => answer(workspace, params, symbols::of_workspace),
            "textDocument/formatting" => answer(workspace, params, format),
            "textDocument/codeAction" => answer(workspace, params, fixes::actions),
            "textDocument/codeLens" => answer(workspace, params, testing::lenses),
            "workspace/executeCommand" => answer(workspace, params, |workspace, params| {
                let (result, verdict) = testing::run(workspace, params)?;
                self.outbox
                    .push(Notification::new("window/showMessage".to_owned(), verdict).into());
                Ok(result)
            }),
            _ => Err(failure(
                ErrorCode::MethodNotFound,
                format!("there is no `{method}`"),
            )),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Running;
        self.watches_files = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true;
        json!({
            "serverInfo": { "name": "fuda", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": 2, "save": true },
                "hoverProvider": true,
                "completionProvider": { "triggerCharacters": ["."] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": true,
                "codeLensProvider": {},
                "executeCommandProvider": { "commands": [testing::COMMAND] },
            },
        })
    }

    fn notification(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        let open = &mut self.workspace.open;
        match method {
            "exit" => {
                self.stage = Stage::Exited {
                    was_shut_down: self.stage == Stage::ShutDown,
                }
            }
            _ if self.stage != Stage::Running => {}
            "initialized" if self.watches_files => self.outbox.push(watch_files()),
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams {
                    text_document: item,
                } = from_value(params)?;
                let document = Document::new(item.text);
                open.insert(
                    uri::address(&item.uri),
                    Open {
                        uri: item.uri,
                        version: item.version,
                        document,
                    },
                );
                self.note_files_changed();
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams {
                    text_document,
                    content_changes,
                } = from_value(params)?;
                if let Some(open) =
                    open.get_mut(&uri::address(&text_document.text_document_identifier.uri))
                {
                    open.version = text_document.version;
                    for change in content_changes {
                        open.document = changed(&open.document, change);
                    }
                }
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = from_value(params)?;
                open.remove(&uri::address(&text_document.uri));
                self.note_files_changed();
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.note_files_changed(),
            _ => {}
        }
        Ok(())
    }

    fn note_files_changed(&mut self) {
        self.workspace.forget_disk();
        self.publisher.compiles_next = true;
    }
}

fn answer<P: DeserializeOwned, R: Serialize>(
    workspace: &mut Workspace,
    params: Value,
    handler: impl FnOnce(&mut Workspace, P) -> Reply<R>,
) -> Result<Value, ResponseError> {
    let params = from_value(params).map_err(|error| failure(ErrorCode::InvalidParams, error))?;
    let result =
        handler(workspace, params).map_err(|why| failure(ErrorCode::RequestFailed, why))?;
    Ok(json!(result))
}

fn watch_files() -> Message {
    let registration = json!({
        "id": "sources",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*.fuda" }] },
    });
    let params = json!({ "registrations": [registration] });
    Request::new(
        RequestId::from(0),
        "client/registerCapability".to_owned(),
        params,
    )
    .into()
}

fn changed(document: &Document, change: Change) -> Document {
    Document::new(match change {
        Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
        Change::TextDocumentContentChangePartial(part) => {
            let mut text = document.text.clone();
            text.replace_range(document.bytes(part.range), &part.text);
            text
        }
    })
}

/// A document that does not parse is left alone, as its diagnostics already say why.
fn format(
    workspace: &mut Workspace,
    params: DocumentFormattingParams,
) -> Reply<Option<Vec<TextEdit>>> {
    let open = workspace.open.get(&uri::address(&params.text_document.uri));
    let document = &open.ok_or("this document is not open")?.document;
    let Ok(text) = fuda_syntax::format(&fuda_compiler::Source::new("", &document.text)) else {
        return Ok(None);
    };
    let start = document.text.len() - document.text.trim_start_matches('\u{feff}').len();
    let edit = document.edit(start..document.text.len(), &text);
    Ok(Some(if edit.new_text == document.text[start..] {
        Vec::new()
    } else {
        vec![edit]
    }))
}
