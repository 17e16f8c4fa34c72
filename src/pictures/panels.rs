//! Lays several scenes out side by side, each small and under its title.

use super::{
    drawing,
    scene::Scene,
    shapes::{Drawing, Point},
};

/// The pixels that the boards of a row share, unless that makes each narrower or wider than these.
const ROW_WIDTH: f32 = 2000.0;
const PANEL_WIDTHS: [f32; 2] = [160.0, 540.0];

pub(super) fn draw(scene: &Scene) -> Drawing {
    if scene.panels.is_empty() {
        return drawing::draw(scene, None);
    }
    let cols = (scene.panels.len() - 1).isqrt() + 1;
    let room = (ROW_WIDTH / cols as f32).clamp(PANEL_WIDTHS[0], PANEL_WIDTHS[1]);
    let panels = Vec::from_iter(scene.panels.iter().map(|panel| drawing::draw(panel, Some(room))));
    let most = |side: fn(&Drawing) -> u32| panels.iter().map(side).max().unwrap_or(0);
    let (width, height) = (most(|panel| panel.width), most(|panel| panel.height));
    let (cols, rows, mut shapes) = (cols as u32, panels.len().div_ceil(cols) as u32, Vec::new());
    for (place, panel) in (0..).zip(panels) {
        let corner = Point { x: (place % cols * width) as f32, y: (place / cols * height) as f32 };
        shapes.extend(panel.shapes.into_iter().map(|shape| shape.moved(corner)));
    }
    Drawing { width: cols * width, height: rows * height, title: scene.title.clone(), shapes }
}
