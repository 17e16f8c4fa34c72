//! A mix and its walks in the library's terms.

use exactwalk::{Area, Board, Cell, Jump, Length, Move, Query, Span, Walk, Waypoint, Weights};

use super::oracle::{LETTERS, Mix, Spot, minus};

fn span((least, most): (usize, usize)) -> Span {
    (least as u64..=most as u64).into()
}

impl Mix {
    pub fn query(&self) -> Query {
        let board = match self.art.first() {
            None => Board::plane(),
            Some(row) => {
                let board = Board::from_fn(self.art.len(), row.len(), |row, col| {
                    self.is_open((row as i64, col as i64))
                });
                board
                    .unwrap()
                    .with_thin_walls(self.thin_walls.iter().map(|&(a, b)| (a.into(), b.into())))
                    .unwrap()
            }
        };
        let way = |change| {
            [Move::Down, Move::Left, Move::Right, Move::Up]
                [LETTERS.iter().position(|letter| letter.1 == change).unwrap()]
        };
        let mut board = board
            .with_arrows(self.arrows.iter().map(|(&spot, &change)| (spot.into(), way(change))))
            .unwrap();
        if !self.weights.is_empty() {
            board = board.with_weights(Weights::from_rows(&self.weights).unwrap(), 0).unwrap();
        }
        let listed = Vec::from_iter(
            self.list.iter().map(|&(rows, cols)| Jump::new(rows, cols).unwrap().to_string()),
        );
        let mut query = Query::on(&board)
            .moves(
                if self.moves == "list" { listed.join(",").parse() } else { self.moves.parse() }
                    .unwrap(),
            )
            .rule(self.rule)
            .starts(self.starts.iter().copied().map(Area::from))
            .goals(self.goals.iter().copied())
            .first_arrival(self.first_arrival)
            .margin(self.margin as u64)
            .order(self.order.parse().unwrap())
            .steps(if self.fills { Length::All } else { span(self.lengths).into() });
        query = self.via.iter().copied().fold(query, Query::via);
        query = self
            .timed
            .iter()
            .map(|&(spot, step)| Waypoint::at_step(spot, step as u64))
            .fold(query, Query::via);
        query = self.gap.into_iter().fold(query, |query, gap| query.gap(gap as u64));
        query = self.cost.map(span).into_iter().fold(query, Query::cost);
        query = self.sum.map(span).into_iter().fold(query, Query::sum);
        query = self.turns.map(span).into_iter().fold(query, Query::turns);
        self.straight.map(span).into_iter().fold(query, Query::straight)
    }

    /// `cells` as the query writes them.
    pub fn walk(&self, cells: &[Spot]) -> Walk {
        let jumps = cells
            .windows(2)
            .map(|pair| minus(pair[1], pair[0]))
            .map(|(rows, cols)| Jump::new(rows, cols).unwrap());
        Walk::from_jumps(jumps).with_start((self.starts.len() > 1).then(|| cells[0].into()))
    }

    pub fn cells(&self, walk: &Walk) -> Vec<Spot> {
        assert_eq!(walk.start().is_some(), self.starts.len() > 1, "{self:?}");
        walk.cells(walk.start().unwrap_or(self.starts[0].into()))
            .map(|cell: Cell| (cell.row(), cell.col()))
            .collect()
    }
}
