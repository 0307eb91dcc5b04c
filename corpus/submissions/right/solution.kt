var g = List(12) { readLine()!!.toCharArray() }

fun size(r: Int, c: Int, colour: Char, seen: MutableSet<Int>): Int {
    if (r !in 0..11 || c !in 0..5 || g[r][c] != colour || !seen.add(r * 6 + c)) return 0
    return 1 + size(r - 1, c, colour, seen) + size(r + 1, c, colour, seen) + size(r, c - 1, colour, seen) + size(r, c + 1, colour, seen)
}

fun main() {
    var steps = 0
    while (true) {
        val next = List(12) { CharArray(6) { '.' } }
        var popped = false
        for (c in 0..5) {
            var to = 11
            for (r in 11 downTo 0) {
                if (g[r][c] == '.') continue
                if (size(r, c, g[r][c], mutableSetOf()) >= 4) popped = true else next[to--][c] = g[r][c]
            }
        }
        if (!popped) break
        g = next
        steps++
    }
    println(steps)
}
