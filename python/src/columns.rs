//! A table's columns as NumPy arrays, which take over its memory without a copy.

use numpy::IntoPyArray;
use pyo3::exceptions::PyNotImplementedError;
use pyo3::prelude::*;
use zombie_sweep::{ColumnValues, Table};

/// Each column's name and array, and the names that the array indexes if it does.
pub type Columns<'py> = Vec<(String, Bound<'py, PyAny>, Option<Vec<&'static str>>)>;

/// A command's table, and what that command says for people.
pub type Answer<'py> = (Columns<'py>, String);

pub fn answer(py: Python<'_>, (table, finding): (Table, String)) -> PyResult<Answer<'_>> {
    Ok((columns(py, table)?, finding))
}

pub fn columns(py: Python<'_>, table: Table) -> PyResult<Columns<'_>> {
    let column = |(name, values)| match values {
        ColumnValues::Names(names, cells) => Ok((name, array(py, cells), Some(names))),
        ColumnValues::Labels(names, cells) => Ok((name, array(py, cells), Some(names))),
        ColumnValues::Whole(cells) => Ok((name, array(py, cells), None)),
        ColumnValues::Real(cells) => Ok((name, array(py, cells), None)),
        _ => Err(PyNotImplementedError::new_err(format!("the type of the column {name}"))),
    };
    table.into_columns().map(column).collect()
}

pub fn array<T: numpy::Element>(py: Python<'_>, mut cells: Vec<T>) -> Bound<'_, PyAny> {
    cells.shrink_to_fit();
    cells.into_pyarray(py).into_any()
}
