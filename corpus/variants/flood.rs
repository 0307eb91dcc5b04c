// A variant in Rust.

fn group_at(cells: &[u8; 72], start: usize, seen: &mut [bool; 72]) -> Vec<usize> {
    let mut group = vec![start];
    seen[start] = true;
    let mut head = 0;
    while head < group.len() {
        let at = group[head];
        head += 1;
        let sides = [(at >= 6, at.wrapping_sub(6)), (at < 66, at + 6), (at % 6 > 0, at.wrapping_sub(1)), (at % 6 < 5, at + 1)];
        for (is_on_board, next) in sides {
            if is_on_board && !seen[next] && cells[next] == cells[start] {
                seen[next] = true;
                group.push(next);
            }
        }
    }
    group
}

fn step(cells: &mut [u8; 72]) -> bool {
    let mut seen = [false; 72];
    let mut popped = false;
    for start in 0..72 {
        if cells[start] == b'.' || seen[start] {
            continue;
        }
        let group = group_at(cells, start, &mut seen);
        if group.len() >= 4 {
            popped = true;
            group.iter().for_each(|&at| cells[at] = b'.');
        }
    }
    for column in 0..6 {
        let mut floor = 12;
        for row in (0..12).rev() {
            if cells[6 * row + column] != b'.' {
                floor -= 1;
                cells.swap(6 * row + column, 6 * floor + column);
            }
        }
    }
    popped
}

#[no_mangle]
pub extern "C" fn puyo_chains(cells: *const u8) -> i32 {
    let mut cells = unsafe { *(cells as *const [u8; 72]) };
    let mut steps = 0;
    while step(&mut cells) {
        steps += 1;
    }
    steps
}
