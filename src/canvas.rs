//! The canvas of every picture. Coordinates are pixels from the top left.

use std::fmt::{self, Display};

use svg::node::element::{Circle, Path as Outline, Rectangle, Text, Title};
use svg::{Document, Node};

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

/// A fill, and the colour of a thin outline.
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
        const END: &str = "</svg>";
        let Self { width, height, .. } = *self;
        let empty = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", 12)
            .set("stroke-linejoin", "round")
            .add(Title::new(self.title.as_str()));
        let written = f.write_str(empty.to_string().trim_end_matches(END));
        let mut canvas = Canvas { sink: f, written };
        canvas.rectangle(at(0.0, 0.0), width, height, Paint { fill: PAPER, outline: "none" });
        (self.draw)(&mut canvas);
        canvas.written?;
        f.write_str(END)
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}

pub struct Canvas<'a> {
    sink: &'a mut dyn fmt::Write,
    /// After a failed write, the remaining shapes are dropped.
    written: fmt::Result,
}

impl Canvas<'_> {
    pub fn rectangle(&mut self, corner: At, width: f64, height: f64, paint: Paint<'_>) {
        let shape = Rectangle::new().set("x", short(corner.x)).set("y", short(corner.y));
        self.paint(shape.set("width", width).set("height", height), paint);
    }

    pub fn circle(&mut self, centre: At, radius: f64, paint: Paint<'_>) {
        let shape = Circle::new().set("cx", short(centre.x)).set("cy", short(centre.y));
        self.paint(shape.set("r", radius), paint);
    }

    #[cfg(feature = "regions")]
    pub fn polygon(&mut self, corners: &[At], paint: Paint<'_>) {
        self.paint(Outline::new().set("d", through(corners) + "Z"), paint);
    }

    pub fn line(&mut self, from: At, to: At, colour: &str, width: f64) {
        let shape = Outline::new().set("d", through(&[from, to])).set("stroke-width", width);
        self.paint(shape, Paint { fill: "none", outline: colour });
    }

    /// Many round dots, as one element.
    pub fn dots(&mut self, centres: impl Iterator<Item = At>, diameter: f64, colour: &str) {
        let data: String = centres.map(|centre| through(&[centre]) + "h0").collect();
        let shape = Outline::new().set("d", data).set("stroke-width", diameter);
        self.paint(shape.set("stroke-linecap", "round"), Paint { fill: "none", outline: colour });
    }

    /// Text whose middle, in height, is at `place`.
    pub fn text(&mut self, place: At, align: Align, colour: &str, text: impl Display) {
        self.append(words(place, align, colour, text));
    }

    /// Bold text that starts at `place`.
    #[cfg(feature = "regions")]
    pub fn heading(&mut self, place: At, text: impl Display) {
        let text = words(place, Align::Start, INK, text);
        self.append(text.set("font-size", 14).set("font-weight", "bold"));
    }

    fn append(&mut self, shape: impl Node) {
        self.written = self.written.and_then(|()| writeln!(self.sink, "{shape}"));
    }

    fn paint(&mut self, mut shape: impl Node, Paint { fill, outline }: Paint<'_>) {
        shape.assign("fill", fill);
        shape.assign("stroke", outline);
        self.append(shape);
    }
}

fn words(place: At, align: Align, colour: &str, text: impl Display) -> Text {
    let anchor = ["start", "middle", "end"][align as usize];
    let text = Text::new(text.to_string()).set("x", short(place.x)).set("y", short(place.y + 4.0));
    text.set("text-anchor", anchor).set("fill", colour)
}

fn through(points: &[At]) -> String {
    let points = points.iter().map(|point| format!("{} {}", short(point.x), short(point.y)));
    format!("M{}", points.collect::<Vec<_>>().join(" "))
}

/// To a tenth of a pixel.
fn short(value: f64) -> f64 {
    (value * 10.0 + 0.5) as i64 as f64 / 10.0
}
