fn fill(g: &[u8], i: usize, group: &mut Vec<usize>) {
    group.push(i);
    for j in 0..72usize {
        let touches = (i / 6).abs_diff(j / 6) + (i % 6).abs_diff(j % 6) == 1;
        if touches && g[j] == g[i] && !group.contains(&j) {
            fill(g, j, group);
        }
    }
}

fn main() {
    let mut g: Vec<u8> = std::io::stdin().lines().flat_map(|l| l.unwrap().into_bytes()).collect();
    for steps in 0.. {
        let mut next = vec![b'.'; 72];
        let mut floor = [72usize; 6];
        let mut popped = false;
        for i in (0..72).rev().filter(|&i| g[i] != b'.') {
            let mut group = vec![];
            fill(&g, i, &mut group);
            if group.len() >= 4 {
                popped = true;
            } else {
                floor[i % 6] -= 6;
                next[floor[i % 6] + i % 6] = g[i];
            }
        }
        if !popped {
            println!("{}", steps);
            return;
        }
        g = next;
    }
}
