//! A layered layout that depends only on the links and the order of declaration, so an edit moves little.

/// A place on a grid, in columns and rows.
pub type Cell = [f32; 2];

/// Groups nodes by their distance from `start`, each column in the order of the nodes' parents, so that few links
/// cross. What can't be reached from there is laid out in the same way, below.
pub fn columns(next: &[Vec<usize>], start: usize) -> Vec<Vec<usize>> {
    let (mut columns, mut is_placed) = (Vec::<Vec<usize>>::new(), vec![false; next.len()]);
    for root in [start].into_iter().chain(0..next.len()).filter(|&root| root < next.len()) {
        let mut wave = vec![root];
        for depth in 0.. {
            wave.retain(|&node| !std::mem::replace(&mut is_placed[node], true));
            if wave.is_empty() {
                break;
            }
            columns.resize(columns.len().max(depth + 1), Vec::new());
            columns[depth].extend(&wave);
            wave = wave.iter().flat_map(|&node| &next[node]).copied().collect();
        }
    }
    columns
}

/// A cell for each node. A game is mostly a long chain, so the columns wind to and fro in bands that fit a screen.
pub fn folded(columns: &[Vec<usize>]) -> Vec<Cell> {
    let nodes: usize = columns.iter().map(Vec::len).sum();
    let tallest = (2 * nodes.isqrt()).max(8);
    let columns: Vec<&[usize]> = columns.iter().flat_map(|column| column.chunks(tallest)).collect();
    let height = |band: &[&[usize]]| band.iter().map(|column| column.len()).max().unwrap_or(0) as f32;
    // A cell is about twice as wide as it is tall.
    let is_wide_enough =
        |width: &usize| columns.chunks(*width).map(|band| height(band) + 0.6).sum::<f32>() <= *width as f32 * 1.3;
    let width = (4..columns.len()).find(is_wide_enough).unwrap_or(columns.len().max(1));

    let (mut cells, mut top) = (vec![[0.0; 2]; nodes], 0.0);
    for (number, band) in columns.chunks(width).enumerate() {
        for (place, column) in band.iter().enumerate() {
            let x = if number % 2 == 0 { place } else { width - 1 - place };
            let first = top + (height(band) - column.len() as f32) / 2.0;
            column.iter().enumerate().for_each(|(row, &node)| cells[node] = [x as f32, first + row as f32]);
        }
        top += height(band) + 0.6;
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_gets_a_cell_of_its_own_and_a_chain_is_folded() {
        let mut next: Vec<Vec<usize>> = (0..200).map(|node| vec![node + 1, 0]).collect();
        next.extend([vec![], vec![], vec![201]]);
        let cells = folded(&columns(&next, 0));
        assert!((0..cells.len()).all(|a| (0..a).all(|b| cells[a] != cells[b])));
        assert!(cells.iter().all(|[x, y]| *x < 20.0 && *y < 40.0));
    }
}
