//! The workflow as plain data. These types are also the file format: their fields are its keys.

mod comments;
mod edge;
mod llm;
mod naming;
mod node;
mod place;
mod prompts;
mod scenario;
mod setting;
mod sketch;
mod table;
pub mod template;
mod texts;
mod tool;
mod tool_limit;
mod variable;
mod workflow;

pub use comments::{Comments, ItemLabels};
pub use edge::{Comparison, Condition, Edge, Refusal, Role, route_names};
pub use llm::{DEFAULT_MODEL, Model, ModelName};
pub use naming::fresh_name;
pub use node::{DecidedBy, EndStatus, Kind, LoopMode, Node, OnLimit};
pub use place::{Namespace, Owner, Place};
pub use prompts::Prompt;
pub use scenario::{Expectations, NodeCue, PersonCue, Scenario, Status, ToolCue};
pub use setting::{Decimal, Flag, Whole};
pub use sketch::sketch;
pub use table::{Name, Table};
pub use texts::{change_texts, texts_in};
pub use tool::{Effect, Http, Mcp, Method, OnError, Tool, host_of};
pub use tool_limit::{ToolLimit, WarningMarks};
pub use variable::{BUILT_IN_VARIABLES, LAST_ERROR, Merge, ROUTING_REASON, Variable};
pub use workflow::{FORMAT_VERSION, MAX_NODES, Note, Position, RunLimits, Workflow};

/// A JSON object with its keys in written order: a schema, or a call's arguments.
pub type Object = serde_json::Map<String, serde_json::Value>;
