//! The geometry of the sentence graph's picture: sentences clockwise from the top, and cosines as
//! chords.

use std::f64::consts::TAU;
use std::fmt;

use crate::rank::Status;
use crate::render::escape::excerpt;
use crate::report::{Edge, Graph, Sentence};

const RADIUS: f64 = 172.0;
/// Up to this many dots have room for their numbers.
const MOST_NUMBERED: usize = 40;
/// Among more, about this many have theirs, on a wider circle.
const OUTER_NUMBERS: usize = 20;
const OUTER_RADIUS: f64 = 196.0;
/// The room around the outermost numbers.
const MARGIN: f64 = 18.0;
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
    number_radius: f64,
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
    pub number_at: Option<Point>,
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
    /// The graph before and after pruning, or once if nothing in it was pruned.
    pub fn before_and_after(graph: &'a Graph) -> Vec<Self> {
        let is_kept = |sentence: &Sentence| sentence.status == Status::Ranked;
        if graph.nodes.iter().all(is_kept) {
            return vec![Self::new(graph, "No sentence was pruned", is_kept)];
        }
        vec![
            Self::new(graph, "Before pruning", |_| true),
            Self::new(graph, "After pruning", is_kept),
        ]
    }

    pub fn is_crowded(&self) -> bool {
        self.number_radius > RADIUS
    }

    pub fn view_box(&self) -> String {
        let half = self.number_radius + MARGIN;
        format!("-{half} -{half} {0} {0}", 2.0 * half)
    }

    /// Places the sentences that `is_shown`, each where it stands in the whole graph.
    fn new(graph: &'a Graph, caption: &'static str, is_shown: fn(&Sentence) -> bool) -> Self {
        let count = graph.nodes.len() as f64;
        let (number_radius, number_step) = match graph.nodes.len() {
            ..=MOST_NUMBERED => (RADIUS, 1),
            nodes => (OUTER_RADIUS, nodes.div_ceil(OUTER_NUMBERS)),
        };
        // The last number keeps its distance from the first too.
        let has_number = |node: usize| {
            node.is_multiple_of(number_step) && node + number_step <= graph.nodes.len()
        };
        let point_at = |radius: f64, node: usize| {
            let (sine, cosine) = (TAU * node as f64 / count).sin_cos();
            Point { x: radius * sine, y: -radius * cosine }
        };
        let point = |node| point_at(RADIUS, node);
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
            number_at: has_number(node).then(|| point_at(number_radius, node)),
        };
        let joins_shown = |edge: &&Edge| edge.ends.iter().all(|&end| is_shown(&graph.nodes[end]));
        let shown = graph.nodes.iter().enumerate().filter(|(_, sentence)| is_shown(sentence));
        Self {
            caption,
            chords: graph.edges.iter().rev().filter(joins_shown).map(chord).collect(),
            dots: shown.map(dot).collect(),
            dot_radius: (DOT_SHARE * TAU * RADIUS / count).min(LARGEST_DOT),
            number_radius,
        }
    }
}
