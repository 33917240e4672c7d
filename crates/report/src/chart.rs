//! Labelled SVG charts of one series.

use plotters::coord::ranged1d::{Ranged, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::error::{Error, Fault};

const INK: RGBColor = RGBColor(0x1f, 0x5f, 0xa8);
const FONT: &str = "sans-serif";
/// With more points than this, dots would hide the line.
const MAX_DOTS: usize = 250;

/// What a chart is drawn to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// A desktop or a page of paper.
    Wide,
    /// A phone, which has no room for the chart's title.
    Narrow,
}

/// How the vertical axis is scaled.
#[derive(Clone, Copy)]
pub enum Scale {
    /// From 0% to 100%, for values from 0 to 1.
    Percent,
    /// In powers of ten, for values of 1 or more.
    Log,
}

/// A line through points with whole-number x.
pub struct Chart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub scale: Scale,
    pub screen: Screen,
    /// Ascending in x.
    pub points: &'a [(i64, f64)],
    /// Points to ring and name.
    pub marks: &'a [((i64, f64), String)],
}

impl Chart<'_> {
    /// Draws the chart.
    pub fn svg(&self) -> Result<String, Error> {
        let mut svg = String::new();
        let drawn = match self.scale {
            Scale::Percent => {
                let axis = plotters::coord::types::RangedCoordf64::from(0.0..1.06);
                self.draw(&mut svg, axis, &|y| format!("{:.0}%", y * 100.0))
            }
            Scale::Log => {
                let top = self.points.iter().map(|point| point.1).fold(5.0, f64::max);
                let axis = LogCoord::from((1.0..top * 2.0).log_scale());
                self.draw(&mut svg, axis, &|&y| match y < 1e5 {
                    true => format!("{y:.0}"),
                    false => format!("{y:.0e}"),
                })
            }
        };
        drawn
            .map_err(|error| Error::new(Fault::Work, format!("cannot draw the chart: {error}")))?;
        Ok(svg)
    }

    fn draw<Y: Ranged<ValueType = f64> + ValueFormatter<f64>>(
        &self,
        svg: &mut String,
        y_axis: Y,
        y_text: &dyn Fn(&f64) -> String,
    ) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let first = self.points.first().map_or(0, |point| point.0);
        let last = self.points.last().map_or(0, |point| point.0);
        let (size, margin, y_labels_width, x_labels) = match self.screen {
            Screen::Wide => ((900, 540), 20, 80, 11),
            Screen::Narrow => ((380, 380), 8, 64, 6),
        };
        let mut page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        if self.screen == Screen::Wide {
            // A caption would be measured, in a browser by a document, which a worker does not have.
            let style = TextStyle::from((FONT, 24)).pos(Pos::new(HPos::Center, VPos::Top));
            page.draw_text(self.title, &style, (size.0 as i32 / 2, margin + 5))?;
            page = page.margin(30, 0, 0, 0);
        }
        let mut chart = ChartBuilder::on(&page)
            .margin(margin)
            .x_label_area_size(50)
            .y_label_area_size(y_labels_width)
            .build_cartesian_2d(first.saturating_sub(1)..last.saturating_add(1), y_axis)?;
        chart
            .configure_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.12))
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .x_labels(x_labels)
            .y_labels(12)
            .y_label_formatter(y_text)
            .label_style((FONT, 17))
            .draw()?;
        let points = self.points.iter().copied();
        chart.draw_series(LineSeries::new(points.clone(), INK.stroke_width(2)))?;
        if self.points.len() <= MAX_DOTS {
            chart.draw_series(points.map(|at| Circle::new(at, 3, INK.filled())))?;
        }
        chart.draw_series(self.marks.iter().map(|(at, name)| {
            let parts = if self.screen == Screen::Wide { 5 } else { 2 };
            let near_right_edge = at.0.abs_diff(last) < first.abs_diff(last) / parts;
            let across = if near_right_edge {
                -10 - 8 * name.chars().count() as i32
            } else {
                10
            };
            // The line is all above its lowest point, so that one's name goes below.
            let lowest = self.points.iter().all(|point| point.1 >= at.1);
            let room = matches!(self.scale, Scale::Percent) && at.1 > 0.08;
            let down = if lowest && room { 8 } else { -20 };
            EmptyElement::at(*at)
                + Circle::new((0, 0), 7, RED.stroke_width(2))
                + Text::new(name.clone(), (across, down), (FONT, 17))
        }))?;
        page.present()
    }
}
