//! `summarize mcp`: the Model Context Protocol on standard input and output. It only reads files.

mod library;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::output::{Outcome, complain};
use super::system::catch_panic;
use super::system::threads::STACK_BYTES;
use library::Library;

struct Server(Arc<Library>);

pub fn serve(folders: &[PathBuf]) -> Result<Outcome> {
    let server = Server(Arc::new(Library::new(folders)?));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_time().thread_stack_size(STACK_BYTES).build()?;
    let served: Result<_> = runtime
        .block_on(async { Ok(server.serve(rmcp::transport::stdio()).await?.waiting().await?) });
    // A read of standard input cannot be cancelled, and must not be waited for.
    runtime.shutdown_background();
    Ok(served.map_or_else(
        |error| {
            complain(format_args!("mcp: {error:#}"));
            Outcome::InputFailed
        },
        |_| Outcome::Success,
    ))
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let instructions = format!(
            "Reads the documents below {} within a budget. Every sentence is verbatim and has its citation. \
            Start with `ask` for a question, `outline` for the contents, or `summarize` for the gist.",
            self.0.folders()
        );
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("summarize", env!("CARGO_PKG_VERSION")))
            .with_instructions(instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let library = Arc::clone(&self.0);
        let call = move || {
            catch_panic(|| {
                tools::call(&library, &request.name, request.arguments.unwrap_or_default())
            })
        };
        let result =
            match tokio::task::spawn_blocking(call).await.map_err(anyhow::Error::from).flatten() {
                Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
                Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
            };
        Ok(result.into())
    }
}
