//! The two sections of a config: `[scenarios.NAME]` and `[threshold]`.

use super::entry::Context;
use super::names::{self, folded, quoted};
use super::number::share;
use super::sets;
use super::value::{Value, Written};
use crate::model::Parameter;
use crate::plan::{Given, GivenLevels, Goal, Key, PlanError, ScenarioSettings, SearchSettings};

const SCENARIO_FORM: &str = "start each scenario with a line such as [scenarios.today]";
/// In TOML, whatever follows a section's heading belongs to that section.
const ABOVE_SECTIONS: &str = "a key for the whole plan goes above the first [section]";
const SEARCH_KEYS: [&str; 5] = ["vary", "target", "goal", "max_runs", "within"];

pub fn scenarios(value: &Value, context: &mut Context) -> Result<Vec<ScenarioSettings>, PlanError> {
    let Written::Fields(sections) = &value.written else {
        return Err(value.error("`scenarios` must hold named scenarios").help(SCENARIO_FORM));
    };
    if sections.is_empty() {
        return Err(value.error("`scenarios` holds no scenario").help(SCENARIO_FORM));
    }
    let mut scenarios = Vec::new();
    for (name, section) in sections {
        let Written::Fields(fields) = &section.written else {
            let error = section.error(format!("{} is in no scenario", quoted(name)));
            return Err(error.help(SCENARIO_FORM));
        };
        let levels = scenario_levels(fields, context)?;
        scenarios.push(ScenarioSettings { name: section.given(Ok(name.clone()))?, levels });
    }
    Ok(scenarios)
}

fn scenario_levels(
    fields: &[(String, Value)],
    context: &mut Context,
) -> Result<GivenLevels, PlanError> {
    let mut levels = GivenLevels::new();
    for (name, value) in fields {
        let parameter = match Key::named(name) {
            Some(Key::Parameter(parameter)) if parameter != Parameter::Scenario => parameter,
            Some(key) => {
                let error = value.error(format!("a scenario can set parameters, but not `{key}`"));
                return Err(error.help(ABOVE_SECTIONS));
            }
            None => return Err(no_parameter(name, value)),
        };
        if levels.insert(parameter, context.levels(parameter, value)?).is_some() {
            return Err(value
                .error(format!("{parameter} is given twice"))
                .help("keep one of the two"));
        }
    }
    Ok(levels)
}

fn no_parameter(name: &str, value: &Value) -> PlanError {
    let error = value.error(format!("{} is not a parameter", quoted(name)));
    match (Key::nearest(name).and_then(Key::parameter), &value.written) {
        (Some(nearest), _) => error.help(format!("did you mean `{nearest}`?")),
        (None, Written::Fields(_)) => {
            error.help(r#"put a name with a dot in quotes, as in [scenarios."chance 0.8"]"#)
        }
        (None, _) => {
            let others = Parameter::all().filter(|&parameter| parameter != Parameter::Scenario);
            let names: Vec<_> = others.map(Parameter::name).collect();
            error.help(format!("a scenario can set {}", names.join(", ")))
        }
    }
}

pub fn search(value: &Value) -> Result<SearchSettings, PlanError> {
    let Written::Fields(fields) = &value.written else {
        return Err(value.error("`threshold` is a section").help(format!(
            "start it with the line [threshold], and give it {}",
            SEARCH_KEYS.join(", ")
        )));
    };
    let goals: Vec<_> = Goal::ALL.iter().map(|&goal| (goal.name(), goal)).collect();
    let mut search = SearchSettings::default();
    for (name, value) in fields {
        match SEARCH_KEYS.into_iter().find(|key| folded(key).eq(folded(name))) {
            Some("vary") => search.vary = Some(varied(value)?),
            Some("target") => search.targets = Some(targets(value)?),
            Some("goal") => search.goal = Some(value.given(value.choice(&goals))?),
            Some("max_runs") => search.max_runs = Some(value.whole()?),
            Some(_) => search.within = Some(value.share()?),
            None => return Err(no_search_key(name, value)),
        }
    }
    Ok(search)
}

fn varied(value: &Value) -> Result<Given<Parameter>, PlanError> {
    let name = value.text("the name of one parameter")?;
    value.given(Key::named(name).and_then(Key::parameter).ok_or_else(|| {
        PlanError::new(format!("{} is not a parameter", quoted(name)))
            .help("name the number to vary, such as hunters or bite_chance")
    }))
}

fn targets(value: &Value) -> Result<Given<Vec<f64>>, PlanError> {
    let mut targets = Vec::new();
    for item in value.items() {
        for text in sets::split(item.text("a share")?) {
            targets.push(share(text).ok_or_else(|| {
                item.error(format!("{} is not a share", quoted(text))).help("write 0.95 or 95%")
            })?);
        }
    }
    value.given(Ok(targets))
}

fn no_search_key(name: &str, value: &Value) -> PlanError {
    let error = value.error(format!("{} is not a key of [threshold]", quoted(name)));
    match names::nearest(name, SEARCH_KEYS.into_iter().map(|key| (key, key))) {
        _ if Key::named(name).is_some() => error.help(ABOVE_SECTIONS),
        Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
        None => error.help(format!("its keys are {}", SEARCH_KEYS.join(", "))),
    }
}
