//! The canvas of every `--svg` picture. Coordinates are pixels from the top left.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use svg::node::element::{Circle, Path as Outline, Rectangle, Text, Title};
use svg::{Document, Node};

use super::output::write_file;
use super::{Result, values};

pub const INK: &str = "#1f2328";
pub const FAINT: &str = "#d0d7de";
pub const PAPER: &str = "#ffffff";
pub const ALARM: &str = "#cf222e";
pub const ACCENT: &str = "#0969da";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also draw a picture, in this file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(values::picture_file))]
    pub svg: Option<PathBuf>,
}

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

pub struct Canvas(Document);

impl Canvas {
    pub fn new(width: f64, height: f64, title: impl Display) -> Self {
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", 12)
            .set("stroke-linejoin", "round")
            .add(Title::new(title.to_string()));
        let mut canvas = Self(document);
        canvas.rectangle(at(0.0, 0.0), width, height, Paint { fill: PAPER, outline: "none" });
        canvas
    }

    pub fn rectangle(&mut self, corner: At, width: f64, height: f64, paint: Paint<'_>) {
        let shape = Rectangle::new().set("x", short(corner.x)).set("y", short(corner.y));
        self.paint(shape.set("width", width).set("height", height), paint);
    }

    pub fn circle(&mut self, centre: At, radius: f64, paint: Paint<'_>) {
        let shape = Circle::new().set("cx", short(centre.x)).set("cy", short(centre.y));
        self.paint(shape.set("r", radius), paint);
    }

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
        let anchor = ["start", "middle", "end"][align as usize];
        let text =
            Text::new(text.to_string()).set("x", short(place.x)).set("y", short(place.y + 4.0));
        self.0.append(text.set("text-anchor", anchor).set("fill", colour));
    }

    pub fn save(&self, path: &Path) -> Result {
        write_file(path, |file| writeln!(file, "{}", self.0))
    }

    fn paint(&mut self, mut shape: impl Node, Paint { fill, outline }: Paint<'_>) {
        shape.assign("fill", fill);
        shape.assign("stroke", outline);
        self.0.append(shape);
    }
}

fn through(points: &[At]) -> String {
    let points = points.iter().map(|point| format!("{} {}", short(point.x), short(point.y)));
    format!("M{}", points.collect::<Vec<_>>().join(" "))
}

/// To a tenth of a pixel.
fn short(value: f64) -> f64 {
    (value * 10.0 + 0.5) as i64 as f64 / 10.0
}
