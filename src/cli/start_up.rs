//! Keeps the C maths library from being loaded, which costs as much as a contest's whole input.

/// The one maths function that the program calls, for the progress bar's time left. Defined
/// here, it leaves the linker no need for `libm.so`.
// SAFETY: the symbol takes the place of C's `pow`, and has the same signature and meaning.
#[expect(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
