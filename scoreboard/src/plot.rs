//! Draws the town workloads' cost against their population.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

/// The population in a name such as `town-10k`.
pub fn population(workload: &str) -> Option<f64> {
    workload.strip_prefix("town-")?.replace('k', "e3").replace('m', "e6").parse().ok()
}

/// Writes an SVG file of populations and their nanoseconds per NPC-second.
pub fn draw(file: &Path, points: &[(f64, f64)]) -> Result<()> {
    let page = SVGBackend::new(file, (640, 340)).into_drawing_area();
    page.fill(&WHITE)?;
    let most = points.iter().fold(100.0, |most, point| point.1.max(most));
    let mut chart = ChartBuilder::on(&page)
        .margin(24)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((70.0..1.4e6).log_scale(), 0.0..most * 1.2)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|npcs| format!("{npcs:.0}"))
        .y_label_formatter(&|ns| format!("{ns:.0}"))
        .x_desc("NPCs")
        .y_desc("ns per NPC-second")
        .draw()?;
    chart.draw_series(
        LineSeries::new(points.iter().copied(), BLUE.filled().stroke_width(2)).point_size(4),
    )?;
    Ok(page.present()?)
}

#[test]
fn the_plot_has_a_point_for_each_town() {
    let names = ["town-100", "town-10k", "town-1m", "decide-1k"];
    let points: Vec<_> =
        names.into_iter().filter_map(population).zip([200.0, 250.0, 400.0]).collect();
    assert_eq!(points, [(100.0, 200.0), (1e4, 250.0), (1e6, 400.0)]);
    let folder = tempfile::tempdir().unwrap();
    draw(&folder.path().join("plot.svg"), &points).unwrap();
    let svg = std::fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert_eq!(svg.matches("<circle").count(), 3);
}
