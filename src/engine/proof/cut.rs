/// Drops ever smaller stretches of `parts`, from the end, for as long as the rest `works`. In the result, no part can
/// be left out. `None` as soon as `works` can't tell.
pub fn cut_down<T: Clone>(mut parts: Vec<T>, mut works: impl FnMut(&[T]) -> Option<bool>) -> Option<Vec<T>> {
    let mut stretch = parts.len().div_ceil(2);
    loop {
        let before = parts.len();
        let mut end = parts.len();
        while end > 0 {
            let start = end.saturating_sub(stretch);
            let rest = [&parts[..start], &parts[end..]].concat();
            if works(&rest)? {
                parts = rest;
            }
            end = start;
        }
        if stretch <= 1 && parts.len() == before {
            return Some(parts);
        }
        stretch = stretch.min(parts.len()).div_ceil(2);
    }
}
