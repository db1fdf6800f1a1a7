//! Escapes text for SVG, HTML and XML documents.

/// Escapes text that goes between tags. Quotes stay as they are, so the result must not be used as
/// an attribute's value.
///
/// ```
/// assert_eq!(presolved::internal::text::escape_xml("<a> & 'b'"), "&lt;a&gt; &amp; 'b'");
/// ```
#[must_use]
pub fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
