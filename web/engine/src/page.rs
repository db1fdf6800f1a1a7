//! What every screen shares: places, limits, and the way to report progress.

use std::ops::ControlFlow;

use presolved::Size;
use presolved::internal::memory::round_up_bytes;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The bytes that solving or counting may take. A phone can spare this much, and with 32-bit
/// addresses the solver could not use much more. The page's help text repeats the figure.
pub const MEMORY_LIMIT: u64 = 250_000_000;
/// The most squares in a board that the page shows. An answer describes every square, and the page
/// would pause to take in a longer one.
const MOST_SQUARES: u128 = 10_000;

pub type Reply<T> = Result<Ts<T>, JsError>;

/// A square, a cell or a point, numbered as its puzzle numbers them. A point's x is its column.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Place {
    pub column: u64,
    pub row: u64,
}

#[wasm_bindgen]
extern "C" {
    /// A JavaScript callback. It takes the share of the work that is done, and returns true to cancel.
    #[wasm_bindgen(typescript_type = "(share: number) => boolean")]
    #[derive(Clone)]
    pub type Watcher;

    #[wasm_bindgen(method)]
    fn call(watcher: &Watcher, this: JsValue, share: f64) -> bool;
}

impl Watcher {
    pub fn tell(&self, share: f64) -> ControlFlow<()> {
        let is_cancelled = self.call(JsValue::UNDEFINED, share);
        if is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Says that some work does not fit the limit. A solve that stops midway knows only a lower bound.
/// `fitting` is a size for which that work does fit.
pub fn lack_of_memory(work: &str, needed: u64, fitting: &str) -> String {
    let amount = match needed.div_ceil(1_000_000) {
        megabytes @ ..1000 => format!("at least {megabytes} MB"),
        ..=10_000 => format!("at least {:.1} GB", round_up_bytes(needed) as f64 / 1e9),
        _ => "over 10 GB".into(),
    };
    let limit = MEMORY_LIMIT / 1_000_000;
    format!("{work} needs {amount} of memory, and the page allows {limit} MB. {fitting} fits")
}

/// Refuses a board that is too large to show. The error message suggests the size `fitting`
/// instead.
pub fn check_shown(size: Size, fitting: &str) -> Result<(), JsError> {
    if size.area() > MOST_SQUARES {
        return Err(JsError::new(&format!(
            "the page shows at most {MOST_SQUARES} squares, and {size} has {}. \
             {fitting} fits, and the command line takes larger boards",
            size.area()
        )));
    }
    Ok(())
}
