//! The model providers that `init_chat_model` knows.
//!
//! Only these become dependencies: a file from a stranger must not choose what gets installed.

use crate::model::Model;

pub(super) struct Provider {
    names: &'static str,
    pub requirement: &'static str,
    /// The environment variables that it needs.
    pub variables: &'static [&'static str],
    /// Empty where it depends on the account.
    pub host: &'static str,
}

const fn provider(
    names: &'static str,
    requirement: &'static str,
    variables: &'static [&'static str],
    host: &'static str,
) -> Provider {
    Provider { names, requirement, variables, host }
}

const OPENAI: &str = "langchain-openai>=1.8,<2";

#[rustfmt::skip]
const PROVIDERS: &[Provider] = &[
    provider("openai", OPENAI, &["OPENAI_API_KEY"], "api.openai.com"),
    provider("anthropic", "langchain-anthropic>=1.9,<2", &["ANTHROPIC_API_KEY"], "api.anthropic.com"),
    provider("ollama", "langchain-ollama>=1.2,<2", &[], "localhost:11434"),
    provider("azure_openai", OPENAI, &["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT", "OPENAI_API_VERSION"], ""),
    provider("azure_ai", "langchain-azure-ai", &[], ""),
    provider("baseten", "langchain-baseten", &[], ""),
    provider("bedrock bedrock_converse anthropic_bedrock bedrock_mantle_anthropic bedrock_mantle_openai", "langchain-aws", &[], ""),
    provider("cohere", "langchain-cohere", &["COHERE_API_KEY"], ""),
    provider("deepseek", "langchain-deepseek", &["DEEPSEEK_API_KEY"], ""),
    provider("fireworks", "langchain-fireworks", &["FIREWORKS_API_KEY"], ""),
    provider("google_genai", "langchain-google-genai", &["GOOGLE_API_KEY"], ""),
    provider("google_vertexai google_anthropic_vertex", "langchain-google-vertexai", &[], ""),
    provider("groq", "langchain-groq", &["GROQ_API_KEY"], ""),
    provider("huggingface", "langchain-huggingface", &[], ""),
    provider("ibm", "langchain-ibm", &[], ""),
    provider("langsmith", OPENAI, &[], ""),
    provider("litellm", "langchain-litellm", &[], ""),
    provider("meta", "langchain-meta", &[], ""),
    provider("mistralai", "langchain-mistralai", &["MISTRAL_API_KEY"], ""),
    provider("nvidia", "langchain-nvidia-ai-endpoints", &["NVIDIA_API_KEY"], ""),
    provider("openrouter", "langchain-openrouter", &["OPENROUTER_API_KEY"], ""),
    provider("perplexity", "langchain-perplexity", &[], ""),
    provider("together", "langchain-together", &["TOGETHER_API_KEY"], ""),
    provider("upstage", "langchain-upstage", &[], ""),
    provider("xai", "langchain-xai", &["XAI_API_KEY"], ""),
];

/// What is installed for a model whose provider is known only at run time.
pub(super) const COMMON: &[Provider] = PROVIDERS.split_at(3).0;

/// How the names of each provider's models start, as LangChain has it.
const FAMILIES: &[(&str, &str)] = &[
    ("openai", "gpt- o1 o3 chatgpt text-davinci"),
    ("anthropic", "claude"),
    ("bedrock", "amazon. anthropic. meta."),
    ("cohere", "command"),
    ("deepseek", "deepseek"),
    ("fireworks", "accounts/fireworks"),
    ("google_vertexai", "gemini"),
    ("mistralai", "mistral mixtral"),
    ("perplexity", "sonar"),
    ("upstage", "solar"),
    ("xai", "grok"),
];

/// A model's provider and name. LangChain would work them out too late to list what a run needs.
pub(super) fn spelt_out(model: &Model) -> (String, &str) {
    if !model.provider.is_empty() {
        return (model.provider.to_ascii_lowercase().replace('-', "_"), &model.name);
    }
    if let Some((provider, name)) = model.name.split_once(':').filter(|it| named(it.0).is_some()) {
        return (provider.into(), name);
    }
    let name = model.name.to_ascii_lowercase();
    let family = FAMILIES.iter().find(|it| it.1.split(' ').any(|start| name.starts_with(start)));
    (family.map_or_default(|it| it.0.into()), &model.name)
}

pub(super) fn named(name: &str) -> Option<&'static Provider> {
    PROVIDERS.iter().find(|provider| provider.names.split(' ').any(|known| known == name))
}
