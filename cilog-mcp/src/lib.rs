//! Serves read-only tools over MCP, on standard input and output.
//!
//! This is a crate of its own so that it is built without optimization. The SDK's generic code is large, and seldom runs.

#![forbid(unsafe_code)]

use std::error::Error;
use std::sync::Arc;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

/// A tool's arguments, or their schema.
pub type JsonObject = serde_json::Map<String, serde_json::Value>;

/// Takes a tool's name and its arguments. It gives the answer, or else what to do instead.
pub type Answer = Arc<dyn Fn(&str, JsonObject) -> Result<String, String> + Send + Sync>;

/// A tool as an agent sees it.
#[derive(Debug)]
pub struct Tool {
    /// What the agent calls it by.
    pub name: &'static str,
    /// When to call it.
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub schema: JsonObject,
}

struct Server {
    instructions: &'static str,
    tools: Vec<Tool>,
    answer: Answer,
}

/// Serves one client until it goes.
pub fn serve(
    instructions: &'static str,
    tools: Vec<Tool>,
    answer: Answer,
) -> Result<(), Box<dyn Error>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let served = runtime.block_on(async {
        Server { instructions, tools, answer }
            .serve(rmcp::transport::stdio())
            .await?
            .waiting()
            .await?;
        Ok(())
    });
    // The client has gone, so nobody waits for a call that is still being answered.
    runtime.shutdown_background();
    served
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("cilog", env!("CARGO_PKG_VERSION")))
            .with_instructions(self.instructions)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let listed = |tool: &Tool| {
            let read_only = ToolAnnotations::new().read_only(true).destructive(false);
            rmcp::model::Tool::new(tool.name, tool.description, tool.schema.clone())
                .annotate(read_only)
        };
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(listed).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let answer = Arc::clone(&self.answer);
        let answered = tokio::task::spawn_blocking(move || {
            answer(&request.name, request.arguments.unwrap_or_default())
        })
        .await;
        let result = match answered
            .unwrap_or_else(|_| Err("cilog has failed on this call; try another".to_owned()))
        {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(text) => CallToolResult::error(vec![ContentBlock::text(text)]),
        };
        Ok(result.into())
    }
}
