//! The eigenvectors of a small symmetric matrix, by Jacobi's rotations.

/// The rotations converge quadratically, so far fewer sweeps than this are ever needed.
const MOST_SWEEPS: usize = 30;

/// The eigenvalues, the largest first, and the unit vector of each.
pub(crate) fn symmetric_eigen<const N: usize>(
    mut matrix: [[f64; N]; N],
) -> ([f64; N], [[f64; N]; N]) {
    let mut vectors: [[f64; N]; N] =
        std::array::from_fn(|row| std::array::from_fn(|column| f64::from(row == column)));
    let negligible = f64::EPSILON * (0..N).map(|i| matrix[i][i].abs()).sum::<f64>();
    for _ in 0..MOST_SWEEPS {
        let mut is_diagonal = true;
        for (p, q) in (0..N).flat_map(|q| (0..q).map(move |p| (p, q))) {
            if matrix[p][q].abs() <= negligible {
                continue;
            }
            is_diagonal = false;
            let angle = 0.5 * (2.0 * matrix[p][q] / (matrix[p][p] - matrix[q][q])).atan();
            let (sine, cosine) = angle.sin_cos();
            let rotate = |a: f64, b: f64| (cosine * a + sine * b, cosine * b - sine * a);
            matrix.iter_mut().for_each(|row| (row[p], row[q]) = rotate(row[p], row[q]));
            for rows in [&mut matrix, &mut vectors] {
                (0..N).for_each(|i| (rows[p][i], rows[q][i]) = rotate(rows[p][i], rows[q][i]));
            }
        }
        if is_diagonal {
            break;
        }
    }
    let mut order: [usize; N] = std::array::from_fn(|i| i);
    order.sort_by(|&a, &b| matrix[b][b].total_cmp(&matrix[a][a]));
    (order.map(|i| matrix[i][i]), order.map(|i| vectors[i]))
}
