//! Writes the SVG shapes that every picture is made of. Coordinates are pixels from the top left.

use std::fmt::{self, Display};

use crate::text::stream::escape_xml;

pub const INK: &str = "#1f2328";
pub const FAINT: &str = "#d0d7de";
pub const PAPER: &str = "#ffffff";
pub const ALARM: &str = "#cf222e";
pub const ACCENT: &str = "#0969da";

#[derive(Clone, Copy)]
pub struct At {
    pub x: f64,
    pub y: f64,
}

pub const fn at(x: f64, y: f64) -> At {
    At { x, y }
}

#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// The colour that fills a shape, and the colour of its thin outline.
#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub fill: &'a str,
    pub outline: &'a str,
}

/// A picture. It displays as an SVG document, a shape at a time, so a large one can go to a file
/// without being held in memory.
pub struct Picture<'a> {
    width: f64,
    height: f64,
    title: String,
    draw: Box<dyn Fn(&mut Canvas<'_>) + 'a>,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(
        width: f64,
        height: f64,
        title: impl Display,
        draw: impl Fn(&mut Canvas<'_>) + 'a,
    ) -> Self {
        Self { width, height, title: title.to_string(), draw: Box::new(draw) }
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = *self;
        let written = writeln!(
            f,
            "<svg font-family=\"sans-serif\" font-size=\"12\" height=\"{height}\" \
             stroke-linejoin=\"round\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             xmlns=\"http://www.w3.org/2000/svg\">\n<title>{}</title>",
            escape_xml(&self.title)
        );
        let mut canvas = Canvas { sink: f, written };
        canvas.rectangle(at(0.0, 0.0), width, height, Paint { fill: PAPER, outline: "none" });
        (self.draw)(&mut canvas);
        canvas.written?;
        f.write_str("</svg>")
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}

pub struct Canvas<'a> {
    sink: &'a mut dyn fmt::Write,
    /// The result of the writes so far. After a failed write, the remaining shapes are dropped.
    written: fmt::Result,
}

impl Canvas<'_> {
    pub fn rectangle(&mut self, corner: At, width: f64, height: f64, paint: Paint<'_>) {
        let (x, y, Paint { fill, outline }) = (rounded(corner.x), rounded(corner.y), paint);
        self.append(format_args!(
            r#"<rect fill="{fill}" height="{height}" stroke="{outline}" width="{width}" x="{x}" y="{y}"/>"#
        ));
    }

    pub fn circle(&mut self, centre: At, radius: f64, paint: Paint<'_>) {
        let (x, y, Paint { fill, outline }) = (rounded(centre.x), rounded(centre.y), paint);
        self.append(format_args!(
            r#"<circle cx="{x}" cy="{y}" fill="{fill}" r="{radius}" stroke="{outline}"/>"#
        ));
    }

    pub fn line(&mut self, from: At, to: At, colour: &str, width: f64) {
        self.stroke(&through(&[from, to]), colour, "", width);
    }

    /// Draws many round dots as a single SVG element.
    pub fn dots(&mut self, centres: impl Iterator<Item = At>, diameter: f64, colour: &str) {
        let data: String = centres.map(|centre| through(&[centre]) + "h0").collect();
        self.stroke(&data, colour, r#" stroke-linecap="round""#, diameter);
    }

    /// Draws text that is vertically centred on `place`.
    pub fn text(&mut self, place: At, align: Align, colour: &str, text: impl Display) {
        self.styled_text(place, align, colour, "", text);
    }

    fn stroke(&mut self, data: &str, colour: &str, style: &str, width: f64) {
        self.append(format_args!(
            r#"<path d="{data}" fill="none" stroke="{colour}"{style} stroke-width="{width}"/>"#
        ));
    }

    fn styled_text(
        &mut self,
        place: At,
        align: Align,
        fill: &str,
        style: &str,
        text: impl Display,
    ) {
        let (x, y) = (rounded(place.x), rounded(place.y + 4.0));
        let anchor = ["start", "middle", "end"][align as usize];
        self.append(format_args!(
            r#"<text fill="{fill}"{style} text-anchor="{anchor}" x="{x}" y="{y}">"#
        ));
        self.append(format_args!("{}\n</text>", escape_xml(&text.to_string())));
    }

    fn append(&mut self, element: fmt::Arguments<'_>) {
        self.written = self.written.and_then(|()| writeln!(self.sink, "{element}"));
    }
}

/// Only pictures of tilings use these shapes.
#[cfg(feature = "regions")]
impl Canvas<'_> {
    pub fn polygon(&mut self, corners: &[At], Paint { fill, outline }: Paint<'_>) {
        let data = through(corners);
        self.append(format_args!(r#"<path d="{data}Z" fill="{fill}" stroke="{outline}"/>"#));
    }

    /// Draws bold text that starts at `place`.
    pub fn heading(&mut self, place: At, text: impl Display) {
        self.styled_text(place, Align::Start, INK, r#" font-size="14" font-weight="bold""#, text);
    }
}

/// SVG path data for straight lines through the points.
fn through(points: &[At]) -> String {
    let points = points.iter().map(|point| format!("{} {}", rounded(point.x), rounded(point.y)));
    format!("M{}", points.collect::<Vec<_>>().join(" "))
}

/// Rounds a coordinate to a tenth of a pixel.
fn rounded(value: f64) -> f64 {
    (value * 10.0 + 0.5) as i64 as f64 / 10.0
}
