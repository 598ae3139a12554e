//! The parameters to tune: outflank's own, or those of a file in OpenBench's format.

use std::io::Read;

use anyhow::{anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;

use super::spsa::TunedParameter;
use crate::parameters;

/// The commands for all of them must fit into an engine's pipe.
const MOST_PARAMETERS: usize = 500;

pub(super) fn own_parameters() -> Vec<TunedParameter> {
    let tuned = |own: &parameters::Parameter| TunedParameter {
        name: own.name.to_owned(),
        is_integer: own.is_integer,
        value: own.default,
        min: own.min,
        max: own.max,
        step: own.step,
        rate: TunedParameter::DEFAULT_RATE,
    };
    parameters::ALL.iter().map(tuned).collect()
}

pub(crate) fn read_parameters(file: impl Read) -> anyhow::Result<Vec<TunedParameter>> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).comment(Some(b'#'));
    let mut parameters: Vec<TunedParameter> = Vec::new();
    for row in format.from_reader(DecodeReaderBytes::new(file)).into_records() {
        let row = row?;
        // Tables that were joined have a byte order mark at the start of each.
        let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
        let fields = row.iter().map(|field| field.trim_matches(is_blank));
        let mut fields: Vec<_> = fields.skip_while(|field| field.is_empty()).collect();
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.first().is_none_or(|first| first.starts_with('#')) {
            continue;
        }
        let parameter = TunedParameter::from_fields(&fields);
        let parameter = parameter.map_err(|why| anyhow!("{:?}: {why}", fields[0]))?;
        if parameters.iter().any(|other| other.name == parameter.name) {
            bail!("{:?} is listed twice", parameter.name);
        }
        ensure!(parameters.len() < MOST_PARAMETERS, "there are more than {MOST_PARAMETERS}");
        parameters.push(parameter);
    }
    ensure!(!parameters.is_empty(), "there are none");
    Ok(parameters)
}
