package main

import "fmt"

var g [12][]byte

func size(r, c int, colour byte, seen *[12][6]bool) int {
	if r < 0 || r > 11 || c < 0 || c > 5 || seen[r][c] || g[r][c] != colour {
		return 0
	}
	seen[r][c] = true
	return 1 + size(r-1, c, colour, seen) + size(r+1, c, colour, seen) + size(r, c-1, colour, seen) + size(r, c+1, colour, seen)
}

func main() {
	for r := range g {
		fmt.Scan(&g[r])
	}
	for steps := 0; ; steps++ {
		var next [12][]byte
		for r := range next {
			next[r] = []byte("......")
		}
		popped := false
		for c := 0; c < 6; c++ {
			for r, to := 11, 11; r >= 0 && g[r][c] != '.'; r-- {
				if size(r, c, g[r][c], &[12][6]bool{}) >= 4 {
					popped = true
				} else {
					next[to][c] = g[r][c]
					to--
				}
			}
		}
		if !popped {
			fmt.Println(steps)
			return
		}
		g = next
	}
}
