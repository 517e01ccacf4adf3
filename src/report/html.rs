//! Fills in the templates of the pages. Every value is escaped, but for our own code and data.

use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use serde::Serialize;

/// A page's own files.
pub struct Template {
    pub html: &'static str,
    pub style: &'static str,
    pub script: &'static str,
    /// Code of others that the script needs.
    pub library: &'static str,
}

impl Template {
    /// `text` holds the template's variables, and `json` is what the script reads.
    pub fn render(&self, text: &impl Serialize, json: &str) -> String {
        let verbatim = |code: &str| Value::from_safe_string(code.to_owned());
        let variables = context! {
            style => verbatim(self.style),
            script => verbatim(self.script),
            library => verbatim(self.library),
            // Nothing in it can then end the script element.
            data => Value::from_safe_string(json.replace('<', "\\u003c")),
            ..Value::from(Serde(text))
        };
        let page = Environment::new().render_named_str("page.html", self.html, variables);
        page.expect("the templates are fixed, and tested") + "\n"
    }
}
