const g = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").map((row) => [...row]);

function fill(r, c, colour, group) {
  if (g[r]?.[c] === colour && !group.has(r * 6 + c)) {
    group.add(r * 6 + c);
    for (const [y, x] of [[r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]]) fill(y, x, colour, group);
  }
  return group;
}

for (let steps = 0; ; steps++) {
  const popping = [...Array(72).keys()].filter((i) => {
    const colour = g[(i / 6) | 0][i % 6];
    return colour !== "." && fill((i / 6) | 0, i % 6, colour, new Set()).size >= 4;
  });
  if (popping.length === 0) {
    console.log(steps);
    break;
  }
  for (let c = 0; c < 6; c++) {
    const column = g.map((row) => row[c]).filter((cell, r) => cell !== "." && !popping.includes(r * 6 + c));
    for (let r = 11; r >= 0; r--) g[r][c] = column.pop() ?? ".";
  }
}
