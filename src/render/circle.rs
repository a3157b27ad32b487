//! The geometry of the sentence graph's picture: sentences clockwise from the top, and cosines as
//! chords.

use std::f64::consts::TAU;
use std::fmt;

use super::escape::excerpt;
use crate::report::{Edge, Graph, Sentence};

const RADIUS: f64 = 172.0;
/// Up to this many sentences have room for their numbers.
const MOST_NUMBERED: usize = 40;
const LABEL_LENGTH: usize = 200;
/// A dot's radius, as a share of the distance between dots, and at most.
const DOT_SHARE: f64 = 0.45;
const LARGEST_DOT: f64 = 13.0;
/// A chord's width and opacity at a cosine of 0, and what a cosine of 1 adds.
const WIDTH: [f64; 2] = [0.3, 5.0];
const OPACITY: [f64; 2] = [0.2, 1.5];
const MOST_OPACITY: f64 = 0.8;
/// With more sentences than this, chords are drawn thinner.
const UNCROWDED: f64 = 12.0;

pub(super) struct Figure<'a> {
    pub caption: &'static str,
    /// The weakest first, so that the strongest are on top.
    pub chords: Vec<Chord>,
    pub dots: Vec<Dot<'a>>,
    pub dot_radius: f64,
    pub is_numbered: bool,
}

pub(super) struct Chord {
    pub from: Point,
    pub bend: Point,
    pub to: Point,
    pub width: f64,
    pub opacity: f64,
}

pub(super) struct Dot<'a> {
    pub sentence: &'a Sentence<'a>,
    pub label: String,
    pub centre: Point,
}

pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

impl<'a> Figure<'a> {
    /// Places the sentences that `is_shown`, each where it stands in the whole graph.
    pub fn new(graph: &'a Graph, caption: &'static str, is_shown: fn(&Sentence) -> bool) -> Self {
        let count = graph.nodes.len() as f64;
        let point = |node: usize| {
            let (sine, cosine) = (TAU * node as f64 / count).sin_cos();
            Point { x: RADIUS * sine, y: -RADIUS * cosine }
        };
        let chord = |edge: &Edge| {
            let [from, to] = edge.ends.map(point);
            Chord {
                // Halfway from the chord's middle to the centre.
                bend: Point { x: (from.x + to.x) / 4.0, y: (from.y + to.y) / 4.0 },
                from,
                to,
                width: (WIDTH[0] + WIDTH[1] * edge.cosine) * (UNCROWDED / count).sqrt().min(1.0),
                opacity: (OPACITY[0] + OPACITY[1] * edge.cosine).min(MOST_OPACITY),
            }
        };
        let dot = |(node, sentence): (usize, &'a Sentence)| Dot {
            sentence,
            label: excerpt(&sentence.text, LABEL_LENGTH),
            centre: point(node),
        };
        let joins_shown = |edge: &&Edge| edge.ends.iter().all(|&end| is_shown(&graph.nodes[end]));
        let shown = graph.nodes.iter().enumerate().filter(|(_, sentence)| is_shown(sentence));
        Self {
            caption,
            chords: graph.edges.iter().rev().filter(joins_shown).map(chord).collect(),
            dots: shown.map(dot).collect(),
            dot_radius: (DOT_SHARE * TAU * RADIUS / count).min(LARGEST_DOT),
            is_numbered: graph.nodes.len() <= MOST_NUMBERED,
        }
    }
}
