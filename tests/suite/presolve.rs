//! Values, theorems, saved tables and batches.
